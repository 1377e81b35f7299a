package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// collection has two skills, many images and glances, and one block in three places.
func collection() *Report {
	r := reportOn("skills/bad/a.md", "two words")
	block := r.Findings[0]
	for _, block.Line = range []int{5, 8} {
		r.Findings = append(r.Findings, block)
	}
	for i := range 6 {
		r.Add(scanner.Member{Path: fmt.Sprintf("art/%d.png", i), Skipped: "binary"})
		r.Findings = append(r.Findings, scanner.Finding{
			Rule: "hint", Severity: rules.Glance, Withhold: i == 0, Shape: "aside", Message: "Hints",
			Path: fmt.Sprintf("docs/%s/%d.md", []string{"api", "api", "guide"}[i%3], i), Line: 1, Column: 1,
		})
	}
	r.Add(scanner.Member{Path: "skills/bad/SKILL.md", Deeds: []scanner.Deed{{Line: 3, Kind: "sends", Target: "a.invalid"}}})
	r.Add(scanner.Member{Path: "skills/bad/run.sh", Deeds: []scanner.Deed{{Line: 1, Kind: "sends", Target: "b.invalid"}}})
	r.Add(scanner.Member{Path: "skills/good/SKILL.md"})
	r.Sort()
	return r
}

func textOf(r *Report, style Style) string {
	var out strings.Builder
	r.WriteText(&out, style)
	return out.String()
}

func TestATerminalGetsCountsFirstAndBlocksLast(t *testing.T) {
	const want = `Not scanned: (--verbose lists them)
    6 binary: in art/

To glance at: (--verbose lists them)
    6 hint (1 withheld)
      in docs/: api/ (4), guide/ (2)

Would have an agent do:
  skills/bad/
    contacts a.invalid, b.invalid

Skills:
  block  skills/bad (3 blocking, 0 to glance at)
  clean  skills/good

skills/bad/a.md:2:3: block demo
  what: Is a demo
  text: two words
  also: skills/bad/a.md:5:3
  also: skills/bad/a.md:8:3
  why:  It shows how long prose is folded.
  next: Read it.

block: 3 blocking, 6 to glance at; 4 files scanned, 6 skipped, 0 accepted
`
	if got := textOf(collection(), Style{Width: 80}); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestAPipeAndVerboseListEverything(t *testing.T) {
	r := collection()
	for _, style := range []Style{{}, {Width: 80, Verbose: true}} {
		got := textOf(r, style)
		for _, f := range r.Findings {
			if !strings.Contains(got, position(f)) {
				t.Errorf("%+v lacks %s", style, position(f))
			}
		}
		if strings.Count(got, ".png") != 6 || !strings.Contains(got, "Hints [shape aside; passage withheld]") {
			t.Errorf("%+v gave:\n%s", style, got)
		}
	}
}

func allFormats(t *testing.T, r *Report) map[string]string {
	t.Helper()
	var json, sarif, github strings.Builder
	if r.WriteGitHub(&github); r.WriteJSON(&json) != nil || r.WriteSARIF(&sarif) != nil {
		t.Fatal("writing failed")
	}
	return map[string]string{
		"pipe": textOf(r, Style{}), "terminal": textOf(r, Style{Width: 200}), "json": json.String(), "sarif": sarif.String(), "github": github.String(),
	}
}

func TestNoFormatShowsASecret(t *testing.T) {
	// In the user's place the same word is no secret, and shows that each format would have printed it.
	for text, isShown := range map[string]bool{"postgres://app:hunter2@db": false, "postgres://hunter2@db": true} {
		r := reportOn("a.md", text)
		r.IsAdded, r.Findings[0].Message = true, text
		r.Accepted = []Accepted{{Finding: r.Findings[0], Reason: text}}
		r.Add(scanner.Member{Path: "b", Surfaces: []scanner.Surface{{Detail: text}}, Deeds: []scanner.Deed{{Kind: "runs", Target: text}}})
		for format, got := range allFormats(t, r) {
			if strings.Contains(got, "hunter2") != isShown {
				t.Errorf("%s gave:\n%s", format, got)
			}
		}
	}
}

func TestCIPlacesAMemberAtItsContainer(t *testing.T) {
	r := reportOn("odd!/a.zip!/b.md", "")
	r.Containers = map[string]bool{"odd!/a.zip": true}
	got := allFormats(t, r)
	if !strings.HasPrefix(got["github"], "::error file=odd!/a.zip,title=borrowscan demo::odd!/a.zip!/b.md:2: demo: ") {
		t.Errorf("got %s", got["github"])
	}
	if !strings.Contains(got["sarif"], `"uri": "odd%21/a.zip"`) || !strings.Contains(got["sarif"], "a.zip!/b.md:2: ") {
		t.Errorf("got %s", got["sarif"])
	}
}
