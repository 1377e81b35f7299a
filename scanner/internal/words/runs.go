package words

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
)

// run is a row of ASCII letters and digits. Most words are one.
type run struct{ start, end uint32 }

const blockSize = 64

// appendRuns appends a text's runs. It takes no branch that depends on a single byte.
func appendRuns(runs []run, text []byte) []run {
	var last [blockSize]byte
	var carry uint64
	for base := 0; base <= len(text); base += blockSize {
		block := &last
		if base+blockSize <= len(text) {
			block = (*[blockSize]byte)(text[base:])
		} else {
			copy(last[:], text[base:])
		}
		inside := alphanumerics(block)
		after := inside<<1 | carry
		starts, ends := inside&^after, after&^inside
		if carry != 0 && ends != 0 {
			runs[len(runs)-1].end = uint32(base + bits.TrailingZeros64(ends))
			ends &= ends - 1
		}
		carry = inside >> (blockSize - 1)

		count := bits.OnesCount64(starts)
		runs = slices.Grow(runs, count)[:len(runs)+count]
		found := runs[len(runs)-count:]
		for i := range found {
			// A run that goes on into the next block gets its end there.
			found[i].start, found[i].end = uint32(base+bits.TrailingZeros64(starts)), uint32(base+bits.TrailingZeros64(ends))
			starts, ends = starts&(starts-1), ends&(ends-1)
		}
	}
	return runs
}

// alphanumerics returns a bit for each byte that is an ASCII letter or digit.
func alphanumerics(block *[blockSize]byte) (mask uint64) {
	for i := blockSize - 8; i >= 0; i -= 8 {
		pairs := block[i : i+8 : i+8]
		pair := func(at int) uint64 { return uint64(wordPairs[binary.LittleEndian.Uint16(pairs[at:])]) }
		mask = mask<<8 + ((pair(6)*4+pair(4))*4+pair(2))*4 + pair(0)
	}
	return mask
}

// wordPairs holds the two bits for each pair of bytes. NewTokenizer fills it, so a run that scans nothing does not.
var wordPairs [1 << 16]uint8

var fillWordPairs = sync.OnceFunc(func() {
	var rows [2][256]uint8
	for b := range 256 {
		if rows[1][b] = 2; isWordByte(byte(b)) {
			rows[0][b], rows[1][b] = 1, 3
		}
	}
	for second, isWord := range rows[0] {
		copy(wordPairs[second<<8:], rows[isWord][:])
	}
})
