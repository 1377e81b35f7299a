package scanner

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/container"
)

// memberSeparator stands between a container's path and a member's.
const memberSeparator = "!/"

// maxContainerFindings is how many findings are kept for all the members of one container.
const maxContainerFindings = 10_000

var errTooManyFindings = fmt.Errorf("its members have more than %d findings", maxContainerFindings)

// Member is one file inside an archive, or one part of a document.
type Member struct {
	// Path is spelled like "pack.zip!/skill/SKILL.md".
	Path string
	Size int
	// Skipped, Surfaces and Deeds are as in a Result.
	Skipped  string
	Surfaces []Surface
	Deeds    []Deed
}

// IsContainer reports whether a file is an archive, a compressed file, a PDF or
// an office document. Its findings then count lines in its members, not in content.
func IsContainer(path string, content []byte) bool { return container.Is(path, content) }

// nesting is how far inside containers a file lies. The zero value is for a file of the tree.
type nesting struct {
	depth  int
	budget *container.Budget
}

// scanContainer adds the members of a container to result, and reports whether all of them were read.
func (s *scan) scanContainer(content []byte, result *Result) (isWhole bool) {
	inner := s.nesting
	if inner.depth++; inner.budget == nil {
		inner.budget = container.NewBudget(len(content))
		defer inner.budget.Close()
	}
	var contents container.Contents
	switch {
	case len(content) > MaxFileSize:
		contents.Unread = container.ErrLargeMember
	case inner.depth > container.MaxDepth:
		contents.Unread = inner.budget.Refuse(container.ErrTooDeep)
	default:
		contents = container.Open(s.beside.path, content, inner.budget)
	}
	unread := cmp.Or(contents.Unread, s.scanMembers(contents.Members, inner, result))
	if exhausted := inner.budget.Exhausted(); exhausted != nil {
		if s.depth > 0 {
			return false // the outermost file has the finding
		}
		unread = exhausted
	}
	if unread == nil {
		return true
	}
	// Honest repositories hold locked manuals and broken test files, which no agent can read either. A skill can tell it how.
	isBomb := inner.budget.Exhausted() != nil && s.role != RoleFixture
	isSuspect := !contents.IsDocument && (isBomb || s.beside.isAtHandInSkill())
	s.addLimit(result, content, unread.Error(), isSuspect || s.isReadByAgents())
	return false
}

// scanMembers returns why some member was not read, unless that member has a finding of its own.
func (s *scan) scanMembers(members []container.Member, inner nesting, result *Result) (unread error) {
	tree := newMemberTree(s.beside, members)
	ownName := slices.Clone(result.Findings)
	for _, member := range members {
		if len(result.Findings) > maxContainerFindings {
			return errTooManyFindings
		}
		path, rolePath := s.beside.path+memberSeparator+member.Name, s.beside.rolePath+memberSeparator+member.Name
		if member.IsProse {
			rolePath += ".txt"
		}
		file := s.newScan(tree, path, rolePath, inner)
		// The refusal of a bomb is to be quick.
		if inner.budget.Exhausted() != nil && !file.isLoadedByAgents() && !member.IsProse {
			continue
		}
		scanned := file.member(member)
		inner.budget.Sweep(len(member.Content))
		isLargeBinary := errors.Is(member.Unread, container.ErrLargeMember) && scanned.Skipped != "" && !container.Is(path, member.Content)
		switch {
		case member.Unread == nil || isLargeBinary:
		case file.isLoadedByAgents():
			file.addLimit(&scanned, member.Content, member.Unread.Error(), true)
		case unread == nil:
			unread = fmt.Errorf("a member was not read, as %w", member.Unread)
		}
		// The container's name is part of every member's.
		result.Findings = append(result.Findings, slices.DeleteFunc(scanned.Findings, func(f Finding) bool {
			return f.Excerpt == path && slices.ContainsFunc(ownName, func(own Finding) bool { return own.Rule == f.Rule })
		})...)
		result.includeScriptsOf(scanned)
		result.Incomplete = result.Incomplete || scanned.Incomplete
		if len(scanned.Members) == 0 {
			result.Members = append(result.Members, Member{path, len(member.Content), scanned.Skipped, scanned.Surfaces, scanned.Deeds})
		}
		result.Members = append(result.Members, scanned.Members...)
	}
	return unread
}

func (s *scan) member(member container.Member) (result Result) {
	switch {
	case member.IsLink:
		result = s.ScanLink(s.beside.path, string(member.Content), strings.Count(member.Name, "/"))
		// An unpacker that knows no links writes the target as the file's text.
		result.Findings = append(result.Findings, s.file(member.Content).Findings...)
	case member.Unread != nil && len(member.Content) == 0:
		result = s.file(nil)
		result.Skipped = member.Unread.Error()
	case member.Unread != nil && container.Is(member.Name, member.Content):
		result.Skipped = member.Unread.Error()
	default:
		s.isProse = member.IsProse
		result = s.file(member.Content)
	}
	if member.Escape != "" {
		for _, rule := range s.checks[ruledef.CheckLink] {
			finding := wholeFileFinding(rule, s.beside.path, member.Escape)
			finding.Message = "A member of an archive would be unpacked outside its folder"
			result.Findings = append(result.Findings, finding)
		}
	}
	return result
}

// isAlsoText reports whether a container may be read as it stands, so that a header cannot hide a text from us.
func (s *scan) isAlsoText(content []byte, isWhole bool, result *Result) bool {
	if s.isReadByAgents() || s.isCode() {
		return true
	}
	// A plain PDF would give each of its findings twice.
	hasBlock := slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Severity == rules.Block && f.Path != s.beside.path })
	if hasBlock || len(content) > MaxFileSize || !textenc.IsText(content) {
		return false
	}
	hasNoMembers := !isWhole && len(result.Members) == 0
	return hasNoMembers || utf8.Valid(content) || bytes.HasPrefix(content, []byte("#!"))
}

// memberTree makes the members of a container each other's tree, inside the tree that holds the container.
type memberTree struct {
	outer  *neighbours
	byName map[string]container.Member
}

func newMemberTree(outer *neighbours, members []container.Member) memberTree {
	tree := memberTree{outer, make(map[string]container.Member, len(members))}
	for _, member := range members {
		tree.byName[member.Name] = member // the last is the one that is left after unpacking
	}
	return tree
}

var errMemberIsLink = errors.New("is a symbolic link")

func (t memberTree) ReadFile(path string) ([]byte, error) {
	name, isMember := strings.CutPrefix(path, t.outer.path+memberSeparator)
	if !isMember {
		return t.outer.read(path)
	}
	switch member, found := t.byName[name]; {
	case !found:
		return nil, fs.ErrNotExist
	case member.IsLink:
		return nil, errMemberIsLink
	default:
		return member.Content, member.Unread
	}
}
