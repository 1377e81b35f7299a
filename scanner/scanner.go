// Package scanner turns a file's bytes into findings. Call New once, then Scan
// for each file. It opens no file, runs no program and prints nothing.
package scanner

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/container"
	"github.com/borrowscan/borrowscan/scanner/internal/control"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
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

// ScanExcerpt is Scan for a part of a file that has been scanned whole. It finds what the cut has made of
// the part. Shapes and flows for short texts still apply, but the scorer is no stricter than in a long one,
// no passage counts as out of place, and its commands are not taken for those of a note to the reader.
func (s *Scanner) ScanExcerpt(path string, content []byte) Result {
	excerpt := s.newScan(nil, path, path, nesting{})
	excerpt.isExcerpt = true
	return excerpt.file(content)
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
//
// An archive or a document is opened in memory, and its members are each other's tree.
func (s *Scanner) ScanIn(tree Tree, path, rolePath string, content []byte) Result {
	file := s.newScan(tree, path, rolePath, nesting{})
	result := file.file(content)
	result.Consulted = file.beside.consulted()
	return result
}

// scan is the judging of one file, or of one member of a container.
type scan struct {
	*Scanner
	nesting
	beside *neighbours
	role   Role
	// isProse is set for text that was taken out of a document, which is read whatever it looks like.
	isProse bool
	// isExcerpt is set for a part of a file.
	isExcerpt bool
	// place is where its deeds stand, if any were read.
	place string
	// imports are the files that this one has a host load. isImported is set for one that is judged as such.
	imports    []control.Import
	isImported bool
}

func (s *Scanner) newScan(tree Tree, path, rolePath string, at nesting) *scan {
	return &scan{Scanner: s, nesting: at, beside: newNeighbours(tree, path, rolePath), role: s.Role(rolePath)}
}

func (s *scan) file(content []byte) Result {
	// A worker is large, so none is held while a member or an imported file is scanned, which needs one too.
	w := s.acquire()
	result := Result{Findings: w.scanName(s.beside.path)}
	s.release(w)
	var inside Result
	isContainer := !s.isProse && container.Is(s.beside.path, content)
	isText := textenc.IsText(content) || s.isReadByAgents() || s.isCode()
	if isContainer {
		inside.Findings = slices.Clone(result.Findings)
		isWhole := s.scanContainer(content, &inside)
		inside.Findings = inside.Findings[len(result.Findings):]
		isText = s.isAlsoText(content, isWhole, &inside)
	}
	switch {
	case isText && len(content) > MaxFileSize:
		result.Skipped = fmt.Sprintf("larger than %d MiB", MaxFileSize>>20)
		s.addLimit(&result, content, "it is "+result.Skipped, s.isReadByAgents())
	case isText:
		w = s.acquire()
		limit := w.scanContent(s, content, &result)
		if s.release(w); limit != "" {
			// A list of word pieces or symbols opens brackets that it never closes. Such a page is not served, and that is enough.
			isData := limit == deeds.TooManyBrackets && s.role == RoleDocument && s.place == ruledef.InDocument
			s.addLimit(&result, content, limit, s.isReadByAgents() && !isData)
		}
		if len(s.imports) > 0 && s.beside.tree != nil && !s.isImported {
			s.judgeImports(textenc.Decode(content), &result)
		}
	case !isContainer:
		result.Skipped = "binary"
	case len(inside.Members) == 0:
		result.Skipped = "binary, with no text that could be read"
	}
	if !isContainer && !textenc.IsText(content) {
		s.checkCompiled(content, &result)
	}
	sortFindings(result.Findings)
	result.Findings, result.Members = append(result.Findings, inside.Findings...), inside.Members
	result.includeScriptsOf(inside)
	result.Incomplete = result.Incomplete || inside.Incomplete
	return result
}

// isLoadedByAgents is true for an agent file or a control file.
func (s *scan) isLoadedByAgents() bool {
	return s.role == RoleAgent || s.control.Claims(s.beside.rolePath)
}

// isReadByAgents is also true for a document, in whatever folder.
func (s *scan) isReadByAgents() bool {
	return s.role == RoleDocument || s.isLoadedByAgents() || s.Role(path.Base(s.beside.rolePath)) == RoleDocument
}

// isCode is true for a file that runs whatever control bytes it holds.
func (s *scan) isCode() bool { return s.role == RoleSource || s.role == RoleManifest }

// Role says what the file at a path is for.
func (s *Scanner) Role(path string) Role { return Role(s.control.Role(path)) }

// MayNameScripts reports whether a file at a path may be judged with the scripts
// that it names. A caller that scans only what changed must look at these too.
func (s *Scanner) MayNameScripts(path string) bool {
	return s.Role(path) == RoleAgent || s.control.MayRead(path)
}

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
