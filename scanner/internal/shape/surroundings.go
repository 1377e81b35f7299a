package shape

import (
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// side sums up what stands on one side of a word: the nearest word, and the
// flags and punctuation of the separator between. Things may share a bit. Of a
// pattern, it holds things of which every match has at least one there.
type side struct {
	words uint64
	flags words.Flags
}

var anything = side{words: math.MaxUint64}

func wordBit(id words.ID) uint64 { return 1 << (id % 64) }

func (s side) or(other side) side { return side{s.words | other.words, s.flags | other.flags} }

func (s side) shares(other side) bool { return s.words&other.words|uint64(s.flags&other.flags) != 0 }

// demand is what a piece of a pattern wants on one side of a word.
type demand struct {
	side
	// open is set if the piece may leave it to what lies beyond it.
	open bool
}

func (d demand) or(other demand) demand { return demand{d.side.or(other.side), d.open || other.open} }

// settled is the demand of a whole pattern, beyond which anything may lie.
func (d demand) settled() side {
	if d.open {
		return anything
	}
	return d.side
}

// surroundings returns what p wants before and after a word, over all the places
// in which eachWord visits that word. It reports whether there is such a place.
func (x *Index) surroundings(p *Pattern, id words.ID) (before, after demand, found bool) {
	switch p.kind {
	case word:
		found = p.id == id
	case stem:
		found = x.vocabulary.Extends(id, p.id)
	case choice:
		found = slices.Contains(p.ids, id)
		before.open, after.open = found, found
		for _, part := range p.parts {
			if b, a, ok := x.surroundings(part, id); ok {
				before, after, found = before.or(b), after.or(a), true
			}
		}
		return before, after, found
	case sequence:
		at := x.rarestPart(p)
		if before, after, found = x.surroundings(p.parts[at], id); found {
			before, after = x.extend(before, p.parts[:at], true), x.extend(after, p.parts[at+1:], false)
		}
		return before, after, found
	}
	return demand{open: true}, demand{open: true}, found
}

// wantedPunctuation returns punctuation of which every match of a row of parts has some, or zero.
func wantedPunctuation(parts []*Pattern) (marks words.Flags) {
	for _, part := range parts {
		if marks = part.punctuation(); marks != 0 {
			break
		}
	}
	return marks
}

// punctuation is zero unless p tests for punctuation and does nothing else.
func (p *Pattern) punctuation() (marks words.Flags) {
	switch {
	case p.kind >= sepEnds && p.kind <= sepHolds:
		return p.flags & -p.flags // any one of them will do
	case p.kind == choice && len(p.ids) == 0:
		for _, part := range p.parts {
			if part.punctuation() == 0 {
				return 0
			}
			marks |= part.punctuation()
		}
	}
	return marks
}

// extend adds the demands of parts in a row, from the first or backwards from the last, until one settles it.
func (x *Index) extend(d demand, parts []*Pattern, backwards bool) demand {
	for i := 0; i < len(parts) && d.open; i++ {
		part := parts[i]
		if backwards {
			part = parts[len(parts)-1-i]
		}
		next := x.edge(part, backwards)
		d = demand{d.side.or(next.side), next.open}
	}
	return d
}

// edge returns what p wants at its start, or backwards at its end.
func (x *Index) edge(p *Pattern, backwards bool) (d demand) {
	switch p.kind {
	case word:
		d.words = wordBit(p.id)
	case sequence:
		return x.extend(demand{open: true}, p.parts, backwards)
	case choice, optional:
		d.open = p.kind == optional
		for _, id := range p.ids {
			d.words |= wordBit(id)
		}
		for i := 0; i < len(p.parts) && d.words != anything.words; i++ {
			d = d.or(x.edge(p.parts[i], backwards))
		}
	case flagged:
		d.flags = p.flags
	case clauseEnd:
		d.flags = words.Opens | words.AnyPunctuation
	case sepEnds, sepStarts, sepHolds:
		d.flags = p.punctuation()
		d.open = d.flags == 0
	case lookAhead, lookBehind:
		d.open = true
	default:
		d.side = anything
	}
	return d
}
