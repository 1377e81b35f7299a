package shape

import (
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// NewMatcher returns a matcher for the finished index.
func (x *Index) NewMatcher() *Matcher {
	return &Matcher{index: x, tried: make([]int32, len(x.branches))}
}

// Each yields every match of the indexed patterns, sentence by sentence, until
// yield returns false or Work passes the budget. It reports whether it finished.
// Yield may call Find and Precedes on the same text.
func (m *Matcher) Each(text *words.Text, budget int, yield func(label int, match words.Span) bool) bool {
	m.text, m.current = text, words.Span{}
	clear(m.tried)
	var buffer [256]uint8
	for start := 0; start < text.Words(); start += len(buffer) {
		// Anchors are gathered in batches, which takes no branch that depends on the text.
		count, isAnchor, batch := 0, m.index.isAnchor, text.Tokens[start:min(text.Words(), start+len(buffer))]
		for i := range batch {
			buffer[uint8(count)] = uint8(i)
			count += int(isAnchor[batch[i].ID])
		}
		for _, i := range buffer[:count] {
			if !m.tryAnchor(start+int(i), budget, yield) {
				return false
			}
		}
	}
	return true
}

// tryAnchor yields the matches of the branches that are anchored on a token. The cheapest tests come first.
func (m *Matcher) tryAnchor(token, budget int, yield func(int, words.Span) bool) bool {
	m.Work++
	tokens := m.text.Tokens
	before := side{wordBit(tokens[max(0, token-1)].ID), tokens[token].Flags}
	after := side{wordBit(tokens[token+1].ID), tokens[token+1].Flags}
	candidates := m.index.candidatesOf(tokens[token].ID)
	for i := range candidates {
		c := &candidates[i]
		if !c.after.shares(after) || !c.before.shares(before) {
			continue
		}
		if token >= m.current.End {
			m.enterSentence(token)
		}
		if m.meets(c) && m.mayStart(c.branch, token) &&
			m.coreMatches(c, token) && !m.matchAround(c.branch, token, budget, yield) {
			return false
		}
	}
	return m.Work <= budget
}

// enterSentence sums up the sentence of a token.
func (m *Matcher) enterSentence(token int) {
	tokens := m.text.Tokens
	start := m.text.SentenceStart(token, token)
	flags := tokens[start].Flags
	end := start + 1
	m.words = wordSet{}
	m.words.add(tokens[start].ID)
	// The closing token starts a sentence.
	for ; !tokens[end].Is(words.Sentence); end++ {
		flags |= tokens[end].Flags
		m.words.add(tokens[end].ID)
	}
	m.current, m.sentences, m.flags = words.Span{Start: start, End: end}, m.sentences+1, flags|tokens[end].Flags
}

// mayStart is false if no token within a branch's lead has the flags that it starts with.
func (m *Matcher) mayStart(b *branch, token int) bool {
	return b.startFlags == 0 || slices.ContainsFunc(m.text.Tokens[m.reachBack(token, b.lead, 0):token+1], func(t words.Token) bool { return t.Is(b.startFlags) })
}

// reachBack returns the first token from which at most lead words, not counting joined ones, lie before a token.
func (m *Matcher) reachBack(token, lead, floor int) int {
	for floor = max(floor, m.current.Start, token-maxSpan); token > floor; token-- {
		if !m.text.Tokens[token-1].Is(words.Joined) {
			if lead--; lead < 0 {
				break
			}
		}
	}
	return max(token, floor)
}

// coreMatches is false if no match of a candidate can have its anchor at a token.
func (m *Matcher) coreMatches(c *candidate, token int) bool {
	for start := m.reachBack(token, c.coreLead, 0); start <= token; {
		count := m.window(start, token+1, m.current.End)
		if m.advanceAll(c.core, 1<<count-1) != 0 {
			return true
		}
		start += count
	}
	return false
}

// matchAround yields a branch's matches that may have their anchor at a token, trying no start twice.
func (m *Matcher) matchAround(b *branch, token, budget int, yield func(int, words.Span) bool) bool {
	starts := words.Span{Start: m.reachBack(token, b.lead, int(m.tried[b.number])), End: token + 1}
	m.tried[b.number] = int32(starts.End)
	return m.each(b.pattern, starts, m.current.End, func(match words.Span) bool {
		for _, label := range b.labels {
			if !yield(label, match) || m.Work > budget {
				return false
			}
		}
		return true
	})
}
