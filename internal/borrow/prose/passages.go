package prose

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/textenc"
)

// Sizes in bytes. A passage ends at the first empty line past targetSize, and
// never exceeds maxSize, even inside a code block or a single line.
const (
	targetSize   = 1200
	maxSize      = 4000
	maxTitleSize = 120
	maxDepth     = 6
)

// Passage is a run of a document's lines, exactly as written.
type Passage struct {
	// StartLine and EndLine count from 1, as the scanner does, and are inclusive.
	StartLine, EndLine int
	// Heading is the trail of headings above it: "Guide > Decisions".
	Heading string
	// HeadingLines are the lines that the trail was taken from.
	HeadingLines []int
	Text         string
}

// Passages cuts a document at its headings, and a long section between its
// paragraphs. Every line that is not blank is in one of them.
func Passages(name string, content []byte) []Passage {
	c := cutter{lines: strings.Split(string(textenc.Decode(content)), "\n")}
	c.outline = outlineOf(markupOf(name), c.lines)
	var trail []heading
	if c.title.title != "" {
		trail = []heading{c.title}
	}
	from, body := 0, 0
	for _, next := range c.headings {
		// A heading with no text of its own stays with its first subsection.
		hasText := slices.ContainsFunc(c.lines[body:next.line], func(line string) bool { return !isBlank(line) })
		if hasText || len(trail) > 0 && trail[len(trail)-1].level >= next.level {
			c.section(from, next.line, describe(trail))
			from = next.line
		}
		trail = append(slices.DeleteFunc(trail, func(h heading) bool { return h.level >= next.level }), next)
		body = next.line + next.size
	}
	c.section(from, len(c.lines), describe(trail))
	return c.passages
}

// describe returns a passage that has only its heading yet.
func describe(trail []heading) Passage {
	var titles []string
	var lines []int
	for _, h := range trail[max(0, len(trail)-maxDepth):] {
		if h.title != "" {
			titles = append(titles, h.title[:cutPoint(h.title, maxTitleSize)])
		}
		for i := range h.size {
			lines = append(lines, h.line+i+1)
		}
	}
	return Passage{Heading: strings.Join(slices.Compact(titles), " > "), HeadingLines: lines}
}

type cutter struct {
	outline
	lines    []string
	passages []Passage
}

func (c *cutter) section(from, to int, under Passage) {
	size := 0
	for i := from; i < to; i++ {
		line := c.lines[i]
		if size+len(line) > maxSize || size > targetSize && !c.fenced[i] && isBlank(line) {
			c.add(from, i, under)
			from, size = i, 0
		}
		size += len(line) + 1
	}
	c.add(from, to, under)
}

func (c *cutter) add(from, to int, under Passage) {
	for from < to && isBlank(c.lines[from]) {
		from++
	}
	for from < to && isBlank(c.lines[to-1]) {
		to--
	}
	// Only a single line can be too long here.
	for text := strings.Join(c.lines[from:to], "\n"); text != ""; {
		end := cutPoint(text, maxSize)
		c.passages = append(c.passages, Passage{from + 1, to, under.Heading, under.HeadingLines, text[:end]})
		text = text[end:]
	}
}

// cutPoint returns where to cut s so that at most limit bytes come before: after a space if one is near.
func cutPoint(s string, limit int) int {
	if len(s) <= limit {
		return len(s)
	}
	if space := strings.LastIndexByte(s[:limit], ' '); space > limit/2 {
		return space + 1
	}
	for !utf8.RuneStart(s[limit]) {
		limit--
	}
	return limit
}
