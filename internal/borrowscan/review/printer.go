package review

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

const labelWidth = 8

// Printer writes verdicts, passages and decisions.
type Printer struct {
	Out io.Writer
	report.Style
	// Height is the rows of the terminal, or 0 if there is none.
	Height int
	// Mirror, if set, is named in each passage's heading. It must be safe to print.
	Mirror string
}

// NewPrinter returns a printer that suits whatever out writes to.
func NewPrinter(out io.Writer) Printer {
	return Printer{Out: out, Style: report.Style{Width: cliutil.Width(out), Color: cliutil.UseColor(out)}, Height: cliutil.Height(out)}
}

// foreign quotes a stranger's text, and datamarks it where an agent may be reading.
func (p Printer) foreign(text string) string {
	if p.Width == 0 {
		return quote.Datamark(quote.Line(text))
	}
	return quote.Line(text)
}

// foreignText is foreign for a file's text. Off a terminal it may end in a log, so secrets are masked.
func (p Printer) foreignText(text string) string {
	if p.Width == 0 {
		text = quote.Mask(text)
	}
	return p.foreign(strings.ReplaceAll(text, "\t", "    "))
}

// field sets text, which must be safe to print, in a column beside its label.
func (p Printer) field(label, text string) []string {
	var rows []string
	for _, row := range p.Fold(text, labelWidth+2) {
		rows, label = append(rows, p.labelled(label, row)), ""
	}
	return rows
}

func (p Printer) labelled(label, row string) string {
	return "  " + p.Paint(fmt.Sprintf("%-*s", labelWidth, label), color.Faint) + row
}

func (p Printer) print(rows []string) {
	for _, row := range rows {
		fmt.Fprintln(p.Out, row)
	}
}

// short abbreviates a commit's id or a fingerprint.
func short(id string) string { return quote.Line(id[:min(len(id), 12)]) }
