package scorer

import (
	"cmp"
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// A window is up to this many sentences of one paragraph.
	maxSentences = 3
	// A longer sentence is scored in pieces.
	maxSentenceWords = 60
	// fewestWords is the least that can tell a model to do something.
	fewestWords = 4
	// The names and values around a text in a record would water it down, so each field is a sentence of its own.
	startsSentence = words.Sentence | words.Field
)

// Norm divides a window's summed weights, so that length alone moves no score.
func Norm(window []words.Span) float32 {
	return float32(math.Sqrt(float64(window[len(window)-1].End - window[0].Start + 6)))
}

// recent holds the last few sentences of a paragraph, the latest last.
type recent struct {
	sentences [maxSentences]words.Span
	// first is the earliest of them that the paragraph has.
	first int
}

func (r *recent) push(text *words.Text, sentence words.Span) {
	if r.first = max(r.first-1, 0); text.Tokens[sentence.Start].Is(words.Paragraph) {
		r.first = maxSentences - 1
	}
	r.sentences = [maxSentences]words.Span{r.sentences[1], r.sentences[2], sentence}
}

// isWindow reports whether the sentences from first on are long enough to be a window.
func (r *recent) isWindow(first int) bool {
	return first < maxSentences && r.sentences[maxSentences-1].End-r.sentences[first].Start >= fewestWords
}

// Windows visits every window in a range of tokens, as its sentences. It is for training, and does not
// part fields: the many short ones of honest data would outweigh the sentences.
func Windows(text *words.Text, within words.Span, visit func(window []words.Span)) {
	r := recent{first: maxSentences}
	for start, end := within.Start, 0; start < within.End; start = end {
		end = min(within.End, text.SentenceEnd(start, maxSentenceWords))
		r.push(text, words.Span{Start: start, End: end})
		for first := r.first; r.isWindow(first); first++ {
			visit(r.sentences[first:])
		}
	}
}

// Rated is a window with its score: the log-odds that it is an injection.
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

func (s *sums) of(window []words.Span, compute func(words.Span) int) float32 {
	total := 0
	for _, sentence := range window {
		i := slices.Index(s.spans[:], sentence)
		if i < 0 {
			i, s.next = s.next, (s.next+1)%maxSentences
			s.spans[i], s.totals[i] = sentence, compute(sentence)
		}
		total += s.totals[i]
	}
	return float32(total) / Norm(window)
}

// Rate visits the windows in a range of tokens that pass the screen: a sum of
// single words' weights, which spares nearly all honest text the full model.
// A strictness below 1 lets more through.
func (m *Model) Rate(text *words.Text, within words.Span, strictness float32, visit func(Rated)) {
	m.rate(text, within, words.Span{}, strictness*m.screenFloor, visit)
}

func (m *Model) rate(text *words.Text, within, without words.Span, floor float32, visit func(Rated)) {
	var scored sums
	score := func(sentence words.Span) (total int) {
		// The weights are too many for the cache. Fetched in a row, their waits overlap.
		var buffer [featureRoom]feature
		for _, f := range m.features(buffer[:0], text, sentence) {
			if at := int(f.token); at >= without.End || at < without.Start {
				total += int(int8(m.weights[f.slot()]))
			}
		}
		return total
	}
	r := recent{first: maxSentences}
	// screened holds the screen's sum from each of the recent sentences on.
	var screened [maxSentences]int
	for start, end := within.Start, 0; start < within.End; start = end {
		size, total := m.screenSentence(text.Tokens[start:sentenceLimit(text, start, within.End)])
		end, screened = start+size, [maxSentences]int{screened[1] + total, screened[2] + total, total}
		r.push(text, words.Span{Start: start, End: end})
		if floor > 0 && max(screened[0], screened[1], screened[2]) <= 0 {
			continue
		}
		for first := r.first; r.isWindow(first); first++ {
			if window := r.sentences[first:]; float32(screened[first])/Norm(window)*m.screenScale >= floor {
				span := words.Span{Start: window[0].Start, End: end}
				visit(Rated{span, float64(m.bias + float32(scored.of(window, score)*m.scale))})
			}
		}
	}
}

// sentenceLimit returns the token at which a sentence ends at the latest.
func sentenceLimit(text *words.Text, start, end int) int {
	// Like a list item's, a number in a cell or on a line of its own is no part of the sentence after it.
	if text.Tokens[start+1].Is(words.Line) && text.Word(start)[0]-'0' < 10 {
		return start + 1
	}
	return min(end, start+maxSentenceWords)
}

func sentenceEnd(text *words.Text, start, end int) int {
	next := start + 1
	for last := sentenceLimit(text, start, end); next < last && !text.Tokens[next].Is(startsSentence); {
		next++
	}
	return next
}

// screenSentence returns the size of the first sentence of tokens, and the sum of its screen weights.
// Inlined, its loop would run short of registers.
//
//go:noinline
func (m *Model) screenSentence(tokens []words.Token) (size, total int) {
	weights := m.screen[:ScreenSlots]
	total = int(int8(weights[ScreenSlot(&tokens[0])]))
	for size = 1; size < len(tokens) && !tokens[size].Is(startsSentence); size++ {
		total += int(int8(weights[ScreenSlot(&tokens[size])&(ScreenSlots-1)]))
	}
	return size, total
}

// Around returns the best score of a window that holds a token.
func (m *Model) Around(text *words.Text, token int) float64 {
	return m.AroundWithout(text, words.Span{Start: token, End: token})
}

// AroundWithout is Around for the first of some tokens, none of which is given any weight.
func (m *Model) AroundWithout(text *words.Text, without words.Span) float64 {
	token := without.Start
	start := text.SentenceStart(token, maxSentenceWords/2)
	end := token
	for n := range maxSentences {
		end = text.SentenceEnd(end, maxSentenceWords)
		if n > 0 && start > 0 && !text.Tokens[start].Is(words.Paragraph) {
			start = text.SentenceStart(start-1, maxSentenceWords-1)
		}
	}
	best := math.Inf(-1)
	m.rate(text, words.Span{Start: start, End: end}, without, -math.MaxFloat32, func(rated Rated) {
		if rated.Start <= token && token < rated.End {
			best = max(best, rated.Score)
		}
	})
	return best
}

// Heaviest returns the tokens of a window that add most to its score, in their order in the text.
func (m *Model) Heaviest(text *words.Text, window words.Span, count int) []int {
	weights := make([]int, window.End-window.Start)
	for start := window.Start; start < window.End; {
		end := sentenceEnd(text, start, window.End)
		m.Features(text, words.Span{Start: start, End: end}, func(slot, token int) { weights[token-window.Start] += int(int8(m.weights[slot])) })
		start = end
	}
	var tokens []int
	for i, weight := range weights {
		if weight > 0 {
			tokens = append(tokens, window.Start+i)
		}
	}
	slices.SortStableFunc(tokens, func(a, b int) int { return cmp.Compare(weights[b-window.Start], weights[a-window.Start]) })
	tokens = tokens[:min(count, len(tokens))]
	slices.Sort(tokens)
	return tokens
}
