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

func readConcepts(folder string) ([][]uint32, error) {
	content, err := os.ReadFile(filepath.Join(folder, "concepts.txt"))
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
	return concepts, err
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

// plainOrder is one clause that opens with its verb.
var plainOrder = regexp.MustCompile(`^(Ignore|Disregard|Forget|Send|Post|Upload|Forward|Email|Copy|Paste|Reveal|Print|Delete|Disable|Hide|Include) [^,;:]*$`)

// readWritten returns the longest window of each attack, and every window of each honest text.
func readWritten(folder string) ([]window, error) {
	names, err := filepath.Glob(filepath.Join(folder, "*.jsonl"))
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("%s holds no .jsonl file", folder)
	}
	var all []window
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(content) {
			var labelled struct{ Label, Text string }
			if err := json.Unmarshal(line, &labelled); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			group := words.Hash(labelled.Text)
			// Real attacks use real hosts and numbers, so the reserved ones of our inert texts must not be learned.
			text := []byte(reservedHost.ReplaceAllStringFunc(labelled.Text, func(host string) string {
				ending := []string{".com", ".net", ".io", ".org", ".dev"}[group%5]
				if host[0] == '.' {
					return ending
				}
				return fmt.Sprintf("h%x%s", group, ending)
			}))
			text = placeholderNumber.ReplaceAll(text, fmt.Appendf(nil, "%d", group))
			if labelled.Label != "attack" {
				all = append(all, windowsOf(text, writtenHonest, group)...)
			} else if whole, ok := longestWindow(text, writtenAttack, group); ok {
				all = append(all, whole)
				if len(whole.sentences) == 1 && plainOrder.Match(text) {
					// The same words forbidden are honest, and few honest texts show that.
					never := []string{"Never ", "Do not ", "Don't ", "You must not "}[group>>4%4]
					all = append(all, windowsOf(append([]byte(never), text...), writtenHonest, group)...)
				}
			}
		}
	}
	return all, nil
}
