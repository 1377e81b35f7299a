package shape

import (
	"cmp"
	"slices"
	"sync"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// maxNeeds is how many needs beside its anchor a branch checks before it is matched.
	maxNeeds = 3
	// tooCommon is the commonness at which checking a need costs more than it saves.
	tooCommon = 0.1
)

// wordSet has a bit for each word. In a large vocabulary words share bits, which only lets more sentences be matched.
type wordSet [64]uint64

func (s *wordSet) add(id words.ID) { s[int(id/64)%len(s)] |= wordBit(id) }

// need is a set of words, of which a matching sentence must hold one.
type need struct {
	number int
	// pieces are the elements of its wordSet that are not empty. They are few, as a list's words are numbered in a row.
	pieces []setPiece
}

type setPiece struct {
	at   int
	bits uint64
}

// needs are worked out when a text first holds a branch's anchor, which for most never happens in a short run.
type needs struct {
	sync.Mutex
	byPattern map[*Pattern]*need
}

// needsOf returns the rarest needs of a branch and of what must stand with it.
func (x *Index) needsOf(b *branch) (rarest []*need) {
	var buffer [32]*Pattern
	parts := x.appendNeeds(buffer[:0], b.pattern)
	for _, other := range b.with {
		parts = x.appendNeeds(parts, other)
	}
	slices.SortStableFunc(parts, func(a, b *Pattern) int { return cmp.Compare(x.commonness(a), x.commonness(b)) })
	parts = slices.DeleteFunc(parts, func(p *Pattern) bool { return p == b.tail[0] || x.commonness(p) >= tooCommon })
	for _, p := range parts[:min(len(parts), maxNeeds)] {
		rarest = append(rarest, x.needOf(p))
	}
	return rarest
}

func (x *Index) appendNeeds(parts []*Pattern, p *Pattern) []*Pattern {
	if p.kind == sequence {
		for _, part := range p.parts {
			parts = x.appendNeeds(parts, part)
		}
	} else if x.commonness(p) < needsNoWord {
		parts = append(parts, p)
	}
	return parts
}

func (x *Index) needOf(p *Pattern) *need {
	x.needs.Lock()
	defer x.needs.Unlock()
	n := x.needs.byPattern[p]
	if n == nil {
		var set wordSet
		x.eachWord(p, set.add)
		pieces := make([]setPiece, 0, len(set))
		for at, bits := range &set {
			if bits != 0 {
				pieces = append(pieces, setPiece{at, bits})
			}
		}
		n = &need{len(x.needs.byPattern), slices.Clone(pieces)}
		x.needs.byPattern[p] = n
	}
	return n
}

// meets is false if the current sentence lacks a candidate's punctuation, or one of its needs.
func (m *Matcher) meets(c *candidate) bool {
	if c.marks&^m.flags != 0 || c.punctuation != 0 && m.flags&c.punctuation == 0 {
		return false
	}
	for _, n := range c.needs {
		if !m.holdsNeed(n) {
			return false
		}
	}
	return true
}

// holdsNeed compares the current sentence with each need once.
func (m *Matcher) holdsNeed(n *need) bool {
	if n.number >= len(m.met) {
		m.met = append(m.met, make([]verdict, n.number+1-len(m.met))...)
	}
	known := &m.met[n.number]
	if known.sentence != m.sentences {
		var found uint64
		for _, piece := range n.pieces {
			found |= m.words[piece.at] & piece.bits
		}
		*known = verdict{m.sentences, found != 0}
	}
	return known.holds
}

// verdict says whether the sentence with some number holds a need.
type verdict struct {
	sentence uint64
	holds    bool
}
