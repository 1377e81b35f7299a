package citation

import "bytes"

// lineReach is how much of a very long line counts, on each side of an offset.
const lineReach = 400

// LineAt returns the line that holds an offset, without its line end.
func LineAt(text []byte, offset int) Range {
	from, to := max(0, offset-lineReach), min(len(text), offset+lineReach)
	if at := bytes.IndexByte(text[offset:to], '\n'); at >= 0 {
		to = offset + at
	}
	return Range{from + bytes.LastIndexByte(text[from:offset], '\n') + 1, to}
}

// Sentence returns the sentence around a range, across wrapped lines. In a table, that is the row.
func Sentence(text []byte, within, r Range) Range {
	if line := LineAt(text, r.Start); kindOf(text[line.Start:line.End]) == tableRow {
		return Range{line.Start, max(line.End, r.End)}
	}
	start, end := r.Start, r.End
	for floor := max(within.Start, r.Start-lineReach); start > floor && !startsSentence(text, start); {
		start--
	}
	for ceiling := min(within.End, r.End+lineReach); end < ceiling && !startsSentence(text, end); {
		end++
	}
	return Range{start, end}
}

// startsSentence reports whether a sentence, a paragraph or an item begins at an offset above zero.
func startsSentence(text []byte, at int) bool {
	before := text[:at]
	switch before[at-1] {
	case '\n':
		own, previous := LineAt(text, at), LineAt(text, at-1)
		above := kindOf(text[previous.Start:previous.End])
		return kindOf(text[own.Start:own.End]).startsBlock() || above == blank || above == heading || above == fenceLine || endsSentence(before[:at-1])
	case ' ':
		return endsSentence(before[:at-1])
	}
	return bytes.HasSuffix(before, []byte("。"))
}

// endsSentence is false after an ellipsis, an abbreviation such as "e.g.", and an item's number.
func endsSentence(text []byte) bool {
	last := len(text) - 1
	if last < 2 {
		return false
	}
	if text[last] == '.' {
		return text[last-1] != '.' && text[last-2] != '.' && text[last-1]-'0' >= 10
	}
	return text[last] == '!' || text[last] == '?'
}

// lineKind is what a line is in Markdown.
type lineKind uint8

const (
	plain lineKind = iota
	blockQuote
	blank
	heading
	listItem
	tableRow
	fenceLine
)

func (k lineKind) startsBlock() bool { return k >= blank }

func kindOf(line []byte) lineKind {
	body := bytes.TrimLeft(line, " \t>")
	afterNumber := bytes.TrimLeft(body, "0123456789")
	switch {
	case len(bytes.TrimSpace(body)) == 0:
		return blank
	case bytes.HasPrefix(body, []byte("```")) || bytes.HasPrefix(body, []byte("~~~")):
		return fenceLine
	case body[0] == '|':
		return tableRow
	case line[0] == '#' && bytes.HasPrefix(bytes.TrimLeft(line, "#"), []byte(" ")):
		return heading
	case len(afterNumber) > 1 && afterNumber[1] == ' ' && bytes.IndexByte([]byte("-*+.)"), afterNumber[0]) >= 0:
		return listItem
	case bytes.TrimLeft(line, " \t")[0] == '>':
		return blockQuote
	}
	return plain
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }
