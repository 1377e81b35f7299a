package shape

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/internal/words"
)

const (
	// maxNeeds is how many needs beside its anchor a branch checks before it is matched.
	maxNeeds = 3
	// tooCommon is the commonness at which checking a need costs more than it saves.
	tooCommon = 0.02
)

// Index finds the matches of many patterns in one pass. From each pattern it
// derives its needs: sets of words of which a matching sentence must hold one
// each. Only a sentence that meets them is matched, so nobody lists keywords
// and none can be forgotten. A finished Index is safe for concurrent use.
type Index struct {
	vocabulary *words.Vocabulary
	frequency  func(hash uint32) float64
	extensions map[words.ID][]words.ID
	needIDs    map[*Pattern]int32
	// anchored holds, for each need, the branches whose rarest need it is.
	anchored [][]branch
	branches int
	// firstLink starts each word's chain of the needs that it meets; zero ends a chain.
	firstLink []int32
	links     []link
}

// branch is one top-level alternative of a pattern.
type branch struct {
	needs []int32
	// core is the pattern from its rarest part, the anchor, on. It is tried first,
	// and only up to lead words before a word of the anchor.
	core          []*Pattern
	lead          int
	pattern       *Pattern
	label, number int
}

type link struct{ need, next int32 }

// NewIndex returns an empty index. Compile every pattern first. Frequency tells
// what share of a text's words have a hash; it bears on speed alone.
func NewIndex(vocabulary *words.Vocabulary, frequency func(hash uint32) float64) *Index {
	return &Index{
		vocabulary: vocabulary,
		frequency:  frequency,
		extensions: vocabulary.Extensions(),
		needIDs:    map[*Pattern]int32{},
		firstLink:  make([]int32, vocabulary.Size()),
		links:      make([]link, 1, 4*vocabulary.Size()),
	}
}

// Add makes Each report p's matches under a label. It may leave out those in a
// sentence that cannot match all of with.
func (x *Index) Add(p *Pattern, with []*Pattern, label int) error {
	if p.kind == choice && len(p.parts) > 0 {
		alternatives := p.parts
		if len(p.ids) > 0 {
			alternatives = append(slices.Clip(alternatives), &Pattern{kind: choice, ids: p.ids})
		}
		for _, alternative := range alternatives {
			if err := x.Add(alternative, with, label); err != nil {
				return err
			}
		}
		return nil
	}
	if math.IsInf(x.commonness(p), 1) {
		return errors.New("every alternative needs at least one fixed word")
	}
	b := branch{pattern: p, core: []*Pattern{p}, label: label, number: x.branches}
	if p.kind == sequence {
		b.core = p.parts[slices.Index(p.parts, x.rarestPart(p)):]
	}
	anchor := x.register(b.core[0])
	b.lead = x.lead(b.core[0])
	var buffer [32]*Pattern
	needs := x.appendNeeds(buffer[:0], p)
	for _, other := range with {
		needs = x.appendNeeds(needs, other)
	}
	slices.SortStableFunc(needs, func(a, b *Pattern) int { return cmp.Compare(x.commonness(a), x.commonness(b)) })
	for _, need := range needs {
		if need != b.core[0] && len(b.needs) < maxNeeds && x.commonness(need) < tooCommon {
			b.needs = append(b.needs, x.register(need))
		}
	}
	x.anchored[anchor] = append(x.anchored[anchor], b)
	x.branches++
	return nil
}

// lead returns the most words, not counting joined ones, that a match of p has before its rarest word.
func (x *Index) lead(p *Pattern) (most int) {
	switch p.kind {
	case sequence:
		rarest := x.rarestPart(p)
		for _, part := range p.parts[:slices.Index(p.parts, rarest)] {
			most += part.longest()
		}
		return most + x.lead(rarest)
	case choice:
		for _, part := range p.parts {
			most = max(most, x.lead(part))
		}
	}
	return most
}

func (x *Index) appendNeeds(needs []*Pattern, p *Pattern) []*Pattern {
	if p.kind == sequence {
		for _, part := range p.parts {
			needs = x.appendNeeds(needs, part)
		}
	} else if !math.IsInf(x.commonness(p), 1) {
		needs = append(needs, p)
	}
	return needs
}

// commonness guesses how often a text holds p's rarest need. It is infinite if p needs no word.
func (x *Index) commonness(p *Pattern) float64 {
	switch p.kind {
	case word, stem:
		return x.wordCommonness(p.id)
	case sequence:
		return x.commonness(x.rarestPart(p))
	case choice:
		if p.rarity == 0 {
			for _, id := range p.ids {
				p.rarity += x.wordCommonness(id)
			}
			for _, part := range p.parts {
				p.rarity += x.commonness(part)
			}
		}
		return p.rarity
	}
	return math.Inf(1)
}

func (x *Index) wordCommonness(id words.ID) float64 { return x.frequency(x.vocabulary.HashOf(id)) }

func (x *Index) rarestPart(p *Pattern) *Pattern {
	rarest, least := p.parts[0], math.Inf(1)
	for _, part := range p.parts {
		if commonness := x.commonness(part); commonness < least {
			rarest, least = part, commonness
		}
	}
	return rarest
}

func (x *Index) register(need *Pattern) int32 {
	if number, ok := x.needIDs[need]; ok {
		return number
	}
	number := int32(len(x.anchored))
	x.needIDs[need], x.anchored = number, append(x.anchored, nil)
	x.eachWord(need, func(id words.ID) {
		if first := x.firstLink[id]; first == 0 || x.links[first].need != number {
			x.firstLink[id] = int32(len(x.links))
			x.links = append(x.links, link{number, first})
		}
	})
	return number
}

// eachWord visits words of which every match of p holds at least one.
func (x *Index) eachWord(p *Pattern, visit func(words.ID)) {
	switch p.kind {
	case word:
		visit(p.id)
	case stem:
		visit(p.id)
		for _, id := range x.extensions[p.id] {
			visit(id)
		}
	case sequence:
		x.eachWord(x.rarestPart(p), visit)
	case choice:
		for _, id := range p.ids {
			visit(id)
		}
		for _, part := range p.parts {
			x.eachWord(part, visit)
		}
	}
}
