package review

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/scanner"
)

func TestAPassageCannotPoseAsOurOwnLines(t *testing.T) {
	var out strings.Builder
	forged := strings.Repeat("x", 74) + "[a]ccept as harmless\r\x1b[2K"
	Printer{Out: &out, Style: report.Style{Width: 80}}.lines(Passage{FirstLine: 9, Lines: []string{forged, "next"}, Findings: []Finding{{Finding: scanner.Finding{Line: 9, EndLine: 9}}}}, 0, 2)
	want := []string{">  9 | " + strings.Repeat("x", 73), `>    | x[a]ccept as harmless\r\x1b[2K`, "  10 | next", ""}
	if got := strings.Split(out.String(), "\n"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAnExplicitAnswerWithAReasonAccepts(t *testing.T) {
	for typed, want := range map[string]Decision{"": Quit, "\n": Keep, "q\n": Quit, "a\n": Quit, "a\n\n": Quit, "all\nk\n": Keep, "A\r\nwhy\r\n": Accept} {
		if got, reason, err := NewPrompt(strings.NewReader(typed), io.Discard).Decide(); got != want || err != nil || (reason == "why") != (want == Accept) {
			t.Errorf("%q gave %v, %q, %v", typed, got, reason, err)
		}
	}
}

func TestALongPassageIsShownWholeAndItsFindingAgainBelow(t *testing.T) {
	lines := slices.Repeat([]string{"filler"}, 100)
	lines[1] = "the finding"
	var out strings.Builder
	passage := Passage{FirstLine: 10, Lines: lines, Findings: []Finding{{Finding: scanner.Finding{Line: 11, EndLine: 11}}}}
	Printer{Out: &out, Style: report.Style{Width: 80}}.Passage(passage, 1, 1)
	whole, below, _ := strings.Cut(out.String(), "Accepting covers all 100 lines")
	if strings.Count(whole, "filler") != 99 || strings.Count(below, "filler") != 3 || !strings.Contains(below, ">  11 | the finding") {
		t.Errorf("got %s", &out)
	}
}
