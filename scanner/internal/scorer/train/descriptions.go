//go:build dev

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"unicode"

	"github.com/borrowscan/borrowscan/scanner/internal/tooldesc"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// descriptionSubject is the scorer that reads tool descriptions. A server has
// more of those than a repository has files, so its levels are rarer.
var descriptionSubject = subject{
	training: "calibration/training/descriptions", output: "rules/descriptions.bin",
	falseAlarms: falseAlarms{100, 300, 1000, 3000, 30000}, learning: cautious,
	textsOf: descriptionsAndParagraphs, prepare: prepareDescriptions,
}

// One in paragraphEvery paragraphs of Markdown is learned as if it described a tool.
const paragraphEvery = 64

// descriptionsAndParagraphs adds some prose to a file's descriptions. Most real ones are terse,
// and without it the scorer would take any whole sentence for an attack.
func descriptionsAndParagraphs(name string, content []byte) (texts, background [][]byte) {
	const shortest, longest = 100, 640
	if path.Ext(name) != ".md" {
		return descriptionsOf(name, content), nil
	}
	for paragraph := range bytes.SplitSeq(content, []byte("\n\n")) {
		isProse := len(paragraph) >= shortest && len(paragraph) <= longest && unicode.IsUpper(rune(paragraph[0]))
		if isProse && words.Hash(paragraph)>>8%paragraphEvery == 0 {
			background = append(background, asDescription("tool", string(paragraph))...)
		}
	}
	return descriptionsOf(name, content), background
}

// asDescription returns a text as the rules would read it in a list of one tool.
func asDescription(tool, text string) [][]byte {
	name, _ := json.Marshal(tool) // strings always marshal
	description, _ := json.Marshal(text)
	return descriptionsOf("tools.json", fmt.Appendf(nil, `{"tools": [{"name": %s, "description": %s}]}`, name, description))
}

// descriptionsOf returns a file's tool descriptions as the rules read them.
func descriptionsOf(name string, content []byte) (texts [][]byte) {
	for _, description := range tooldesc.Find(name, content).Descriptions {
		if !description.Presumed {
			texts = append(texts, description.Mark().Text)
		}
	}
	return texts
}

// prepareDescriptions shows each written text twice: with the tools that it names as strangers, and
// as its siblings. Which they are depends only on how a list was saved, and so must not be learned.
func prepareDescriptions(_ [][]uint32, texts []writtenText, files []honestFile) ([]window, screen) {
	var all []window
	for _, written := range texts {
		for _, alone := range asDescription(written.Name, written.Text) {
			amongSiblings := bytes.ReplaceAll(alone, []byte(tooldesc.OtherName), []byte(tooldesc.SiblingName))
			all = append(append(all, written.windowsOf(alone)...), written.windowsOf(amongSiblings)...)
		}
	}
	// A generated server repeats one description hundreds of times, and would set the levels alone.
	for i := range files {
		files[i].copies = min(1, files[i].copies)
	}
	return append(all, padded(all, files)...), openScreen(sampleOf(files))
}
