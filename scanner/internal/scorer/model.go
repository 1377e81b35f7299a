// Package scorer rates windows with a logistic regression over words, word
// pairs and concept pairs. The train command makes its weights.
package scorer

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// The sizes of the model's tables. Features are hashed into them.
const (
	WeightSlots  = 1 << 19
	ScreenSlots  = 1 << 15
	conceptSlots = 1 << 14
)

const (
	magic      = "borrowscan scorer 3\n"
	headerSize = len(magic) + 4*(5+len(ruledef.Levels))
	// A concept slot is a word's hash with its concept in the low byte.
	conceptSize = 4
	fileSize    = headerSize + conceptSlots*conceptSize + 2*ScreenSlots + WeightSlots
)

// Model is a loaded weights file. It reads the file in place, so loading costs nothing.
type Model struct {
	bias, scale float32
	// A window is only scored if its words' screen weights average at least screenFloor.
	screenScale, screenFloor          float32
	concepts, screen, rarity, weights string
	levels                            [len(ruledef.Levels)]float32
	nearWords                         int
}

// Load reads a weights file.
func Load(file string) (*Model, error) {
	if len(file) != fileSize || file[:len(magic)] != magic {
		return nil, errors.New("the scorer's weights are damaged or of another version")
	}
	number := func(i int) float32 { return math.Float32frombits(uint32At(file, len(magic)+4*i)) }
	tables := file[headerSize:]
	screen := conceptSlots * conceptSize
	rarity := screen + ScreenSlots
	var levels [len(ruledef.Levels)]float32
	for i := range levels {
		levels[i] = number(5 + i)
	}
	return &Model{
		number(0), number(1), number(2), number(3),
		tables[:screen], tables[screen:rarity], tables[rarity : rarity+ScreenSlots], tables[rarity+ScreenSlots:], levels, int(number(4)),
	}, nil
}

// Level returns the score that one of ruledef.Levels stands for.
func (m *Model) Level(name string) float64 {
	return float64(m.levels[slices.Index(ruledef.Levels[:], name)])
}

func uint32At(s string, at int) uint32 {
	return uint32(s[at]) | uint32(s[at+1])<<8 | uint32(s[at+2])<<16 | uint32(s[at+3])<<24
}

// Frequency returns roughly what share of honest text's words have a hash.
func (m *Model) Frequency(word uint32) float64 {
	return 1 / float64(uint32(1)<<(m.rarity[WordSlot(word)]%32))
}

// concept returns the concept of a word, or zero.
func (m *Model) concept(word uint32) uint32 {
	for slot := int(word >> 8 % conceptSlots); ; slot = (slot + 1) % conceptSlots {
		if entry := uint32At(m.concepts, slot*conceptSize); entry == 0 || entry>>8 == word>>8 {
			return entry & 0xFF
		}
	}
}

// Parameters are a trained model, before it is packed.
type Parameters struct {
	// Concepts holds the hashes of each concept's words. A word keeps its first concept.
	Concepts          [][]uint32
	Bias, ScreenFloor float32
	Weights, Screen   []float32
	// NearWords is how many words before its neighbour each word is paired with, up to MaxNearWords.
	NearWords int
	// Frequencies holds the share of honest text's words in each WordSlot.
	Frequencies []float64
	// Levels holds the score of each of ruledef.Levels.
	Levels [len(ruledef.Levels)]float32
}

// Pack returns the weights file.
func (p *Parameters) Pack() ([]byte, error) {
	concepts := make([]byte, conceptSlots*conceptSize)
	count := 0
	for i, members := range p.Concepts {
		for _, word := range members {
			if count++; i >= 0xFF || count > conceptSlots/2 {
				return nil, errors.New("there are too many concepts, or words in them")
			}
			for slot := word >> 8 % conceptSlots; ; slot = (slot + 1) % conceptSlots {
				entry := concepts[slot*conceptSize:]
				if held := binary.LittleEndian.Uint32(entry); held == 0 {
					binary.LittleEndian.PutUint32(entry, word&^0xFF|uint32(i+1))
					break
				} else if held>>8 == word>>8 {
					break
				}
			}
		}
	}
	screen, screenScale := quantize(p.Screen, ScreenSlots)
	weights, scale := quantize(p.Weights, WeightSlots)
	file := []byte(magic)
	for _, number := range append([]float32{p.Bias, scale, screenScale, p.ScreenFloor, float32(p.NearWords)}, p.Levels[:]...) {
		file = binary.LittleEndian.AppendUint32(file, math.Float32bits(number))
	}
	rarity := make([]byte, ScreenSlots)
	for slot, frequency := range p.Frequencies {
		rarity[slot] = byte(min(math.Round(-math.Log2(frequency)), 24))
	}
	return slices.Concat(file, concepts, screen, rarity, weights), nil
}

func quantize(values []float32, slots int) (packed []byte, scale float32) {
	scale = math.SmallestNonzeroFloat32
	for _, value := range values {
		scale = max(scale, value/math.MaxInt8, -value/math.MaxInt8)
	}
	packed = make([]byte, slots)
	for i, value := range values {
		packed[i] = byte(int8(math.Round(float64(value / scale))))
	}
	return packed, scale
}
