package review

import (
	"slices"
	"strings"
)

// span is a range of bytes in one line.
type span struct{ start, end int }

// locateMatches finds the matching words in the lines as they are shown. Source is the file's own lines.
func (p *Passage) locateMatches(source []string) {
	p.matches = map[int][]span{}
	for _, finding := range p.Findings {
		first, last := 0, len(p.Lines)-1
		if p.FirstLine > 0 {
			first, last = max(first, finding.Line-p.FirstLine), min(last, finding.EndLine-p.FirstLine)
		}
		for i := first; i <= last; i++ {
			line, number := p.Lines[i], p.FirstLine+i
			match := excerptIn(line, finding.Excerpt)
			// Columns count in the file's own line, so they are of no use once hidden text is laid open.
			if p.FirstLine > 0 && source[number-1] == line {
				match = columnsIn(line, number, finding)
			}
			if match.start >= match.end && p.FirstLine > 0 {
				match = span{0, len(line)}
			}
			if match.start < match.end {
				p.matches[i] = append(p.matches[i], match)
			}
		}
	}
}

func excerptIn(line, excerpt string) span {
	if at := strings.Index(line, excerpt); at >= 0 {
		return span{at, at + len(excerpt)}
	}
	return span{}
}

func columnsIn(line string, number int, finding Finding) span {
	match := span{0, len(line)}
	if number == finding.Line {
		match.start = offsetOf(line, finding.Column)
	}
	if number == finding.EndLine {
		match.end = offsetOf(line, finding.EndColumn)
	}
	return match
}

// offsetOf returns where a column, counted in code points from 1, begins.
func offsetOf(line string, column int) int {
	for offset := range line {
		if column--; column <= 0 {
			return offset
		}
	}
	return len(line)
}

// joined returns spans in order, with those that touch made one.
func joined(spans []span) []span {
	var all []span
	for _, next := range slices.SortedFunc(slices.Values(spans), func(a, b span) int { return a.start - b.start }) {
		if last := len(all) - 1; last >= 0 && next.start <= all[last].end {
			all[last].end = max(all[last].end, next.end)
		} else {
			all = append(all, next)
		}
	}
	return all
}
