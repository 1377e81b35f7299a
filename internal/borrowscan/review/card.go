package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
)

const (
	// promptRows are kept free below a passage: a blank, the question, the reason and the cursor.
	promptRows = 4
	// fewestFlagged is the fewest rows of a passage that are kept in sight.
	fewestFlagged = 5
)

// card is a passage with its place among those shown.
type card struct {
	Passage
	number, total int
}

// Passages prints every passage.
func (p Printer) Passages(passages []Passage) {
	for i, passage := range passages {
		p.card(card{passage, i + 1, len(passages)})
	}
}

// card prints a passage whole. If the screen cannot hold that, its recap follows,
// so that what was flagged is in sight when the question is asked.
func (p Printer) card(c card) {
	rows := p.rows(c.Passage)
	whole := slices.Concat(p.heading(c), []string{""}, p.showAll(rows), p.scripts(c.Passage), p.findings(c.Passage), p.notes(c.Passage), p.history(c.Passage))
	p.print(append([]string{""}, whole...))
	if p.Height > 0 && len(whole) > p.Height-promptRows {
		p.recap(c, 0)
	}
}

// recap prints what of a card fits on the screen above the prompt and reserved more rows.
func (p Printer) recap(c card, reserved int) {
	rows, room := p.rows(c.Passage), p.Height-promptRows-reserved
	top := p.clip(p.heading(c), 2)
	if len(c.scripts) > 0 {
		top = append(top, "Your answer covers the lines and the script above. Around what was found:")
	} else if len(c.Lines) > 1 {
		top = append(top, fmt.Sprintf("Your answer covers all %d lines above. Around what was found:", len(c.Lines)))
	}
	// The flagged rows come first. What they leave goes to an earlier decision, then to the rules.
	spare := room - len(top) - min(len(rows), fewestFlagged)
	ruleRows := p.ruleRows(c.Passage)
	history := p.clip(p.history(c.Passage), spare-min(len(ruleRows), 3))
	ruleRows = p.clip(ruleRows, min(spare-len(history), 7))
	flagged := p.showFlagged(rows, room-len(top)-len(history)-len(ruleRows))
	p.print(slices.Concat([]string{""}, top, flagged, ruleRows, history))
}

// clip returns at most limit rows, and says so in the last if it cut any.
func (p Printer) clip(rows []string, limit int) []string {
	switch {
	case len(rows) <= limit:
		return rows
	case limit <= 1:
		return rows[:max(limit, 0)]
	}
	return append(rows[:limit-1:limit-1], p.Paint("  ⋮ the rest is above", color.Faint))
}

func (p Printer) heading(c card) []string {
	heading := fmt.Sprintf("Passage %d of %d: %s", c.number, c.total, p.foreign(c.Path))
	if p.Mirror != "" {
		heading += " in " + p.Mirror
	}
	if c.Commit != "" {
		heading += " at commit " + short(c.Commit)
	}
	if !c.Blocks() {
		heading += " (withheld)"
	}
	var rows []string
	for _, text := range p.Fold(heading, 2) {
		rows = append(rows, p.Paint("= "+text, color.Bold))
	}
	return rows
}

// byRule returns a passage's findings in one list for each rule.
func byRule(passage Passage) [][]Finding {
	var lists [][]Finding
	for _, finding := range passage.Findings {
		if i := slices.IndexFunc(lists, func(list []Finding) bool { return list[0].Rule == finding.Rule }); i >= 0 {
			lists[i] = append(lists[i], finding)
		} else {
			lists = append(lists, []Finding{finding})
		}
	}
	return lists
}

func (p Printer) ruleField(f Finding) []string {
	return p.field("rule", f.Rule+": "+report.Prose(f.Message))
}

func (p Printer) foundField(f Finding) []string {
	return p.field("found", fmt.Sprintf("%s:%d:%d: %s", p.foreign(f.Path), f.Line, f.Column, p.Excerpt(f.Excerpt)))
}

func (p Printer) findings(passage Passage) []string {
	var rows []string
	for _, list := range byRule(passage) {
		rows = append(rows, "")
		rows = append(rows, p.ruleField(list[0])...)
		rows = append(rows, p.field("why", report.Prose(list[0].Why))...)
		for _, finding := range list {
			rows = append(rows, p.foundField(finding)...)
		}
	}
	return rows
}

// ruleRows is findings in short: every rule before the first one's reason.
func (p Printer) ruleRows(passage Passage) []string {
	rows := []string{""}
	for _, list := range byRule(passage) {
		rows = append(rows, p.ruleField(list[0])...)
	}
	if lists := byRule(passage); len(lists) == 1 {
		rows = append(rows, p.field("why", report.Prose(lists[0][0].Why))...)
	}
	return rows
}

func (p Printer) notes(passage Passage) []string {
	var rows []string
	if strings.Contains(passage.text(), "⟦") {
		rows = append(rows, p.field("note", "Text between ⟦ and ⟧ is hidden or encoded in the file.")...)
	}
	if passage.Incomplete {
		rows = append(rows, p.field("note", "This file could not be scanned to its end. It stays out of the index even if you accept.")...)
	}
	if !passage.Blocks() {
		rows = append(rows, p.field("note", "This quarantines nothing. Agents get a note in place of these lines.")...)
	}
	return rows
}
