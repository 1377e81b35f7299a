package words

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

const (
	// A remembered separator is a key of keyBits, and above them its flags: none is higher than Invisible.
	separatorBits = 11
	keyBits       = 56
	// longestKnownSeparator leaves the key a byte for what stands around the separator.
	longestKnownSeparator = 6
	// lookAhead is the most bytes that splitShort reads for one token.
	lookAhead = 24
	batchSize = 128
)

// splitShort is Split's fast lane. It appends a batch of tokens from i on, for as long as they
// are ASCII words of under 16 bytes, and returns where the next word starts, and its flags.
func (t *Tokenizer) splitShort(text []byte, tokens []Token, i int, flags Flags) ([]Token, int, Flags) {
	tokens = slices.Grow(tokens, batchSize)
	batch := (*[batchSize]Token)(tokens[len(tokens):cap(tokens)])
	count, i, flags := t.delimit(text, batch, i, flags)
	// The memory is larger than the cache. Looked up in a row, the words' waits overlap.
	for n, key := range t.keys[:count] {
		token, slot := &batch[n], t.slot(key)
		if slot.key != key {
			*slot = remembered{key, t.identifyText(text[token.Start:token.End])}
		}
		token.Hash, token.ID, token.Flags = slot.hash, slot.id, token.Flags|slot.flags
	}
	return tokens[:len(tokens)+count], i, flags
}

// delimit finds the bounds, flags and keys of a batch of words, eight bytes at a time.
func (t *Tokenizer) delimit(text []byte, batch *[batchSize]Token, i int, flags Flags) (int, int, Flags) {
	count := 0
	for count < batchSize && i+lookAhead <= len(text) {
		ahead := (*[lookAhead]byte)(text[i:])
		key := binary.LittleEndian.Uint64(ahead[:])
		size := wordBytes(key)
		if size < 8 {
			key = (key | caseBits) & firstBytes(size)
		} else {
			high := binary.LittleEndian.Uint64(ahead[8:])
			more := wordBytes(high)
			if key, size = key|caseBits, size+more; more == 8 {
				break
			} else if more > 0 {
				key = t.longKey(key, (high|caseBits)&firstBytes(more))
			}
		}
		if ahead[size&15] >= utf8.RuneSelf {
			break
		}
		token := &batch[count]
		token.Start, token.End, token.Flags = uint32(i), uint32(i+size), flags|capitalFlag[ahead[0]]
		t.keys[count] = key
		count++
		i += size

		next := binary.LittleEndian.Uint64(ahead[size&15:])
		gap := bits.TrailingZeros64((alphanumerics(next)|next)&highBits) / 8
		if gap > longestKnownSeparator || i < 2 {
			i, flags = t.skipSeparator(text, i)
			continue
		}
		around := uint64(gap) | uint64(followerKind[byte(next>>(gap*8&63))]|dotKind[text[i-2]])
		key = next&firstBytes(gap) | around<<(keyBits-8)
		known := &t.separators[key*0x9E3779B97F4A7C15>>(64-separatorBits)]
		if *known&(1<<keyBits-1) == key {
			i, flags = i+gap, Flags(*known>>keyBits)
		} else {
			i, flags = t.learnSeparator(text, i, gap, key, known)
		}
	}
	return count, i, flags
}

func firstBytes(count int) uint64 { return 1<<(count*8&63) - 1 }

// Beside its own bytes, a separator's flags depend on the kind of byte that
// follows it, and on whether a dot stands two bytes before it.
var (
	followerKind = func() (table [256]uint8) {
		for b := range table {
			if b >= utf8.RuneSelf {
				table[b] = 1 << 3
			} else if b >= 'a' && b <= 'z' {
				table[b] = 1 << 4
			}
		}
		return table
	}()
	dotKind = [256]uint8{'.': 1 << 5}
)

// learnSeparator is skipSeparator, and remembers the answer if the key alone decides it.
func (t *Tokenizer) learnSeparator(text []byte, i, size int, key uint64, known *uint64) (int, Flags) {
	end, flags := t.skipSeparator(text, i)
	if end == i+size && text[end] < utf8.RuneSelf && !bytes.ContainsAny(text[i:end], "\\<\x1b") {
		*known = key | uint64(flags)<<keyBits
	}
	return end, flags
}
