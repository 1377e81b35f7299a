package review

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/report"
	"github.com/borrowscan/borrowscan/scanner"
)

func TestAPassageCannotPoseAsOurOwnLines(t *testing.T) {
	var out strings.Builder
	forged := strings.Repeat("x", 74) + "[a]ccept as harmless\r\x1b[2K"
	Printer{Out: &out, Style: report.Style{Width: 80}}.lines(Passage{FirstLine: 9, Lines: []string{forged, "next"}, Findings: []Finding{{Finding: scanner.Finding{Line: 9, EndLine: 9}}}})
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
