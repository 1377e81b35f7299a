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

// need is a set of words, of which a matching sentence must hold one.
type need struct {
	number int
	words  []uint64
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
		n = &need{len(x.needs.byPattern), make([]uint64, x.vocabulary.Size()/64+1)}
		x.eachWord(p, func(id words.ID) { n.words[id/64] |= 1 << (id % 64) })
		x.needs.byPattern[p] = n
	}
	return n
}

// meets is false if the current sentence lacks a candidate's punctuation, or one of its needs.
func (m *Matcher) meets(c *candidate) bool {
	if c.punctuation != 0 && m.flags&c.punctuation == 0 {
		return false
	}
	for _, n := range c.needs {
		if !m.holdsNeed(n) {
			return false
		}
	}
	return true
}

// holdsNeed looks through the current sentence once for each need.
func (m *Matcher) holdsNeed(n *need) bool {
	if n.number >= len(m.met) {
		m.met = append(m.met, make([]verdict, n.number+1-len(m.met))...)
	}
	known := &m.met[n.number]
	if known.sentence != m.sentences {
		var found uint64
		sentence := m.text.Tokens[m.current.Start:m.current.End]
		for i := range sentence {
			id := sentence[i].ID
			found |= n.words[id/64] >> (id % 64)
		}
		m.Work += len(sentence) / 32
		*known = verdict{m.sentences, found&1 != 0}
	}
	return known.holds
}

// verdict says whether the sentence with some number holds a need.
type verdict struct {
	sentence uint64
	holds    bool
}
