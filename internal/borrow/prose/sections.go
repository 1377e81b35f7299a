package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Sizes in bytes. Text under stubSize does not stand alone. A section ends at the
// first good place past targetSize, and never exceeds maxSize, even inside a code
// block or a single line.
const (
	stubSize   = 600
	targetSize = 1200
	maxSize    = 2400
)

// These bound the heading trail, which every section under it repeats.
const (
	maxTitleSize = 120
	maxTrailSize = 300
	maxDepth     = 6
)

// Section is a run of a document's lines that can be read alone.
type Section struct {
	// StartLine and EndLine count from 1, as the scanner does, and are inclusive.
	StartLine, EndLine int
	// Heading is the trail of headings that it stands under: "Guide > Decisions".
	Heading string
	// HeadingLines are the lines that the trail was taken from.
	HeadingLines []int
	// Text is as written, but for the notes in place of withheld passages.
	Text string
}

// Searchable is a section with the words by which it may be found.
type Searchable struct {
	Section
	// Titles are its trail and the headings inside it. Body is its text without the notes.
	Titles, Body string
}

// span is the lines from, up to but not including to, counted from 0.
type span struct {
	from, to, size int
	trail          []heading
	// level is that of the heading above its first line, or 0. Inner are the titles of later ones.
	level int
	inner []string
	// continues is set if it does not begin at a heading.
	continues bool
}

// Sections cuts a document at its headings, and a long part between its blocks,
// and joins each stub to a neighbour. Every line with text is in one of them.
func (d *Document) Sections() []Searchable {
	var spans []span
	for _, part := range d.parts() {
		spans = append(spans, d.split(part)...)
	}
	var sections []Searchable
	// An introduction goes with what follows it, before the part above can take it.
	for _, s := range joinWhere(joinWhere(spans, span.leadsInto), span.goesWith) {
		sections = d.appendSections(sections, s)
	}
	return sections
}

