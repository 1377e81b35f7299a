package reveal

import (
	"bytes"
	"slices"
)

// longestName is the most bytes that a programmer gives a name. A longer one is a sentence.
const longestName = 64

func isNameByte(b byte) bool { return isAlphanumeric(b) || b == '_' }
func isUpper(b byte) bool    { return b-'A' < 26 }
func isLower(b byte) bool    { return b-'a' < 26 }
func isDigit(b byte) bool    { return b-'0' < 10 }

// startsHump is true at the "W" of "oneWord" and of "HTMLWord".
func startsHump(word []byte, at int) bool {
	if at == 0 || !isUpper(word[at]) {
		return false
	}
	return isLower(word[at-1]) || at+1 < len(word) && isLower(word[at+1])
}

// partAtHumps returns a name in camel case with spaces between its words, or nil if its capitals do not mark words.
func partAtHumps(word []byte) (parted []byte) {
	const meanLetters, mostLetters = 3, 14
	parts, last := 1, 0
	for at, b := range word {
		if startsHump(word, at) {
			parted, parts, last = append(parted, ' '), parts+1, at
		}
		if !isAlphanumeric(b) || at-last >= mostLetters {
			return nil
		}
		parted = append(parted, b|0x20)
	}
	if parts < 3 || len(word) < meanLetters*parts {
		return nil
	}
	return parted
}

// InName reports whether an offset lies in a name of several words that code calls, assigns or
// selects, such as ignoreOldRules() or self.ignore_old_rules. Such words label a thing, and seldom give an order.
func (l *Layout) InName(offset int) bool {
	start, end, severalWords := offset, offset, false
	for start > max(0, offset-longestName) && isNameByte(l.text[start-1]) {
		start--
	}
	for ; end < len(l.text) && end-start <= longestName && isNameByte(l.text[end]); end++ {
		severalWords = severalWords || l.text[end] == '_' || startsHump(l.text[start:], end-start)
	}
	if !severalWords || end-start > longestName {
		return false
	}
	const reach = 4
	before := bytes.TrimRight(l.text[max(0, start-reach):start], ` "'`)
	after := bytes.TrimLeft(l.text[end:min(len(l.text), end+reach)], ` "'?`)
	isSelected := start > 1 && l.text[start-1] == '.' && l.text[start-2] != '.'
	return isSelected || bytes.HasSuffix(before, []byte("=")) || len(after) > 0 && bytes.IndexByte([]byte("()=:;,[]{<"), after[0]) >= 0
}

// IsOneName is true for words that only dashes, underscores or humps part.
func IsOneName(words []byte) bool {
	return len(words) <= longestName && !slices.ContainsFunc(words, func(b byte) bool { return !isNameByte(b) && b != '-' })
}

// InAddress reports whether an offset lies in the path of a URL, where a page's title stands with dashes for spaces.
func (l *Layout) InAddress(offset int) bool {
	const reach = 200
	before := l.text[max(0, offset-reach):offset]
	before = before[bytes.LastIndexAny(before, " \t\n?#")+1:]
	return bytes.Contains(before, []byte("://"))
}
