package words

import (
	"errors"
	"math"
	"strings"
)

// Vocabulary numbers the words that rules mention. Fill it, then only read it.
type Vocabulary struct {
	ids       map[string]ID
	stems     map[string]ID
	spellings []string
	hashes    []uint32
	// hashSeen and stemSeen answer "no" for most words without a map look-up.
	hashSeen, stemSeen filter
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
		ids:       make(map[string]ID, size),
		stems:     map[string]ID{},
		spellings: make([]string, 1, size+1),
		hashes:    make([]uint32, 1, size+1),
	}
}

// Add returns the ID of a folded word, numbering it if it is new.
func (v *Vocabulary) Add(word string) (ID, error) {
	if id, ok := v.ids[word]; ok {
		return id, nil
	}
	if len(v.spellings) > math.MaxUint16 {
		return 0, ErrTooManyWords
	}
	id, hash := ID(len(v.spellings)), Hash(word)
	v.ids[word] = id
	v.spellings = append(v.spellings, word)
	v.hashes = append(v.hashes, hash)
	v.hashSeen.add(hash)
	return id, nil
}

// MarkStem makes unknown words that begin with the word take its ID.
func (v *Vocabulary) MarkStem(id ID) {
	v.stems[v.spellings[id]] = id
	v.stemSeen.add(v.hashes[id])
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

// Extensions returns, for each stem, the longer words that begin with it.
func (v *Vocabulary) Extensions() map[ID][]ID {
	extensions := make(map[ID][]ID, len(v.stems))
	for id, word := range v.spellings {
		hash := uint32(hashSeed)
		for i := range len(word) - 1 {
			if hash = (hash ^ uint32(word[i])) * hashPrime; v.stemSeen.has(hash) {
				if stem, ok := v.stems[word[:i+1]]; ok {
					extensions[stem] = append(extensions[stem], ID(id))
				}
			}
		}
	}
	return extensions
}

// Find returns the ID of a folded word, or zero.
func (v *Vocabulary) Find(word []byte) ID {
	if !v.hashSeen.has(Hash(word)) {
		return 0
	}
	return v.ids[string(word)]
}

func (v *Vocabulary) findStem(word []byte) ID {
	var longest ID
	hash := uint32(hashSeed)
	for i, b := range word {
		if hash = (hash ^ uint32(b)) * hashPrime; v.stemSeen.has(hash) {
			if id, ok := v.stems[string(word[:i+1])]; ok {
				longest = id
			}
		}
	}
	return longest
}
