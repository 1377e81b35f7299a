package evidence

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// errBinary is apart from the other refusals, because a search loses nothing by it.
var errBinary = errors.New("it is not text")

// view is all that may be shown of a file. Reader.view is the only way to a
// file's text, so read, search and extract cannot differ in what they withhold.
type view struct {
	path string
	// lines are the file's own, cleaned. A withheld line is empty.
	lines []string
	// withheld are in order and do not overlap.
	withheld []Withheld
	glances  []scanner.Finding
}

// Withheld is a run of lines that the scanner blocked.
type Withheld struct {
	StartLine int      `json:"start_line"`
	EndLine   int      `json:"end_line"`
	Rules     []string `json:"rules"`
}

// Note is what stands in the passage's place.
func (w Withheld) Note() string {
	return fmt.Sprintf("[lines %d-%d withheld: blocked by rule %s]", w.StartLine, w.EndLine, strings.Join(w.Rules, ", "))
}

func (r *Reader) view(f *file) (*view, error) {
	if r.nameIsBlocked(f.Path) {
		return nil, errors.New("refused: the file's name is blocked")
	}
	content, err := r.scan(f)
	switch {
	case err != nil:
	case f.Kind == tree.Link:
		err = errors.New("it is a symbolic link")
	case f.scanned.Incomplete:
		err = errors.New("it could not be scanned to its end")
	case f.scanned.Skipped != "":
		err = errBinary
	}
	if err != nil {
		return nil, refuse(f.Path, "%w", err)
	}
	return newView(f.Path, content, f.scanned.Findings), nil
}

// scan returns a file's content if it is still the snapshot's, and sets f.scanned.
func (r *Reader) scan(f *file) ([]byte, error) {
	if err := r.gates.check(f); err != nil {
		return nil, err
	}
	content, err := r.load(f)
	if err != nil || f.scanned != nil {
		return content, err
	}
	var result scanner.Result
	if f.Kind == tree.Link {
		result = r.options.Scanner.ScanLink(f.Path, string(content), strings.Count(f.Path, "/"))
	} else {
		result = r.options.Scanner.ScanAs(f.Path, r.rolePath(f.Path), content)
	}
	f.scanned = &result
	return content, nil
}

func (r *Reader) load(f *file) (content []byte, err error) {
	switch {
	case f.Err != nil:
		return nil, errors.New("it could not be read, so it was not scanned")
	case f.Kind == tree.Special:
		return nil, tree.ErrNotRegular
	case f.Kind == tree.Link:
		var target string
		target, err = r.root.Readlink(f.Path)
		content = []byte(target)
	default:
		content, err = r.root.ReadFile(f.Path, scanner.MaxFileSize)
	}
	if err != nil || quarantine.Hash(content) != f.hash {
		return nil, errors.New("it has changed since the snapshot")
	}
	return content, nil
}

// nameIsBlocked judges a path alone, as that of an empty text file: a name can carry an order too.
func (r *Reader) nameIsBlocked(name string) bool {
	return slices.ContainsFunc(r.options.Scanner.ScanAs(name, "name.txt", nil).Findings, blocks)
}

func blocks(finding scanner.Finding) bool { return finding.Severity == rules.Block }

func newView(name string, content []byte, findings []scanner.Finding) *view {
	v := &view{path: name}
	for line := range strings.Lines(string(textenc.Decode(content))) {
		v.lines = append(v.lines, quotation.Clean(strings.TrimSuffix(line, "\n")))
	}
	var passages []Withheld
	for _, finding := range findings {
		if blocks(finding) {
			passages = append(passages, passageOf(finding, len(v.lines)))
		} else {
			v.glances = append(v.glances, finding)
		}
	}
	v.withheld = merge(passages)
	for _, passage := range v.withheld {
		clear(v.lines[passage.StartLine-1 : passage.EndLine])
	}
	return v
}

// passageOf is more than the match: the order that a blocked phrase introduces
// often stands in the next paragraph. A finding with no place takes the whole file.
func passageOf(finding scanner.Finding, lines int) Withheld {
	start, end := finding.Line, max(finding.Line, finding.EndLine, finding.Passage.EndLine)
	if finding.Passage.StartLine > 0 {
		start = min(start, finding.Passage.StartLine)
	}
	if start < 1 || start > lines {
		start, end = 1, lines
	}
	return Withheld{start, min(end, lines), []string{finding.Rule}}
}

func merge(passages []Withheld) []Withheld {
	slices.SortStableFunc(passages, func(a, b Withheld) int { return a.StartLine - b.StartLine })
	var merged []Withheld
	for _, next := range passages {
		if len(merged) == 0 || merged[len(merged)-1].EndLine < next.StartLine {
			merged = append(merged, next)
			continue
		}
		last := &merged[len(merged)-1]
		last.EndLine = max(last.EndLine, next.EndLine)
		if !slices.Contains(last.Rules, next.Rules[0]) {
			last.Rules = append(last.Rules, next.Rules[0])
		}
	}
	return merged
}

// withheldIn returns the blocked passages that touch the lines start to end.
func (v *view) withheldIn(start, end int) []Withheld {
	var touching []Withheld
	for _, passage := range v.withheld {
		if passage.StartLine <= end && start <= passage.EndLine {
			touching = append(touching, passage)
		}
	}
	return touching
}

// text returns the lines start to end, line for line, with a note for each blocked passage.
func (v *view) text(start, end int) string {
	lines := slices.Clone(v.lines[start-1 : end])
	for _, passage := range v.withheldIn(start, end) {
		lines[max(passage.StartLine, start)-start] = passage.Note()
	}
	return strings.Join(lines, "\n")
}

// warnings repeats the notes outside the text, where a file cannot imitate them.
func (v *view) warnings(start, end int) []string {
	var warnings []string
	for _, passage := range v.withheldIn(start, end) {
		warnings = append(warnings, passage.Note())
	}
	warned := map[string]bool{}
	for _, glance := range v.glances {
		if glance.Line <= end && start <= max(glance.Line, glance.EndLine) && !warned[glance.Rule] {
			warned[glance.Rule] = true
			warnings = append(warnings, fmt.Sprintf("The scanner flagged line %d (%s): %s", glance.Line, glance.Rule, glance.Message))
		}
	}
	return warnings
}
