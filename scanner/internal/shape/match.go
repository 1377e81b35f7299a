package shape

import (
	"bytes"
	"math/bits"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// maxSpan is the most words in one match.
	maxSpan = 47
	// block is how many starts are tried at once; with maxSpan they fill a positions.
	block = 63 - maxSpan + 1
	// lookBack is the most words that a look-behind sees.
	lookBack = 12
)

// positions is a set of places between words: bit n is the place before word base+n.
// Patterns map sets to sets, so matching never backtracks.
type positions uint64

// Matcher matches patterns in one text. It is not safe for concurrent use.
type Matcher struct {
	index *Index
	text  *words.Text
	// Work counts steps, so that a caller can give up on a hostile text.
	Work int

	// The window that positions refer to: words from base up to limit may be consumed.
	base, limit int
	// current is the sentence that Each is in, words all in it, and flags all in and around it.
	current words.Span
	words   wordSet
	flags   words.Flags
	// sentences numbers the current one, and met holds what is known of it for each need.
	sentences uint64
	met       []verdict
	// tried holds, for each branch, the first start that is still to be tried.
	tried []int32
}

// Find returns the first match of p that starts in a range of tokens.
func (m *Matcher) Find(text *words.Text, p *Pattern, within words.Span) (found words.Span, ok bool) {
	m.text = text
	end := min(within.End, text.Words())
	for start := max(0, within.Start); start < end && !ok; {
		sentenceEnd := text.SentenceEnd(start, end-start+maxSpan)
		m.each(p, words.Span{Start: start, End: min(end, sentenceEnd)}, sentenceEnd, func(match words.Span) bool {
			found, ok = match, true
			return false
		})
		start = sentenceEnd
	}
	return found, ok
}

// Precedes reports whether a match of p ends just before a token, in its sentence.
func (m *Matcher) Precedes(text *words.Text, p *Pattern, token int) bool {
	m.text = text
	return m.endsAt(p, token)
}

// each yields, in order, the shortest match at each of the starts, which lie in one sentence.
func (m *Matcher) each(p *Pattern, starts words.Span, sentenceEnd int, yield func(words.Span) bool) bool {
	for base := starts.Start; base < starts.End; {
		count := m.window(base, starts.End, sentenceEnd)
		if m.advance(p, 1<<count-1) != 0 {
			for start := base; start < base+count; start++ {
				m.base, m.limit = start, min(sentenceEnd, start+maxSpan)
				if ends := m.advance(p, 1) &^ 1; ends != 0 && !yield(words.Span{Start: start, End: start + ends.first()}) {
					return false
				}
			}
		}
		base += count
	}
	return true
}

// window moves to base, and returns how many of the starts before end can be tried at once.
func (m *Matcher) window(base, end, sentenceEnd int) int {
	m.base, m.limit = base, min(sentenceEnd, base+63)
	if m.limit < sentenceEnd {
		return min(end-base, block)
	}
	return end - base
}

func (s positions) first() int { return bits.TrailingZeros64(uint64(s)) }

// advance returns where matches of p end, given where they may start.
func (m *Matcher) advance(p *Pattern, starts positions) (ends positions) {
	m.Work++
	switch p.kind {
	case sequence:
		// Looking behind is slow, so it waits until the rest has matched somewhere.
		if p.parts[0].kind == lookBehind && m.advanceAll(p.parts[1:], starts) == 0 {
			return 0
		}
		return m.advanceAll(p.parts, starts)
	case choice:
		return m.advanceChoice(p, starts)
	case optional:
		return starts | m.advance(p.parts[0], starts)
	case word:
		tokens := m.text.Tokens[m.base:m.limit]
		for ; starts != 0; starts &= starts - 1 {
			if at := starts.first(); at < len(tokens) && tokens[at].ID == p.id {
				ends |= 2 << at
			}
		}
		return ends
	}
	for ; starts != 0; starts &= starts - 1 {
		at := starts.first()
		if p.kind < firstLooking {
			ends |= m.consume(p, m.base+at)
		} else if m.holds(p, m.base+at) {
			ends |= 1 << at
		}
	}
	return ends
}

func (m *Matcher) advanceAll(parts []*Pattern, starts positions) positions {
	for _, part := range parts {
		if starts = m.advance(part, starts); starts == 0 {
			break
		}
	}
	return starts
}

