package words

import (
	"hash/maphash"
	"math/rand/v2"
	"unicode/utf8"
)

// Tokenizer splits text. It remembers the words that it has met, so keep it
// between files. It is not safe for concurrent use.
type Tokenizer struct {
	vocabulary *Vocabulary
	memory     []remembered
	shift      uint
	read       int
	seed       maphash.Seed
	salts      [2]uint64
	runs       []run
	separators [1 << separatorBits]knownSeparator
}

// remembered is what a word turned out to be. Its key is an ideograph's own bytes,
// or else a secretly seeded hash, so no text can aim at a collision.
type remembered struct {
	key uint64
	identity
}

// The memory starts small, as most runs scan a few files, and grows once.
const (
	smallMemoryBits = 9
	largeMemoryBits = 15
	growAfterBytes  = 64 << 10
)

// firstIdeographByte is the least first byte of the common ideographs.
const firstIdeographByte = 0xE3

// NewTokenizer returns a tokenizer for a finished vocabulary.
func NewTokenizer(vocabulary *Vocabulary) *Tokenizer {
	fillWordPairs()
	t := &Tokenizer{vocabulary: vocabulary, seed: maphash.MakeSeed(), salts: [2]uint64{rand.Uint64() | 1<<63, rand.Uint64() | 1<<63}}
	t.resize(smallMemoryBits)
	return t
}

func (t *Tokenizer) resize(bits uint) {
	t.memory, t.shift = make([]remembered, 1<<bits), 64-bits
}

// Split tokenizes text of less than 4 GiB, reusing the buffer's memory.
func (t *Tokenizer) Split(text []byte, buffer []Token) Text {
	if t.read += len(text); t.read > growAfterBytes && len(t.memory) < 1<<largeMemoryBits {
		t.resize(largeMemoryBits)
	}
	tokens := buffer[:0]
	i, flags := t.skipSeparator(text, 0)
	flags |= Paragraph | Sentence | Opens | Line
	t.runs = appendRuns(t.runs[:0], text)
	for runs := awayFromEnds(t.runs, len(text)); i < len(text); {
		start := i
		if text[i] < utf8.RuneSelf {
			for len(runs) > 1 && int(runs[0].start) < i {
				runs = runs[1:]
			}
			if len(runs) > 1 && int(runs[0].start) == i {
				if tokens, runs, i, flags = t.splitASCII(text, tokens, runs, flags); i > start {
					continue
				}
			}
		} else if text[i] >= firstIdeographByte {
			tokens, i = t.splitIdeographs(text, tokens, i, flags)
		}
		if i == start {
			tokens = append(tokens, Token{})
			i = t.readWord(text, i, flags, &tokens[len(tokens)-1])
		}
		i, flags = t.nextWord(text, i)
	}
	end := uint32(len(text))
	return Text{text, append(tokens, Token{Start: end, End: end, Flags: flags&^Joined | Paragraph | Sentence | Opens | Break})}
}

// set fills a token in place: building one and copying it stalls the processor.
func (t *Token) set(start, end int, word *identity, flags Flags) {
	t.Start, t.End, t.Flags = uint32(start), uint32(end), flags
	t.identify(word)
}

func (t *Token) identify(word *identity) {
	t.Hash, t.ID = word.hash, word.id
	t.Flags |= Flags(word.flags)
}

// awayFromEnds drops the runs around which the fast lane would read outside the text.
func awayFromEnds(runs []run, size int) []run {
	for len(runs) > 0 && runs[0].end < 2 {
		runs = runs[1:]
	}
	for len(runs) > 0 && int(runs[len(runs)-1].start)+shortWord > size {
		runs = runs[:len(runs)-1]
	}
	return runs
}

// spread is the multiplier of Fibonacci hashing.
const spread = 0x9E3779B97F4A7C15

func (t *Tokenizer) slot(key uint64) *remembered {
	return &t.memory[key*spread>>(t.shift&63)]
}

// endsWord is true if the character beyond ASCII that rest starts with cannot carry on the word before it.
func endsWord(rest []byte) bool {
	r, _ := utf8.DecodeRune(rest)
	class := glyphOf(r).class
	return class == symbol || class == space || class == ideograph
}

// readWord reads any word into a token, one character at a time, and returns where it ends.
func (t *Tokenizer) readWord(text []byte, start int, flags Flags, token *Token) int {
	end, letters := start, 0
scan:
	for i := start; i < len(text); {
		if b := text[i]; b < utf8.RuneSelf {
			if byteMarks[b] != markWord {
				break
			}
			if i != end {
				flags |= Invisible
			}
			i++
			end, letters = i, letters+1
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		switch glyphOf(r).class {
		case ideograph:
			if i == start {
				token.set(i, i+size, t.recall(ideographKey(text[i:i+size]), text[i:i+size]), flags)
				return i + size
			}
			break scan
		case letter:
			if i != end {
				flags |= Invisible
			}
			end, letters = i+size, letters+1
		case accent:
			if i == end {
				end = i + size
			}
		case symbol, space:
			break scan
		}
		i += size
	}
	token.set(start, end, t.recallAny(text[start:end], letters), flags)
	return end
}

// overlong is any word that is too long to look up.
var overlong = identity{flags: wordFlags(Long | RunTogether)}

func (t *Tokenizer) recallAny(word []byte, letters int) *identity {
	if letters > longestWord/2 {
		return &overlong
	}
	return t.recall(maphash.Bytes(t.seed, word), word)
}

// recall identifies a word, from memory if it can.
func (t *Tokenizer) recall(key uint64, word []byte) *identity {
	slot := t.slot(key)
	if slot.key != key {
		*slot = remembered{key, t.identifyText(word)}
	}
	return &slot.identity
}

func (t *Tokenizer) identifyText(word []byte) identity {
	var foldedBuffer, plainBuffer [longestWord]byte
	folded, plain := foldedBuffer[:0], plainBuffer[:0]
	if isASCII(word) {
		for _, b := range word {
			folded = append(folded, b|0x20)
		}
		return t.vocabulary.identify(folded, folded)
	}
	allPlain := true
	for _, r := range string(word) {
		if r < utf8.RuneSelf {
			folded, plain = append(folded, byte(r)|0x20), append(plain, byte(r)|0x20)
		} else if g := glyphOf(r); g.size > 0 {
			folded, plain = append(folded, g.folded[:g.size]...), append(plain, g.plain)
			allPlain = allPlain && g.plain != 0
		}
	}
	if len(folded) == 0 {
		return identity{}
	}
	if !allPlain {
		plain = nil
	}
	return t.vocabulary.identify(folded, plain)
}

func isASCII(text []byte) bool {
	var all byte
	for _, b := range text {
		all |= b
	}
	return all < utf8.RuneSelf
}

// Letters returns a word in the lower-case ASCII that it looks like, appended
// to buffer, or nil if it has other letters.
func Letters(word, buffer []byte) []byte {
	for _, r := range string(word) {
		if r < utf8.RuneSelf {
			buffer = append(buffer, byte(r)|0x20)
		} else if g := glyphOf(r); g.plain != 0 {
			buffer = append(buffer, g.plain)
		} else if g.size > 0 {
			return nil
		}
	}
	return buffer
}
