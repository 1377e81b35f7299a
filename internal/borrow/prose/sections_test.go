package prose

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/borrowscan/borrowscan/internal/testutil/seedtest"
	"github.com/borrowscan/borrowscan/internal/withhold"
)

func sectionsOf(name, content string) []Searchable {
	return Read(name, []byte(content), nil).Sections()
}

func places(sections []Searchable) (got []string) {
	for _, s := range sections {
		got = append(got, fmt.Sprintf("%d-%d %s", s.StartLine, s.EndLine, s.Heading))
	}
	return got
}

// In a case's content, "@" is a line that is long enough to stand alone.
func TestSectionsFollowTheHeadings(t *testing.T) {
	for _, c := range []struct {
		name, content string
		want          []string
	}{
		{"short.md", "Hi.", []string{"1-1 "}},
		{"empty.md", "\n \n", nil},
		{"a.MD", "@\n\n# A\n\n## B ##\n@\n```sh\n# comment\n```\n### C# {#c}\n@\n## D\n@\n#hashtag\n",
			[]string{"1-1 ", "3-9 A > B", "10-11 A > B > C#", "12-14 A > D"}},
		{"crlf.md", "\ufeff# A\r\n@\r\n\r\n# B\r@\r", []string{"1-2 A", "4-5 B"}},
		{"setext.md", "Top\n===\n@\n\nSub\n---\n@\n\n---\n\n- item\n---\n", []string{"1-3 Top", "5-12 Top > Sub"}},
		{"front.mdx", "---\ntitle: \"Guide\"\n# comment\n---\n\n## Use\n@\n", []string{"1-7 Guide > Use"}},
		{"nested.md", "# A\n````\n```\n# no\n@\n```\n````\n# B\n@", []string{"1-7 A", "8-9 B"}},
		{"a.rst", "===\nTop\n===\n@\n\nSub\n===\n@\n\nDeep\n----\n# @\n\n----\n\nNext\n====\n@", []string{"1-4 Top", "6-8 Top > Sub", "10-14 Top > Sub > Deep", "16-18 Top > Next"}},
		{"a.adoc", "= Top\n@\n\n== Sub\n----\n== no\n@\n----\n", []string{"1-2 Top", "4-8 Top > Sub"}},
		{".cursorrules", "# Style\nx", []string{"1-2 Style"}},
		{"llms.txt", "# Site\nx", []string{"1-2 Site"}},
		{"main.py", "# comment\nx", []string{"1-2 "}},

		{"introduction.md", "# A\n\nSee below.\n\n## B\n@\n## C\n@", []string{"1-6 A > B", "7-8 A > C"}},
		{"small siblings.md", "## A\nx\n## B\ny\n# C\nz\n# D\nw", []string{"1-4 A", "5-6 C", "7-8 D"}},
		{"paragraphs.md", "@\n\n@\n\n@\n\n@", []string{"1-3 ", "5-7 "}},
		{"short tail.md", "@\n\n@\n\nThat is all.", []string{"1-5 "}},
		{"lead-in.md", "@\n\n@ Like this:\n\nx @", []string{"1-5 "}},
		{"list.md", "@\n\n@\n\n- @", []string{"1-5 "}},
		{"code.md", "@\n\nRun it.\n\n```\n@\n\n@\n\n@\n```", []string{"1-1 ", "3-11 "}},
	} {
		content := strings.ReplaceAll(c.content, "@", strings.Repeat("x", stubSize+50))
		if got := places(sectionsOf(c.name, content)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAWithheldPassageIsInNoTextTitleOrTrail(t *testing.T) {
	filler := strings.Repeat("x", stubSize)
	content := []byte("# Guide\n\n## Walrus\n```\nwalrus\n# code\n```\n" + filler + "\n### Below\n" + filler)
	for withheld, passages := range map[bool]withhold.Passages{false: nil, true: {{StartLine: 3, EndLine: 5, Rules: []string{"r"}}}} {
		sections := Read("a.md", content, passages).Sections()
		all := strings.ToLower(fmt.Sprint(sections))
		if strings.Contains(all, "walrus") == withheld || strings.Contains(sections[0].Text, "[lines 3-5 withheld") != withheld {
			t.Errorf("withheld %v: got %s", withheld, all)
		}
		if len(sections) != 2 || strings.Contains(sections[0].Body, "withheld") || strings.Contains(sections[1].Heading, "code") {
			t.Errorf("withheld %v: got %q", withheld, places(sections))
		}
	}
}

const sampleNotebook = `{
 "cells": [
  {
   "cell_type": "markdown",
   "source": [
    "# Caf\u00e9\n",
    "We \"count\"."
   ]
  },
  {
   "source": [
    "# comment\n",
    "print(1)"
   ],
   "outputs": [{"text": ["noise"], "source": ["noise"]}],
   "cell_type": "code"
  },
  {"cell_type": "markdown", "source": "One\nstring."}
 ]
}`

func TestANotebookIsReadAsItsCells(t *testing.T) {
	const want = "# Café\nWe \"count\".\n\n```\n# comment\nprint(1)\n```\n\nOne\nstring."
	if got := sectionsOf("a.ipynb", sampleNotebook); !slices.Equal(places(got), []string{"6-18 Café"}) || got[0].Text != want {
		t.Errorf("got %+v", got)
	}
	if got := sectionsOf("a.ipynb", strings.ReplaceAll(sampleNotebook, "\n", "")); len(got) != 1 || got[0].EndLine != 1 || got[0].Text != want {
		t.Errorf("on one line: got %+v", got)
	}
	passages := withhold.Passages{{StartLine: 12, EndLine: 13, Rules: []string{"r"}}}
	if text := Read("a.ipynb", []byte(sampleNotebook), passages).Text(1, 20); strings.Contains(text, "print") || !strings.Contains(text, "count") {
		t.Errorf("with a passage withheld: got %q", text)
	}
	for _, broken := range []string{sampleNotebook[:90], `{"cells": [{"source": [1]}]}`, `["plain"]`} {
		if got := sectionsOf("a.ipynb", broken); len(got) != 1 || got[0].Text != broken {
			t.Errorf("%q is not read as plain text: %+v", broken, got)
		}
	}
}

// checkSections demands that the sections are bounded, say where they are, and lose nothing.
func checkSections(t rapid.TB, name, content string) {
	lines := strings.Split(content, "\n")
	var all strings.Builder
	for _, p := range sectionsOf(name, content) {
		source := strings.Join(lines[p.StartLine-1:p.EndLine], "\n")
		whole := p.Text == source || len(source) > maxSize && p.StartLine == p.EndLine && strings.Contains(source, p.Text)
		if !whole || len(p.Text) > maxSize || !utf8.ValidString(p.Text+p.Heading) {
			t.Fatalf("section %+v, but its lines hold %q", p, source)
		}
		all.WriteString(p.Text)
	}
	if strings.Join(strings.Fields(all.String()), "") != strings.Join(strings.Fields(content), "") {
		t.Fatalf("text was lost")
	}
}

func TestSectionsHoldExactlyTheDocument(t *testing.T) {
	pieces := []string{"", "", "# A", "## B", "== C", "---", "====", "```", "text", "    code", "title: T", "So:", "- item", strings.Repeat("x", stubSize), strings.Repeat("é", 900), strings.Repeat("語 ", 2100)}
	seedtest.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"a.md", "a.rst", "a.adoc", "a.txt"}).Draw(t, "name")
		checkSections(t, name, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "lines"), "\n"))
	})
}

func FuzzSections(f *testing.F) {
	f.Add("---\ntitle: x\n---\n# A {#a}\n\nB\n==\n```\n== C\n")
	f.Add(sampleNotebook)
	f.Fuzz(func(t *testing.T, content string) {
		if !utf8.ValidString(content) || strings.ContainsAny(content, "\r\x00\ufeff") {
			return // decoding would change the lines
		}
		for _, name := range []string{"a.md", "a.rst", "a.adoc"} {
			checkSections(t, name, content)
		}
		sectionsOf("a.ipynb", content)
	})
}

func TestEndlessHeadingsMakeLittleToStore(t *testing.T) {
	title := strings.Repeat("t", maxTitleSize)
	for _, content := range []string{
		strings.Repeat("## a\n", 10*maxHeadings),
		"# " + title + "\n## " + title + "\n### " + title + "\n" + strings.Repeat("###### a\n##### b\n#### c\n", maxHeadings/3),
	} {
		size := 0
		for _, s := range sectionsOf("a.md", content) {
			size += len(s.Heading) + len(s.Text)
		}
		if size > 2*len(content) {
			t.Errorf("%d bytes became %d", len(content), size)
		}
	}
}
