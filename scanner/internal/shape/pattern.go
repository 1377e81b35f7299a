// Package shape compiles and matches the rules' ordered patterns over words.
// The language is described in docs/write-a-rule.md.
package shape

import (
	"slices"
	"sync/atomic"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

type kind uint8

const (
	// These consume words.
	word kind = iota // the word id
	stem             // any word that begins with id
	anyWord
	number
	sequence   // parts, in order
	choice     // one of ids or parts
	optional   // parts[0] or nothing
	clauseGap  // up to count words, not past a comma or the like
	openingGap // a clauseGap at the start of its clause
	wideGap    // up to count words
	rest       // all that is joined to the word before
	dotted     // a dotted name up to its last label
	email
	// These only look.
	flagged   // the next word has one of flags
	clauseEnd // punctuation or a new clause follows
	sepEnds   // the separator here ends with text, and so has all of flags
	sepStarts
	sepHolds
	lookAhead    // parts[0] starts here, or not if negate
	lookBehind   // parts[0] ends here, or not if negate
	firstLooking = flagged
)

// Pattern is a compiled pattern, or a part of one.
type Pattern struct {
	kind   kind
	negate bool
	id     words.ID
	count  uint8
	flags  words.Flags
	// rarity caches commonness for a choice or a sequence; zero until it is computed.
	rarity float32
	// rarest is the index of a sequence's rarest part, once rarity is set.
	rarest int32
	// partsLongest is what longest returns for a pattern with parts. It is summed up as they are added.
	partsLongest int32

	text  string
	ids   []words.ID
	parts []*Pattern
	// table is built when a choice is first matched, which most never are in a short run.
	table atomic.Pointer[choiceTable]
}

// Words returns those entries of a list that are one plain word.
func (p *Pattern) Words() []words.ID { return p.ids }

// firstWords visits words and stems of which every match of p starts with one.
// It reports false, having perhaps visited some, if a match may start otherwise.
func (p *Pattern) firstWords(visit func(id words.ID, isStem bool)) bool {
	switch p.kind {
	case word, stem:
		visit(p.id, p.kind == stem)
		return true
	case choice:
		for _, id := range p.ids {
			visit(id, false)
		}
		return !slices.ContainsFunc(p.parts, func(part *Pattern) bool { return !part.firstWords(visit) })
	case sequence:
		for _, part := range p.parts {
			if part.kind == optional {
				if !part.parts[0].firstWords(visit) {
					return false
				}
			} else if part.kind < firstLooking {
				return part.firstWords(visit)
			}
		}
	}
	return false
}

// longest returns the most words that p consumes, not counting joined ones.
func (p *Pattern) longest() int {
	switch p.kind {
	case word, stem, anyWord, number, dotted, email:
		return 1
	case clauseGap, openingGap, wideGap:
		return int(p.count)
	case sequence, choice, optional:
		return int(p.partsLongest)
	}
	return 0
}
