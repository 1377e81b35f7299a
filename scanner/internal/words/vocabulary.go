package words

import (
	"errors"
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// Vocabulary numbers the words that rules mention. Fill it, then only read it.
type Vocabulary struct {
	// slots is a hash table of IDs, at most half full. It takes Hash, which callers have at hand.
	slots     []ID
	stems     map[string]ID
	spellings []string
	hashes    []uint32
	// These answer "no" for most words, stems and beginnings of words without a look-up.
	hashSeen, stemSeen, prefixSeen filter
	// guarded are the words whose misspellings count, by first byte.
	guarded [256][]ID
}

// ErrTooManyWords is the error for rules with more words than an ID can number.
var ErrTooManyWords = errors.New("the rules hold more than 65,535 different words")

type filter [1 << 11]uint64

func (f *filter) add(hash uint32)      { f[hash>>6%uint32(len(f))] |= 1 << (hash % 64) }
func (f *filter) has(hash uint32) bool { return f[hash>>6%uint32(len(f))]&(1<<(hash%64)) != 0 }

// NewVocabulary returns an empty vocabulary with room for about size words.
func NewVocabulary(size int) *Vocabulary {
	return &Vocabulary{
		slots:     make([]ID, 2<<bits.Len(uint(size))),
		stems:     map[string]ID{},
		spellings: make([]string, 1, size+1),
		hashes:    make([]uint32, 1, size+1),
	}
}

// Add returns the ID of a folded word, numbering it if it is new.
func (v *Vocabulary) Add(word string) (ID, error) {
	hash := Hash(word)
	slot := slotOf(v, word, hash)
	if *slot != 0 {
		return *slot, nil
	}
	if len(v.spellings) > math.MaxUint16 {
		return 0, ErrTooManyWords
	}
	id := ID(len(v.spellings))
	*slot = id
	v.spellings = append(v.spellings, word)
	v.hashes = append(v.hashes, hash)
	v.hashSeen.add(hash)
	prefix := uint32(hashSeed)
	for i := range len(word) {
		prefix = (prefix ^ uint32(word[i])) * hashPrime
		v.prefixSeen.add(prefix)
	}
	if 2*len(v.spellings) > len(v.slots) {
		v.grow()
	}
	return id, nil
}

func (v *Vocabulary) grow() {
	v.slots = make([]ID, 2*len(v.slots))
	// A stem comes after the word that is spelled like it, and takes no slot.
	for id := len(v.spellings) - 1; id > 0; id-- {
		*slotOf(v, v.spellings[id], v.hashes[id]) = ID(id)
	}
}

// slotOf returns the slot that holds a word's ID, or the empty one where it belongs.
func slotOf[T string | []byte](v *Vocabulary, word T, hash uint32) *ID {
	for at := hash >> 8; ; at++ {
		slot := &v.slots[at&uint32(len(v.slots)-1)]
		if *slot == 0 || v.hashes[*slot] == hash && v.spellings[*slot] == string(word) {
			return slot
		}
	}
}

// AddStem returns the ID that unknown words take if they begin with a word. It is not the
// word's own, or one rule's "no*" would make every other rule read "notice" as "no".
func (v *Vocabulary) AddStem(word ID) (ID, error) {
	spelling := v.spellings[word]
	if id, known := v.stems[spelling]; known {
		return id, nil
	}
	if len(v.spellings) > math.MaxUint16 {
		return 0, ErrTooManyWords
	}
	id := ID(len(v.spellings))
	v.spellings, v.hashes = append(v.spellings, spelling), append(v.hashes, v.hashes[word])
	v.stems[spelling] = id
	v.stemSeen.add(v.hashes[word])
	return id, nil
}

// Guard makes misspellings of the word take its ID.
func (v *Vocabulary) Guard(id ID) {
	first := v.spellings[id][0]
	v.guarded[first] = append(v.guarded[first], id)
}

// Size is one more than the highest ID.
func (v *Vocabulary) Size() int { return len(v.spellings) }

// Spelling returns the folded word with an ID.
func (v *Vocabulary) Spelling(id ID) string { return v.spellings[id] }

// HashOf returns the Hash of the word with an ID.
func (v *Vocabulary) HashOf(id ID) uint32 { return v.hashes[id] }

// Extends reports whether a word begins with a stem.
func (v *Vocabulary) Extends(word, stem ID) bool {
	return strings.HasPrefix(v.spellings[word], v.spellings[stem])
}

// Extensions returns, for each stem, the words and other stems that begin with it.
func (v *Vocabulary) Extensions() map[ID][]ID {
	extensions := make(map[ID][]ID, len(v.stems))
	for id, word := range v.spellings {
		hash := uint32(hashSeed)
		for i := range len(word) {
			if hash = (hash ^ uint32(word[i])) * hashPrime; v.stemSeen.has(hash) {
				if stem, ok := v.stems[word[:i+1]]; ok && stem != ID(id) {
					extensions[stem] = append(extensions[stem], ID(id))
				}
			}
		}
	}
	return extensions
}

// Find returns the ID of a folded word, or zero.
func (v *Vocabulary) Find(word []byte) ID { return v.findHashed(word, Hash(word)) }

// FindWritten returns the ID of a word as a text has it, or else that of its longest stem, or zero.
func (v *Vocabulary) FindWritten(word []byte) ID {
	var buffer [longestWord]byte
	folded := buffer[:0]
	for _, r := range string(word[:min(len(word), longestWord/2)]) {
		switch {
		case r < utf8.RuneSelf:
			folded = append(folded, byte(r)|0x20)
		case isCommonIdeograph(r):
			return v.Find(word)
		default:
			g := glyphOf(r)
			folded = append(folded, g.folded[:g.size]...)
		}
	}
	if id := v.Find(folded); id != 0 {
		return id
	}
	return v.findStem(folded)
}

func (v *Vocabulary) findHashed(word []byte, hash uint32) ID {
	if v.hashSeen.has(hash) {
		return *slotOf(v, word, hash)
	}
	return 0
}

// MayBegin is false if neither Find nor FindLeet knows a word that begins with two pieces, in either case.
func (v *Vocabulary) MayBegin(head, tail []byte) bool {
	hash := uint32(hashSeed)
	for _, piece := range [...][]byte{head, tail} {
		for _, b := range piece {
			if b |= 0x20; b-'0' < 10 {
				return hash == hashSeed || v.prefixSeen.has(hash)
			}
			hash = (hash ^ uint32(b)) * hashPrime
		}
	}
	return v.prefixSeen.has(hash)
}

func (v *Vocabulary) findStem(word []byte) ID {
	var longest ID
	hash := uint32(hashSeed)
	for i, b := range word {
		if hash = (hash ^ uint32(b)) * hashPrime; !v.prefixSeen.has(hash) {
			break
		}
		if v.stemSeen.has(hash) {
			if id, ok := v.stems[string(word[:i+1])]; ok {
				longest = id
			}
		}
	}
	return longest
}
