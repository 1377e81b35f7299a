package shape

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/internal/words"
)

// maxNeeds is how many of a branch's needs are checked before it is matched.
const maxNeeds = 4

// Index finds the matches of many patterns in one pass. From each pattern it
// derives its needs: sets of words of which a matching sentence must hold one
// each. Only a sentence that meets them is matched, so nobody lists keywords
// and none can be forgotten. A finished Index is safe for concurrent use.
type Index struct {
	vocabulary *words.Vocabulary
	extensions map[words.ID][]words.ID
	needIDs    map[*Pattern]int32
	// anchored holds, for each need, the branches whose rarest need it is.
	anchored [][]branch
	// firstLink starts each word's chain of the needs that it meets; zero ends a chain.
	firstLink []int32
	links     []link
}

// branch is one top-level alternative of a pattern.
type branch struct {
	pattern *Pattern
	// core is the pattern from its rarest part on. It is tried first, as it fails fastest.
	core  []*Pattern
	label int
	needs []int32
}

type link struct{ need, next int32 }

// NewIndex returns an empty index. Compile every pattern first.
func NewIndex(vocabulary *words.Vocabulary) *Index {
	return &Index{
		vocabulary: vocabulary,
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
	var buffer [32]*Pattern
	needs := x.appendNeeds(buffer[:0], p)
	for _, other := range with {
		needs = x.appendNeeds(needs, other)
	}
	if len(needs) == 0 {
		return errors.New("every alternative needs at least one fixed word")
	}
	slices.SortStableFunc(needs, func(a, b *Pattern) int { return cmp.Compare(x.commonness(a), x.commonness(b)) })
	b := branch{pattern: p, label: label, needs: make([]int32, 0, maxNeeds)}
	if p.kind == sequence && p.parts[0] != x.rarestPart(p) {
		b.core = p.parts[slices.Index(p.parts, x.rarestPart(p)):]
	}
	for _, need := range needs[:min(len(needs), maxNeeds)] {
		// A need that every other sentence meets costs more than it saves.
		if len(b.needs) < 2 || x.commonness(need) < 1 {
			b.needs = append(b.needs, x.register(need))
		}
	}
	x.anchored[b.needs[0]] = append(x.anchored[b.needs[0]], b)
	return nil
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

// wordCommonness goes by length: short words are the common ones.
func (x *Index) wordCommonness(id words.ID) float64 {
	byLength := [...]float64{0, 2, 1, 0.3, 0.05, 0.02, 0.012, 0.01, 0.008}
	spelling := x.vocabulary.Spelling(id)
	if spelling[0] >= 0x80 {
		return 0.01 / float64(len(spelling))
	}
	return byLength[min(len(spelling), len(byLength)-1)]
}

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

// NewMatcher returns a matcher for the finished index.
func (x *Index) NewMatcher() *Matcher {
	return &Matcher{index: x, seen: make([]uint32, len(x.anchored))}
}

// Each yields every match of the indexed patterns, sentence by sentence, until
// yield returns false or Work passes the budget. It reports whether it finished.
// Yield may call Find and Precedes on the same text.
func (m *Matcher) Each(text *words.Text, budget int, yield func(label int, match words.Span) bool) bool {
	m.text = text
	for start := 0; start < text.Words(); {
		end := m.markNeeds(start)
		for _, anchor := range m.anchors {
			for i := range m.index.anchored[anchor] {
				b := &m.index.anchored[anchor][i]
				if !m.meets(b.needs[1:]) || !m.mayMatch(b.core, start, end) {
					continue
				}
				report := func(match words.Span) bool { return yield(b.label, match) && m.Work <= budget }
				if !m.each(b.pattern, words.Span{Start: start, End: end}, end, report) || m.Work > budget {
					return false
				}
			}
		}
		start = end
	}
	return true
}

// markNeeds records the needs that a sentence meets, and returns its end.
func (m *Matcher) markNeeds(start int) int {
	if m.sentence++; m.sentence == 0 {
		clear(m.seen)
		m.sentence = 1
	}
	m.anchors = m.anchors[:0]
	x, tokens := m.index, m.text.Tokens
	for i := start; ; {
		for at := x.firstLink[tokens[i].ID]; at != 0; at = x.links[at].next {
			if need := x.links[at].need; m.seen[need] != m.sentence {
				if m.seen[need] = m.sentence; len(x.anchored[need]) > 0 {
					m.anchors = append(m.anchors, need)
				}
			}
		}
		if i++; tokens[i].Is(words.Sentence) {
			return i
		}
	}
}

// mayMatch is false if parts, in order, match nowhere in a sentence.
func (m *Matcher) mayMatch(parts []*Pattern, start, end int) bool {
	for start < end && parts != nil {
		count := m.window(start, end, end)
		if m.advanceAll(parts, 1<<count-1) != 0 {
			return true
		}
		start += count
	}
	return parts == nil
}

func (m *Matcher) meets(needs []int32) bool {
	for _, need := range needs {
		if m.seen[need] != m.sentence {
			return false
		}
	}
	return true
}
