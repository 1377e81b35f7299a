package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
)

const (
	// screenful is about the most lines of a passage that stay in sight above its prompt.
	screenful = 14
	// surrounding is how many lines are repeated on each side of a finding.
	surrounding = 2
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
	p.lines(passage, 0, len(passage.Lines))
	if p.Width > 0 && len(passage.Lines) > screenful && passage.FirstLine > 0 {
		p.recap(passage)
	}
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

// recap repeats the lines around the findings of a passage that has scrolled away.
func (p Printer) recap(passage Passage) {
	fmt.Fprintf(p.Out, "\nAccepting covers all %d lines above. Around what was found:\n", len(passage.Lines))
	shown := 0
	for _, finding := range passage.Findings {
		at := finding.Line - passage.FirstLine
		from, to := max(at-surrounding, shown), min(at+surrounding+1, len(passage.Lines))
		if from >= to {
			continue
		}
		if from > shown || shown == 0 {
			fmt.Fprintln(p.Out)
		}
		p.lines(passage, from, to)
		shown = to
	}
}

// lines prints passage.Lines[from:to], and marks those that hold a finding.
func (p Printer) lines(passage Passage, from, to int) {
	digits := len(strconv.Itoa(passage.FirstLine + len(passage.Lines)))
	for i, line := range passage.Lines[from:to] {
		label, mark, number := "", ">", passage.FirstLine+from+i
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
