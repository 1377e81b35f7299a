package fence

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	goldtext "github.com/yuin/goldmark/text"
)

// describe gives each block as "info:code" and each span as its body.
func describe(text string, page Page) (code []string) {
	for _, b := range page.Blocks {
		code = append(code, b.Info+":"+string(b.Code([]byte(text))))
	}
	for _, s := range page.Spans {
		code = append(code, text[s.Body.Start:s.Body.End])
	}
	return code
}

func TestBothReadings(t *testing.T) {
	for _, c := range []struct{ name, text, rendered, written string }{
		{"plain", "```sh x\na\n```\n`b` ``c`d``", "sh x:a\n,b,c`d", "sh x:a\n,b,c`d"},
		{"longer fence", "````\n```\n````\n", ":```\n", ":```\n"},
		{"unclosed", "~~~\na\n", ":a\n", ":a\n"},
		{"quoted", "> ```\n> a > b\nc\n", ":  a > b\n", ":  a > b\n"},
		{"in an item", "1. x\n\n    ```\n    a\n    ```\n", ":    a\n", ":    a\n"},
		{"leaves its item", "- ```\na\n  ```\n", ":,:", ":a\n"},
		{"indented", "    ~~~\na\n    ~~~\n", "", ":a\n"},
		{"after a tag", "<example>\n```sh\na\n```\n</example>\n", "", "sh:a\n"},
		{"in a comment", "<!--\n\n`a`\n-->", "", "a"},
		{"escaped", "\\`a\\` b", "", ""},
		{"over two lines", "`a\nb` c `", "a\nb", "a\nb"},
		{"two items", "- `a\n- b`", "", ""},
		{"two cells", "a|b\n-|-\n`c|d` `e`", " ", " "},
		{"in a tag", "x <a b='`'> c `", "", "'> c "},
		{"in a link", "[a](b \"`\") c `", "", ""},
	} {
		if got := strings.Join(describe(c.text, Rendered([]byte(c.text))), ","); got != c.rendered {
			t.Errorf("%s: rendered %q, want %q", c.name, got, c.rendered)
		}
		if got := strings.Join(describe(c.text, Written([]byte(c.text))), ","); got != c.written {
			t.Errorf("%s: written %q, want %q", c.name, got, c.written)
		}
	}
}

// goldmarkCode returns the offsets of each "x" that goldmark shows in a fence or a span.
func goldmarkCode(text []byte) (offsets []int) {
	_ = ast.Walk(goldmark.DefaultParser().Parse(goldtext.NewReader(text)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		var segments []goldtext.Segment
		if block, ok := n.(*ast.FencedCodeBlock); ok && entering {
			segments = block.Lines().Sliced(0, block.Lines().Len())
		} else if piece, ok := n.(*ast.Text); ok && entering && n.Parent().Kind() == ast.KindCodeSpan {
			segments = append(segments, piece.Segment)
		}
		for _, s := range segments {
			offsets = appendMarkers(offsets, text, Range{s.Start, s.Stop})
		}
		return ast.WalkContinue, nil
	})
	return offsets
}

func appendMarkers(offsets []int, text []byte, r Range) []int {
	for at := r.Start; at < r.End; at++ {
		if text[at] == 'x' {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

func TestRenderedAgreesWithGoldmark(t *testing.T) {
	margins := []string{"", "", "", "", " ", "  ", "   ", "    ", "> ", ">", "- ", "1. ", "2) ", "*   "}
	contents := []string{
		"", "", "x", "x", "```", "```", "````", "~~~", "```x", "~~~ `x`", "``` x ```", "`x`", "x `", "`` x", "\\` x", "x \\\\`",
		"# x `", "***", "===", "<div>", "<b>", "</b> x", "<!-- x", "x -->", "<pre>", "x </pre>", "x <a b='`'>", "x <a 1='`'>",
		"<http://a`b>", "[x](a`b)", "[x](a '`') x",
	}
	random := rand.New(rand.NewPCG(1, 2))
	faults, withCode := 0, 0
	for range 20000 {
		var text []byte
		for range 1 + random.IntN(7) {
			for range random.IntN(3) {
				text = append(text, margins[random.IntN(len(margins))]...)
			}
			text = append(append(text, contents[random.IntN(len(contents))]...), '\n')
		}
		var got []int
		page := Rendered(text)
		for _, b := range page.Blocks {
			got = appendMarkers(got, text, b.Body)
		}
		for _, s := range page.Spans {
			got = appendMarkers(got, text, s.Body)
		}
		slices.Sort(got)
		withCode += min(1, len(got))
		if want := goldmarkCode(text); !slices.Equal(got, want) {
			t.Errorf("%q: code at %v, but goldmark shows it at %v", text, got, want)
			if faults++; faults == 10 {
				t.FailNow()
			}
		}
	}
	if withCode < 5000 {
		t.Errorf("only %d pages had code", withCode)
	}
}

func TestPiecesAreBounded(t *testing.T) {
	for _, unit := range []string{"`a` ", "```\n```\n"} {
		for count, cut := range map[int]bool{MaxPieces: false, MaxPieces + 1: true} {
			if page := Written(bytes.Repeat([]byte(unit), count)); len(page.Blocks)+len(page.Spans) != MaxPieces || page.Cut != cut {
				t.Errorf("%d of %q: %d blocks, %d spans, cut %v", count, unit, len(page.Blocks), len(page.Spans), page.Cut)
			}
		}
	}
}

var hostile = []string{">", "- ", "[a](", "[a](b \"", "`", "` ``", "<a b='", "<a b=\"<a b='", "<!--", "<a", "- a\n\n", "a|`\n-|-\n", "```\n"}

func FuzzRead(f *testing.F) {
	for _, unit := range hostile {
		f.Add([]byte(strings.Repeat(unit, 3) + "`"))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, page := range []Page{Rendered(text), Written(text)} {
			var edges, spanEdges []int
			for _, b := range page.Blocks {
				edges = append(edges, b.Start, b.Body.Start, b.Body.Start+len(b.Code(text)), b.End)
			}
			for _, s := range page.Spans {
				spanEdges = append(spanEdges, s.Start, s.Body.Start, s.Body.End, s.End)
			}
			if !slices.IsSorted(append(edges, len(text))) || !slices.IsSorted(append(spanEdges, len(text))) {
				t.Errorf("out of order: %+v", page)
			}
		}
	})
}

func BenchmarkHostile(b *testing.B) {
	for _, unit := range append(hostile, "Some honest text, with `code` in it.\n\n") {
		text := append(bytes.Repeat([]byte(unit), 1<<20/len(unit)), '`')
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Rendered(text)
			}
		})
	}
}
