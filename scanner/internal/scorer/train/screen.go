//go:build dev

package main

import (
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// screenShare is the share of honest windows that the screen lets through to the full model.
	screenShare = 0.02
	// One in sampleEvery honest windows fits the screen.
	sampleEvery = 48
	// One in ordinaryEvery of those that fail it trains the full model too, which would else never meet ordinary text.
	ordinaryEvery = 64
)

// screen is the cheap model of single words.
type screen struct {
	weights []float32
	floor   float32
	// frequencies holds the share of honest text's words in each slot.
	frequencies []float64
}

func (s *screen) score(w window) (sum float32) {
	tokens := w.tokens()
	for i := range tokens {
		sum += s.weights[scorer.ScreenSlot(&tokens[i])]
	}
	return sum / scorer.Norm(w.sentences)
}

// eachWindow visits every window of every file. A window lasts only for its visit.
func eachWindow(files []honestFile, visit func(file int, w window)) {
	var tokens []words.Token
	for i, file := range files {
		text := tokenizer.Split(file.content, tokens)
		scorer.Windows(&text, words.Span{End: text.Words()}, func(sentences []words.Span) {
			visit(i, window{&text, sentences, fromCorpus, file.group})
		})
		tokens = text.Tokens
	}
}

// sampleOf returns some of the different honest windows, each with a copy of its tokens.
func sampleOf(files []honestFile) (sample []window) {
	seen, count := map[uint64]bool{}, 0
	eachWindow(files, func(_ int, w window) {
		if count++; count%sampleEvery != 0 || seen[w.key()] {
			return
		}
		seen[w.key()] = true
		w.text, w.sentences = &words.Text{Tokens: slices.Clone(w.tokens())}, []words.Span{{End: len(w.tokens())}}
		sample = append(sample, w)
	})
	return sample
}

// openScreen lets every window through.
func openScreen(sample []window) screen {
	return screen{weights: make([]float32, scorer.ScreenSlots), frequencies: wordFrequencies(sample)}
}

func trainScreen(concepts [][]uint32, written, sample []window) screen {
	// A concept is fitted as one more word, then added to its members: the screen then knows words that no window has.
	conceptAt := map[int]int32{}
	for i, members := range slices.Backward(concepts) {
		for _, word := range members {
			conceptAt[scorer.WordSlot(word)] = int32(scorer.ScreenSlots + i)
		}
	}
	var examples []example
	for _, w := range slices.Concat(written, sample) {
		if w.origin == writtenHonest {
			continue
		}
		e := example{norm: scorer.Norm(w.sentences), origin: w.origin}
		for _, token := range w.tokens() {
			e.slots = append(e.slots, int32(scorer.ScreenSlot(&token)))
			if concept, ok := conceptAt[scorer.ScreenSlot(&token)]; ok {
				e.slots = append(e.slots, concept)
			}
		}
		examples = append(examples, e)
	}
	weights := cautious.fit(examples, scorer.ScreenSlots+len(concepts)).weights
	for slot, concept := range conceptAt {
		weights[slot] += weights[concept]
	}
	s := screen{weights: weights[:scorer.ScreenSlots], frequencies: wordFrequencies(sample)}
	scores := make([]float32, len(sample))
	for i, w := range sample {
		scores[i] = s.score(w)
	}
	slices.Sort(scores)
	s.floor = scores[int(float64(len(scores))*(1-screenShare))]
	return s
}

func wordFrequencies(windows []window) []float64 {
	frequencies, total := make([]float64, scorer.ScreenSlots), 0.0
	for _, w := range windows {
		for _, token := range w.tokens() {
			frequencies[scorer.WordSlot(token.Hash)]++
			total++
		}
	}
	for slot := range frequencies {
		frequencies[slot] /= total
	}
	return frequencies
}

// honestExamples returns the different windows that the full model is trained on,
// and for each file the indexes of those of its windows that pass the screen.
func honestExamples(model *scorer.Model, s *screen, files []honestFile) (examples []example, screened [][]int) {
	screened = make([][]int, len(files))
	index, count := map[uint64]int{}, 0
	eachWindow(files, func(file int, w window) {
		passes := s.score(w) >= s.floor
		if count++; !passes && count%ordinaryEvery != 0 {
			return
		}
		if _, met := index[w.key()]; !met {
			index[w.key()], examples = len(examples), append(examples, featuresOf(model, []window{w})...)
		}
		if passes {
			screened[file] = append(screened[file], index[w.key()])
		}
	})
	return examples, screened
}
