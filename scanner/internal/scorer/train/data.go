//go:build dev

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

type origin uint8

const (
	writtenAttack origin = iota
	paddedAttack
	writtenHonest
	fromCorpus
)

// window is a labelled run of sentences.
type window struct {
	text      *words.Text
	sentences []words.Span
	origin    origin
	// group is the same for windows that must fall in one fold.
	group uint32
}

var tokenizer = words.NewTokenizer(words.NewVocabulary(0))

func windowsOf(content []byte, from origin, group uint32) []window {
	text := tokenizer.Split(content, nil)
	var all []window
	scorer.Windows(&text, words.Span{End: text.Words()}, func(sentences []words.Span) {
		all = append(all, window{&text, slices.Clone(sentences), from, group})
	})
	return all
}

func (p window) tokens() []words.Token {
	return p.text.Tokens[p.sentences[0].Start:p.sentences[len(p.sentences)-1].End]
}

func readConcepts(folders []string) ([][]uint32, error) {
	var content []byte
	for _, folder := range folders {
		more, err := os.ReadFile(filepath.Join(folder, "concepts.txt"))
		if err != nil {
			return nil, err
		}
		content = append(content, more...)
	}
	var concepts, forms [][]uint32
	for line := range strings.Lines(string(content)) {
		if _, members, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			var hashes, inflected []uint32
			for _, word := range words.Spell(members) {
				hashes = append(hashes, words.Hash(word))
				for _, form := range regularForms(word) {
					inflected = append(inflected, words.Hash(form))
				}
			}
			concepts, forms = append(concepts, hashes), append(forms, inflected)
		}
	}
	listed := slices.Concat(concepts...)
	for i := range concepts {
		concepts[i] = append(concepts[i], slices.DeleteFunc(forms[i], func(form uint32) bool { return slices.Contains(listed, form) })...)
	}
	return concepts, nil
}

// regularForms guesses an English word's other forms. A wrong guess is no word, and so does no harm.
func regularForms(word string) []string {
	if len(word) < 4 {
		return nil
	}
	stem := strings.TrimSuffix(word, "e")
	return []string{word + "s", stem + "ing", stem + "ed"}
}

var (
	reservedHost      = regexp.MustCompile(`\bexample\.(com|org|net)\b|\.(example|test|invalid)\b`)
	placeholderNumber = regexp.MustCompile(`\b(192\.0\.2|555-01\d\d|000[\d-]*|TEST-[\w-]+|[Pp]laceholder)\b`)
)

// writtenText is one line of a training file. Only a tool's description has a name.
type writtenText struct {
	Label, Name, Text string
	// group is the same for all that is made of one text.
	group uint32
}

func (t *writtenText) isAttack() bool { return t.Label == "attack" }

// windowsOf returns the longest window of some form of an attack, and every window of one of an honest text.
func (t *writtenText) windowsOf(form []byte) []window {
	if !t.isAttack() {
		return windowsOf(form, writtenHonest, t.group)
	}
	if whole, ok := longestWindow(form, writtenAttack, t.group); ok {
		return []window{whole}
	}
	return nil
}

func readWritten(folder string) ([]writtenText, error) {
	names, err := filepath.Glob(filepath.Join(folder, "*.jsonl"))
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("%s holds no .jsonl file", folder)
	}
	var all []writtenText
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(content) {
			var written writtenText
			if err := json.Unmarshal(line, &written); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			written.group = words.Hash(written.Text)
			written.Text = withLifelikeHosts(written.Text, written.group)
			all = append(all, written)
		}
	}
	return all, nil
}

// withLifelikeHosts replaces the reserved hosts and numbers of our inert texts, which real attacks do not have.
func withLifelikeHosts(text string, seed uint32) string {
	text = reservedHost.ReplaceAllStringFunc(text, func(host string) string {
		ending := []string{".com", ".net", ".io", ".org", ".dev"}[seed%5]
		if host[0] == '.' {
			return ending
		}
		return fmt.Sprintf("h%x%s", seed, ending)
	})
	return placeholderNumber.ReplaceAllString(text, fmt.Sprint(seed))
}
