package report

import (
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
)

// Style is how text is shown. The zero value is for a pipe or a file, which an agent may read.
type Style struct {
	// Width is the columns of the terminal, or 0 if there is none.
	Width int
	Color bool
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

// Wrap returns a label and our own prose, folded to the terminal under the label's end.
func (s Style) Wrap(label, prose string) string {
	indent := utf8.RuneCountInString(label)
	var out strings.Builder
	out.WriteString(s.Paint(label, color.Faint))
	column := indent
	for i, word := range strings.Fields(prose) {
		word = quote.Line(word)
		length := utf8.RuneCountInString(word)
		switch {
		case i == 0:
		case s.Width > 0 && column+1+length >= s.Width:
			out.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		default:
			out.WriteString(" ")
			column++
		}
		out.WriteString(word)
		column += length
	}
	return out.String()
}
