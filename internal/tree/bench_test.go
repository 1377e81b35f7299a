package tree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

// BenchmarkListAndRead is the cost of a scan without the scanner.
func BenchmarkListAndRead(b *testing.B) {
	const files, size = 2000, 8 << 10
	dir := b.TempDir()
	for i := range files {
		gittest.Write(b, dir, fmt.Sprintf("%d/%d/%d.md", i/100, i/10, i), strings.Repeat("x", size))
	}
	root, err := Open(dir)
	if err != nil {
		b.Fatal(err)
	}
	defer root.Close()
	b.SetBytes(files * size)
	b.ReportAllocs()
	for b.Loop() {
		entries, err := root.List(b.Context(), ".", nil)
		if err != nil || len(entries) != files || root.ReadEach(b.Context(), entries, func(int, []byte, error) {}) != nil {
			b.Fatal(len(entries), err)
		}
	}
}