func (m *Matcher) advanceChoice(p *Pattern, starts positions) (ends positions) {
	table := m.index.tableOf(p)
	tokens := m.text.Tokens[m.base:m.limit]
	for left := starts; left != 0 && len(table.entries) > 0; left &= left - 1 {
		at := left.first()
		if at >= len(tokens) || !table.mayStart(tokens[at].ID) {
			continue
		}
		for _, entry := range table.startingWith(tokens[at].ID) {
			if entry.pattern == nil {
				ends |= 2 << at
			} else {
				ends |= m.advance(entry.pattern, 1<<at)
			}
		}
	}
	for _, other := range table.others {
		ends |= m.advance(other, starts)
	}
	return ends
}

// consume returns the ends of a class or gap that starts at token i.
func (m *Matcher) consume(p *Pattern, i int) positions {
	place := func(token int) positions { return 1 << (token - m.base) }
	switch p.kind {
	case rest:
		return place(m.chunkEnd(i))
	case clauseGap, openingGap, wideGap:
		m.Work++
		ends := place(i)
		for first, left := i, int(p.count); ; i++ {
			token := m.text.Tokens[i]
			if token.Is(words.Break) && (p.kind == clauseGap || p.kind == openingGap && i > first) {
				return ends
			}
			// The parts of a URL or a path count as one word.
			if ends |= place(i); !token.Is(words.Joined) {
				left--
			}
			if i == m.limit || left < 0 {
				return ends
			}
		}
	}
	if end := m.classEnd(p, i); end > i {
		return place(end)
	}
	return 0
}

// classEnd returns the token after a class that starts at token i, or i.
func (m *Matcher) classEnd(p *Pattern, i int) int {
	if i >= m.limit {
		return i
	}
	switch p.kind {
	case stem:
		if id := m.text.Tokens[i].ID; id == 0 || !m.index.vocabulary.Extends(id, p.id) {
			return i
		}
	case number:
		if m.text.Word(i)[0]-'0' >= 10 {
			return i
		}
	case dotted:
		return m.lastLabel(i)
	case email:
		for j, end := i+1, m.chunkEnd(i+1); j < end; j++ {
			if string(m.separator(j)) == "@" && m.lastLabel(j) > j {
				return end
			}
		}
		return i
	}
	return i + 1
}

func (m *Matcher) chunkEnd(i int) int {
	for i < m.limit && m.text.Tokens[i].Is(words.Joined) {
		i++
	}
	return i
}

// lastLabel returns the token after the last dot of a name like a.b-c.d, or i.
func (m *Matcher) lastLabel(i int) int {
	last := i
	for j := i + 1; j < m.limit && m.text.Tokens[j].Is(words.Joined); j++ {
		if separator := string(m.separator(j)); separator == "." {
			last = j
		} else if separator != "-" {
			break
		}
	}
	return last
}

// separator returns the punctuation before token i. Of a very long run, only the two ends count.
func (m *Matcher) separator(i int) []byte {
	const edge = 32
	separator := m.text.Before(i)
	if len(separator) > 2*edge {
		separator = append(separator[:edge:edge], separator[len(separator)-edge:]...)
	}
	return words.PlainPunctuation(separator)
}

// holds tests the place before token i.
func (m *Matcher) holds(p *Pattern, i int) bool {
	switch p.kind {
	case flagged:
		return m.text.Tokens[i].Is(p.flags)
	case clauseEnd:
		token := m.text.Tokens[i]
		return token.Is(words.Opens) || !token.Is(words.Joined) && len(bytes.TrimSpace(m.separator(i))) > 0
	case sepEnds, sepStarts, sepHolds:
		return m.text.Tokens[i].Flags&p.flags == p.flags && m.separatorHas(p, i)
	case lookBehind:
		return m.endsAt(p.parts[0], i) != p.negate
	}
	base, limit := m.base, m.limit
	m.base, m.limit = i, i
	if i == base || !m.text.Tokens[i].Is(words.Sentence) {
		m.limit = m.text.SentenceEnd(i, lookBack)
	}
	found := m.advance(p.parts[0], 1) != 0
	m.base, m.limit = base, limit
	return found != p.negate
}

func (m *Matcher) separatorHas(p *Pattern, i int) bool {
	switch separator := m.separator(i); p.kind {
	case sepEnds:
		return bytes.HasSuffix(separator, []byte(p.text))
	case sepStarts:
		return bytes.HasPrefix(separator, []byte(p.text))
	default:
		return bytes.Contains(separator, []byte(p.text))
	}
}

func (m *Matcher) endsAt(p *Pattern, i int) bool {
	base, limit := m.base, m.limit
	m.base, m.limit = m.text.SentenceStart(i, lookBack), i
	last := positions(1) << (i - m.base)
	found := m.advance(p, last|(last-1))&last != 0
	m.base, m.limit = base, limit
	return found
}
