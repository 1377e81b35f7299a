package shape

import (
	"slices"

	"github.com/borrowscan/borrowscan/internal/words"
)

// NewMatcher returns a matcher for the finished index.
func (x *Index) NewMatcher() *Matcher {
	return &Matcher{index: x, tried: make([]int32, x.branches)}
}

// Each yields every match of the indexed patterns, sentence by sentence, until
// yield returns false or Work passes the budget. It reports whether it finished.
// Yield may call Find and Precedes on the same text.
func (m *Matcher) Each(text *words.Text, budget int, yield func(label int, match words.Span) bool) bool {
	m.text, m.current = text, words.Span{}
	clear(m.tried)
	var buffer [256]int32
	for start := 0; start < text.Words(); start += len(buffer) {
		// Anchors are gathered in batches, which takes no branch that depends on the text.
		count, isAnchor := 0, m.index.isAnchor
		for i, token := range text.Tokens[start:min(text.Words(), start+len(buffer))] {
			buffer[uint8(count)] = int32(start + i)
			count += int(isAnchor[token.ID])
		}
		for _, token := range buffer[:count] {
			if !m.tryAnchor(int(token), budget, yield) {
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
	before := side{wordBit(tokens[max(0, token-1)].ID), marksBefore(m.text, token)}
	after := side{wordBit(tokens[token+1].ID), marksBefore(m.text, token+1)}
	candidates := m.index.candidatesOf(tokens[token].ID)
	for i := range candidates {
		c := &candidates[i]
		if !c.after.shares(after) || !c.before.shares(before) {
			continue
		}
		if token >= m.current.End {
			m.enterSentence(token)
		}
		if m.mayStart(c.branch, token) && m.hasPunctuation(c.punctuation) && m.meets(&c.needs) &&
			m.coreMatches(c.branch, token) && !m.matchAround(c.branch, token, budget, yield) {
			return false
		}
	}
	return m.Work <= budget
}

func (m *Matcher) enterSentence(token int) {
	m.current = words.Span{Start: m.text.SentenceStart(token, token), End: m.text.SentenceEnd(token, m.text.Words())}
	m.metKnown, m.punctuation = false, 0
}

// mayStart is false if no token within a branch's lead has the flags that it starts with.
func (m *Matcher) mayStart(b *branch, token int) bool {
	return b.startFlags == 0 || slices.ContainsFunc(m.text.Tokens[m.reachBack(token, b.lead, 0):token+1], func(t words.Token) bool { return t.Is(b.startFlags) })
}

func (m *Matcher) hasPunctuation(wanted uint64) bool {
	if wanted != 0 && m.punctuation == 0 {
		first, next := m.text.Tokens[m.current.Start], m.text.Tokens[m.current.End]
		from := int(first.Start) - len(m.text.Before(m.current.Start))
		// The lowest bit is no punctuation, and says that it is known.
		m.punctuation = punctuationIn(m.text.Bytes[from:next.Start], longestSentence) | 1
	}
	return wanted == 0 || m.punctuation&wanted != 0
}

// meets is false if the current sentence lacks one of the needs.
func (m *Matcher) meets(needs *needSet) bool {
	if *needs == (needSet{}) {
		return true
	}
	if !m.metKnown {
		var met needSet
		meetings := m.index.meetings
		for _, token := range m.text.Tokens[m.current.Start:m.current.End] {
			met = met.or(meetings[token.ID])
		}
		m.met, m.metKnown = met, true
	}
	return m.met.or(*needs) == m.met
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

// coreMatches is false if no match of a branch can have its anchor at a token.
func (m *Matcher) coreMatches(b *branch, token int) bool {
	for start := m.reachBack(token, b.coreLead, 0); start <= token; {
		count := m.window(start, token+1, m.current.End)
		if m.advanceAll(b.core, 1<<count-1) != 0 {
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
	return m.each(b.pattern, starts, m.current.End, func(match words.Span) bool { return yield(b.label, match) && m.Work <= budget })
}
