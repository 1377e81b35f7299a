package reveal

import (
	"bytes"
	"slices"
)

// Range is a stretch of a text, in bytes, with the name of what it is.
type Range struct {
	Start, End int
	Name       string
}

// Layout tells which parts of a text a person would not see, and which are set apart as quotations.
type Layout struct {
	text   []byte
	fences []Range
	// Hidden is sorted, and its ranges do not overlap.
	Hidden []Range
}

// NewLayout reads a text's markup in one pass.
func NewLayout(text []byte) *Layout {
	layout := &Layout{text: text, fences: findFences(text)}
	layout.Hidden = findHidden(text, layout.fences)
	return layout
}

// HiddenAt returns the hidden range that holds an offset.
func (l *Layout) HiddenAt(offset int) (Range, bool) { return rangeAt(l.Hidden, offset) }

func rangeAt(ranges []Range, offset int) (Range, bool) {
	i, _ := slices.BinarySearchFunc(ranges, offset+1, func(r Range, offset int) int { return r.End - offset })
	if i < len(ranges) && ranges[i].Start <= offset {
		return ranges[i], true
	}
	return Range{}, false
}

// findFences returns the inside of each closed code fence.
func findFences(text []byte) []Range {
	var fences []Range
	var opener []byte
	at, start := 0, 0
	for line := range bytes.Lines(text) {
		at += len(line)
		body := bytes.TrimLeft(line, " \t>")
		if len(body) < 3 || body[0] != '`' && body[0] != '~' {
			continue
		}
		after := bytes.TrimLeft(body, string(body[:1]))
		marks := body[:len(body)-len(after)]
		switch {
		case len(marks) < 3:
		case opener != nil:
			if bytes.HasPrefix(marks, opener) && len(bytes.TrimSpace(after)) == 0 {
				fences, opener = append(fences, Range{start, at - len(line), "a code fence"}), nil
			}
		case bytes.IndexByte(after, '`') < 0:
			opener, start = marks, at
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
	fence, fenced := rangeAt(l.fences, offset)
	if fenced {
		from, to = max(from, fence.Start), min(to, fence.End)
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
		return fence, true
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
