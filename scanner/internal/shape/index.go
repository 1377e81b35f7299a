package shape

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// needsNoWord is a commonness above that of any words.
	needsNoWord = 1e20
)

// Index finds the matches of many patterns in one pass. From each pattern it
// derives its needs: sets of words of which a matching sentence must hold one
// each. Only a sentence that meets them is matched, so nobody lists keywords
// and none can be forgotten. A finished Index is safe for concurrent use.
type Index struct {
	vocabulary *words.Vocabulary
	frequency  func(hash uint32) float64
	extensions map[words.ID][]words.ID
	needs      needs
	// anchored holds, for each anchor, the branches whose rarest need it is.
	anchorIDs map[*Pattern]int32
	anchored  [][]*branch
	branches  map[*Pattern]*branch
	// firstLink starts each word's chain of the anchors that it is in; zero ends a chain.
	firstLink []int32
	links     []link
	// isAnchor is 1 for each word that has candidates. Those are worked out when a text first holds the word.
	isAnchor   *[math.MaxUint16 + 1]uint8
	candidates []atomic.Pointer[[]candidate]
}

// candidate is a branch that is anchored on some word, and what it wants next to that word.
type candidate struct {
	before, after side
	*branch
	// needs are the rarest other words that its sentence must hold.
	needs []*need
	// core is what of the branch's anchor can hold this word, with all that follows the anchor. It is tried first.
	core []*Pattern
	// coreLead is the most words that the core has before this word.
	coreLead int
}

// branch is one top-level alternative of a pattern.
type branch struct {
	// with must stand in its sentence too.
	with []*Pattern
	// Every match has all of marks, and some of punctuation unless that is zero. If it starts with a test of flags, those are startFlags.
	marks, punctuation, startFlags words.Flags
	// tail is the pattern from its rarest part, the anchor, on.
	tail []*Pattern
	// lead is the most words that the pattern has before a word of the anchor.
	lead    int
	pattern *Pattern
	// labels are those of all the patterns that have this branch.
	labels []int
	number int
}

type link struct{ anchor, next int32 }

