// Package scanner turns a file's bytes into findings. Call New once, then Scan
// for each file. It opens no file, runs no program and prints nothing.
package scanner

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/rules"
)

// MaxFileSize is the most bytes of one file that are scanned. A caller need
// read no more than MaxFileSize+1 bytes: Scan reports anything longer.
const MaxFileSize = 64 << 20

// Scanner applies one rule set. It is safe for concurrent use.
type Scanner struct {
	set *rules.Set
	*program

	// idle holds workers between scans. A sync.Pool would drop the words they remember.
	mutex sync.Mutex
	idle  []*worker
}

// New compiles a rule set. Its error names the rule file and line at fault.
func New(set *rules.Set) (*Scanner, error) {
	compiled, err := compile(set.Definitions())
	if err != nil {
		return nil, err
	}
	return &Scanner{set: set, program: compiled}, nil
}

// Rules returns the set that the scanner applies.
func (s *Scanner) Rules() *rules.Set { return s.set }

// Scan examines one file, its name included. The path uses "/" and is copied
// into findings and fingerprints. The result keeps no reference to content.
func (s *Scanner) Scan(path string, content []byte) Result {
	return s.ScanAs(path, path, content)
}

// ScanAs is Scan for a file whose role shows only in a longer path than the one
// reported: "settings.json", scanned from inside a ".claude" folder.
func (s *Scanner) ScanAs(path, rolePath string, content []byte) Result {
	return s.ScanIn(nil, path, rolePath, content)
}

// Tree lets a scan read the files beside the one that it judges. Its methods may be called concurrently.
type Tree interface {
	// ReadFile returns up to MaxFileSize+1 bytes of the regular file at a clean
	// path, spelled like the scanned one. It must follow no link. Its error is
	// fs.ErrNotExist if nothing is there.
	ReadFile(path string) ([]byte, error)
}

// ScanIn is ScanAs for a file of a tree, which may be nil. A script that the
// file names is judged with it, and a script in a skill's folder as part of that skill.
func (s *Scanner) ScanIn(tree Tree, path, rolePath string, content []byte) Result {
	w := s.acquire()
	defer s.release(w)
	role := s.Role(rolePath)
	beside := newNeighbours(tree, path, rolePath)
	result := Result{Findings: w.scanName(path)}
	var limit string
	switch {
	case !textenc.IsText(content) && !s.isReadByAgents(rolePath, role):
		result.Skipped = "binary"
	case len(content) > MaxFileSize:
		limit = fmt.Sprintf("it is larger than %d MiB", MaxFileSize>>20)
		result.Skipped = fmt.Sprintf("larger than %d MiB", MaxFileSize>>20)
	default:
		limit = w.scanContent(beside, role, content, &result)
	}
	if limit != "" {
		result.Incomplete = true
		result.Findings = append(result.Findings, s.limitFinding(path, content, limit, s.isReadByAgents(rolePath, role)))
	}
	sortFindings(result.Findings)
	result.Consulted = beside.consulted()
	return result
}

// isReadByAgents is true for a document, an agent file or a control file, in whatever folder.
func (s *Scanner) isReadByAgents(rolePath string, role Role) bool {
	return role == RoleDocument || role == RoleAgent || s.control.Claims(rolePath) || s.Role(path.Base(rolePath)) == RoleDocument
}

// ScanLink examines a symbolic link by its name and the text of its target.
// Path is as for Scan; depth is how many folders lie between the scanned root and the link.
func (s *Scanner) ScanLink(linkPath, target string, depth int) Result {
	w := s.acquire()
	defer s.release(w)
	result := Result{Skipped: "symbolic link", Findings: w.scanName(linkPath)}
	if leavesTree(target, depth) {
		for _, r := range s.checks[ruledef.CheckLink] {
			result.Findings = append(result.Findings, wholeFileFinding(r, linkPath, target))
		}
	}
	sortFindings(result.Findings)
	return result
}

func leavesTree(target string, depth int) bool {
	target = strings.ReplaceAll(target, `\`, "/")
	hasDrive := len(target) > 1 && target[1] == ':'
	resolved := path.Join(strings.Repeat("folder/", max(0, depth)), target)
	return path.IsAbs(target) || hasDrive || resolved == ".." || strings.HasPrefix(resolved, "../") ||
		slices.Contains(strings.Split(strings.ToLower(resolved), "/"), ".git")
}

// Role says what the file at a path is for.
func (s *Scanner) Role(path string) Role { return Role(s.control.Role(path)) }

func (s *Scanner) acquire() *worker {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if last := len(s.idle) - 1; last >= 0 {
		w := s.idle[last]
		s.idle = s.idle[:last]
		return w
	}
	return newWorker(s.program)
}

func (s *Scanner) release(w *worker) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, w)
}
