// Package withhold takes passages out of text that is on its way to an agent, and
// puts a note in their place. The reader, the index, an export and the guard's
// screen all use it, so they cannot differ in which lines go.
package withhold

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// Passage is a run of lines that is not served. Lines count from 1, as the
// scanner's do, and EndLine is inclusive.
type Passage struct {
	StartLine int      `json:"start_line"`
	EndLine   int      `json:"end_line"`
	Rules     []string `json:"rules"`
	// blocked is set if one of the findings is a block, and not only a glance.
	blocked bool
}

// Note is what stands in the passage's place. It holds no word of the text.
func (p Passage) Note() string {
	return fmt.Sprintf("[lines %d-%d withheld: %s]", p.StartLine, p.EndLine, p.cause())
}

// NoteFor is the note for a text without lines, all of which goes because of one finding.
func NoteFor(finding scanner.Finding) string { return "[withheld: " + passageOf(finding).cause() + "]" }

func (p Passage) cause() string {
	if p.blocked {
		return "blocked by rule " + strings.Join(p.Rules, ", ")
	}
	return "flagged by rule " + strings.Join(p.Rules, ", ")
}

// Passages are those of one text. They are in order and do not overlap.
type Passages []Passage

// Blocks reports whether a finding is a block.
func Blocks(finding scanner.Finding) bool { return finding.Severity == rules.Block }

// Stops reports whether a finding keeps its passage of a stranger's text from an agent.
func Stops(finding scanner.Finding) bool { return Blocks(finding) || finding.Withhold }

// Found returns the passages of content for those of its findings that stops
// accepts, which is usually [Stops] or [Blocks].
func Found(content []byte, findings []scanner.Finding, stops func(scanner.Finding) bool) Passages {
	var passages Passages
	for _, finding := range findings {
		if stops(finding) {
			passages = append(passages, passageOf(finding))
		}
	}
	return passages.settle(content)
}

// passageOf is more than the match: the order that a phrase introduces often
// stands in the next paragraph.
func passageOf(finding scanner.Finding) Passage {
	start, end := finding.Line, max(finding.Line, finding.EndLine, finding.Passage.EndLine)
	if finding.Passage.StartLine > 0 {
		start = min(start, finding.Passage.StartLine)
	}
	return Passage{start, end, []string{finding.Rule}, Blocks(finding)}
}

// Marked returns the passages that a marker withholds from a file that it clears,
// given that file's content. A released passage and a trusted mirror's are not among them.
func Marked(marker *quarantine.Marker, path string, content []byte) Passages {
	return Listed(marker, path).settle(content)
}

// Listed is Marked for a caller that takes nothing out, and only names the passages.
func Listed(marker *quarantine.Marker, path string) Passages {
	var passages Passages
	for _, finding := range marker.FindingsIn(path) {
		if finding.Withhold {
			passages = append(passages, Passage{finding.PassageLine, finding.PassageEndLine, []string{finding.Rule}, false})
		}
	}
	return passages.merge()
}

// settle fits passages to content. One with no place in it takes all of it.
func (ps Passages) settle(content []byte) Passages {
	if len(ps) == 0 {
		return nil
	}
	lines := 0
	for range bytes.Lines(textenc.Decode(content)) {
		lines++
	}
	if lines == 0 {
		return nil
	}
	for i, p := range ps {
		if p.StartLine < 1 || p.StartLine > lines {
			p.StartLine, p.EndLine = 1, lines
		}
		ps[i].StartLine, ps[i].EndLine = p.StartLine, min(p.EndLine, lines)
	}
	return ps.merge()
}

// merge sorts passages, and joins those that overlap.
func (ps Passages) merge() Passages {
	if len(ps) == 0 {
		return nil
	}
	slices.SortStableFunc(ps, func(a, b Passage) int { return a.StartLine - b.StartLine })
	merged := Passages{ps[0]}
	for _, next := range ps[1:] {
		last := &merged[len(merged)-1]
		if last.EndLine < next.StartLine {
			merged = append(merged, next)
			continue
		}
		last.EndLine, last.blocked = max(last.EndLine, next.EndLine), last.blocked || next.blocked
		for _, rule := range next.Rules {
			if !slices.Contains(last.Rules, rule) {
				last.Rules = append(last.Rules, rule)
			}
		}
	}
	return merged
}

// With returns these passages and some more of the same text.
func (ps Passages) With(more Passages) Passages {
	all := slices.Concat(ps, more)
	for i := range all {
		all[i].Rules = slices.Clone(all[i].Rules)
	}
	return all.merge()
}

// In returns the passages that touch the lines start to end.
func (ps Passages) In(start, end int) Passages {
	first, _ := slices.BinarySearchFunc(ps, start, func(p Passage, line int) int { return p.EndLine - line })
	past := first
	for past < len(ps) && ps[past].StartLine <= end {
		past++
	}
	if first == past {
		return nil
	}
	return ps[first:past:past]
}

// Notes returns the note of each passage, to repeat outside the text, where a file cannot imitate it.
func (ps Passages) Notes() []string {
	var notes []string
	for _, p := range ps {
		notes = append(notes, p.Note())
	}
	return notes
}

// Blank empties the withheld ones among all the lines of a text, so that no search matches them.
func (ps Passages) Blank(lines []string) {
	for _, p := range ps {
		clear(lines[p.StartLine-1 : p.EndLine])
	}
}

// Excerpt returns the lines start to end of all the lines of a text, line for
// line: a note stands on the first line of each passage, and its others are empty.
func (ps Passages) Excerpt(lines []string, start, end int) string {
	return ps.excerpt(lines[start-1:end], start)
}

// excerpt is Excerpt for some lines of a text, the first of which has the number start.
func (ps Passages) excerpt(lines []string, start int) string {
	part, end := slices.Clone(lines), start+len(lines)-1
	for _, p := range ps.In(start, end) {
		first := max(p.StartLine, start) - start
		clear(part[first : min(p.EndLine, end)-start+1])
		part[first] = p.Note()
	}
	return strings.Join(part, "\n")
}

// Replace is Excerpt for a whole file. Every other byte stays, line ends
// included, except that UTF-16 or UTF-32 that loses a passage becomes UTF-8.
func (ps Passages) Replace(content []byte) []byte {
	if len(ps) == 0 {
		return content
	}
	if textenc.IsWide(content) {
		content = textenc.Decode(content)
	}
	out := make([]byte, 0, len(content))
	for number := 1; len(content) > 0; number++ {
		var line, lineEnd []byte
		line, lineEnd, content = cutLine(content)
		if touching := ps.In(number, number); touching == nil {
			out = append(out, line...)
		} else if touching[0].StartLine == number {
			out = append(out, touching[0].Note()...)
		}
		out = append(out, lineEnd...)
	}
	return out
}

// cutLine ends a line where the scanner does: at "\n", "\r\n" or a lone "\r".
func cutLine(text []byte) (line, lineEnd, rest []byte) {
	at := bytes.IndexAny(text, "\r\n")
	if at < 0 {
		return text, nil, nil
	}
	past := at + 1
	if bytes.HasPrefix(text[at:], []byte("\r\n")) {
		past++
	}
	return text[:at], text[at:past], text[past:]
}
