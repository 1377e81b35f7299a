package words

import (
	"hash/maphash"
	"math/bits"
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
	salt       uint64
	// keys are those of the batch of words that splitShort is reading.
	keys       [batchSize]uint64
	separators [1 << separatorBits]uint64
}

// remembered is what a word turned out to be. The key of a word of up to eight
// ASCII bytes is the word; that of any other a secretly seeded hash with the top bit set.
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

// NewTokenizer returns a tokenizer for a finished vocabulary.
func NewTokenizer(vocabulary *Vocabulary) *Tokenizer {
	t := &Tokenizer{vocabulary: vocabulary, seed: maphash.MakeSeed(), salt: rand.Uint64() | 1}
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
	for i < len(text) {
		start := i
		if text[i] < utf8.RuneSelf {
			if tokens, i, flags = t.splitShort(text, tokens, i, flags); i > start {
				continue
			}
		}
		var found identity
		found, i, flags = t.readWord(text, i, flags)
		flags |= capitalFlag[text[start]]
		tokens = append(tokens, Token{uint32(start), uint32(i), found.hash, found.id, flags | found.flags})
		i, flags = t.skipSeparator(text, i)
	}
	end := uint32(len(text))
	return Text{text, append(tokens, Token{Start: end, End: end, Flags: flags&^Joined | Paragraph | Sentence | Opens | Break})}
}

func (t *Tokenizer) longKey(low, high uint64) uint64 {
	upper, lower := bits.Mul64(low^t.salt, high^bits.RotateLeft64(t.salt, 32))
	return upper ^ lower | 1<<63
}

// capitalFlag spares the loop a branch that cannot be predicted.
var capitalFlag = func() (table [256]Flags) {
	for b := 'A'; b <= 'Z'; b++ {
		table[b] = Capital
	}
	return table
}()

func (t *Tokenizer) slot(key uint64) *remembered {
	return &t.memory[key*0x9E3779B97F4A7C15>>(t.shift&63)]
}

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
	caseBits = 0x20 * eachByte
)

// alphanumerics sets the high bit of each of eight bytes whose other bits are an ASCII letter or digit.
func alphanumerics(x uint64) uint64 {
	seven := x &^ highBits
	lower := seven | caseBits
	letters := (lower + (0x80-'a')*eachByte) &^ (lower + (0x7F-'z')*eachByte)
	digits := (seven + (0x80-'0')*eachByte) &^ (seven + (0x7F-'9')*eachByte)
	return letters | digits
}

// wordBytes counts the ASCII letters and digits that eight bytes start with.
func wordBytes(x uint64) int { return bits.TrailingZeros64((^alphanumerics(x)|x)&highBits) / 8 }

// readWord reads any word, one character at a time.
func (t *Tokenizer) readWord(text []byte, start int, flags Flags) (identity, int, Flags) {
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
				return t.recall(uint64(r)|1<<63, text[i:i+size]), i + size, flags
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
	if letters > longestWord/2 {
		return identity{flags: Long | RunTogether}, end, flags
	}
	return t.recall(maphash.Bytes(t.seed, text[start:end])|1<<63, text[start:end]), end, flags
}

// recall identifies a word, from memory if it can.
func (t *Tokenizer) recall(key uint64, word []byte) identity {
	slot := t.slot(key)
	if slot.key != key {
		*slot = remembered{key, t.identifyText(word)}
	}
	return slot.identity
}

func (t *Tokenizer) identifyText(word []byte) identity {
	var foldedBuffer, plainBuffer [longestWord]byte
	folded, plain := foldedBuffer[:0], plainBuffer[:0]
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
