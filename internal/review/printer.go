package review

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"golang.org/x/text/width"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/report"
)

// narrowest is the fewest columns that text is wrapped to.
const narrowest = 20

// Printer writes verdicts, passages and releases.
type Printer struct {
	Out io.Writer
	report.Style
}

// foreign quotes a stranger's text, and datamarks it where an agent may be reading.
func (p Printer) foreign(text string) string {
	if p.Width == 0 {
		return quote.Datamark(quote.Line(text))
	}
	return quote.Line(text)
}

// field prints text, which must be safe to print, in a column beside its label.
func (p Printer) field(label, text string) {
	const labelWidth = 8
	for _, row := range p.wrap(text, labelWidth+2) {
		fmt.Fprintf(p.Out, "  %s%s\n", p.Paint(fmt.Sprintf("%-*s", labelWidth, label), color.Faint), row)
		label = ""
	}
}

// wrap breaks text into rows that fit beside a margin, at spaces where it can.
// A row that the terminal wrapped would begin at the edge, and could pose as ours.
func (p Printer) wrap(text string, margin int) []string {
	if p.Width == 0 {
		return []string{text}
	}
	limit := max(p.Width-margin, narrowest)
	var rows []string
	start, used, afterSpace, usedAtSpace := 0, 0, 0, 0
	for i, r := range text {
		for used+columns(r) > limit {
			if afterSpace <= start {
				afterSpace, usedAtSpace = i, used
			}
			rows = append(rows, text[start:afterSpace])
			start, used = afterSpace, used-usedAtSpace
		}
		if used += columns(r); r == ' ' {
			afterSpace, usedAtSpace = i+1, used
		}
	}
	return append(rows, text[start:])
}

func columns(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Me) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// short abbreviates a commit's id or a fingerprint.
func short(id string) string { return quote.Line(id[:min(len(id), 12)]) }

func oneLine(text string) string { return quote.Line(strings.Join(strings.Fields(text), " ")) }
