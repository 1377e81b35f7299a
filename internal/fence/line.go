package fence

import "bytes"

const tabStop = 4

// line is one line, read from the left.
type line struct {
	Range
	// rest is what is left of it, without white space at either end.
	rest []byte
	// column is where rest starts, and indent how many columns before it no container has claimed.
	column, indent int
}

// trimEnd drops the white space that ends a line. For so little, bytes.TrimRight takes longer to set up than to run.
func trimEnd(text []byte) []byte {
	for len(text) > 0 && isOneOf(text[len(text)-1], "\n \t\r") {
		text = text[:len(text)-1]
	}
	return text
}

func (l *line) skipSpace() {
	start := l.column
	for ; len(l.rest) > 0 && (l.rest[0] == ' ' || l.rest[0] == '\t'); l.rest = l.rest[1:] {
		if l.column++; l.rest[0] == '\t' {
			l.column = (l.column + tabStop - 1) / tabStop * tabStop
		}
	}
	l.indent = l.column - start
}

func (l *line) skipMark(length int) {
	l.rest, l.column = l.rest[length:], l.column+length
	l.skipSpace()
}

func (l *line) takeQuoteMark() bool {
	if l.rest[0] != '>' {
		return false
	}
	l.skipMark(1)
	l.indent = max(0, l.indent-1)
	return true
}

// takeItemMark reads the mark that opens a list item. Only some may interrupt a paragraph.
func (l *line) takeItemMark(interrupts bool) (container, bool) {
	const mostDigits = 9
	digits := 0
	for digits < min(mostDigits, len(l.rest)-1) && isDigit(l.rest[digits]) {
		digits++
	}
	marks := "-+*"
	if digits > 0 {
		marks = ".)"
	}
	length := digits + 1
	empty := length == len(l.rest)
	isMark := isOneOf(l.rest[digits], marks) && (empty || isOneOf(l.rest[length], " \t"))
	if !isMark || isRule(l.rest) {
		return container{}, false
	}
	startsList := digits == 0 || string(bytes.TrimLeft(l.rest[:digits], "0")) == "1"
	if interrupts && (empty || !startsList) {
		return container{}, false
	}
	width := l.indent + length
	l.skipMark(length)
	gap := l.indent
	if empty || gap > codeIndent {
		gap = 1
	}
	l.indent = max(0, l.indent-gap)
	return container{width: width + gap, empty: empty}, true
}

func cutFence(text []byte) (marks, info []byte, ok bool) {
	if text[0] != '`' && text[0] != '~' {
		return nil, nil, false
	}
	length := runOf(text, text[0])
	marks, info = text[:length], bytes.TrimLeft(text[length:], " \t")
	return marks, info, length >= 3 && (text[0] == '~' || bytes.IndexByte(info, '`') < 0)
}

func isHeading(text []byte) bool {
	level := runOf(text, '#')
	return level >= 1 && level <= 6 && (level == len(text) || isOneOf(text[level], " \t"))
}

func isUnderline(text []byte) bool {
	return isOneOf(text[0], "=-") && runOf(text, text[0]) == len(text)
}

func isRule(text []byte) bool {
	if !isOneOf(text[0], "-*_") || text[len(text)-1] != text[0] {
		return false
	}
	count := 0
	for _, b := range text {
		if b == text[0] {
			count++
		} else if b != ' ' && b != '\t' {
			return false
		}
	}
	return count >= 3
}

func isTableRule(text []byte) bool {
	return isOneOf(text[0], "|:-") && len(bytes.Trim(text, "|:- \t")) == 0 && bytes.IndexByte(text, '|') >= 0 && bytes.IndexByte(text, '-') >= 0
}

// runOf returns how many times text starts with a byte.
func runOf(text []byte, b byte) int {
	length := 0
	for length < len(text) && text[length] == b {
		length++
	}
	return length
}

func isOneOf(b byte, set string) bool {
	for i := range len(set) {
		if set[i] == b {
			return true
		}
	}
	return false
}

func isDigit(b byte) bool  { return b >= '0' && b <= '9' }
func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }
