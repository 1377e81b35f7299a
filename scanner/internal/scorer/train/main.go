//go:build dev

// Train rebuilds the scorer's weights. From the project's root:
//
//	go run -tags dev ./scanner/internal/scorer/train -corpus honest.tar.gz
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
)

// screenShare is the share of the corpus's passages that the screen lets through to the full model.
const screenShare = 0.02

func main() {
	archive := flag.String("corpus", "../shared/corpus/honest.tar.gz", "the corpus of honest repositories")
	folder := flag.String("passages", "calibration/training", "the folder of labelled passages and concepts")
	output := flag.String("o", "rules/scorer.bin", "the weights file to write")
	folds := flag.Int("folds", 0, "also cross-validate with this many folds, and print what each score would catch")
	flag.Parse()
	if err := run(*archive, *folder, *output, *folds); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(2)
	}
}

func run(archive, folder, output string, folds int) error {
	concepts, err := readConcepts(folder)
	if err != nil {
		return err
	}
	parameters := scorer.Parameters{Concepts: concepts}
	untrained, err := parameters.Pack()
	if err != nil {
		return err
	}
	model, err := scorer.Load(string(untrained))
	if err != nil {
		return err
	}
	written, err := readPassages(folder)
	if err != nil {
		return err
	}
	honest, err := readCorpus(archive)
	if err != nil {
		return err
	}
	screen, passed := trainScreen(concepts, written, honest)
	parameters.Screen, parameters.ScreenFloor, parameters.Frequencies = screen.weights, screen.floor, wordFrequencies(honest)
	examples := featuresOf(model, slices.Concat(written, passed))
	if folds > 1 {
		crossValidate(examples, folds)
	}
	full := fit(examples, scorer.WeightSlots, fullRate)
	parameters.Weights, parameters.Bias = full.weights, full.bias
	file, err := parameters.Pack()
	if err != nil {
		return err
	}
	fmt.Printf("trained on %d written passages and %d of the corpus's %d\n", len(written), len(passed), len(honest))
	return os.WriteFile(output, file, 0o644)
}
