package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// WriteText prints the report for a person. Off a terminal nothing is folded
// or merged, so that an editor or grep finds a line for every finding.
func (r *Report) WriteText(w io.Writer, style Style) {
	if style.Width > 0 {
		r.writeForTerminal(w, style)
	} else {
		r.writeSkipped(w, style)
		r.writeFindings(w, style, slices.Collect(slices.Chunk(r.Findings, 1)))
		r.writeInventory(w, style)
		r.writeSkills(w, style)
	}
	verdict, counts := r.tally()
	fmt.Fprintf(w, "%s: %s\n", style.verdict(verdict, "%s"), counts)
}

func (r *Report) writeSkipped(w io.Writer, style Style) {
	if len(r.Skipped) == 0 {
		return
	}
	writeHeading(w, style, "Not scanned:", "")
	for _, skip := range r.Skipped {
		fmt.Fprintf(w, "  %s %s\n", leadingPath(skip.Path), style.Paint("("+skip.Reason+")", color.Faint))
	}
	fmt.Fprintln(w)
}

func position(f scanner.Finding) string {
	return fmt.Sprintf("%s:%d:%d", leadingPath(f.Path), f.Line, f.Column)
}

// writeFindings prints each group's first finding, and the places of the rest.
// It explains each rule once, and off a terminal at every blocking finding.
func (r *Report) writeFindings(w io.Writer, style Style, groups [][]scanner.Finding) {
	explained := map[string]bool{}
	for _, repeats := range groups {
		f := repeats[0]
		fmt.Fprintln(w, style.Paint(position(f)+":", color.Bold), style.Severity(string(f.Severity), f.Severity), f.Rule)
		fmt.Fprintln(w, style.Field("  what: ", Prose(r.describe(f))))
		if f.Excerpt != "" {
			fmt.Fprintln(w, style.Field("  text: ", style.Excerpt(f.Excerpt)))
		}
		writeRepeats(w, style, repeats[1:])
		explainsAgain := f.Severity == rules.Block && style.Width == 0
		if rule, known := r.Rules[f.Rule]; known && (explainsAgain || !explained[f.Rule]) {
			explained[f.Rule] = true
			fmt.Fprintln(w, style.Field("  why:  ", Prose(rule.Why)))
			if rule.Advice != "" {
				fmt.Fprintln(w, style.Field("  next: ", Prose(rule.Advice)))
			}
		}
		fmt.Fprintln(w)
	}
}

func writeRepeats(w io.Writer, style Style, repeats []scanner.Finding) {
	for i, f := range repeats {
		if i == mostRepeats && style.folds() {
			fmt.Fprintln(w, style.Field("  also: ", fmt.Sprintf("%d more; %s", len(repeats)-i, listsTheRest)))
			return
		}
		fmt.Fprintln(w, style.Field("  also: ", position(f)))
	}
}