func joinWhere(spans []span, belongTogether func(span, span) bool) (joined []span) {
	for _, next := range spans {
		if last := len(joined) - 1; last >= 0 && belongTogether(joined[last], next) {
			joined[last].join(next)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// parts returns the lines from each heading to the next.
func (d *Document) parts() []span {
	part := span{}
	if d.title.title != "" {
		part.trail = []heading{d.title}
	}
	var parts []span
	for _, h := range d.headings {
		part.to = h.line
		parts = append(parts, part)
		above := slices.DeleteFunc(slices.Clone(part.trail), func(outer heading) bool { return outer.level >= h.level })
		part = span{from: h.line, trail: append(above[max(0, len(above)+1-maxDepth):], h), level: h.level}
	}
	part.to = len(d.lines)
	return append(parts, part)
}

// split cuts a long part where a new thought begins or, failing that, at the best place within maxSize.
func (d *Document) split(part span) []span {
	var spans []span
	// fallback is the best place seen so far, with the size up to it.
	fallback, fallbackSize, best := 0, 0, anyLine
	previous := ""
	for i := part.from; i < part.to; i++ {
		here := d.placeBefore(i, previous)
		if part.size >= stubSize && here >= best {
			fallback, fallbackSize, best = i, part.size, here
		}
		size := d.sizeOf(i)
		for part.size > 0 && part.size+size > maxSize || part.size > targetSize && here == newThought {
			if fallback <= part.from {
				fallback, fallbackSize = i, part.size
			}
			first := part
			first.to, first.size = fallback, fallbackSize
			spans = append(spans, first)
			part.from, part.size, part.continues, best = fallback, part.size-fallbackSize, true, anyLine
		}
		part.size += size
		if !isBlank(d.lines[i]) {
			previous = d.lines[i]
		}
	}
	if part.size == 0 {
		return spans
	}
	return append(spans, part)
}

// place is how well a cut before some line leaves both sides readable.
type place int

const (
	anyLine place = iota
	// betweenBlocks parts the items of a list, or code from the paragraph above it.
	betweenBlocks
	newThought
)

// dependentBlock is the start of what a paragraph leads into: code, a list, a table, a quote or a directive.
var dependentBlock = regexp.MustCompile("^(\\s|```|~~~|[-*+] |\\d+[.)] |[|>\\[]|<!--|\\.\\. |----)")

// placeBefore judges a cut before line i. Previous is the last line with text above it.
func (d *Document) placeBefore(i int, previous string) place {
	startsBlock := i > 0 && isBlank(d.lines[i-1]) && !isBlank(d.lines[i]) && !d.fenced[i]
	switch {
	case !startsBlock || strings.HasSuffix(strings.TrimRight(previous, " *_"), ":"):
		return anyLine
	case dependentBlock.MatchString(d.lines[i]):
		return betweenBlocks
	}
	return newThought
}

// leadsInto reports whether a span is a stub, and the next goes on with its subject.
func (s span) leadsInto(next span) bool {
	goesOn := next.continues || next.level > s.level
	return goesOn && s.size < stubSize && s.size+next.size <= maxSize
}

// goesWith reports whether one of two neighbours under the same heading is a stub, and there is room for both.
func (s span) goesWith(next span) bool {
	room := targetSize
	if next.continues {
		room = maxSize
	}
	isRelated := next.continues || next.level >= max(s.level, 2)
	return isRelated && min(s.size, next.size) < stubSize && s.size+next.size <= room
}

func (s *span) join(next span) {
	// An introduction and the part that it leads into go by the name of that part.
	if isIntroduction := s.size < stubSize && len(s.inner) == 0 && isBelow(next.trail, s.trail); isIntroduction {
		s.trail = next.trail
	} else if !next.continues {
		s.inner = append(s.inner, next.trail[len(next.trail)-1].title)
	}
	s.inner = append(s.inner, next.inner...)
	if s.level == 0 {
		s.level = next.level
	}
	s.to, s.size = next.to, s.size+next.size
}

func isBelow(trail, outer []heading) bool {
	return len(trail) > len(outer) && slices.Equal(trail[:len(outer)], outer)
}

func (d *Document) appendSections(sections []Searchable, s span) []Searchable {
	if !slices.ContainsFunc(d.lines[s.from:s.to], func(line string) bool { return !isBlank(line) }) {
		return sections
	}
	isEmpty := func(i int) bool { return isBlank(d.lines[i]) && len(d.withheld.In(i+1, i+1)) == 0 }
	for isEmpty(s.from) {
		s.from++
	}
	for isEmpty(s.to - 1) {
		s.to--
	}
	section := Searchable{Section: describe(s.trail), Body: strings.Join(d.lines[s.from:s.to], "\n")}
	section.StartLine, section.EndLine, section.Text = s.from+1, s.to, d.Text(s.from+1, s.to)
	section.Titles = strings.Join(append([]string{section.Heading}, s.inner...), "\n")
	if s.size <= maxSize {
		return append(sections, section)
	}
	// Only a single line can be too long here, and it is not withheld.
	for text := section.Text; text != ""; {
		end := cutPoint(text, maxSize)
		section.Text, section.Body, text = text[:end], text[:end], text[end:]
		sections = append(sections, section)
	}
	return sections
}

// describe returns a section that has only its heading yet. A long trail loses its outer titles.
func describe(trail []heading) Section {
	var titles []string
	var lines []int
	size := 0
	for _, h := range slices.Backward(trail) {
		title := h.title[:cutPoint(h.title, maxTitleSize)]
		if size += len(title); size > maxTrailSize {
			break
		}
		if title == "" {
			continue
		}
		titles = append(titles, title)
		for i := range h.size {
			lines = append(lines, h.line+i+1)
		}
	}
	slices.Reverse(titles)
	slices.Sort(lines)
	return Section{Heading: strings.Join(slices.Compact(titles), " > "), HeadingLines: lines}
}

// cutPoint returns where to cut s so that at most limit bytes come before: after
// a line break or a space, if one is near.
func cutPoint(s string, limit int) int {
	if len(s) <= limit {
		return len(s)
	}
	for _, gap := range []byte{'\n', ' '} {
		if at := strings.LastIndexByte(s[:limit], gap); at > limit/2 {
			return at + 1
		}
	}
	for !utf8.RuneStart(s[limit]) {
		limit--
	}
	return limit
}
