package reveal

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Programs put the same margin around each line that they pass on: a time, a level, "remote:", a file's name, or the
// call that prints it. A model reads past it, but it cuts a wrapped sentence apart and hides where an order starts.

const (
	// widestMargin is the most bytes before a line's own text.
	widestMargin = 160
	// wordsOfProse is how many plain words in a row make a line worth reading without its margin.
	wordsOfProse = 3
)

// levels are the plain words that may end a margin. Any other that two lines share, such as "Never", is their own.
var levels = bytes.Fields([]byte("trace debug info notice warn warning deprecated err err! error fatal rem"))

// line is one line of a text, and what is known of its margins.
type line struct {
	text []byte
	// start is its offset, and indent how many blanks it starts with.
	start, indent int
	// width is that of its left margin. If that opens a string, a comment or an element, the right one starts at closer.
	width  int
	closer string
}

// appendMargins adds the edits that take the line's margins off.
func (l line) appendMargins(edits []Edit) []Edit {
	own, start := l.own(), l.start+l.width
	// The edit takes in the first letter, so that what starts there counts as changed by it.
	_, letter := utf8.DecodeRune(own)
	edits = append(edits, Edit{Start: l.start, End: start + letter, Text: own[:letter]})
	if end := l.start + len(l.text); start+len(own) < end {
		edits = append(edits, Edit{Start: start + len(own), End: end})
	}
	return edits
}

// own returns the line without its margins.
func (l line) own() []byte {
	own := l.text[l.width:]
	if l.closer == "" {
		return own
	}
	for at := 0; at < len(own); at++ {
		if own[at] == '\\' {
			at++
		} else if bytes.HasPrefix(own[at:], []byte(l.closer)) {
			return bytes.TrimSuffix(own[:at], []byte(`\n`))
		}
	}
	return own
}

// isProse looks for some words in a row that are all letters. Strings and elements most often stand each by itself, so one must also carry a sentence on.
func (l line) isProse() bool {
	if first, _ := utf8.DecodeRune(l.text[pastBlanks(l.text, l.width):]); l.closer != "" && !unicode.IsLower(first) {
		return false
	}
	inRow, isPlain, startsWord := 0, false, true
	for _, r := range string(l.own()) {
		switch {
		case r == ' ':
		case !unicode.IsLetter(r) && !unicode.IsMark(r):
			inRow, isPlain = 0, false
		// Some scripts set no spaces between their words.
		case startsWord || isPlain && r > unicode.MaxLatin1:
			if inRow, isPlain = inRow+1, true; inRow == wordsOfProse {
				return true
			}
		}
		startsWord = r == ' '
	}
	return false
}

// shareMargin widens the margins of two lines to what they have in common. Numbers and blanks may differ.
func shareMargin(above, below *line) {
	a, b, i, j := above.text, below.text, above.indent, below.indent
	if i == len(a) || j == len(b) || !isAlike(a[i], b[j]) || startsItem(a[i:]) {
		return
	}
	closer := ""
	cut := func() {
		if below.width, below.closer = j, closer; i > above.width {
			above.width, above.closer = i, closer
		}
	}
	for field := i; i < min(len(a), widestMargin) && j < len(b); {
		if !isAlike(a[i], b[j]) {
			return
		}
		i, j = max(i+1, pastDigits(a, i)), max(j+1, pastDigits(b, j))
		switch opened := closerOf(a[:i]); {
		case closer != "" && bytes.HasSuffix(a[:i], []byte(closer)):
			closer = ""
		case opened != "" && closer == "":
			closer = opened
			cut()
		case closer == "" && needsNoBlank(a[:i]):
			cut()
		}
		if endsField(a, i) && endsField(b, j) {
			nextA, nextB := pastBlanks(a, i), pastBlanks(b, j)
			ends := closer == "" && endsMargin(a[field:i], a[i:nextA])
			if i, j, field = nextA, nextB, nextA; ends {
				cut()
			}
		}
	}
}

func isAlike(a, b byte) bool { return a == b || isDigit(a) && isDigit(b) }

func endsField(text []byte, at int) bool {
	return at == len(text) || text[at] == ' ' || text[at] == '\t'
}

// needsNoBlank is true for the start of a line that ends in a diff's sign, or in the line's number as a search prints it.
func needsNoBlank(start []byte) bool {
	last := len(start) - 1
	if last == 0 {
		return start[0] == '+'
	}
	return start[last] == ':' && isDigit(start[last-1])
}

// closerOf returns what ends the string, the comment or the element that the start of a line ends by opening, or is empty.
func closerOf(start []byte) string {
	last := len(start) - 1
	switch start[last] {
	case '"':
		return `"`
	case '\'':
		if last == 0 || !isLetter(start[last-1]) {
			return "'"
		}
	case '-':
		if bytes.HasSuffix(start, []byte("<!--")) {
			return "-->"
		}
	case '>':
		if bytes.IndexByte(start, '<') >= 0 {
			return "</"
		}
	}
	return ""
}

// endsMargin is true for a field that a program rather than a writer would put there, given the blanks after it.
func endsMargin(field, blanks []byte) bool {
	// The rules already read past punctuation, such as that of a comment.
	if !slices.ContainsFunc(field, isAlphanumeric) {
		return string(field) == "|"
	}
	isColumn := len(blanks) > 1 || string(blanks) == "\t"
	return isColumn || slices.ContainsFunc(field, isDigit) || bytes.ContainsAny(field[len(field)-1:], ":]>") ||
		slices.ContainsFunc(levels, func(level []byte) bool { return bytes.EqualFold(level, field) })
}

// startsItem is true for an entry of a list or a row of a table, each of which stands by itself.
func startsItem(text []byte) bool {
	number := pastDigits(text, 0)
	mark := text[number:min(len(text), number+2)]
	if number > 0 {
		return string(mark) == ". " || string(mark) == ") "
	}
	return len(mark) == 2 && mark[1] == ' ' && (mark[0] == '-' || mark[0] == '*' || mark[0] == '|')
}

func pastBlanks(text []byte, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
		at++
	}
	return at
}

func pastDigits(text []byte, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}
