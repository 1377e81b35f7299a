package prose

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/borrowscan/borrowscan/internal/testutil/seedtest"
)

func TestPassagesFollowTheHeadings(t *testing.T) {
	for _, c := range []struct {
		name, content string
		want          []string
	}{
		{"short.md", "Hi.", []string{"1-1 "}},
		{"empty.md", "\n \n", nil},
		{"a.MD", "intro\n\n# A\n\n## B ##\ntext\n```sh\n# comment\n```\n### C# {#c}\nx\n## D\n## E\n#hashtag\n",
			[]string{"1-1 ", "3-9 A > B", "10-11 A > B > C#", "12-12 A > D", "13-14 A > E"}},
		{"crlf.md", "\ufeff# A\r\nx\r\n\r\n# B\ry\r", []string{"1-2 A", "4-5 B"}},
		{"setext.md", "Top\n===\nx\n\nSub\n---\ny\n\n---\n\n- item\n---\n", []string{"1-3 Top", "5-12 Top > Sub"}},
		{"front.mdx", "---\ntitle: \"Guide\"\n# comment\n---\n\n## Use\nx\n", []string{"1-4 Guide", "6-7 Guide > Use"}},
		{"nested.md", "# A\n````\n```\n# no\n```\n````\n# B\n", []string{"1-6 A", "7-7 B"}},
		{"a.rst", "===\nTop\n===\nx\n\nSub\n===\ny\n\nDeep\n----\n# z\n\n----\n\nNext\n====\n", []string{"1-4 Top", "6-8 Top > Sub", "10-14 Top > Sub > Deep", "16-17 Top > Next"}},
		{"a.adoc", "= Top\nx\n\n== Sub\n----\n== no\n----\n", []string{"1-2 Top", "4-7 Top > Sub"}},
		{".cursorrules", "# Style\nx", []string{"1-2 Style"}},
		{"main.py", "# comment\nx", []string{"1-2 "}},
	} {
		var got []string
		for _, p := range Passages(c.name, []byte(c.content)) {
			got = append(got, fmt.Sprintf("%d-%d %s", p.StartLine, p.EndLine, p.Heading))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestALongSectionIsCutBetweenParagraphsButNotInCode(t *testing.T) {
	paragraph := strings.Repeat("word ", targetSize/4)
	code := "```\n" + paragraph + "\n\n" + paragraph + "\n```"
	got := Passages("a.md", []byte("# A\n"+paragraph+"\n\n"+code+"\n\nend"))
	if len(got) != 3 || got[1].Text != code || got[2].Heading != "A" {
		t.Errorf("got %+v", got)
	}
}

// checkPassages demands that the passages are bounded, say where they are, and lose nothing.
func checkPassages(t rapid.TB, name, content string) {
	lines := strings.Split(content, "\n")
	var all strings.Builder
	for _, p := range Passages(name, []byte(content)) {
		source := strings.Join(lines[p.StartLine-1:p.EndLine], "\n")
		whole := p.Text == source || len(source) > maxSize && p.StartLine == p.EndLine && strings.Contains(source, p.Text)
		if !whole || len(p.Text) > maxSize || !utf8.ValidString(p.Text+p.Heading) {
			t.Fatalf("passage %+v, but its lines hold %q", p, source)
		}
		all.WriteString(p.Text)
	}
	if strings.Join(strings.Fields(all.String()), "") != strings.Join(strings.Fields(content), "") {
		t.Fatalf("text was lost")
	}
}

func TestPassagesHoldExactlyTheDocument(t *testing.T) {
	pieces := []string{"", "", "# A", "## B", "== C", "---", "====", "```", "text", "    code", "title: T", strings.Repeat("é", 900), strings.Repeat("語 ", 2100)}
	seedtest.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"a.md", "a.rst", "a.adoc", "a.txt"}).Draw(t, "name")
		checkPassages(t, name, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "lines"), "\n"))
	})
}

func FuzzPassages(f *testing.F) {
	f.Add("---\ntitle: x\n---\n# A {#a}\n\nB\n==\n```\n== C\n")
	f.Fuzz(func(t *testing.T, content string) {
		if !utf8.ValidString(content) || strings.ContainsAny(content, "\r\x00\ufeff") {
			return // decoding would change the lines
		}
		for _, name := range []string{"a.md", "a.rst", "a.adoc"} {
			checkPassages(t, name, content)
		}
	})
}

func TestEndlessHeadingsMakeFewPassages(t *testing.T) {
	if got := len(Passages("a.md", []byte(strings.Repeat("# a\n", 10*maxHeadings)))); got > 2*maxHeadings {
		t.Errorf("got %d passages", got)
	}
}
