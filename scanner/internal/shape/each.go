package shape

import "github.com/borrowscan/borrowscan/internal/words"

// sighting is a word that meets a need on which branches are anchored.
type sighting struct {
	need  int32
	token int32
}

// NewMatcher returns a matcher for the finished index.
func (x *Index) NewMatcher() *Matcher {
	return &Matcher{index: x, seen: make([]uint32, len(x.anchored)), tried: make([]int32, x.branches)}
}

// Each yields every match of the indexed patterns, sentence by sentence, until
// yield returns false or Work passes the budget. It reports whether it finished.
// Yield may call Find and Precedes on the same text.
func (m *Matcher) Each(text *words.Text, budget int, yield func(label int, match words.Span) bool) bool {
	m.text = text
	clear(m.tried)
	for start := 0; start < text.Words(); {
		sentence := words.Span{Start: start, End: m.markNeeds(start)}
		for _, seen := range m.sightings {
			branches := m.index.anchored[seen.need]
			for i := range branches {
				b := &branches[i]
				if m.meets(b.needs) && m.coreMatches(b, int(seen.token), sentence) && !m.matchAround(b, int(seen.token), sentence, budget, yield) {
					return false
				}
			}
			if m.Work > budget {
				return false
			}
		}
		start = sentence.End
	}
	return true
}

// markNeeds records the needs that a sentence meets, and returns its end.
func (m *Matcher) markNeeds(start int) int {
	if m.sentence++; m.sentence == 0 {
		clear(m.seen)
		m.sentence = 1
	}
	x, tokens, sightings := m.index, m.text.Tokens, m.sightings[:0]
	for i := start; ; {
		for at := x.firstLink[tokens[i].ID]; at != 0; {
			link := &x.links[at]
			if m.seen[link.need], at = m.sentence, link.next; len(x.anchored[link.need]) > 0 {
				sightings = append(sightings, sighting{link.need, int32(i)})
			}
		}
		if i++; tokens[i].Is(words.Sentence) {
			m.sightings = sightings
			m.Work += len(sightings)
			return i
		}
	}
}

func (m *Matcher) meets(needs []int32) bool {
	for _, need := range needs {
		if m.seen[need] != m.sentence {
			return false
		}
	}
	return true
}

// coreMatches is false if no match of a branch can have its anchor at a token.
func (m *Matcher) coreMatches(b *branch, token int, sentence words.Span) bool {
	start := token
	for left := b.lead; b.lead > 0 && start > max(sentence.Start, token-maxSpan); start-- {
		if !m.text.Tokens[start-1].Is(words.Joined) {
			if left--; left < 0 {
				break
			}
		}
	}
	for start <= token {
		count := m.window(start, token+1, sentence.End)
		if m.advanceAll(b.core, 1<<count-1) != 0 {
			return true
		}
		start += count
	}
	return false
}

// matchAround yields a branch's matches that start at or before a token, trying no start twice.
func (m *Matcher) matchAround(b *branch, token int, sentence words.Span, budget int, yield func(int, words.Span) bool) bool {
	starts := words.Span{Start: max(sentence.Start, token-maxSpan, int(m.tried[b.number])), End: token + 1}
	m.tried[b.number] = int32(starts.End)
	return m.each(b.pattern, starts, sentence.End, func(match words.Span) bool { return yield(b.label, match) && m.Work <= budget })
}
