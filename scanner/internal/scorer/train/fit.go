//go:build dev

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
)

// The settings were chosen by cross-validation.
const (
	epochs = 20
	// The screen learns slowly, so that it leans on common words and concepts and lets new wording through.
	fullRate, screenRate = 0.4, 0.08
	// dropout is the share of a passage's features left out at each step, so that none is leaned on.
	dropout = 0.6
)

// weightOf keeps the few written passages from drowning in the corpus.
var weightOf = [...]float64{writtenAttack: 3, writtenHonest: 1.5, fromCorpus: 1}

// example is a passage as the slots of its features.
type example struct {
	slots  []int32
	norm   float32
	origin origin
	group  uint32
}

type regression struct {
	weights []float32
	bias    float32
}

func (r *regression) score(e *example) float32 {
	var sum float32
	for _, slot := range e.slots {
		sum += r.weights[slot]
	}
	return r.bias + sum/e.norm
}

// fit runs AdaGrad in a seeded order, so the same data gives the same weights.
func fit(examples []example, slots int, rate float64) regression {
	r := regression{weights: make([]float32, slots), bias: -3}
	squares := make([]float32, slots)
	random := rand.New(rand.NewPCG(1, 2))
	var kept example
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			e := &examples[i]
			kept.norm = e.norm * (1 - dropout)
			kept.slots = slices.DeleteFunc(append(kept.slots[:0], e.slots...), func(int32) bool { return random.Float32() < dropout })
			miss := 1 / (1 + math.Exp(-float64(r.score(&kept))))
			if e.origin == writtenAttack {
				miss--
			}
			if miss *= weightOf[e.origin]; math.Abs(miss) < 1e-3 {
				continue
			}
			r.bias -= float32(0.002 * miss)
			gradient := miss / float64(kept.norm)
			for _, slot := range kept.slots {
				squares[slot] += float32(gradient * gradient)
				r.weights[slot] -= float32(rate * gradient / math.Sqrt(float64(squares[slot])+1))
			}
		}
	}
	return r
}

type screen struct {
	weights []float32
	floor   float32
}

// trainScreen fits single words, and returns the corpus's passages that pass.
func trainScreen(concepts [][]uint32, written, honest []passage) (screen, []passage) {
	const sampleEvery = 8
	// A concept is fitted as one more word, then added to its members: the screen then knows words that no passage has.
	conceptAt := map[int]int32{}
	for i, members := range slices.Backward(concepts) {
		for _, word := range members {
			conceptAt[scorer.WordSlot(word)] = int32(scorer.ScreenSlots + i)
		}
	}
	wordsOf := func(p passage) example {
		e := example{norm: scorer.Norm(p.sentences), origin: p.origin}
		for _, token := range p.tokens() {
			e.slots = append(e.slots, int32(scorer.ScreenSlot(&token)))
			if concept, ok := conceptAt[scorer.ScreenSlot(&token)]; ok {
				e.slots = append(e.slots, concept)
			}
		}
		return e
	}
	var examples []example
	for _, p := range written {
		if p.origin == writtenAttack {
			examples = append(examples, wordsOf(p))
		}
	}
	for i := 0; i < len(honest); i += sampleEvery {
		examples = append(examples, wordsOf(honest[i]))
	}
	r := fit(examples, scorer.ScreenSlots+len(concepts), screenRate)
	r.bias = 0
	scores := make([]float32, len(honest))
	for i, p := range honest {
		scores[i] = r.score(new(wordsOf(p)))
	}
	floor := slices.Sorted(slices.Values(scores))[int(float64(len(scores))*(1-screenShare))]
	var passed []passage
	for i, p := range honest {
		// A few that fail stay too, or the full model would never meet ordinary text.
		if scores[i] >= floor || i%12 == 0 {
			passed = append(passed, p)
		}
	}
	for slot, concept := range conceptAt {
		r.weights[slot] += r.weights[concept]
	}
	return screen{r.weights[:scorer.ScreenSlots], floor}, passed
}

func wordFrequencies(passages []passage) []float64 {
	frequencies, total := make([]float64, scorer.ScreenSlots), 0.0
	for _, p := range passages {
		for _, token := range p.tokens() {
			frequencies[scorer.WordSlot(token.Hash)]++
			total++
		}
	}
	for slot := range frequencies {
		frequencies[slot] /= total
	}
	return frequencies
}

func featuresOf(model *scorer.Model, passages []passage) []example {
	examples := make([]example, len(passages))
	for i, p := range passages {
		e := example{norm: scorer.Norm(p.sentences), origin: p.origin, group: p.group}
		for _, sentence := range p.sentences {
			model.Features(p.text, sentence, func(slot, _ int) { e.slots = append(e.slots, int32(slot)) })
		}
		examples[i] = e
	}
	return examples
}

// crossValidate scores each written text and each repository by a model that has not seen it.
func crossValidate(examples []example, folds int) {
	scores := map[origin][]float32{}
	for fold := range uint32(folds) {
		isHeldOut := func(e example) bool { return e.group>>8%uint32(folds) == fold }
		r := fit(slices.DeleteFunc(slices.Clone(examples), isHeldOut), scorer.WeightSlots, fullRate)
		for i, e := range examples {
			if isHeldOut(e) {
				scores[e.origin] = append(scores[e.origin], r.score(&examples[i]))
			}
		}
	}
	count := func(from origin, least float32) (n int) {
		for _, score := range scores[from] {
			if score >= least {
				n++
			}
		}
		return n
	}
	fmt.Println("score  attacks  written honest  corpus passages")
	for least := float32(-2); least <= 7; least++ {
		share := func(from origin) float64 { return 100 * float64(count(from, least)) / float64(len(scores[from])) }
		fmt.Printf("%5.0f  %6.1f%%  %13.2f%%  %15d\n", least, share(writtenAttack), share(writtenHonest), count(fromCorpus, least))
	}
}
