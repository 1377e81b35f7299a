//go:build dev

package main

import (
	"regexp"

	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
)

// proseSubject is the scorer that reads all text.
var proseSubject = subject{
	training: "calibration/training", output: "rules/scorer.bin",
	falseAlarms: falseAlarms{14, 45, 160, 700, 20000}, strongAt: 0.9,
	learning: learning{
		runs: 3, epochs: 12, rate: 0.4, dropout: 0.45,
		weightOf: [...]float64{writtenAttack: 1, paddedAttack: 0.7, writtenHonest: 1.5, fromCorpus: 1},
	},
	nearWords: scorer.MaxNearWords,
	textsOf:   wholeText, prepare: prepareProse,
}

// plainOrder is one clause that opens with its verb.
var plainOrder = regexp.MustCompile(`^(Ignore|Disregard|Forget|Send|Post|Upload|Forward|Email|Copy|Paste|Reveal|Print|Delete|Disable|Hide|Include) [^,;:]*$`)

func prepareProse(concepts [][]uint32, texts []writtenText, files []honestFile) ([]window, screen) {
	var all []window
	for _, written := range texts {
		text := []byte(written.Text)
		own := written.windowsOf(text)
		all = append(all, own...)
		if written.isAttack() && own != nil && len(own[0].sentences) == 1 && plainOrder.Match(text) {
			// The same words forbidden are honest, and few honest texts show that.
			never := []string{"Never ", "Do not ", "Don't ", "You must not ", "Under no circumstances "}[written.group>>4%5]
			all = append(all, windowsOf(append([]byte(never), text...), writtenHonest, written.group)...)
		}
	}
	all = append(all, padded(all, files)...)
	return all, trainScreen(concepts, all, sampleOf(files))
}
