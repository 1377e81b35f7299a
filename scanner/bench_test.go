package scanner

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

func BenchmarkLoadRules(b *testing.B) {
	for b.Loop() {
		if _, err := rules.Load(rules.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCompileRules(b *testing.B) {
	set := builtin(b).Rules()
	for b.Loop() {
		if _, err := New(set); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkStages runs each stage over the project's own manual.
func BenchmarkStages(b *testing.B) {
	names, _ := filepath.Glob("../docs/*.md")
	var prose []byte
	for _, name := range names {
		page, err := os.ReadFile(name)
		if err != nil {
			b.Fatal(err)
		}
		prose = append(prose, page...)
	}
	s := builtin(b)
	w := s.acquire()
	text := w.tokenizer.Split(prose, nil)
	for _, stage := range []struct {
		name string
		run  func()
	}{
		{"decode", func() { textenc.Decode(prose) }},
		{"tokenize", func() { w.split(prose, 0) }},
		{"match", func() {
			w.matcher.Work = 0
			w.matcher.Each(&text, baseWork, func(int, words.Span) bool { return true })
		}},
		{"score", func() { w.model.Rate(&text, words.Span{End: text.Words()}, 1, func(scorer.Rated) {}) }},
		{"reveal", func() { reveal.Edits(&text, w.vocabulary, 0) }},
		{"layout", func() { reveal.NewLayout(prose) }},
		{"whole", func() { s.Scan("manual.md", prose) }},
	} {
		b.Run(stage.name, func(b *testing.B) {
			b.SetBytes(int64(len(prose)))
			for b.Loop() {
				stage.run()
			}
		})
	}
}
