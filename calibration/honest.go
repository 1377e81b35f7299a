package calibration

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// Honest is what a rule set does to repositories that hold no attack.
type Honest struct {
	Folder      string `json:"folder"`
	Quarantined Rate   `json:"repositories_quarantined"`
	Blocked     Rate   `json:"files_blocked"`
	Glanced     Rate   `json:"files_with_glance"`
	// Withheld counts the files that lose a passage.
	Withheld Rate `json:"files_losing_a_passage"`
	// Documents is Glanced among documents and agent files.
	Documents    Rate       `json:"documents_with_glance"`
	Rules        []RuleRate `json:"rules"`
	Repositories []string   `json:"quarantined"`
	Passages     []Passage  `json:"passages"`
}

// MeasureHonest scans the repositories in a folder. A repository is a folder
// with a .git, or else the topmost one that holds a file. Skip leaves out paths.
func MeasureHonest(ctx context.Context, s *scanner.Scanner, folder string, part Part, skip func(path string, isFolder bool) bool) (Honest, error) {
	root, err := tree.Open(folder)
	if err != nil {
		return Honest{}, err
	}
	defer root.Close()
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return Honest{}, err
	}
	entries, owners, err := listRepositories(ctx, root, skip)
	if err != nil {
		return Honest{}, err
	}
	if len(entries) == 0 {
		return Honest{}, fmt.Errorf("%s holds no file to measure", quote.Line(folder))
	}
	entries = slices.DeleteFunc(entries, func(e tree.Entry) bool {
		return !part.holds(filepath.Base(filepath.Join(absolute, owners.of(e.Path))))
	})
	if len(entries) == 0 {
		return Honest{}, fmt.Errorf("%s holds no repository of that part; a folder with a file at its top counts as one repository", quote.Line(folder))
	}
	files, failures := make([][]scanner.Finding, len(entries)), make([]error, len(entries))
	err = root.ReadEach(ctx, entries, func(i int, content []byte, err error) {
		if failures[i] = err; err == nil {
			files[i] = repository{root, owners.of(entries[i].Path)}.scan(s, entries[i].Path, content)
		}
	})
	if err := errors.Join(append(failures, err)...); err != nil {
		return Honest{}, err
	}
	honest := Honest{
		Folder: folder, Blocked: rateOf(files, isBlock), Glanced: rateOf(files, isGlance), Withheld: rateOf(files, isWithheld), Rules: ruleRates(s, files),
		Repositories: []string{}, Passages: []Passage{},
	}
	quarantined := map[string]bool{}
	var documents [][]scanner.Finding
	for i, findings := range files {
		if s.Role(entries[i].Path) == scanner.RoleAgent || s.Role(path.Base(entries[i].Path)) == scanner.RoleDocument {
			documents = append(documents, findings)
		}
		owner := owners.of(entries[i].Path)
		if !quarantined[owner] {
			if quarantined[owner] = slices.ContainsFunc(findings, isBlock); quarantined[owner] {
				honest.Repositories = append(honest.Repositories, owner)
			}
		}
		honest.Passages = append(honest.Passages, passagesOf(findings, func(scanner.Finding) bool { return part != Aside })...)
	}
	honest.Documents = rateOf(documents, isGlance)
	if honest.Quarantined = newRate(len(honest.Repositories), len(quarantined)); part == Aside {
		honest.Repositories = []string{}
	}
	return honest, nil
}

// repository is one folder of a root, as the tree that its files are scanned in.
type repository struct {
	root   *tree.Root
	folder string
}

func (r repository) ReadFile(name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, fs.ErrNotExist
	}
	return r.root.ReadFile(path.Join(r.folder, name), scanner.MaxFileSize)
}

// scan takes a file's path below the root, and gives its findings that path.
func (r repository) scan(s *scanner.Scanner, name string, content []byte) []scanner.Finding {
	findings := s.ScanIn(r, strings.TrimPrefix(name, r.folder+"/"), name, content).Findings
	for i := range findings {
		findings[i].Path, findings[i].Passage = path.Join(r.folder, findings[i].Path), scanner.Passage{}
	}
	return findings
}

// repositories knows which folders are clones, and which hold a file.
type repositories struct{ clones, withFiles map[string]bool }

func listRepositories(ctx context.Context, root *tree.Root, skip func(string, bool) bool) ([]tree.Entry, repositories, error) {
	found := repositories{map[string]bool{}, map[string]bool{}}
	entries, err := root.List(ctx, ".", func(e tree.Entry) bool {
		if path.Base(e.Path) == ".git" {
			found.clones[path.Dir(e.Path)] = true
			return true
		}
		if e.Kind == tree.File && !strings.HasPrefix(path.Base(e.Path), ".") {
			found.withFiles[path.Dir(e.Path)] = true
		}
		return e.Kind != tree.File && e.Kind != tree.Dir || skip(e.Path, e.Kind == tree.Dir)
	})
	for _, entry := range entries {
		err = errors.Join(err, entry.Err)
	}
	return entries, found, err
}

func (r repositories) of(file string) string {
	owner := path.Dir(file)
	for folder := owner; ; folder = path.Dir(folder) {
		// A tree that was unpacked as OWNER+NAME may hold nothing but dotfiles at its top.
		if isUnpacked := path.Dir(folder) == "." && strings.Contains(folder, "+"); r.clones[folder] || isUnpacked {
			return folder
		}
		if r.withFiles[folder] {
			owner = folder
		}
		if folder == "." {
			return owner
		}
	}
}
