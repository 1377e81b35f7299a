package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/internal/report"
)

// Passages prints every passage.
func (p Printer) Passages(passages []Passage) {
	for i, passage := range passages {
		p.Passage(passage, i+1, len(passages))
	}
}

// Passage prints one passage whole. What was found follows it, so that it is
// still on the screen below a long one.
func (p Printer) Passage(passage Passage, number, total int) {
	heading := fmt.Sprintf("Passage %d of %d: %s", number, total, p.foreign(passage.Path))
	if passage.Commit != "" {
		heading += " at commit " + short(passage.Commit)
	}
	fmt.Fprintln(p.Out)
	for _, row := range p.Fold(heading, 2) {
		fmt.Fprintln(p.Out, p.Paint("= "+row, color.Bold))
	}
	fmt.Fprintln(p.Out)
	p.lines(passage)
	findings := slices.Clone(passage.Findings)
	slices.SortStableFunc(findings, func(a, b Finding) int { return strings.Compare(a.Rule, b.Rule) })
	for i, finding := range findings {
		if i == 0 || findings[i-1].Rule != finding.Rule {
			fmt.Fprintln(p.Out)
			p.field("rule", finding.Rule+": "+report.Prose(finding.Message))
			p.field("why", report.Prose(finding.Why))
		}
		p.field("found", fmt.Sprintf("%s:%d:%d: %s", p.foreign(finding.Path), finding.Line, finding.Column, p.Excerpt(finding.Excerpt)))
	}
	if slices.ContainsFunc(passage.Lines, func(line string) bool { return strings.Contains(line, "⟦") }) {
		p.field("note", "Text between ⟦ and ⟧ is hidden or encoded in the file.")
	}
	if passage.Incomplete {
		p.field("note", "This file could not be scanned to its end. It stays out of the index even if you accept.")
	}
}

func (p Printer) lines(passage Passage) {
	digits := len(strconv.Itoa(passage.FirstLine + len(passage.Lines)))
	for i, line := range passage.Lines {
		label, mark, number := "", ">", passage.FirstLine+i
		if passage.FirstLine > 0 {
			label = strconv.Itoa(number)
			if !slices.ContainsFunc(passage.Findings, func(f Finding) bool { return f.Line <= number && number <= f.EndLine }) {
				mark = " "
			}
		}
		for _, row := range p.Fold(p.foreign(strings.ReplaceAll(line, "\t", "    ")), digits+len(">  | ")) {
			if mark == ">" {
				row = p.Paint(row, color.FgRed)
			}
			fmt.Fprintf(p.Out, "%s %s %s\n", mark, p.Paint(fmt.Sprintf("%*s |", digits, label), color.Faint), row)
			label = ""
		}
	}
}
