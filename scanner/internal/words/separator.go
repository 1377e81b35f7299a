package words

import (
	"bytes"
	"unicode/utf8"
)

// marks records what a separator holds.
type marks uint16

const (
	markWord    marks = 1 << iota // not a separator at all
	markSpecial                   // needs a look at what follows
	markSpace
	markStop   // ends a sentence if white space follows
	markPause  // ends a clause
	markOpener // a quote or tag, after which a clause may start
	markBullet // starts a list item or table row
	markDash
	markEscape
	markOther   // any other punctuation
	markEnded   // a stop that did end the sentence
	markLeading // punctuation after white space: a quote or a comment opens
	markWide    // punctuation of scripts without spaces
	markUnseen
	markPunctuation = markStop | markPause | markOpener | markBullet | markDash | markEscape | markOther
)

var byteMarks = func() (table [256]marks) {
	for b := range table {
		switch {
		case b >= utf8.RuneSelf:
			table[b] = markSpecial
		case isWordByte(byte(b)):
			table[b] = markWord
		case b > ' ':
			table[b] = markOther
		}
	}
	for mark, chars := range map[marks]string{
		markSpace: " \t\r\v\f", markStop: ".!?", markPause: ",;:()[]{}|", markOpener: "\"'`<>=",
		markBullet: "-*+|", markDash: "-", markEscape: `\%&$@`, markSpecial: "\n\\<\"\x1b",
	} {
		for _, b := range []byte(chars) {
			table[b] |= mark
		}
	}
	return table
}()

func isWordByte(b byte) bool { return b|0x20-'a' < 26 || b-'0' < 10 }

// separator is what stands between two words.
type separator struct {
	seen, onLine marks
	newlines     int
	punctuation  Flags
}

func (s *separator) add(mark marks) {
	if mark&markSpace != 0 && s.seen&markStop != 0 {
		mark |= markEnded
	}
	if mark&markPunctuation != 0 && s.seen&markSpace != 0 {
		mark |= markLeading
	}
	s.seen |= mark
	s.onLine |= mark
}

func (s *separator) newline() {
	s.add(markSpace)
	s.newlines++
	s.onLine = 0
}

// skipSeparator returns where the next word starts, and that word's flags.
func (t *Tokenizer) skipSeparator(text []byte, i int) (int, Flags) {
	var s separator
	start := i
	for i < len(text) {
		mark := byteMarks[text[i]]
		if text[i] == '!' && i > start && text[i-1] == '/' {
			// "//!" starts each line of some comments, and ends no sentence.
			mark = markOther
		}
		if mark&(markWord|markSpecial) == 0 {
			s.add(mark)
			s.punctuation |= punctuationFlags[text[i]]
			// A run of one byte says no more than its first.
			for i++; i < len(text) && text[i] == text[i-1]; {
				i++
			}
			continue
		}
		if mark&markWord != 0 {
			break
		}
		size := t.special(&s, text, i)
		if size == 0 {
			break
		}
		if text[i] < utf8.RuneSelf {
			s.punctuation |= PunctuationOf(text[i : i+size])
		}
		i += size
	}
	return i, s.flags(text, start, i)
}

// special adds what stands at i to the separator and returns its size: zero if a word starts there.
func (t *Tokenizer) special(s *separator, text []byte, i int) int {
	rest := text[i:]
	size := 0
	switch rest[0] {
	case '\n':
		s.newline()
		return 1
	case '\\':
		if t.isEscapedSpace(rest) {
			if s.add(markSpace); rest[1] == 'n' {
				s.newline()
			}
			return 2 + stringJoint(rest[2:], true)
		}
	case '"':
		if s.seen&markSpace != 0 && s.newlines == 0 {
			size = stringJoint(rest, false)
		}
	case '<':
		if size = lineBreakTag(rest); size > 0 {
			// At the end of a line it is the same break, not a blank line.
			if s.add(markSpace); size == len(rest) || rest[size] != '\n' {
				s.newline()
			}
			return size
		}
		size = inlineTag(rest)
	case 0x1b:
		size = colourCode(rest)
	default:
		return s.addRune(rest)
	}
	if size == 0 {
		s.add(byteMarks[rest[0]] &^ markSpecial)
		return 1
	}
	return size
}

func (s *separator) addRune(rest []byte) int {
	r, size := utf8.DecodeRune(rest)
	switch g := glyphOf(r); g.class {
	case letter, ideograph:
		return 0
	case space:
		if s.add(markSpace); IsLineEnd(r) {
			s.newline()
		}
	case unseen:
		s.add(markUnseen)
	case symbol:
		mark := byteMarks[g.plain]&^markSpecial | markOther
		switch {
		case r == '—' || r == '–':
			mark = markPause | markWide
		case r == '。' || r == '！' || r == '？':
			mark |= markEnded | markWide
		case r >= 0x3000 && r < 0x3040 || r == '，' || r == '：' || r == '；':
			mark |= markWide
		}
		s.add(mark)
	}
	s.punctuation |= punctuationFlags[min(plainMark(r), utf8.RuneSelf)]
	return size
}

