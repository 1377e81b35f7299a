package review

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"
)

// Quoted text holds no control character, so these can stand for the edges of a
// match while it is folded. Each takes one column, as does the sign shown for it.
const (
	matchBegins, matchEnds = "\x01", "\x02"
	beginsSign, endsSign   = "»", "«"
)

// row is one row of the screen, from one line of a passage.
type row struct {
	// label is the line's number, if it has one.
	label string
	// text is safe to print.
	text string
	// flagged is set if the line holds a finding, and continues on all its rows but the first.
	flagged, continues bool
	// matches is set if the row holds matching words, and beginsMatch if it holds the first of them.
	matches, beginsMatch bool
}

// rows folds a passage to the screen. On a terminal it marks the matching words.
func (p Printer) rows(passage Passage) []row {
	digits := len(strconv.Itoa(passage.FirstLine + len(passage.Lines)))
	var rows []row
	for i := range passage.Lines {
		next, number := row{flagged: true}, passage.FirstLine+i
		if passage.FirstLine > 0 {
			next.label = strconv.Itoa(number)
			next.flagged = slices.ContainsFunc(passage.Findings, func(f Finding) bool { return f.Line <= number && number <= f.EndLine })
		}
		next.label = fmt.Sprintf("%*s", digits, next.label)
		inMatch := false
		for _, text := range p.Fold(p.withEdges(passage.Lines[i], passage.matches[i]), digits+len(">  | ")) {
			next.beginsMatch = strings.Contains(text, matchBegins)
			next.matches = inMatch || next.beginsMatch
			next.text, inMatch = p.paintMatches(text, inMatch)
			rows = append(rows, next)
			next.continues = true
		}
	}
	return rows
}

// withEdges quotes a line, with matchBegins and matchEnds around its matches.
func (p Printer) withEdges(line string, matches []span) string {
	if p.Width == 0 {
		return p.foreignText(line)
	}
	var out strings.Builder
	done := 0
	for _, match := range joined(matches) {
		out.WriteString(p.foreignText(line[done:match.start]) + matchBegins + p.foreignText(line[match.start:match.end]) + matchEnds)
		done = match.end
	}
	return out.String() + p.foreignText(line[done:])
}

// paintMatches shows the edges in one row, and reports whether it ends inside a match.
func (p Printer) paintMatches(text string, inMatch bool) (string, bool) {
	var out strings.Builder
	for text != "" {
		if !inMatch {
			var before string
			if before, text, inMatch = strings.Cut(text, matchBegins); inMatch {
				text = beginsSign + text
			}
			out.WriteString(before)
			continue
		}
		words, rest, ends := strings.Cut(text, matchEnds)
		if ends {
			words += endsSign
		}
		out.WriteString(p.Paint(words, color.FgRed, color.Bold))
		text, inMatch = rest, !ends
	}
	return out.String(), inMatch
}

// show gives a row its margin, which keeps the text from posing as a line of ours.
func (p Printer) show(r row, withLabel bool) string {
	mark := " "
	if r.flagged {
		mark = p.Paint(">", color.FgRed)
	}
	if !withLabel {
		r.label = strings.Repeat(" ", len(r.label))
	}
	return mark + " " + p.Paint(r.label+" |", color.Faint) + " " + r.text
}

func (p Printer) showAll(rows []row) []string {
	shown := make([]string, len(rows))
	for i, r := range rows {
		shown[i] = p.show(r, !r.continues)
	}
	return shown
}

// showFlagged returns at most limit rows: the matches, then what is nearest to them.
func (p Printer) showFlagged(rows []row, limit int) []string {
	order := byNearnessToMatch(rows)
	for count := min(limit, len(rows)); ; count-- {
		var shown []string
		previous := -1
		for _, i := range slices.Sorted(slices.Values(order[:count])) {
			afterGap := previous >= 0 && i > previous+1
			if afterGap {
				shown = append(shown, p.Paint("  ⋮", color.Faint))
			}
			shown = append(shown, p.show(rows[i], previous < 0 || afterGap || !rows[i].continues))
			previous = i
		}
		if slices.ContainsFunc(order[count:], func(i int) bool { return rows[i].matches }) {
			shown = append(shown, p.Paint("  ⋮ more is flagged: scroll up to read it", color.Bold))
		}
		if len(shown) <= limit || count <= 1 {
			return shown
		}
	}
}

// byNearnessToMatch orders the indices of rows: where each match begins, the rest
// of the matches, and then the others by their distance from one.
func byNearnessToMatch(rows []row) []int {
	hasMatches := slices.ContainsFunc(rows, func(r row) bool { return r.matches })
	distance, order := make([]int, len(rows)), make([]int, len(rows))
	for i, r := range rows {
		order[i] = i
		switch {
		case r.beginsMatch:
			distance[i] = 0
		case r.matches, r.flagged && !hasMatches:
			distance[i] = 1
		case i == 0:
			distance[i] = len(rows) + 1
		default:
			distance[i] = max(distance[i-1], 1) + 1
		}
	}
	for i := len(rows) - 2; i >= 0; i-- {
		distance[i] = min(distance[i], max(distance[i+1], 1)+1)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distance[a], distance[b]) })
	return order
}
