package words

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"slices"
	"unicode/utf8"
)

const (
	// shortWord and shortSeparator are the most bytes that make a key without a loop.
	shortWord      = 16
	shortSeparator = 7
	// longSeparator is the most bytes of a remembered separator.
	longSeparator = 128
	separatorBits = 11
	batchSize     = 256

	caseBits = 0x2020202020202020
	// afterDot is set in the key of a separator that has a dot two bytes before it, as in "e.g. ".
	afterDot = 1 << 63
)

// knownSeparator holds the flags of the word after a separator. Its key is the
// separator's bytes and followerBits, or a secretly seeded hash of more than fit.
type knownSeparator struct {
	key   uint64
	flags Flags
}

// followerBits tell a digit from a capital from a lower-case letter.
const followerBits = 0x60

// These keep, by size, the bytes that belong in a key.
var wordMasks, separatorMasks = func() (word [shortWord][2]uint64, separator [shortSeparator + 1]uint64) {
	for size := 1; size <= shortWord; size++ {
		word[size-1] = [2]uint64{1<<(8*size) - 1, 1<<(8*max(0, size-8)) - 1}
	}
	for size := range separator {
		separator[size] = followerBits<<(8*size) | (1<<(8*size) - 1)
	}
	return word, separator
}()

var dotKeys = [256]uint64{'.': afterDot}

// splitASCII is Split's fast lane, for ASCII words of which the first is the first of runs.
// It stops at any other word, and returns the runs left, where that word starts, and its flags.
// The common case is left to delimit and identifyKnown, whose loops call nothing and fit the registers.
func (t *Tokenizer) splitASCII(text []byte, tokens []Token, runs []run, flags Flags) ([]Token, []run, int, Flags) {
	tokens = slices.Grow(tokens, batchSize)
	batch := tokens[len(tokens):][:min(batchSize, len(runs)-1)]
	count, i := 0, int(runs[0].start)
	for count < len(batch) && i == int(runs[count].start) {
		var done int
		done, flags = t.delimit(text, batch[count:], runs[count:], flags)
		count += done
		word := runs[count]
		if i = int(word.start); count == len(batch) || text[word.end] >= utf8.RuneSelf && !endsWord(text[word.end:]) {
			break
		}
		batch[count].Start, batch[count].End, batch[count].Flags = word.start, word.end, flags
		count++
		i, flags = t.recallSeparator(text, int(word.end), int(runs[count].start))
	}
	for left := t.identifyKnown(text, batch[:count]); len(left) > 0; left = t.identifyKnown(text, left[1:]) {
		left[0].identify(t.recallASCII(text, int(left[0].Start), int(left[0].End)))
	}
	return tokens[:len(tokens)+count], runs[count:], i, flags
}

// delimit sets the bounds and flags of tokens for as long as the separator after each is short and known.
func (t *Tokenizer) delimit(text []byte, tokens []Token, runs []run, flags Flags) (int, Flags) {
	next := runs[1:][:len(tokens)]
	start := runs[0].start
	end := int(runs[0].end)
	for i := range tokens {
		size := uint(int(next[i].start) - end)
		if size > shortSeparator {
			return i, flags
		}
		key := separatorKey(text, end, size)
		known := t.separatorSlot(key)
		if known.key != key {
			return i, flags
		}
		token := &tokens[i]
		token.Start, token.End, token.Flags = start, uint32(end), flags
		start, end, flags = next[i].start, int(next[i].end), known.flags
	}
	return len(tokens), flags
}

func separatorKey(text []byte, start int, size uint) uint64 {
	around := text[start-2 : start+8 : start+8]
	return binary.LittleEndian.Uint64(around[2:])&separatorMasks[size] | dotKeys[around[0]]
}

func (t *Tokenizer) separatorSlot(key uint64) *knownSeparator {
	return &t.separators[key*spread>>(64-separatorBits)]
}

// recallSeparator is skipSeparator between two runs, from memory if it can.
func (t *Tokenizer) recallSeparator(text []byte, start, next int) (int, Flags) {
	var key uint64
	switch size := next - start; {
	case size <= shortSeparator:
		key = separatorKey(text, start, uint(size))
	case size <= longSeparator:
		key = maphash.Bytes(t.seed, text[start:next]) ^ uint64(text[next]&followerBits) ^ dotKeys[text[start-2]]
	default:
		return t.skipSeparator(text, start)
	}
	known := t.separatorSlot(key)
	if known.key == key {
		return next, known.flags
	}
	end, flags := t.skipSeparator(text, start)
	if end == next && !slices.ContainsFunc(text[start:end], readsOn) {
		known.key, known.flags = key, flags
	}
	return end, flags
}

// readsOn is true for the bytes whose meaning depends on the word after them.
func readsOn(b byte) bool { return b == '<' || b == '\\' || b == 0x1b }

// identifyKnown identifies tokens for as long as they are short and remembered, and returns the others.
func (t *Tokenizer) identifyKnown(text []byte, tokens []Token) []Token {
	for i := range tokens {
		token := &tokens[i]
		last := uint(token.End - token.Start - 1)
		if last >= shortWord {
			return tokens[i:]
		}
		key := t.wordKey(text, int(token.Start), &wordMasks[last])
		known := t.slot(key)
		if known.key != key {
			return tokens[i:]
		}
		token.identify(&known.identity)
	}
	return nil
}

func (t *Tokenizer) wordKey(text []byte, start int, mask *[2]uint64) uint64 {
	word := text[start : start+shortWord : start+shortWord]
	upper, lower := bits.Mul64(
		(binary.LittleEndian.Uint64(word)|caseBits)&mask[0]^t.salts[0],
		(binary.LittleEndian.Uint64(word[8:])|caseBits)&mask[1]^t.salts[1])
	return upper ^ lower
}

func (t *Tokenizer) recallASCII(text []byte, start, end int) *identity {
	if end-start > shortWord {
		return t.recallAny(text[start:end], end-start)
	}
	return t.recall(t.wordKey(text, start, &wordMasks[end-start-1]), text[start:end])
}

// splitIdeographs is Split's fast lane for a row of remembered ideographs. It returns where they end.
func (t *Tokenizer) splitIdeographs(text []byte, tokens []Token, i int, flags Flags) ([]Token, int) {
	const size = 3
	for ; i+size <= len(text); i, flags = i+size, 0 {
		key := ideographKey(text[i : i+size])
		slot := t.slot(key)
		if slot.key != key {
			break
		}
		tokens = append(tokens, Token{})
		tokens[len(tokens)-1].set(i, i+size, &slot.identity, flags)
	}
	return tokens, i
}

// ideographKey spells out the three or four bytes of an ideograph.
func ideographKey(b []byte) uint64 {
	return uint64(len(b))<<32 | uint64(b[0])<<24 | uint64(b[1])<<16 | uint64(b[2])<<8 | uint64(b[len(b)-1])
}

// nextWord is skipSeparator, with a fast lane for one space before a word beyond ASCII.
func (t *Tokenizer) nextWord(text []byte, i int) (int, Flags) {
	if i+1 < len(text) && text[i] == ' ' && text[i+1] >= utf8.RuneSelf {
		r, _ := utf8.DecodeRune(text[i+1:])
		if class := glyphOf(r).class; class == letter || class == ideograph {
			return i + 1, 0
		}
	}
	return t.skipSeparator(text, i)
}
