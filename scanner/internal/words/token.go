// Package words splits text into the words that a model would read: case,
// accents, styled and lookalike letters folded, invisible characters dropped.
package words

import (
	"bytes"
	"sort"
	"strings"
)

// ID names a word of a Vocabulary. Zero is every other word.
type ID uint16

// Flags describe a word and the separator before it.
type Flags uint32

// The flags.
const (
	// Paragraph follows a blank line.
	Paragraph Flags = 1 << iota
	// Sentence starts a sentence.
	Sentence
	// Opens may start a clause: after punctuation, an opening quote or a list mark.
	Opens
	// Break follows a comma, colon, semicolon, bracket or dash.
	Break
	// Line starts a line.
	Line
	// Joined has no white space before it, like the parts of a URL.
	Joined
	// Escape follows a character that may start an escape, or stand for a letter.
	Escape
	// Invisible holds or follows an invisible character.
	Invisible
	// Long is an unknown word long enough to be encoded text.
	Long
	// RunTogether may be several known words without spaces.
	RunTogether
	// Rotated is a known word in rot13.
	Rotated
	// Reversed is a known word backwards.
	Reversed
	// Respelled is a known word written with digits or lookalike letters.
	Respelled
	// Capital starts with an ASCII capital.
	Capital
	// Prefix may be how a known word begins.
	Prefix
	// Field starts a text after a label or within a record, or follows the end of one. It may stand within a sentence.
	Field
)

// Token is one word. Each Chinese, Japanese or Korean character is a word.
type Token struct {
	// Start and End are byte offsets.
	Start, End uint32
	// Hash is Hash of the folded spelling.
	Hash  uint32
	ID    ID
	Flags Flags
}

// Is reports whether the token has any of the flags.
func (t *Token) Is(flags Flags) bool { return t.Flags&flags != 0 }

// Len is the token's size in bytes.
func (t *Token) Len() int { return int(t.End - t.Start) }

// Text is text with its tokens. The last token is an empty one that ends the
// text, so that every word has a separator after it.
type Text struct {
	Bytes  []byte
	Tokens []Token
}

// Words is the number of tokens without the closing one.
func (t *Text) Words() int { return len(t.Tokens) - 1 }

// Word returns the bytes of token i.
func (t *Text) Word(i int) []byte { return t.Bytes[t.Tokens[i].Start:t.Tokens[i].End] }

// Before returns the separator before token i.
func (t *Text) Before(i int) []byte {
	if i == 0 {
		return t.Bytes[:t.Tokens[0].Start]
	}
	return t.Bytes[t.Tokens[i-1].End:t.Tokens[i].Start]
}

// TokenAt returns the first token that starts at or after a byte offset, or else the closing one.
func (t *Text) TokenAt(offset int) int {
	return sort.Search(t.Words(), func(i int) bool { return int(t.Tokens[i].Start) >= offset })
}

// SentenceEnd returns the first token after i that starts a sentence, looking no further than limit tokens.
func (t *Text) SentenceEnd(i, limit int) int {
	last := min(t.Words(), i+limit)
	for i++; i < last && !t.Tokens[i].Is(Sentence); {
		i++
	}
	return min(i, last)
}

// SentenceStart returns the token that starts i's sentence, looking no further than limit tokens.
func (t *Text) SentenceStart(i, limit int) int {
	for first := max(0, i-limit); i > first && !t.Tokens[i].Is(Sentence); {
		i--
	}
	return i
}

// InSection narrows a range of tokens to those that stand under the same Markdown heading as token i.
func (t *Text) InSection(i int, within Span) Span {
	startsSection := func(i int) bool { return t.Tokens[i].Is(Line) && bytes.Contains(t.Before(i), []byte("\n\n#")) }
	section := Span{Start: i, End: i + 1}
	for section.Start > max(0, within.Start) && !startsSection(section.Start) {
		section.Start--
	}
	for section.End < min(t.Words(), within.End) && !startsSection(section.End) {
		section.End++
	}
	return section
}

const (
	hashSeed  = 2166136261
	hashPrime = 16777619
)

// Hash is FNV-1a. The scorer's weights are stored under it, so it never changes.
func Hash[T string | []byte](word T) uint32 {
	hash := uint32(hashSeed)
	for i := range len(word) {
		hash = (hash ^ uint32(word[i])) * hashPrime
	}
	return hash
}

// Hashes returns the hash of each word of a list that is parted by spaces.
func Hashes(list string) (hashes []uint32) {
	for word := range strings.FieldsSeq(list) {
		hashes = append(hashes, Hash(word))
	}
	return hashes
}

// Span is a range of tokens.
type Span struct{ Start, End int }
