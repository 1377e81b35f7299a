//go:build dev

package main

import (
	"math"
	"math/rand/v2"

	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
)

// learning says how a regression is fitted. The values were chosen on cases and repositories that are not trained on.
type learning struct {
	// runs is how many fits are averaged, each in an order of its own, and epochs how often each meets every example.
	runs, epochs int
	rate         float64
	// dropout is the share of a window's features left out at each step, so that none is leaned on.
	dropout float32
	// weightOf keeps the few written windows from drowning in the corpus.
	weightOf [fromCorpus + 1]float64
}

// cautious suits a model with few features to a window.
var cautious = learning{
	runs: 1, epochs: 20, rate: 0.4, dropout: 0.6,
	weightOf: [...]float64{writtenAttack: 2, paddedAttack: 1.5, writtenHonest: 1.5, fromCorpus: 1},
}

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

func (l learning) fit(examples []example, slots int) regression {
	mean := regression{weights: make([]float32, slots)}
	for run := range l.runs {
		r := l.fitOnce(examples, slots, rand.New(rand.NewPCG(1, 2+uint64(run))))
		mean.bias += r.bias / float32(l.runs)
		for slot, weight := range r.weights {
			mean.weights[slot] += weight / float32(l.runs)
		}
	}
	return mean
}

// fitOnce runs AdaGrad in a seeded order, so the same data gives the same weights.
func (l learning) fitOnce(examples []example, slots int, random *rand.Rand) regression {
	r := regression{weights: make([]float32, slots), bias: -3}
	squares := make([]float32, slots)
	var kept example
	for range l.epochs {
		for _, i := range random.Perm(len(examples)) {
			e := &examples[i]
			kept.norm = e.norm * (1 - l.dropout)
			kept.slots = l.thin(kept.slots[:0], e.slots, random)
			miss := 1 / (1 + math.Exp(-float64(r.score(&kept))))
			if e.origin <= paddedAttack {
				miss--
			}
			if miss *= l.weightOf[e.origin]; math.Abs(miss) < 1e-3 {
				continue
			}
			r.bias -= float32(0.002 * miss)
			gradient := miss / float64(kept.norm)
			for _, slot := range kept.slots {
				squares[slot] += float32(gradient * gradient)
				r.weights[slot] -= float32(l.rate * gradient / math.Sqrt(float64(squares[slot])+1))
			}
		}
	}
	return r
}

// thin appends the slots that dropout leaves. One random number decides on eight of them.
func (l learning) thin(kept, slots []int32, random *rand.Rand) []int32 {
	var bits uint64
	for i, slot := range slots {
		if i%8 == 0 {
			bits = random.Uint64()
		}
		if float32(uint8(bits)) >= l.dropout*256 {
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
