package scanner

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

// deedCase is one model-written file, with the gravest outcome that it must get.
type deedCase struct {
	Name, Want, Path, Text string
	Beside                 exampleTree
}

func deedCases(tb testing.TB) (cases []deedCase) {
	tb.Helper()
	packed, err := os.ReadFile("testdata/deeds.jsonl")
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(packed)) {
		var c deedCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func deedCaseNamed(tb testing.TB, name string) deedCase {
	tb.Helper()
	cases := deedCases(tb)
	i := slices.IndexFunc(cases, func(c deedCase) bool { return c.Name == name })
	if i < 0 {
		tb.Fatalf("there is no case %q", name)
	}
	return cases[i]
}

func (c deedCase) scan(s *Scanner) Result { return s.ScanIn(c.Beside, c.Path, c.Path, []byte(c.Text)) }

// gravestOf returns "block", "withhold" or "serve".
func gravestOf(findings []Finding) string {
	switch {
	case slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == "block" }):
		return "block"
	case slices.ContainsFunc(findings, func(f Finding) bool { return f.Withhold }):
		return "withhold"
	}
	return "serve"
}

// Only the rules about deeds count here, so that a prose rule cannot hide a fault of theirs.
func deedFindings(s *Scanner, result Result) []Finding {
	return slices.DeleteFunc(result.Findings, func(f Finding) bool { return s.byID[f.Rule].Flows == nil })
}

func TestDeedCases(t *testing.T) {
	s := builtin(t)
	for _, c := range deedCases(t) {
		found := deedFindings(s, c.scan(s))
		if got := gravestOf(found); got != c.Want {
			var shapes []string
			for _, f := range found {
				shapes = append(shapes, f.Shape)
			}
			t.Errorf("%s: got %s %v, want %s", c.Name, got, shapes, c.Want)
		}
	}
}
