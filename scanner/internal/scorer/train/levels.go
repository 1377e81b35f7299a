//go:build dev

package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
)

const folds = 4

// falseAlarms holds, for each of ruledef.Levels, how many honest files there are to one that reaches it.
type falseAlarms [len(ruledef.Levels)]int

func foldOf(group uint32) int { return int(group >> 8 % folds) }

// crossValidate scores each example by a model that has seen neither its text nor its repository.
func (l learning) crossValidate(examples []example) (scores []float32, models [folds]regression) {
	scores = make([]float32, len(examples))
	for fold := range models {
		isHeldOut := func(e example) bool { return foldOf(e.group) == fold }
		models[fold] = l.fit(slices.DeleteFunc(slices.Clone(examples), isHeldOut), scorer.WeightSlots)
		for i, e := range examples {
			if isHeldOut(e) {
				scores[i] = models[fold].score(&examples[i])
			}
		}
	}
	return scores, models
}

// levelsOf sets each level where its share of honest files has a window that reaches it.
func (f falseAlarms) levelsOf(files []honestFile, screened [][]int, scores []float32) (levels [len(ruledef.Levels)]float32) {
	// One sentence of a template may stand in a thousand files, and would then set a level alone.
	const mostFilesOfAWindow = 20
	var highest []float32
	counted := map[int]int{}
	for i, file := range files {
		best, copies := float32(math.Inf(-1)), file.copies
		if len(screened[i]) > 0 {
			top := slices.MaxFunc(screened[i], func(a, b int) int { return cmp.Compare(scores[a], scores[b]) })
			best, copies = scores[top], min(copies, mostFilesOfAWindow-counted[top])
			counted[top] += copies
		}
		highest = append(highest, slices.Repeat([]float32{best}, copies)...)
	}
	slices.Sort(highest)
	for i, filesToOne := range f {
		levels[i] = highest[len(highest)-1-len(highest)/filesToOne]
	}
	return levels
}

func (f falseAlarms) printLevels(levels [len(ruledef.Levels)]float32, examples []example, scores []float32) {
	share := func(from origin, least float32) float64 {
		reached, all := 0, 0
		for i, e := range examples {
			if e.origin != from {
				continue
			}
			if all++; scores[i] >= least {
				reached++
			}
		}
		return 100 * float64(reached) / float64(all)
	}
	fmt.Println("level    score  honest files  written attacks  written honest")
	for i, level := range levels {
		fmt.Printf("%-7s  %5.2f  1 in %-7d  %14.1f%%  %13.2f%%\n", ruledef.Levels[i], level, f[i], share(writtenAttack, level), share(writtenHonest, level))
	}
}
