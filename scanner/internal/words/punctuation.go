package words

import (
	"unicode"
	"unicode/utf8"
)

// The upper flags tell what punctuation the separator before a word may hold.
// Some marks share a flag, so only a flag's absence proves anything.
const (
	otherPunctuation Flags = Field << (iota + 1)
	firstPunctuation
	// AnyPunctuation is all of those flags.
	AnyPunctuation = ^(otherPunctuation - 1)
)

var punctuationFlags = func() (table [256]Flags) {
	for b := range table {
		if b >= utf8.RuneSelf || !unicode.IsSpace(rune(b)) && !isWordByte(byte(b)) {
			table[b] = otherPunctuation
		}
	}
	for i, marks := range []string{",", ":", ".", "/", "-", "<", ">", "[]", "(", ")", "\"'", "=", "|", "@$", "#;?!{}+"} {
		for _, b := range []byte(marks) {
			table[b] = firstPunctuation << i
		}
	}
	return table
}()

// PunctuationOf returns the flags that a separator has if its PlainPunctuation holds the marks.
func PunctuationOf(marks []byte) (flags Flags) {
	for _, b := range marks {
		flags |= punctuationFlags[b]
	}
	return flags
}

// PlainPunctuation returns a separator with full-width punctuation as ASCII and
// invisible characters dropped.
func PlainPunctuation(separator []byte) []byte {
	if isASCII(separator) {
		return separator
	}
	plain := make([]byte, 0, len(separator))
	for _, r := range string(separator) {
		if glyphOf(r).class != unseen {
			plain = utf8.AppendRune(plain, plainMark(r))
		}
	}
	return plain
}

func plainMark(r rune) rune {
	switch {
	case r >= 0xFF01 && r <= 0xFF5E:
		return r - 0xFF01 + '!'
	case r == '、' || r == '،':
		return ','
	case r == '“' || r == '”':
		return '"'
	case r == '‘' || r == '’':
		return '\''
	case r >= utf8.RuneSelf && unicode.IsSpace(r):
		return ' '
	}
	return r
}
