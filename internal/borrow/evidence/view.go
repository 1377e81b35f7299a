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
	// shown are the findings whose lines are served, with a warning.
	shown []scanner.Finding
	// vouched says which findings the user has let through.
	vouched vouched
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
	case f.scanned.Skipped != "" || scanner.IsContainer(f.Path, content):
		err = errBinary
	}
	if err != nil {
		return nil, refuse(f.Path, "%w", err)
	}
	return newView(f.Path, content, f.scanned.Findings, r.gates.vouchedFor(f, r.options.Trusted)), nil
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
		result = r.options.Scanner.ScanIn(neighbours{r}, f.Path, r.rolePath(f.Path), content)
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

// neighbours shows a scan the files beside the one that it judges.
type neighbours struct{ *Reader }

// ReadFile takes a file of the snapshot as it was. It reaches past the allowlist,
// because a script that is not shown still runs for whoever follows the file that names it.
func (n neighbours) ReadFile(name string) ([]byte, error) {
	if f, ok := n.snapshot.lookUp(name); ok && f.Kind == tree.File {
		return n.load(f)
	}
	return n.root.ReadFile(name, scanner.MaxFileSize)
}

// nameIsBlocked judges a path alone, as that of an empty text file: a name can carry an order too.
func (r *Reader) nameIsBlocked(name string) bool {
	return slices.ContainsFunc(r.options.Scanner.ScanAs(name, "name.txt", nil).Findings, withhold.Blocks)
}

func newView(name string, content []byte, findings []scanner.Finding, vouched vouched) *view {
	v := &view{path: name, vouched: vouched}
	for line := range strings.Lines(string(textenc.Decode(content))) {
		v.lines = append(v.lines, quotation.Clean(strings.TrimSuffix(line, "\n")))
	}
	stops := func(finding scanner.Finding) bool { return withhold.Stops(finding) && !vouched.covers(finding) }
	v.withheld = withhold.Found(content, findings, stops)
	v.withheld.Blank(v.lines)
	v.shown = slices.DeleteFunc(slices.Clone(findings), stops)
	return v
}

// stopsInPart judges a finding in a part of the file, which spares the lines that the user has let through.
func (v *view) stopsInPart(found scanner.Finding) bool {
	isLetThrough := func(shown scanner.Finding) bool {
		return withhold.Stops(shown) && touches(shown, found.Line, found.EndLine)
	}
	return withhold.Stops(found) && !v.vouched.trusted && !slices.ContainsFunc(v.shown, isLetThrough)
}

func touches(finding scanner.Finding, start, end int) bool {
	return finding.Line <= end && start <= max(finding.Line, finding.EndLine)
}

// text returns the lines start to end, line for line, with a note for each withheld passage.
func (v *view) text(start, end int) string { return v.withheld.Excerpt(v.lines, start, end) }

// warnings describes the findings that are served with the lines start to end, and each rule's only once.
func (v *view) warnings(start, end int) []string {
	var warnings []string
	warned := map[string]bool{}
	for _, finding := range v.shown {
		var excuse string
		if withhold.Stops(finding) {
			excuse = v.vouched.reason()
		}
		if kind := finding.Rule + excuse; touches(finding, start, end) && !warned[kind] {
			warned[kind] = true
			warnings = append(warnings, fmt.Sprintf("The scanner flagged line %d (%s)%s: %s", finding.Line, finding.Rule, excuse, finding.Message))
		}
	}
	return warnings
}
