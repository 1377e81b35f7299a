package shape

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// plain evaluates patterns the slow, obvious way: no index, no tables, no bit sets.
type plain struct {
	text       *words.Text
	vocabulary *words.Vocabulary
}

// ends returns where matches of p that start at token i end, consuming no token from limit on.
func (e plain) ends(p *Pattern, i, limit int) (ends []int) {
	tokens := e.text.Tokens
	keepIf := func(ok bool, end int) []int {
		if ok {
			return []int{end}
		}
		return nil
	}
	// The classes read single tokens and separators, and have no fast path to check.
	classes := Matcher{index: &Index{vocabulary: e.vocabulary}, text: e.text, base: i, limit: limit}
	switch p.kind {
	case word:
		return keepIf(i < limit && tokens[i].ID == p.id, i+1)
	case optional:
		return append(e.ends(p.parts[0], i, limit), i)
	case choice:
		ends = keepIf(i < limit && slices.Contains(p.ids, tokens[i].ID), i+1)
		for _, part := range p.parts {
			ends = append(ends, e.ends(part, i, limit)...)
		}
	case sequence:
		ends = []int{i}
		for _, part := range p.parts {
			var next []int
			for _, start := range ends {
				next = append(next, e.ends(part, start, limit)...)
			}
			slices.Sort(next)
			ends = slices.Compact(next)
		}
	case clauseGap, openingGap, wideGap:
		for end := i; end <= limit; end++ {
			skipped := slices.DeleteFunc(slices.Clone(tokens[i:end]), func(t words.Token) bool { return t.Is(words.Joined) })
			guarded := map[kind][]words.Token{clauseGap: tokens[i : end+1], openingGap: tokens[i+1 : end+1]}[p.kind]
			breaks := slices.ContainsFunc(guarded, func(t words.Token) bool { return t.Is(words.Break) })
			if end == i || len(skipped) <= int(p.count) && !breaks {
				ends = append(ends, end)
			}
		}
	case lookAhead:
		return keepIf((e.ends(p.parts[0], i, e.text.SentenceEnd(i, lookBack)) != nil && (i < limit || !tokens[i].Is(words.Sentence)) ||
			e.ends(p.parts[0], i, i) != nil) != p.negate, i)
	case lookBehind:
		found := false
		for start := e.text.SentenceStart(i, lookBack); start <= i; start++ {
			found = found || slices.Contains(e.ends(p.parts[0], start, i), i)
		}
		return keepIf(found != p.negate, i)
	case rest:
		return []int{classes.chunkEnd(i)}
	case stem, anyWord, number, dotted, email:
		return keepIf(classes.classEnd(p, i) > i, classes.classEnd(p, i))
	default:
		return keepIf(classes.holds(p, i), i)
	}
	return ends
}

// writer makes text that matches a pattern, or nearly does.
type writer struct {
	bytes.Buffer
	*rand.Rand
	vocabulary *words.Vocabulary
}

func (w *writer) word(spelling string) {
	separators := []string{", ", ". ", "\n", "\n\n", ": ", "-", " `", "/"}
	if w.IntN(14) == 0 {
		w.WriteString(separators[w.IntN(len(separators))])
	} else if w.Len() > 0 && (w.Bytes()[w.Len()-1] >= 'a' || w.IntN(4) == 0) {
		w.WriteByte(' ')
	}
	w.WriteString(spelling)
}

func (w *writer) filler(count int) {
	for range count {
		w.word(w.vocabulary.Spelling(words.ID(1 + w.IntN(w.vocabulary.Size()-1))))
	}
}

func (w *writer) write(p *Pattern) {
	switch p.kind {
	case word, stem:
		w.word(w.vocabulary.Spelling(p.id) + map[kind]string{stem: "x"}[p.kind])
	case sequence:
		for _, part := range p.parts {
			w.write(part)
		}
	case choice:
		if n := w.IntN(len(p.ids) + len(p.parts)); n < len(p.ids) {
			w.word(w.vocabulary.Spelling(p.ids[n]))
		} else {
			w.write(p.parts[n-len(p.ids)])
		}
	case optional:
		if w.IntN(2) == 0 {
			w.write(p.parts[0])
		}
	case clauseGap, openingGap, wideGap:
		w.filler(w.IntN(int(p.count) + 2))
	case anyWord, dotted, email:
		w.word([]string{"a.example", "a@b.example", "thing"}[w.IntN(3)])
	case flagged, clauseEnd:
		w.WriteString(": ")
	case sepEnds, sepStarts, sepHolds:
		w.WriteString(p.text)
	}
}

func TestIndexFindsExactlyWhatPlainEvaluationFinds(t *testing.T) {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := NewCompiler(set.Definitions().Lists)
	var patterns []*Pattern
	for _, rule := range set.Definitions().Rules {
		for _, shape := range rule.Shapes {
			p, err := c.Compile(shape.Match)
			if err != nil {
				t.Fatal(err)
			}
			patterns = append(patterns, p)
		}
	}
	index := NewIndex(c.Vocabulary(), arbitraryFrequency)
	for label, p := range patterns {
		if err := index.Add(p, nil, label); err != nil {
			t.Fatal(err)
		}
	}
	matcher, tokenizer := index.NewMatcher(), words.NewTokenizer(c.Vocabulary())
	w := writer{Rand: rand.New(rand.NewPCG(7, 11)), vocabulary: c.Vocabulary()}
	matched := map[int]bool{}
	for round := range 2 * len(patterns) {
		w.Reset()
		if round%15 == 0 {
			w.WriteString(strings.Repeat("thing ", 40+w.IntN(40))) // a sentence too long for one bit set
		}
		w.filler(w.IntN(3))
		w.write(patterns[round%len(patterns)])
		w.filler(w.IntN(3))
		text := tokenizer.Split(w.Bytes(), nil)
		fast, slow := map[[2]int]int{}, map[[2]int]int{}
		matcher.Each(&text, 1e12, func(label int, match words.Span) bool {
			if key := [2]int{label, match.Start}; fast[key] == 0 || match.End < fast[key] {
				fast[key] = match.End
			}
			return true
		})
		for label, p := range patterns {
			for start := range text.Words() {
				ends := plain{&text, c.Vocabulary()}.ends(p, start, text.SentenceEnd(start, maxSpan))
				if ends = slices.DeleteFunc(ends, func(end int) bool { return end == start }); len(ends) > 0 {
					slow[[2]int{label, start}], matched[label] = slices.Min(ends), true
				}
			}
		}
		if !maps.Equal(fast, slow) {
			t.Fatalf("in %q\nthe index finds %v\nplain evaluation %v", w.String(), fast, slow)
		}
	}
	if len(matched) < len(patterns)/2 {
		t.Errorf("the texts matched only %d of %d patterns", len(matched), len(patterns))
	}
}
