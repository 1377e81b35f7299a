package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"golang.org/x/text/width"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
)

// narrowest is the fewest columns that text is folded to.
const narrowest = 20

// Style is how text is shown. The zero value is for a pipe or a file, which an agent may read.
type Style struct {
	// Width is the columns of the terminal, or 0 if there is none.
	Width int
	Color bool
	// Verbose lists what would be folded into a count.
	Verbose bool
}

func (s Style) folds() bool { return s.Width > 0 && !s.Verbose }

// verdict returns a verdict in its colour.
func (s Style) verdict(verdict, format string) string {
	switch text := fmt.Sprintf(format, verdict); verdict {
	case cleanVerdict:
		return s.Paint(text, color.FgGreen, color.Bold)
	case nothingScanned:
		return s.Severity(text, rules.Glance)
	default:
		return s.Severity(text, rules.Severity(verdict))
	}
}

// Paint returns text with the attributes, if the style has colour.
func (s Style) Paint(text string, attributes ...color.Attribute) string {
	if !s.Color {
		return text
	}
	paint := color.New(attributes...)
	paint.EnableColor()
	return paint.Sprint(text)
}

// Severity returns text in the colour of a severity.
func (s Style) Severity(text string, severity rules.Severity) string {
	if severity == rules.Glance {
		return s.Paint(text, color.FgYellow, color.Bold)
	}
	return s.Paint(text, color.FgRed, color.Bold)
}

// Excerpt quotes a stranger's text as one line, datamarked off a terminal.
func (s Style) Excerpt(text string) string {
	if s.Width == 0 {
		return markedExcerpt(text)
	}
	return quote.Excerpt(text)
}

// Field returns a label and beside it text, which must be safe to print, folded under the label's end.
func (s Style) Field(label, text string) string {
	rows := s.Fold(text, len(label))
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " ")
	}
	return s.Paint(label, color.Faint) + strings.Join(rows, "\n"+strings.Repeat(" ", len(label)))
}

// Prose returns a rule file's text on one line, safe to print.
func Prose(text string) string { return quote.Line(strings.Join(strings.Fields(text), " ")) }

// Fold breaks text into rows that fit beside a margin, at spaces where it can.
// A row that the terminal wrapped would begin at the edge, and could pose as ours.
func (s Style) Fold(text string, margin int) []string {
	if s.Width == 0 {
		return []string{text}
	}
	limit := max(s.Width-margin, narrowest)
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
