package scanner

import (
	"github.com/borrowscan/borrowscan/rules"
	"os"
	"testing"
)

func BenchmarkZStart(b *testing.B) {
	text, _ := os.ReadFile("../CONTRIBUTING.md")
	b.ReportAllocs()
	for b.Loop() {
		set, _ := rules.Load(rules.Options{})
		s, _ := New(set)
		s.Scan("CONTRIBUTING.md", text)
	}
}
