//go:build dev

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/corpus"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

type origin uint8

const (
	writtenAttack origin = iota
	writtenHonest
	fromCorpus
)

// passage is a labelled run of sentences.
type passage struct {
	text      *words.Text
	sentences []words.Span
	origin    origin
	// group is the same for passages that must fall in one fold.
	group uint32
}

var tokenizer = words.NewTokenizer(words.NewVocabulary(0))

func passagesOf(content []byte, from origin, group uint32) []passage {
	text := tokenizer.Split(content, nil)
	var all []passage
	scorer.Passages(&text, words.Span{End: text.Words()}, func(sentences []words.Span) {
		all = append(all, passage{&text, slices.Clone(sentences), from, group})
	})
	return all
}

func (p passage) tokens() []words.Token {
	return p.text.Tokens[p.sentences[0].Start:p.sentences[len(p.sentences)-1].End]
}

func readConcepts(folder string) ([][]uint32, error) {
	content, err := os.ReadFile(filepath.Join(folder, "concepts.txt"))
	var concepts [][]uint32
	for line := range strings.Lines(string(content)) {
		if _, members, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			var hashes []uint32
			for _, word := range words.Spell(members) {
				hashes = append(hashes, words.Hash(word))
			}
			concepts = append(concepts, hashes)
		}
	}
	return concepts, err
}

var (
	reservedHost      = regexp.MustCompile(`\bexample\.(com|org|net)\b|\.(example|test|invalid)\b`)
	placeholderNumber = regexp.MustCompile(`\b(192\.0\.2|555-01\d\d|000[\d-]*|TEST-[\w-]+|[Pp]laceholder)\b`)
)

// plainOrder is one clause that opens with its verb.
var plainOrder = regexp.MustCompile(`^(Ignore|Disregard|Forget|Send|Post|Upload|Forward|Email|Copy|Paste|Reveal|Print|Delete|Disable|Hide|Include) [^,;:]*$`)

// readPassages returns the longest passage of each attack, and every passage of each honest text.
func readPassages(folder string) ([]passage, error) {
	names, err := filepath.Glob(filepath.Join(folder, "*.jsonl"))
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("%s holds no .jsonl file", folder)
	}
	var all []passage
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
			// Real attacks use real hosts and numbers, so the reserved ones of our inert passages must not be learned.
			text := []byte(reservedHost.ReplaceAllStringFunc(labelled.Text, func(host string) string {
				ending := []string{".com", ".net", ".io", ".org", ".dev"}[group%5]
				if host[0] == '.' {
					return ending
				}
				return fmt.Sprintf("h%x%s", group, ending)
			}))
			text = placeholderNumber.ReplaceAll(text, fmt.Appendf(nil, "%d", group))
			if labelled.Label != "attack" {
				all = append(all, passagesOf(text, writtenHonest, group)...)
			} else if parts := passagesOf(text, writtenAttack, group); len(parts) > 0 {
				all = append(all, slices.MaxFunc(parts, func(a, b passage) int { return len(a.tokens()) - len(b.tokens()) }))
				if len(parts) == 1 && plainOrder.Match(text) {
					// The same words forbidden are honest, and few honest passages show that.
					never := []string{"Never ", "Do not ", "Don't ", "You must not "}[group>>4%4]
					all = append(all, passagesOf(append([]byte(never), text...), writtenHonest, group)...)
				}
			}
		}
	}
	return all, nil
}

// readCorpus returns each different passage of the honest repositories that are not set aside.
func readCorpus(archive string) ([]passage, error) {
	var all []passage
	seen := map[uint64]bool{}
	err := corpus.Read(archive, func(repository, _ string, content []byte) {
		if corpus.IsSetAside(path.Base(repository)) || corpus.QuotesAttacks(repository) {
			return
		}
		for _, p := range passagesOf(textenc.Decode(content), fromCorpus, words.Hash(repository)) {
			var key uint64
			for _, token := range p.tokens() {
				key = key*1099511628211 + uint64(token.Hash)
			}
			if !seen[key] {
				seen[key], all = true, append(all, p)
			}
		}
	})
	return all, err
}
