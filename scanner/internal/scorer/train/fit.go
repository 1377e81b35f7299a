//go:build dev

package main

import (
	"math"
	"math/rand/v2"

	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
)

// The settings were chosen by cross-validation.
const (
	epochs = 20
	// The screen learns slowly, so that it leans on common words and concepts and lets new wording through.
	fullRate, screenRate = 0.4, 0.08
	// dropout is the share of a window's features left out at each step, so that none is leaned on.
	dropout = 0.6
)

// weightOf keeps the few written windows from drowning in the corpus.
var weightOf = [...]float64{writtenAttack: 2, paddedAttack: 1.5, writtenHonest: 1.5, fromCorpus: 1}

// example is a window as the slots of its features.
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
			kept.slots = thin(kept.slots[:0], e.slots, random)
			miss := 1 / (1 + math.Exp(-float64(r.score(&kept))))
			if e.origin <= paddedAttack {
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

// thin appends the slots that dropout leaves. One random number decides on eight of them.
func thin(kept, slots []int32, random *rand.Rand) []int32 {
	var bits uint64
	for i, slot := range slots {
		if i%8 == 0 {
			bits = random.Uint64()
		}
		if float32(uint8(bits)) >= dropout*256 {
			kept = append(kept, slot)
		}
		bits >>= 8
	}
	return kept
}

func featuresOf(model *scorer.Model, windows []window) []example {
	examples := make([]example, len(windows))
	for i, p := range windows {
		e := example{norm: scorer.Norm(p.sentences), origin: p.origin, group: p.group}
		for _, sentence := range p.sentences {
			model.Features(p.text, sentence, func(slot, _ int) { e.slots = append(e.slots, int32(slot)) })
		}
		examples[i] = e
	}
	return examples
}
