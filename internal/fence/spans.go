package fence

import "bytes"

// readCells reads a table's row. A bar ends a cell even between backticks.
func (r *reader) readCells(row Range) {
	start := row.Start
	for at := start; at < row.End; at++ {
		if r.text[at] == '|' && (at == row.Start || r.text[at-1] != '\\') {
			r.readSpans(Range{start, at})
			start = at + 1
		}
	}
	r.readSpans(Range{start, row.End})
}

// readSpans reads a paragraph from the left. A backtick opens nothing if it is escaped, or part of a tag or of a link's target.
func (r *reader) readSpans(within Range) {
	// Most paragraphs have none, and a search forwards is many times quicker than one backwards.
	if bytes.IndexByte(r.text[within.Start:within.End], '`') < 0 {
		return
	}
	last := within.Start + bytes.LastIndexByte(r.text[within.Start:within.End], '`')
	p := inlineReader{text: r.text[:within.End]}
	brackets := 0
	for at := within.Start; at < last && !r.page.Cut; at++ {
		switch r.text[at] {
		case '\\':
			at++
		case '[':
			brackets++
		case ']':
			if brackets > 0 {
				brackets--
				at += targetLength(p.text[at+1:])
			}
		case '<':
			if r.strict {
				at += max(0, p.markupLength(at)-1)
			}
		case '`':
			marks := runOf(p.text[at:], '`')
			if end, ok := p.closingRun(at+marks, marks); ok && r.page.hasRoom() {
				r.page.Spans = append(r.page.Spans, Span{Range{at, end + marks}, Range{at + marks, end}})
				at = end
			}
			at += marks - 1
		}
	}
}

// inlineReader remembers what a paragraph lacks, so that no search to its end is made twice.
type inlineReader struct {
	text []byte
	// lastRun holds where the last run of backticks of each length starts, once one search has failed.
	lastRun map[int]int
	// unclosed holds the ends of comments and the like that do not occur again.
	unclosed map[string]bool
}

func (p *inlineReader) closingRun(from, marks int) (int, bool) {
	if p.lastRun != nil && p.lastRun[marks] < from {
		return 0, false
	}
	for at, length := p.nextRun(from); length > 0; at, length = p.nextRun(at + length) {
		if length == marks {
			return at, true
		}
	}
	p.lastRun = map[int]int{}
	for at, length := p.nextRun(from); length > 0; at, length = p.nextRun(at + length) {
		p.lastRun[length] = at
	}
	return 0, false
}

func (p *inlineReader) nextRun(from int) (at, length int) {
	found := bytes.IndexByte(p.text[from:], '`')
	if found < 0 {
		return 0, 0
	}
	return from + found, runOf(p.text[from+found:], '`')
}

// markupLength measures the tag, comment or address in angle brackets at an offset.
func (p *inlineReader) markupLength(at int) int {
	rest := p.text[at:]
	end := declarationEnd(rest)
	if end == "" || p.unclosed[end] {
		return max(TagLength(rest), autolinkLength(rest))
	}
	if found := bytes.Index(rest[2:], []byte(end)); found >= 0 {
		return 2 + found + len(end)
	}
	if p.unclosed == nil {
		p.unclosed = map[string]bool{}
	}
	p.unclosed[end] = true
	return 0
}

// targetLength measures the `(address "title")` that text starts with.
func targetLength(text []byte) int {
	if len(text) == 0 || text[0] != '(' {
		return 0
	}
	address := bytes.TrimLeft(text[1:], " \n")
	rest := bytes.TrimLeft(address[max(0, bytes.IndexAny(address, " \n()")):], " \n")
	if len(rest) > 0 && isOneOf(rest[0], `"'`) {
		rest = bytes.TrimLeft(rest[valueLength(rest):], " \n")
	}
	if len(rest) == 0 || rest[0] != ')' {
		return 0
	}
	return len(text) - len(rest) + 1
}
