//go:build dev

// Train rebuilds the scorer's weights and levels. From the project's root:
//
//	go run -tags dev ./scanner/internal/scorer/train -corpus honest.tar.gz -repositories DIR
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
)

var (
	archive      = flag.String("corpus", "", "the archive of honest repositories")
	repositories = flag.String("repositories", "", "a folder of further honest repositories, each named OWNER+NAME")
	training     = flag.String("training", "calibration/training", "the folder of labelled texts and concepts")
	output       = flag.String("o", "rules/scorer.bin", "the weights file to write")
	heldOut      = flag.String("held-out", "", "also write each fold's weights to this folder, to try rules on repositories that they have not seen")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(2)
	}
}

func run() error {
	if *archive == "" || *repositories == "" {
		return errors.New("give -corpus and -repositories")
	}
	concepts, err := readConcepts(*training)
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
	written, err := readWritten(*training)
	if err != nil {
		return err
	}
	files, err := readHonest(*archive, *repositories)
	if err != nil {
		return err
	}
	written = append(written, padded(written, files)...)
	screen := trainScreen(concepts, written, sampleOf(files))
	parameters.Screen, parameters.ScreenFloor, parameters.Frequencies = screen.weights, screen.floor, screen.frequencies
	examples, screened := honestExamples(model, &screen, files)
	fmt.Printf("training on %d written windows, and on %d of %d different honest files\n", len(written), len(examples), len(files))
	examples = append(examples, featuresOf(model, written)...)
	scores, models := crossValidate(examples)
	parameters.Levels = levelsOf(files, screened, scores)
	printLevels(parameters.Levels, examples, scores)
	for fold := 0; *heldOut != "" && fold < folds; fold++ {
		if err := write(filepath.Join(*heldOut, fmt.Sprintf("fold%d.bin", fold)), parameters, models[fold]); err != nil {
			return err
		}
	}
	return write(*output, parameters, fit(examples, scorer.WeightSlots, fullRate))
}

func write(name string, parameters scorer.Parameters, fitted regression) error {
	parameters.Weights, parameters.Bias = fitted.weights, fitted.bias
	file, err := parameters.Pack()
	if err != nil {
		return err
	}
	return os.WriteFile(name, file, 0o644)
}
