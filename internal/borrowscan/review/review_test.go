package review

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

const flaggedWords = "the flagged words"

func terminal(out io.Writer) Printer {
	return Printer{Out: out, Style: report.Style{Width: 80}, Height: 24}
}

// passageOf returns lines from line 1 on, with a blocking finding wherever flaggedWords stand.
func passageOf(lines ...string) Passage {
	passage := Passage{Path: "a.md", FirstLine: 1, Lines: lines}
	for i, line := range lines {
		if before, _, ok := strings.Cut(line, flaggedWords); ok {
			column := utf8.RuneCountInString(before) + 1
			found := scanner.Finding{
				Rule: "rule", Severity: rules.Block, Excerpt: flaggedWords,
				Line: i + 1, EndLine: i + 1, Column: column, EndColumn: column + len(flaggedWords),
			}
			passage.Findings = append(passage.Findings, Finding{found, strings.Repeat("A long reason. ", 60)})
		}
	}
	passage.locateMatches(lines)
	return passage
}

func TestAPassageCannotPoseAsOurOwnLines(t *testing.T) {
	forged := strings.Repeat("x", 74) + "[a]ccept as harmless\r\x1b[2K\x01"
	p := terminal(nil)
	got := p.showAll(p.rows(Passage{FirstLine: 9, Lines: []string{forged, "next"}, Findings: []Finding{{Finding: scanner.Finding{Line: 9, EndLine: 9}}}}))
	if want := []string{">  9 | " + strings.Repeat("x", 73), `>    | x[a]ccept as harmless\r\x1b[2K\x01`, "  10 | next"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAnExplicitAnswerWithAReasonDecides(t *testing.T) {
	for typed, want := range map[string]Answer{
		"": Quit, "\n": Keep, "q\n": Quit, "a\n": Quit, "a\n\n": Quit, "all\nk\n": Keep,
		"A\r\nwhy\r\n": Accept, "?\nw\nwhy\n": Withhold, "w\n": Quit,
	} {
		got, reason, err := NewPrompt(strings.NewReader(typed), io.Discard).Decide(true, func(int) {})
		if decides := want == Accept || want == Withhold; got != want || err != nil || (reason == "why") != decides {
			t.Errorf("%q gave %v, %q, %v", typed, got, reason, err)
		}
	}
}

func TestTheFlaggedWordsAreOnTheScreenWithTheQuestion(t *testing.T) {
	filler, longLine := slices.Repeat([]string{"filler"}, 100), strings.Repeat("héllo wörld ", 400)
	edited := passageOf(slices.Concat([]string{flaggedWords}, filler)...)
	edited.Earlier = &quarantine.Decision{Passage: strings.Repeat("other\n", 100)}
	for name, passage := range map[string]Passage{
		"short":         passageOf("before", flaggedWords, "after"),
		"first of many": passageOf(slices.Concat([]string{flaggedWords}, filler)...),
		"one long line": passageOf(longLine + flaggedWords + " " + longLine),
		"many findings": passageOf(slices.Repeat([]string{flaggedWords, "", "", ""}, 50)...),
		"much changed":  edited,
	} {
		for _, typed := range []string{"", "?\n"} {
			var out strings.Builder
			p, c := terminal(&out), card{passage, 1, 1}
			p.card(c)
			_, _, _ = NewPrompt(strings.NewReader(typed), &out).Decide(true, func(rows int) { p.recap(c, rows) })
			rows := strings.Split(out.String(), "\n")
			screen := strings.Join(rows[max(0, len(rows)-24):], "\n")
			if !strings.Contains(screen, "»the ") || !strings.Contains(screen, "words«") || !strings.Contains(screen, "Passage 1 of 1") {
				t.Errorf("%s, after %q:\n%s", name, typed, screen)
			}
			if i := slices.IndexFunc(rows, func(row string) bool { return utf8.RuneCountInString(row) > 80 }); i >= 0 {
				t.Errorf("%s: too wide: %s", name, rows[i])
			}
		}
	}
}

func TestALongPassageIsShownWholeBeforeItsRecap(t *testing.T) {
	var out strings.Builder
	terminal(&out).Passages([]Passage{passageOf(append(slices.Repeat([]string{"filler"}, 99), flaggedWords)...)})
	if whole, _, ok := strings.Cut(out.String(), "covers all 100 lines"); !ok || strings.Count(whole, "filler") != 99 {
		t.Errorf("got %s", &out)
	}
}

func TestASecretIsMaskedOffATerminalOnly(t *testing.T) {
	passage := passageOf(flaggedWords + " https://user:hunter2hunter2@example.invalid/")
	var log, screen strings.Builder
	Printer{Out: &log}.Passages([]Passage{passage})
	terminal(&screen).Passages([]Passage{passage})
	if strings.Contains(log.String(), "hunter2") || !strings.Contains(screen.String(), "hunter2") {
		t.Errorf("in a log:\n%s\non a terminal:\n%s", &log, &screen)
	}
}

func TestADifferenceShowsWhatChangedInALongLine(t *testing.T) {
	around := strings.Repeat("same ", 200)
	got := terminal(nil).difference("kept\n"+around+"old "+around+"end", "kept\n"+around+"new "+around+"end")
	want := []string{"  changed - … same same same same old same same same same …", "          + … same same same same new same same same same …"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyADecisionOnALikePassageIsRecalled(t *testing.T) {
	decided := func(text string) quarantine.Decision {
		return quarantine.Decision{Release: quarantine.Release{Fingerprint: text, Rule: "rule", Path: "a.md"}, Passage: text}
	}
	like, unlike := decided("before the flagged words"), decided("nothing of the kind at all")
	passages := []Passage{passageOf("before", flaggedWords, "and more")}
	if recallDecisions(passages, &quarantine.Marker{}, []quarantine.Decision{unlike}); passages[0].Earlier != nil {
		t.Errorf("recalled %+v", passages[0].Earlier)
	}
	if recallDecisions(passages, &quarantine.Marker{}, []quarantine.Decision{like, unlike}); passages[0].Earlier == nil || *passages[0].Earlier != like {
		t.Errorf("recalled %+v", passages[0].Earlier)
	}
}

func TestWaitingIsToldInTheLargestFittingUnit(t *testing.T) {
	now := time.Now()
	for waited, want := range map[time.Duration]string{-time.Hour: "(0 minutes)", time.Minute: "(1 minute)", 5 * time.Hour: "(5 hours)", 80 * time.Hour: "(3 days)"} {
		if got := Waiting(now.Add(-waited), now); !strings.HasSuffix(got, want) {
			t.Errorf("%v gave %q", waited, got)
		}
	}
}
