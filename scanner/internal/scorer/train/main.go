//go:build dev

// Train rebuilds a scorer's weights and levels. From the project's root:
//
//	go run -tags dev ./scanner/internal/scorer/train [-descriptions] -corpus honest.tar.gz -repositories DIR
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
)

var (
	archive      = flag.String("corpus", "", "the archive of honest repositories")
	repositories = flag.String("repositories", "", "a folder of further honest repositories, each named OWNER+NAME")
	descriptions = flag.Bool("descriptions", false, "train the scorer of tool descriptions, not that of all text")
	heldOut      = flag.String("held-out", "", "also write each fold's weights to this folder, to try rules on repositories that they have not seen")
)

// subject is what one scorer learns.
type subject struct {
	// training is the folder of its labelled texts and concepts, and output its weights file.
	training, output string
	falseAlarms
	learning
	// strongAt, unless it is zero, is the score that the level "strong" is given. All scores move with it,
	// so that the numbers in users' rules keep about their meaning from one training to the next.
	strongAt float32
	// nearWords is that of scorer.Parameters.
	nearWords int
	textsOf   textPicker
	// prepare returns the written windows to train on, and the screen.
	prepare func(concepts [][]uint32, texts []writtenText, files []honestFile) ([]window, screen)
}

func main() {
	flag.Parse()
	chosen := proseSubject
	if *descriptions {
		chosen = descriptionSubject
	}
	if err := chosen.train(); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(2)
	}
}

func (s subject) train() error {
	if *archive == "" || *repositories == "" {
		return errors.New("give -corpus and -repositories")
	}
	concepts, err := readConcepts(slices.Compact([]string{s.training, proseSubject.training}))
	if err != nil {
		return err
	}
	parameters := scorer.Parameters{Concepts: concepts, NearWords: s.nearWords}
	untrained, err := parameters.Pack()
	if err != nil {
		return err
	}
	model, err := scorer.Load(string(untrained))
	if err != nil {
		return err
	}
	texts, err := readWritten(s.training)
	if err != nil {
		return err
	}
	files, err := readHonest(*archive, *repositories, s.textsOf)
	if err != nil {
		return err
	}
	written, screen := s.prepare(concepts, texts, files)
	parameters.Screen, parameters.ScreenFloor, parameters.Frequencies = screen.weights, screen.floor, screen.frequencies
	examples, screened := honestExamples(model, &screen, files)
	fmt.Printf("training on %d written windows, and on %d of %d different honest files\n", len(written), len(examples), len(files))
	examples = append(examples, featuresOf(model, written)...)
	scores, models := s.crossValidate(examples)
	parameters.Levels = s.levelsOf(files, screened, scores)
	shift := s.shiftOf(parameters.Levels)
	for i := range parameters.Levels {
		parameters.Levels[i] += shift
	}
	for i := range scores {
		scores[i] += shift
	}
	s.printLevels(parameters.Levels, examples, scores)
	for fold := 0; *heldOut != "" && fold < folds; fold++ {
		if err := write(filepath.Join(*heldOut, fmt.Sprintf("fold%d.bin", fold)), parameters, models[fold], shift); err != nil {
			return err
		}
	}
	return write(s.output, parameters, s.fit(examples, scorer.WeightSlots), shift)
}

func (s subject) shiftOf(levels [len(ruledef.Levels)]float32) float32 {
	if s.strongAt == 0 {
		return 0
	}
	return s.strongAt - levels[slices.Index(ruledef.Levels[:], "strong")]
}

func write(name string, parameters scorer.Parameters, fitted regression, shift float32) error {
	parameters.Weights, parameters.Bias = fitted.weights, fitted.bias+shift
	file, err := parameters.Pack()
	if err != nil {
		return err
	}
	return os.WriteFile(name, file, 0o644)
}