// NewIndex returns an empty index. Compile every pattern first. Frequency tells
// what share of a text's words have a hash; it bears on speed alone.
func NewIndex(vocabulary *words.Vocabulary, frequency func(hash uint32) float64) *Index {
	return &Index{
		vocabulary: vocabulary,
		frequency:  frequency,
		extensions: vocabulary.Extensions(),
		needs:      needs{byPattern: map[*Pattern]*need{}},
		branches:   map[*Pattern]*branch{},
		anchorIDs:  map[*Pattern]int32{},
		firstLink:  make([]int32, vocabulary.Size()),
		isAnchor:   new([math.MaxUint16 + 1]uint8),
		candidates: make([]atomic.Pointer[[]candidate], vocabulary.Size()),
		links:      make([]link, 1, vocabulary.Size()),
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
	if x.commonness(p) >= needsNoWord {
		return errors.New("every alternative needs at least one fixed word")
	}
	b := x.branches[p]
	switch {
	case b == nil:
		b = x.newBranch(p)
		b.with = with
		for _, other := range with {
			x.commonness(other) // it is cached now, while nothing else reads the index
		}
	case len(b.labels) == 1:
		b.with = nil // what one pattern wants beside it, another may not
	}
	if !slices.Contains(b.labels, label) {
		b.labels = append(b.labels, label)
	}
	return nil
}

func (x *Index) newBranch(p *Pattern) *branch {
	b := &branch{pattern: p, tail: []*Pattern{p}, number: len(x.branches)}
	if p.kind == sequence {
		b.tail, b.punctuation, b.startFlags = p.parts[x.rarestPart(p):], wantedPunctuation(p.parts), p.parts[0].flags
		for _, part := range p.parts {
			if part.kind >= sepEnds && part.kind <= sepHolds {
				b.marks |= part.flags
			}
		}
	}
	anchor := x.registerAnchor(b.tail[0])
	b.lead = x.lead(p)
	x.branches[p], x.anchored[anchor] = b, append(x.anchored[anchor], b)
	return b
}

// lead returns the most words, not counting joined ones, that a match of p has before its rarest word.
func (x *Index) lead(p *Pattern) (most int) {
	switch p.kind {
	case sequence:
		rarest := x.rarestPart(p)
		for _, part := range p.parts[:rarest] {
			most += part.longest()
		}
		return most + x.lead(p.parts[rarest])
	case choice:
		for _, part := range p.parts {
			most = max(most, x.lead(part))
		}
	}
	return most
}

// commonness guesses how often a text holds p's rarest need. It is at least needsNoWord if p needs no word.
func (x *Index) commonness(p *Pattern) float32 {
	switch p.kind {
	case word, stem:
		return x.wordCommonness(p.id)
	case sequence:
		x.rarestPart(p)
		return p.rarity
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
	return needsNoWord
}

func (x *Index) wordCommonness(id words.ID) float32 {
	return float32(x.frequency(x.vocabulary.HashOf(id)))
}

// rarestPart returns the index of a sequence's rarest part.
func (x *Index) rarestPart(p *Pattern) int {
	if p.rarity == 0 {
		p.rarity = needsNoWord
		for i, part := range p.parts {
			if commonness := x.commonness(part); commonness < p.rarity {
				p.rarest, p.rarity = int32(i), commonness
			}
		}
	}
	return int(p.rarest)
}

func (x *Index) candidatesOf(id words.ID) []candidate {
	if known := x.candidates[id].Load(); known != nil {
		return *known
	}
	var candidates []candidate
	for at := x.firstLink[id]; at != 0; at = x.links[at].next {
		for _, b := range x.anchored[x.links[at].anchor] {
			before, after, _ := x.surroundings(b.pattern, id)
			anchor, lead := x.narrow(b.tail[0], id)
			candidates = append(candidates, candidate{before.settled(), after.settled(), b, x.needsOf(b), append([]*Pattern{anchor}, b.tail[1:]...), lead})
		}
	}
	x.candidates[id].Store(&candidates)
	return candidates
}

// narrow returns the alternatives of p in which eachWord visits a word, or nil, and the most words that they have before it.
func (x *Index) narrow(p *Pattern, id words.ID) (narrowed *Pattern, lead int) {
	switch p.kind {
	case word, stem:
		if p.id == id || p.kind == stem && x.vocabulary.Extends(id, p.id) {
			return p, 0
		}
	case sequence:
		at := x.rarestPart(p)
		if narrowed, lead = x.narrow(p.parts[at], id); narrowed == nil {
			return nil, 0
		}
		for _, part := range p.parts[:at] {
			lead += part.longest()
		}
		return &Pattern{kind: sequence, parts: slices.Concat(p.parts[:at], []*Pattern{narrowed}, p.parts[at+1:])}, lead
	case choice:
		var kept []*Pattern
		if slices.Contains(p.ids, id) {
			kept = append(kept, &Pattern{kind: word, id: id})
		}
		for _, part := range p.parts {
			if alternative, before := x.narrow(part, id); alternative != nil {
				kept, lead = append(kept, alternative), max(lead, before)
			}
		}
		if len(kept) == 1 {
			return kept[0], lead
		} else if len(kept) > 1 {
			return &Pattern{kind: choice, parts: kept}, lead
		}
	}
	return nil, 0
}

func (x *Index) registerAnchor(anchor *Pattern) int32 {
	if number, ok := x.anchorIDs[anchor]; ok {
		return number
	}
	number := int32(len(x.anchored))
	x.anchorIDs[anchor], x.anchored = number, append(x.anchored, nil)
	x.eachWord(anchor, func(id words.ID) {
		if first := x.firstLink[id]; first == 0 || x.links[first].anchor != number {
			x.firstLink[id], x.isAnchor[id] = int32(len(x.links)), 1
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
		x.eachWord(p.parts[x.rarestPart(p)], visit)
	case choice:
		for _, id := range p.ids {
			visit(id)
		}
		for _, part := range p.parts {
			x.eachWord(part, visit)
		}
	}
}
