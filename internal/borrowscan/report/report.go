// Package report prints the outcome of a scan. Every foreign string in a Report
// is held as it is, and quoted here on its way out.
package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// Report is the outcome of a scan.
type Report struct {
	Findings []scanner.Finding
	// Accepted are the findings that a baseline or an inline comment excuses.
	Accepted  []Accepted
	Skipped   []Skip
	Inventory []Surface
	Deeds     []Deed
	// Scripts holds, by a finding's fingerprint, the paths of the other files that it covers.
	Scripts map[string][]string
	// Rules describes every rule that was applied, by id.
	Rules map[string]rules.Rule
	// Containers are the paths of the archives and documents that were opened.
	Containers map[string]bool
	// IsPartial is set if only some files were picked, such as those of a change. To find none is then an answer.
	IsPartial bool
	// IsAdded is set if the lists hold only what a change adds.
	IsAdded bool
	// Files, Bytes and Commits count what was scanned.
	Files, Commits int
	Bytes          int64

	skillFolders map[string]bool
}

// CommitPrefix and a commit's id stand for the path of its message.
const CommitPrefix = "commit:"

// Accepted is a finding that the operator has excused.
type Accepted struct {
	scanner.Finding
	// ByComment is set if an inline comment excuses it, and not a baseline.
	ByComment bool
	// Reason and Expires are from the baseline, and may be empty.
	Reason, Expires string
}

// Skip is a file, or a whole folder, that was not scanned.
type Skip struct {
	Path string
	// Reason is in our own words.
	Reason string
	// Err is set if it should have been scanned: the scan then failed.
	Err error
}

// Surface is something in a file that an agent or editor would load or run.
type Surface struct {
	Path string
	scanner.Surface
}

// Deed is something that a file would have its reader do.
type Deed struct {
	Path string
	scanner.Deed
}

// Add counts a file, or a member of a container, as scanned or skipped.
func (r *Report) Add(file scanner.Member) {
	r.AddInventory(file)
	if file.Skipped != "" {
		r.Skipped = append(r.Skipped, Skip{Path: file.Path, Reason: file.Skipped})
		return
	}
	if strings.EqualFold(path.Base(file.Path), "SKILL.md") {
		if r.skillFolders == nil {
			r.skillFolders = map[string]bool{}
		}
		r.skillFolders[path.Dir(file.Path)] = true
	}
	r.Files++
	r.Bytes += int64(file.Size)
}

// AddFindings keeps a file's findings without their passages, which no report shows and which may be long.
func (r *Report) AddFindings(open []scanner.Finding, accepted []Accepted) {
	for _, f := range open {
		f.Passage = scanner.Passage{}
		r.Findings = append(r.Findings, f)
	}
	for _, f := range accepted {
		f.Passage = scanner.Passage{}
		r.Accepted = append(r.Accepted, f)
	}
}

// AddInventory lists what a file loads, runs and would have its reader do.
func (r *Report) AddInventory(file scanner.Member) {
	for _, surface := range file.Surfaces {
		r.Inventory = append(r.Inventory, Surface{file.Path, surface})
	}
	for _, deed := range file.Deeds {
		r.Deeds = append(r.Deeds, Deed{file.Path, deed})
	}
}

// onDisk returns the file that holds a path: the path itself, or its outermost container.
func (r *Report) onDisk(path string) string {
	for end := range len(path) {
		if strings.HasPrefix(path[end:], "!/") && r.Containers[path[:end]] {
			return path[:end]
		}
	}
	return path
}

// Sort puts every list in the order of its paths. One file's entries keep theirs.
func (r *Report) Sort() {
	slices.SortStableFunc(r.Findings, func(a, b scanner.Finding) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortStableFunc(r.Accepted, func(a, b Accepted) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortStableFunc(r.Skipped, func(a, b Skip) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortStableFunc(r.Inventory, func(a, b Surface) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortStableFunc(r.Deeds, func(a, b Deed) int { return cmp.Compare(a.Path, b.Path) })
}

// Count returns how many findings have a severity.
func (r *Report) Count(severity rules.Severity) int {
	count := 0
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// Errors returns why the scan failed, if it did.
func (r *Report) Errors() []error {
	var errs []error
	for _, skip := range r.Skipped {
		if skip.Err != nil {
			errs = append(errs, skip.Err)
		}
	}
	return errs
}

// verdict is never clean for a scan that failed or read nothing: a script may read nothing else.
func (r *Report) verdict() string {
	switch {
	case r.Count(rules.Block) > 0 || len(r.Errors()) > 0:
		return string(rules.Block)
	case len(r.Findings) > 0, r.Files == 0 && len(r.Skipped) > 0, r.Files == 0 && !r.IsPartial:
		return string(rules.Glance)
	}
	return cleanVerdict
}

const nothingScanned = "nothing scanned"

// tally returns the last line of a report, as its verdict and the rest.
func (r *Report) tally() (verdict, counts string) {
	verdict = r.verdict()
	failed := len(r.Errors())
	counts = fmt.Sprintf("%d blocking, %d to glance at; %s scanned, %d skipped",
		r.Count(rules.Block), r.Count(rules.Glance), Plural(r.Files, "file"), len(r.Skipped)-failed)
	if r.Commits > 0 {
		counts += ", " + Plural(r.Commits, "commit message") + " read"
	}
	if r.Files == 0 && len(r.Findings) == 0 {
		verdict = nothingScanned
	}
	if failed > 0 {
		verdict, counts = "incomplete", fmt.Sprintf("%s, %d unreadable", counts, failed)
	}
	if len(r.Accepted) == 0 {
		return verdict, counts + ", 0 accepted"
	}
	files := slices.CompactFunc(slices.Clone(r.Accepted), func(a, b Accepted) bool { return a.Path == b.Path })
	return verdict, fmt.Sprintf("%s; %s accepted in %s", counts, Plural(len(r.Accepted), "finding"), Plural(len(files), "file"))
}

// Plural returns a count and its noun: "1 file", "2 files".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// describe returns a finding's message, with what matched, the files that it covers and whether its passage is withheld.
func (r *Report) describe(f scanner.Finding) string {
	var notes []string
	if f.Shape != "" {
		notes = append(notes, "shape "+f.Shape)
	}
	if scripts := r.Scripts[f.Fingerprint]; scripts != nil {
		notes = append(notes, "with "+quote.Line(strings.Join(scripts, ", ")))
	}
	if f.Withhold {
		notes = append(notes, "passage withheld")
	}
	if notes == nil {
		return quote.Mask(f.Message)
	}
	return fmt.Sprintf("%s [%s]", strings.TrimSuffix(quote.Mask(f.Message), "."), strings.Join(notes, "; "))
}

// markedExcerpt is a stranger's text as every output but a terminal gets it.
func markedExcerpt(text string) string { return quote.Datamark(quote.Excerpt(text)) }

// leadingPath quotes a path for the start of a line, where a CI runner takes "::" for a command.
func leadingPath(path string) string {
	if strings.HasPrefix(strings.TrimLeftFunc(path, unicode.IsSpace), ":") {
		path = "./" + path
	}
	return quote.Line(path)
}
