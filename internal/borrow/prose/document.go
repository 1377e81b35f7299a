package prose

import (
	"regexp"
	"strings"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/withhold"
)

// Document is all that may be shown of a file. Search and show both take their
// text from it, so they cannot differ in what they withhold.
type Document struct {
	outline
	// lines has an entry for each line of the file. A withheld one is empty.
	lines    []string
	withheld withhold.Passages
	// sparse is set for a notebook, most of whose lines hold no text.
	sparse bool
}

// Read decodes a file and takes the withheld passages out of it.
func Read(name string, content []byte, withheld withhold.Passages) *Document {
	text, kind := string(textenc.Decode(content)), markupOf(name)
	d := &Document{withheld: withheld}
	if text != "" {
		d.lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	if kind == notebook {
		if cells, ok := cellLines(text, len(d.lines)); ok {
			d.lines, d.sparse, kind = cells, true, markdown
		}
	}
	// The outline comes first, because a withheld line may open or close a fence.
	d.outline = outlineOf(kind, d.lines)
	withheld.Blank(d.lines)
	for i := range d.headings {
		d.headings[i].forgetIf(withheld)
	}
	d.title.forgetIf(withheld)
	return d
}

// forgetIf drops a title that is withheld. The heading still ends the part above it.
func (h *heading) forgetIf(withheld withhold.Passages) {
	if len(withheld.In(h.line+1, h.line+h.size)) > 0 {
		h.title = ""
	}
}

// Lines is how many lines the file has.
func (d *Document) Lines() int { return len(d.lines) }

var emptyLines = regexp.MustCompile(`\n{3,}`)

// Text returns the lines start to end, counted from 1, with a note for each withheld passage.
func (d *Document) Text(start, end int) string {
	text := d.withheld.Excerpt(d.lines, start, end)
	if d.sparse {
		return strings.Trim(emptyLines.ReplaceAllString(text, "\n\n"), "\n")
	}
	return text
}

// Fit returns the last line, up to end, for which Text from start takes about
// size bytes at most. That is start itself if even the first line takes more.
func (d *Document) Fit(start, end, size int) int {
	for i := start - 1; i < end; i++ {
		if size -= d.sizeOf(i); size < 0 {
			return max(i, start)
		}
	}
	return end
}

// sizeOf is how many bytes the line with an index adds to Text.
func (d *Document) sizeOf(i int) int {
	if gone := d.withheld.In(i+1, i+1); gone != nil && gone[0].StartLine == i+1 {
		return len(gone[0].Note()) + 1
	}
	if d.sparse && d.lines[i] == "" {
		return 0
	}
	return len(d.lines[i]) + 1
}
