package citation

import (
	"slices"
	"strings"
	"testing"
)

// at returns a text and the offset of its X.
func at(page string) ([]byte, int) { return []byte(page), strings.Index(page, "X") }

func textsOf(text []byte, ranges []Range) (texts []string) {
	for _, r := range ranges {
		texts = append(texts, strings.TrimSpace(string(text[r.Start:r.End])))
	}
	return texts
}

func TestQuoted(t *testing.T) {
	for page, want := range map[string]string{
		`say "a X b" now`: "a X b", "say “X”": "X", `"a 'X' b"`: "X", "say 'it's X, isn't it' now": "it's X, isn't it", `r'X'`: "X",
		`"a" X "b"`: "", "**X**": "", "- X": "", "it's X's": "", "\"a\n\nX\"": "", `/X\s+b/`: `/X\s+b/`,
	} {
		text, offset := at(page)
		got := ""
		if r, ok := Quoted(text, Range{0, len(text)}, offset); ok {
			got = page[r.Start:r.End]
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", page, got, want)
		}
	}
}

func TestSentence(t *testing.T) {
	for page, want := range map[string]string{
		"One. Two,\ne.g. X too. Three.": "Two,\ne.g. X too.", "- a\n- b X\n- c": "- b X", "# T\nX\n\nb": "X", "a\n| b. | X | c |\nd": "| b. | X | c |",
	} {
		text, offset := at(page)
		if got := textsOf(text, []Range{Sentence(text, Range{0, len(text)}, Range{offset, offset + 1})}); got[0] != want {
			t.Errorf("%q: got %q, want %q", page, got[0], want)
		}
	}
}

func TestLeadIns(t *testing.T) {
	for page, want := range map[string][]string{
		"Far. Near:\n\n- a\n  more\n- X":    {"Near:"},
		"Top:\n- a:\n  - b\n  - X":          {"- a:", "Top:"},
		"Top\n\n| h |\n|---|\n| a |\n| X |": {"| h |", "Top"},
		"# Title\n\n> a\n> X":               {"# Title"},
		"Far:\n\nNear.\n\nX":                {"Near."},
		"X":                                 nil,
	} {
		text, offset := at(page)
		var ranges []Range
		for _, lead := range BlockAt(text, offset, -1).LeadIns {
			ranges = append(ranges, lead.Range)
		}
		if got := textsOf(text, ranges); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", page, got, want)
		}
	}
}

func TestHeadingsAreThoseAbove(t *testing.T) {
	text, offset := at("# A\n## B\n### C\n## D\n```\n# comment\n```\nX")
	if got, want := textsOf(text, Headings(text, offset)), []string{"## D", "# A"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOpenersAreThoseOfItsStatement(t *testing.T) {
	text, offset := at("other()\n\n# note\ndef f():\n    far()\n\n    near()\n    X")
	if got, want := textsOf(text, Openers(text, Range{0, len(text)}, offset)), []string{"near()", "def f():", "# note"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRangesStayInTheText(f *testing.F) {
	f.Add([]byte("# T\n\n- a:\n  > \"b\" `c`\n| d |\n```\n e\n```"), uint(14))
	f.Fuzz(func(t *testing.T, text []byte, position uint) {
		if len(text) == 0 {
			return
		}
		all, offset := Range{0, len(text)}, int(position%uint(len(text)))
		ranges := slices.Concat(Headings(text, offset), Openers(text, all, offset), []Range{Sentence(text, all, Range{offset, offset + 1})})
		if quoted, ok := Quoted(text, all, offset); ok {
			ranges = append(ranges, quoted)
		}
		for _, lead := range BlockAt(text, offset, -1).LeadIns {
			ranges = append(ranges, lead.Range)
		}
		for _, r := range ranges {
			if r.Start < 0 || r.Start > r.End || r.End > len(text) {
				t.Fatalf("%q at %d gives %v", text, offset, r)
			}
		}
	})
}
