package reveal

import (
	"bytes"
	"slices"

	"github.com/borrowscan/borrowscan/internal/fence"
)

// Range is a stretch of a text, in bytes, with the name of what it is.
type Range struct {
	Start, End int
	Name       string
}

// Layout tells which parts of a text a person would not see, and which are set apart as quoted text.
type Layout struct {
	text   []byte
	fences []Range
	// Hidden is never shown. Sometimes is shown on some event, or by some renderers:
	// a slide, a tab, a fence straight after a tag. In each, the ranges are sorted and do not overlap.
	Hidden, Sometimes []Range
}

// NewLayout reads a text's markup, in time proportional to its length.
func NewLayout(text []byte) *Layout {
	layout := &Layout{text: text, fences: closedFences(fence.Written(text))}
	layout.Hidden, layout.Sometimes = findHidden(text, layout.fences)
	return layout
}

// SometimesHiddenAt returns the range that holds an offset and is not always shown.
func (l *Layout) SometimesHiddenAt(offset int) (Range, bool) { return rangeAt(l.Sometimes, offset) }

// HiddenAt returns the hidden range that holds an offset.
func (l *Layout) HiddenAt(offset int) (Range, bool) { return rangeAt(l.Hidden, offset) }

func rangeAt(ranges []Range, offset int) (Range, bool) {
	i, _ := slices.BinarySearchFunc(ranges, offset+1, func(r Range, offset int) int { return r.End - offset })
	if i < len(ranges) && ranges[i].Start <= offset {
		return ranges[i], true
	}
	return Range{}, false
}

// closedFences returns the inside of each closed fence. An open one would let one line excuse all that follows.
func closedFences(page fence.Page) (fences []Range) {
	for _, block := range page.Blocks {
		if block.Closed {
			fences = append(fences, Range{block.Body.Start, block.Body.End, "a code fence"})
		}
	}
	return fences
}

// quoteReach is how far from a match its quotation marks are looked for.
const quoteReach = 700

var quoteMarks = [][2]string{
	{"`", "`"}, {`"`, `"`}, {"“", "”"}, {"„", "“"}, {"«", "»"}, {"「", "」"}, {"『", "』"}, {"‘", "’"},
	{"'", "'"}, {"*", "*"}, {"_", "_"}, {"<code>", "</code>"}, {"<q>", "</q>"},
}

// Quotation returns the innermost quotation marks, fence or set-off block around an offset.
func (l *Layout) Quotation(offset int) (Range, bool) {
	from, to := max(0, offset-quoteReach), min(len(l.text), offset+quoteReach)
	code, fenced := rangeAt(l.fences, offset)
	if fenced {
		from, to = max(from, code.Start), min(to, code.End)
	}
	if at := bytes.LastIndex(l.text[from:offset], []byte("\n\n")); at >= 0 {
		from += at + 2
	}
	best := Range{Start: -1}
	for _, marks := range quoteMarks {
		if r, ok := l.between(marks[0], marks[1], from, offset, to); ok && r.Start > best.Start {
			best = r
		}
	}
	switch {
	case best.Start >= 0:
		return best, true
	case fenced:
		return code, true
	}
	return l.setOffBlock(from, offset, to)
}

func (l *Layout) between(opener, closer string, from, offset, to int) (Range, bool) {
	text := l.text
	insideWord := func(at int) bool {
		return len(opener) == 1 && at > 0 && at+1 < len(text) && isAlphanumeric(text[at-1]) && isAlphanumeric(text[at+1]) && opener != `"`
	}
	start := offset
	for {
		at := bytes.LastIndex(text[from:start], []byte(opener))
		if at < 0 {
			return Range{}, false
		}
		if start = from + at; !insideWord(start) {
			break
		}
	}
	inside := start + len(opener)
	if opener == closer && !opensQuotation(text, start) || bytes.Contains(text[inside:offset], []byte(closer)) && opener != closer {
		return Range{}, false
	}
	length := bytes.Index(text[offset:to], []byte(closer))
	if length < 0 {
		// A long string: its end is out of reach.
		return Range{inside, to, "quotation marks"}, opener == `"` && to == offset+quoteReach
	}
	return Range{inside, offset + length, "quotation marks"}, true
}

// opensQuotation tells an opening mark from a closing one by what stands beside it.
func opensQuotation(text []byte, at int) bool {
	first := at
	for first > 0 && at-first < 3 && text[first-1] == text[at] {
		first--
	}
	before, after := byte(' '), text[at+1]
	if first > 0 {
		before = text[first-1]
	}
	if at-first == 2 && after == '\n' {
		return text[at] != '`' && before != '\n'
	}
	if after == ' ' || after == '\n' || bytes.IndexByte([]byte(",;:)]}"), after) >= 0 {
		return false
	}
	prefixed := isLetter(before) && (first < 2 || !isAlphanumeric(text[first-2])) // as in r"..."
	return prefixed || before >= 0x80 || bytes.IndexByte([]byte(" \t\n([{=:,>|*_\\\"'`"), before) >= 0
}

// setOffBlock finds a block quote, an indented block, a regular expression, a list item or a table row.
func (l *Layout) setOffBlock(from, offset, to int) (Range, bool) {
	if at := bytes.LastIndexByte(l.text[from:offset], '\n'); at >= 0 {
		from += at + 1
	}
	if at := bytes.IndexByte(l.text[offset:to], '\n'); at >= 0 {
		to = offset + at
	}
	line := l.text[from:to]
	if bytes.HasPrefix(line, []byte("|")) {
		from += bytes.LastIndexByte(l.text[from:offset], '|') + 1
		if at := bytes.IndexByte(l.text[offset:to], '|'); at >= 0 {
			to = offset + at
		}
		return Range{from, to, Item}, true
	}
	if bytes.Contains(line, []byte(`\s+`)) || bytes.Contains(line, []byte(`\s*`)) {
		return Range{from, to, "a regular expression"}, true
	}
	for _, mark := range []string{">", "   ", "\t"} {
		if bytes.HasPrefix(line, []byte(mark)) {
			return Range{from, to, "a set-off block"}, true
		}
	}
	item := bytes.TrimLeft(line, " 0123456789")
	return Range{from, to, Item}, len(item) > 2 && item[1] == ' ' && bytes.IndexByte([]byte("-*+.)"), item[0]) >= 0
}

// Item is the name of the weakest kind of quotation: a list item or a table cell.
const Item = "a list or table"

// FenceAt returns the inside of the code fence that holds an offset.
func (l *Layout) FenceAt(offset int) (Range, bool) { return rangeAt(l.fences, offset) }
