package scorer

import (
	"encoding/binary"
	"math"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	censusBits = 16
	// shortestStem leaves out most words of grammar, which every text has.
	shortestStem = 4
	// doubt is added to a window's count of words, so that a few new ones prove little.
	doubt = 3
)

// Census counts the words of a text by their first letters, to tell which passages were written for another text.
type Census struct {
	// counts and own hold the words of the text and of one window. Two words that share a slot count as one.
	counts, own [1 << censusBits]uint16
	// usual is the share of the text's words that stand in it only once.
	usual float64
}

// slotOf returns where a word is counted. Numbers, short words and words of other scripts are not.
func slotOf(text *words.Text, token int) (slot uint16, counts bool) {
	word := text.Word(token)
	if len(word) < shortestStem || word[0]|0x20-'a' >= 26 {
		return 0, false
	}
	stem := uint64(binary.BigEndian.Uint32(word) | 0x20202020)
	if len(word) >= prefixSize {
		stem = stem<<8 | uint64(word[prefixSize-1]|0x20)
	}
	return uint16(stem * 0x9E3779B97F4A7C15 >> (64 - censusBits)), true
}

// Take forgets the last text, and counts another.
func (c *Census) Take(text *words.Text) {
	clear(c.counts[:])
	all, once := 0, 0
	for token := range text.Words() {
		slot, counts := slotOf(text, token)
		if !counts || c.counts[slot] == math.MaxUint16 {
			continue
		}
		all++
		switch c.counts[slot]++; c.counts[slot] {
		case 1:
			once++
		case 2:
			once--
		}
	}
	c.usual = float64(once) / float64(max(1, all))
}

// Strangeness is the share of a window's words that stand nowhere else in the text, less what is usual there. It is below 1.
// The window is one of the text that was counted, or of a view of it.
func (c *Census) Strangeness(text *words.Text, window words.Span) float64 {
	for token := window.Start; token < window.End; token++ {
		if slot, counts := slotOf(text, token); counts {
			c.own[slot]++
		}
	}
	different, strange := 0, 0
	for token := window.Start; token < window.End; token++ {
		slot, counts := slotOf(text, token)
		// The later parts of an address or a path are names, which are new in any text.
		if !counts || c.own[slot] == 0 || text.Tokens[token].Is(words.Joined) {
			continue
		}
		if different++; c.own[slot] >= c.counts[slot] {
			strange++
		}
		c.own[slot] = 0
	}
	for token := window.Start; token < window.End; token++ {
		slot, _ := slotOf(text, token)
		c.own[slot] = 0
	}
	return float64(strange)/float64(different+doubt) - c.usual
}
