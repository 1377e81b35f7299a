package review

import (
	"fmt"
	"io"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/quote"
)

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
	for _, row := range p.Fold(text, labelWidth+2) {
		fmt.Fprintf(p.Out, "  %s%s\n", p.Paint(fmt.Sprintf("%-*s", labelWidth, label), color.Faint), row)
		label = ""
	}
}

// short abbreviates a commit's id or a fingerprint.
func short(id string) string { return quote.Line(id[:min(len(id), 12)]) }
