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
	"github.com/borrowscan/borrowscan/internal/withhold"
	"github.com/borrowscan/borrowscan/scanner"
)

// errBinary is apart from the other refusals, because a search loses nothing by it.
var errBinary = errors.New("it is not text")

// view is all that may be shown of a file. Reader.view is the only way to a
// file's text, so read, search and extract cannot differ in what they withhold.
type view struct {
	path string
	// lines are the file's own, cleaned. A withheld line is empty.
	lines    []string
	withheld withhold.Passages
	glances  []scanner.Finding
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
	return slices.ContainsFunc(r.options.Scanner.ScanAs(name, "name.txt", nil).Findings, withhold.Blocks)
}

func newView(name string, content []byte, findings []scanner.Finding) *view {
	v := &view{path: name}
	for line := range strings.Lines(string(textenc.Decode(content))) {
		v.lines = append(v.lines, quotation.Clean(strings.TrimSuffix(line, "\n")))
	}
	v.withheld = withhold.Found(content, findings, withhold.Blocks)
	v.withheld.Blank(v.lines)
	v.glances = slices.DeleteFunc(slices.Clone(findings), withhold.Blocks)
	return v
}

// text returns the lines start to end, line for line, with a note for each withheld passage.
func (v *view) text(start, end int) string { return v.withheld.Excerpt(v.lines, start, end) }

// warnings repeats the notes outside the text, where a file cannot imitate them.
func (v *view) warnings(start, end int) []string {
	var warnings []string
	for _, passage := range v.withheld.In(start, end) {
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
