package words

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

const (
	// A remembered separator is a key of keyBits, and above them its flags: none is higher than Invisible.
	separatorBits = 11
	keyBits       = 56
	// longestKnownSeparator leaves the key a byte for what stands around the separator.
	longestKnownSeparator = 6
	// lookAhead is the most bytes that splitKnown reads for one token.
	lookAhead = 32
)

// splitKnown is Split's fast lane. It appends tokens from i on for as long as they
// are ASCII words that the tokenizer remembers, and returns where the next word starts, and its flags.
func (t *Tokenizer) splitKnown(text []byte, tokens []Token, i int, flags Flags) ([]Token, int, Flags) {
	for i+lookAhead <= len(text) && len(tokens) < cap(tokens) {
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
		slot := t.slot(key)
		if slot.key != key || ahead[size&15] >= utf8.RuneSelf {
			break
		}
		tokens = tokens[:len(tokens)+1]
		token := &tokens[len(tokens)-1]
		token.Start, token.End, token.Hash, token.ID = uint32(i), uint32(i+size), slot.hash, slot.id
		token.Flags = flags | capitalFlag[ahead[0]] | slot.flags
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
	return tokens, i, flags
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
