package fence

import "bytes"

const (
	// codeIndent is the indentation that makes a line an indented block, whatever it starts with.
	codeIndent = 4
	// maxNesting bounds the work for each line. Deeper marks are plain text.
	maxNesting = 32
)

// leaf is the kind of block that the last line left open.
type leaf int

const (
	nothing leaf = iota
	paragraph
	table
	fenced
	rawHTML
)

// container is a block quote, or a list item whose content is indented by width columns.
type container struct {
	width int
	empty bool
}

func (c container) isQuote() bool { return c.width == 0 }

// reader follows CommonMark's block structure as far as it decides what is code.
type reader struct {
	text       []byte
	strict     bool
	page       Page
	containers []container
	open       leaf
	// inline is the open paragraph, and lastLine where its last line starts.
	inline   Range
	lastLine int
	// marks opened the open fence, at an indentation of markIndent.
	marks      []byte
	markIndent int
	// htmlEnds close the open raw HTML. Without any, an empty line does.
	htmlEnds []string
}

func (r *reader) readLine(l line) {
	l.skipSpace()
	matched := r.continueContainers(&l)
	if r.open == fenced && (matched == len(r.containers) || r.outlivesItem(matched)) {
		r.continueFence(l)
		return
	}
	if r.open == rawHTML && matched == len(r.containers) {
		r.continueHTML(l)
		return
	}
	for matched < maxNesting {
		inner, ok := r.openContainer(&l, r.open == paragraph && matched == len(r.containers))
		if !ok {
			break
		}
		r.closeBelow(matched)
		r.containers = append(r.containers, inner)
		matched++
	}
	r.readLeaf(l, matched)
}

// outlivesItem is true where an author's fence goes on, though its lines have left the margin of its list item.
func (r *reader) outlivesItem(matched int) bool {
	return !r.strict && countQuotes(r.containers[matched:]) == 0
}

func countQuotes(containers []container) (count int) {
	for _, c := range containers {
		if c.isQuote() {
			count++
		}
	}
	return count
}

// canStartBlock is false for a line that is indented too far to be anything but text.
func (r *reader) canStartBlock(l *line) bool {
	return len(l.rest) > 0 && (l.indent < codeIndent || !r.strict)
}

// continueContainers takes the open containers' margins off a line, and returns how many it has.
func (r *reader) continueContainers(l *line) int {
	for i, c := range r.containers {
		switch {
		case c.isQuote():
			if !r.canStartBlock(l) || !l.takeQuoteMark() {
				return i
			}
		case len(l.rest) == 0:
			if c.empty {
				return i
			}
		case l.indent >= c.width:
			l.indent -= c.width
			r.containers[i].empty = false
		default:
			return i
		}
	}
	return len(r.containers)
}

func (r *reader) openContainer(l *line, interrupts bool) (container, bool) {
	if !r.canStartBlock(l) {
		return container{}, false
	}
	if l.takeQuoteMark() {
		return container{}, true
	}
	return l.takeItemMark(interrupts)
}

func (r *reader) readLeaf(l line, matched int) {
	inParagraph := r.open == paragraph && matched == len(r.containers)
	if r.canStartBlock(&l) && r.startLeaf(l, matched, inParagraph) {
		return
	}
	switch {
	case len(l.rest) == 0:
		r.closeBelow(matched)
	case r.open == paragraph:
		// A paragraph goes on even without the margins of its containers.
		r.inline.End, r.lastLine = l.End, l.Start
	case !r.canStartBlock(&l):
		r.closeBelow(matched)
	case r.open == table && matched == len(r.containers):
		r.readCells(l.Range)
	default:
		r.closeBelow(matched)
		r.open, r.inline, r.lastLine = paragraph, l.Range, l.Start
	}
}

// startLeaf reads a line that ends a paragraph, and reports whether it is one.
func (r *reader) startLeaf(l line, matched int, inParagraph bool) bool {
	marks, info, isFence := cutFence(l.rest)
	switch {
	case isFence:
		r.closeBelow(matched)
		r.openFence(l, marks, info)
	case isHeading(l.rest):
		r.closeBelow(matched)
		r.readSpans(l.Range)
	case isRule(l.rest), inParagraph && isUnderline(l.rest):
		r.closeBelow(matched)
	case inParagraph && isTableRule(l.rest):
		header := Range{r.lastLine, r.inline.End}
		r.inline.End = header.Start
		r.closeLeaf()
		r.readCells(header)
		r.open = table
	case r.strict && l.rest[0] == '<':
		ends, ok := opensHTML(l.rest, r.open == paragraph)
		if ok {
			r.closeBelow(matched)
			r.open, r.htmlEnds = rawHTML, ends
			r.continueHTML(l)
		}
		return ok
	default:
		return false
	}
	return true
}

func (r *reader) openFence(l line, marks, info []byte) {
	if r.page.hasRoom() {
		r.open, r.marks, r.markIndent = fenced, marks, l.indent
		r.page.Blocks = append(r.page.Blocks, Block{Range: l.Range, Body: Range{l.End, l.End}, Info: string(info), quotes: countQuotes(r.containers)})
	}
}

func (r *reader) continueFence(l line) {
	block := &r.page.Blocks[len(r.page.Blocks)-1]
	block.End = l.End
	deepest := codeIndent - 1
	if !r.strict {
		deepest += r.markIndent
	}
	if l.indent <= deepest && len(l.rest) >= len(r.marks) && runOf(l.rest, r.marks[0]) == len(l.rest) {
		block.Closed, r.open = true, nothing
	} else {
		block.Body.End = l.End
	}
}

func (r *reader) continueHTML(l line) {
	if len(r.htmlEnds) == 0 && len(l.rest) == 0 {
		r.open = nothing
	}
	if len(r.htmlEnds) > 0 {
		lower := bytes.ToLower(l.rest)
		for _, end := range r.htmlEnds {
			if bytes.Contains(lower, []byte(end)) {
				r.open = nothing
			}
		}
	}
}

// closeBelow ends the open leaf, and all but the outermost containers.
func (r *reader) closeBelow(kept int) {
	r.closeLeaf()
	r.containers = r.containers[:kept]
}

func (r *reader) closeLeaf() {
	if r.open == paragraph {
		r.readSpans(r.inline)
	}
	r.open = nothing
}
