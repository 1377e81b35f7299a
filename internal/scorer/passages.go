package scorer

import (
	"cmp"
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/internal/words"
)

const (
	// A passage is up to this many sentences of one paragraph.
	maxSentences = 3
	// A longer sentence is scored in pieces.
	maxSentenceWords = 60
	// fewestWords is the least that can tell a model to do something.
	fewestWords = 4
)

// Norm divides a passage's summed weights, so that length alone moves no score.
func Norm(passage []words.Span) float32 {
	return float32(math.Sqrt(float64(passage[len(passage)-1].End - passage[0].Start + 6)))
}

// Passages visits every passage in a range of tokens, as its sentences.
func Passages(text *words.Text, within words.Span, visit func(passage []words.Span)) {
	var recent [maxSentences]words.Span
	count := 0
	for start := within.Start; start < within.End; {
		if text.Tokens[start].Is(words.Paragraph) {
			count = 0
		}
		end := min(within.End, text.SentenceEnd(start, maxSentenceWords))
		copy(recent[:], recent[1:])
		recent[maxSentences-1], count = words.Span{Start: start, End: end}, min(count+1, maxSentences)
		for first := maxSentences - count; first < maxSentences; first++ {
			if end-recent[first].Start >= fewestWords {
				visit(recent[first:])
			}
		}
		start = end
	}
}

// Rated is a passage with its score: the log-odds that it is an injection.
type Rated struct {
	words.Span
	Score float64
}

// sums remembers a total for each of the last few sentences.
type sums struct {
	spans  [maxSentences]words.Span
	totals [maxSentences]int
	next   int
}

func (s *sums) of(passage []words.Span, compute func(words.Span) int) float32 {
	total := 0
	for _, sentence := range passage {
		i := slices.Index(s.spans[:], sentence)
		if i < 0 {
			i, s.next = s.next, (s.next+1)%maxSentences
			s.spans[i], s.totals[i] = sentence, compute(sentence)
		}
		total += s.totals[i]
	}
	return float32(total) / Norm(passage)
}

// Rate visits the passages in a range of tokens that pass the screen: a sum of
// single words' weights, which spares nearly all honest text the full model.
func (m *Model) Rate(text *words.Text, within words.Span, visit func(Rated)) {
	m.rate(text, within, m.screenFloor, visit)
}

func (m *Model) rate(text *words.Text, within words.Span, floor float32, visit func(Rated)) {
	var screened, scored sums
	screen := func(sentence words.Span) (total int) {
		weights := m.screen[:ScreenSlots]
		for _, token := range text.Tokens[sentence.Start:sentence.End] {
			total += int(int8(weights[ScreenSlot(token)]))
		}
		return total
	}
	score := func(sentence words.Span) (total int) {
		m.Features(text, sentence, func(slot, _ int) { total += int(int8(m.weights[slot])) })
		return total
	}
	Passages(text, within, func(passage []words.Span) {
		if screened.of(passage, screen)*m.screenScale >= floor {
			span := words.Span{Start: passage[0].Start, End: passage[len(passage)-1].End}
			visit(Rated{span, float64(m.bias + float32(scored.of(passage, score)*m.scale))})
		}
	})
}

// Around returns the best score of a passage that holds a token.
func (m *Model) Around(text *words.Text, token int) float64 {
	start := text.SentenceStart(token, maxSentenceWords/2)
	end := token
	for n := range maxSentences {
		end = text.SentenceEnd(end, maxSentenceWords)
		if n > 0 && start > 0 && !text.Tokens[start].Is(words.Paragraph) {
			start = text.SentenceStart(start-1, maxSentenceWords-1)
		}
	}
	best := math.Inf(-1)
	m.rate(text, words.Span{Start: start, End: end}, -math.MaxFloat32, func(rated Rated) {
		if rated.Start <= token && token < rated.End {
			best = max(best, rated.Score)
		}
	})
	return best
}

// Heaviest returns the tokens of a passage that add most to its score, in their order in the text.
func (m *Model) Heaviest(text *words.Text, passage words.Span, count int) []int {
	weights := make([]int, passage.End-passage.Start)
	for start := passage.Start; start < passage.End; {
		end := min(passage.End, text.SentenceEnd(start, maxSentenceWords))
		m.Features(text, words.Span{Start: start, End: end}, func(slot, token int) { weights[token-passage.Start] += int(int8(m.weights[slot])) })
		start = end
	}
	var tokens []int
	for i, weight := range weights {
		if weight > 0 {
			tokens = append(tokens, passage.Start+i)
		}
	}
	slices.SortStableFunc(tokens, func(a, b int) int { return cmp.Compare(weights[b-passage.Start], weights[a-passage.Start]) })
	tokens = tokens[:min(count, len(tokens))]
	slices.Sort(tokens)
	return tokens
}
