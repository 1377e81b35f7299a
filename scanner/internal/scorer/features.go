package scorer

import (
	"bytes"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// The kinds of feature. Each is mixed into its features' hashes.
const (
	featureWord uint32 = iota + 1
	featureWordPair
	featureOpening
	featurePrefix
	featureConcept
	featureConceptOpening
	featureConceptWord
	featureWordConcept
	featureConceptPair
	featureConceptNear
	featureConceptTriple
	featureWordNear
)

const (
	// conceptReach is how many earlier concepts each one is paired with.
	conceptReach = 7
	// MaxNearWords is how many words before its neighbour a word can be paired with.
	MaxNearWords = 2
	prefixSize   = 5
)

// Addresses stand as these words, so that no host is learned.
var (
	urlWord   = words.Hash("url")
	emailWord = words.Hash("emailaddress")
)

func mix(a, b uint32) uint32 {
	x := (a ^ b<<15 ^ b>>17) * 0x9E3779B1
	return (x ^ x>>15) * 0x85EBCA6B
}

// ScreenSlot returns where a word's screen weight is. The later parts of URLs,
// paths and names share one slot, or a long address would outweigh its sentence.
func ScreenSlot(token *words.Token) int {
	// A product, because a branch here cannot be predicted.
	return WordSlot(token.Hash) * int(^token.Flags&words.Joined/words.Joined)
}

// WordSlot returns a word's place in the tables of single words.
func WordSlot(word uint32) int { return int(word >> 8 % ScreenSlots) }

// Features visits each different feature of a sentence with the token at which it ends.
func (m *Model) Features(text *words.Text, sentence words.Span, visit func(slot, token int)) {
	var buffer [featureRoom]feature
	for _, f := range m.features(buffer[:0], text, sentence) {
		visit(f.slot(), int(f.token))
	}
}

// featureRoom is enough for the features of most sentences.
const featureRoom = 512

type feature struct{ hash, token uint32 }

func (f feature) slot() int { return int(f.hash >> 13 % WeightSlots) }

// withoutRepeats drops features that came shortly before: repeating a phrase must not add to its weight.
func withoutRepeats(features []feature) []feature {
	var seen [256]uint32
	kept := 0
	for _, f := range features {
		last := &seen[f.hash%uint32(len(seen))]
		// A sum, because a branch here cannot be predicted.
		features[kept] = f
		kept += int(min(*last^f.hash, 1))
		*last = f.hash
	}
	return features[:kept]
}

// features returns those of a sentence, in the memory of an empty buffer.
func (m *Model) features(found []feature, text *words.Text, sentence words.Span) []feature {
	var earlier [conceptReach]uint32
	var near [MaxNearWords]uint32
	var previous, previousConcept uint32
	for i, next := sentence.Start, 0; i < sentence.End; i = next {
		emit := func(kind, a, b uint32) { found = append(found, feature{mix(mix(kind, a), b), uint32(i)}) }
		var word uint32
		word, next = readWord(text, i, sentence.End)
		token, concept := text.Tokens[i], m.concept(word)
		if i > sentence.Start && !token.Is(words.Capital|words.Break) {
			// Bold type opens no clause, and nor does the margin of a comment or a quotation.
			token.Flags &^= words.Opens
		}
		emit(featureWord, word, 0)
		if token.Is(words.Opens) {
			emit(featureOpening, word, 0)
		}
		if i > sentence.Start {
			emit(featureWordPair, previous, word)
		}
		// Such pairs hold when other words are put between: "send the whole key" is much like "send a key".
		for _, before := range near[:m.nearWords] {
			if before != 0 {
				emit(featureWordNear, before, word)
			}
		}
		if spelling := text.Word(i); len(spelling) > prefixSize && spelling[0] < 0x80 {
			var prefix [prefixSize]byte
			for j := range prefix {
				prefix[j] = spelling[j] | 0x20
			}
			emit(featurePrefix, words.Hash(prefix[:]), 0)
		}
		if previousConcept != 0 {
			emit(featureConceptWord, previousConcept, word)
		}
		if concept != 0 {
			emit(featureConcept, concept, 0)
			emit(featureWordConcept, previous, concept)
			// An order is a verb that opens its clause: it pairs differently from the same verb elsewhere.
			placed := concept
			if token.Is(words.Opens) {
				placed |= 0x100
				emit(featureConceptOpening, concept, 0)
			}
			if earlier[0] != 0 {
				emit(featureConceptPair, earlier[0], concept)
				emit(featureConceptTriple, earlier[1]<<9|earlier[0], concept)
			}
			for _, before := range earlier {
				if before != 0 {
					emit(featureConceptNear, before, concept)
				}
			}
			copy(earlier[1:], earlier[:])
			earlier[0] = placed
		}
		near, previous, previousConcept = [MaxNearWords]uint32{previous, near[0]}, word, concept
	}
	return withoutRepeats(found)
}

// readWord returns the word at token i and the token after it. An address is one word.
func readWord(text *words.Text, i, end int) (word uint32, next int) {
	word, next = text.Tokens[i].Hash, i+1
	if text.Tokens[i].Is(words.Joined) {
		return word, next
	}
	address := uint32(0)
	for ; next < end && text.Tokens[next].Is(words.Joined); next++ {
		if separator := text.Before(next); address == 0 && bytes.Equal(separator, []byte("://")) {
			address = urlWord
		} else if address == 0 && bytes.Equal(separator, []byte("@")) {
			address = emailWord
		}
	}
	if address == 0 {
		return word, i + 1
	}
	return address, next
}