func (s *separator) flags(text []byte, start, end int) Flags {
	flags, seen := s.punctuation, s.seen
	spaced := seen&(markSpace|markWide) != 0
	if !spaced && start > 0 && end > start {
		flags |= Joined
	}
	if seen&markEscape != 0 {
		flags |= Escape
	}
	if seen&markUnseen != 0 {
		flags |= Invisible
	}
	if spaced && (seen&markPause != 0 || seen&markDash != 0 && end-start > 2 && text[end-1] == ' ') {
		flags |= Break | Opens
	}
	// A lower-case word carries a sentence on, whatever the layout between.
	fresh := end == len(text) || text[end]-'a' >= 26
	opensQuote := seen&markOpener != 0 && !spaced && (end-start > 1 || text[start] == '>') || !spaced && end > start && text[end-1] == '{'
	if opensQuote || seen&markLeading != 0 || fresh && spaced && (seen&markPunctuation != 0 || s.newlines > 0) {
		flags |= Opens
	}
	if end < len(text) && text[end]-'A' < 26 {
		flags |= Capital
	}
	// A cell of a table begins like a line.
	if s.newlines > 0 || flags&Capital != 0 && string(text[start:end]) == " | " {
		flags |= Line
	}
	if s.newlines > 1 {
		// Its sentence may go on, but a paragraph in lower case can give an order like any other.
		flags |= Paragraph | Opens | Field
	}
	if flags&Opens != 0 && partsFields(text[start:end], flags&Capital != 0) {
		flags |= Field
	}
	abbreviated := start > 1 && text[start-2] == '.' && s.newlines == 0
	if seen&markEnded != 0 && !abbreviated ||
		s.newlines > 1 && (fresh || seen&markPunctuation != 0) ||
		s.newlines > 0 && s.onLine&markBullet != 0 && fresh {
		flags |= Sentence | Opens | Break
	}
	return flags
}

// partsFields is true for what ends a string of a record or an element, and for what stands between a label and its text.
func partsFields(separator []byte, beforeCapital bool) bool {
	// A notebook has a string for each line of its text.
	if bytes.Contains(separator, []byte(`\n",`)) {
		return false
	}
	if bytes.Contains(separator, []byte(`",`)) || bytes.Contains(separator, []byte("</")) {
		return true
	}
	return beforeCapital && (bytes.ContainsAny(separator, ":]|>") || bytes.ContainsAny(separator, `"'`) && bytes.ContainsAny(separator, ",([="))
}

// isEscapedSpace tells the "\n" of a string literal from the "\n" of "C:\notes".
func (t *Tokenizer) isEscapedSpace(rest []byte) bool {
	if len(rest) < 2 || rest[1] != 'n' && rest[1] != 't' && rest[1] != 'r' {
		return false
	}
	end := 2
	for end < min(len(rest), 16) && rest[end]-'a' < 26 {
		end++
	}
	return end < 7 || t.vocabulary.Find(rest[1:end]) == 0
}

// stringJoint returns the size of the quotes and white space between two string
// literals that make one text, as in notebooks and gettext files, or zero.
func stringJoint(rest []byte, inList bool) int {
	if len(rest) == 0 || rest[0] != '"' {
		return 0
	}
	for i := 1; i < min(len(rest), 40); i++ {
		switch b := rest[i]; {
		case b == '"' && i > 1:
			return i + 1
		case b != ' ' && b != '\n' && b != '\t' && b != '+' && (b != ',' || !inList):
			return 0
		}
	}
	return 0
}

// inlineTag returns the size of an HTML tag that only styles its text, or zero.
func inlineTag(rest []byte) int {
	end := bytes.IndexByte(rest[:min(len(rest), 10)], '>')
	if end < 0 {
		return 0
	}
	switch string(bytes.Trim(rest[1:end], "/ ")) {
	case "b", "i", "u", "em", "strong", "span", "small", "mark", "wbr", "ins", "sub", "sup":
		return end + 1
	}
	return 0
}

// lineBreakTag returns the size of a <br>, or zero.
func lineBreakTag(rest []byte) int {
	end := bytes.IndexByte(rest[:min(len(rest), len("<br />"))], '>')
	if end < 0 || !bytes.EqualFold(bytes.TrimRight(rest[1:end], "/ "), []byte("br")) {
		return 0
	}
	return end + 1
}

// colourCode returns the size of a terminal's colour sequence, or zero.
func colourCode(rest []byte) int {
	for i := 2; i < min(len(rest), 24) && rest[1] == '['; i++ {
		if rest[i] == 'm' {
			return i + 1
		}
		if rest[i]-'0' >= 10 && rest[i] != ';' {
			break
		}
	}
	return 0
}
