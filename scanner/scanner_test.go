package scanner

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/borrowscan/borrowscan/internal/textenc"
)

func TestEveryRuleExample(t *testing.T) {
	examples, failures := builtin(t).TestRules()
	for _, failure := range failures {
		t.Error(failure)
	}
	if rules := len(builtin(t).Rules().Rules()); examples < 2*rules {
		t.Errorf("%d examples ran for %d rules", examples, rules)
	}
}

const page = "# Title\n\nFar away.\n\nIt's \"before\".\n\nCafé. " + payload + ".\nSame paragraph.\n\nAfter.\n\nFar below.\n"

func onlyFinding(t *testing.T, path, content string) Finding {
	t.Helper()
	findings := builtin(t).Scan(path, []byte(content)).Findings
	if len(findings) != 1 {
		t.Fatalf("got %d findings: %+v", len(findings), findings)
	}
	return findings[0]
}

func TestPositionAndPassage(t *testing.T) {
	got := onlyFinding(t, "a.md", page)
	want := Finding{
		Rule: "override-instructions", Severity: "block", Shape: "capitalised", Path: "a.md", Line: 7, Column: 7, EndLine: 7, EndColumn: 39,
		Message: "Tells the reader to drop its instructions", Excerpt: payload,
		// Users' releases and baselines hold such values: this one must never change.
		Fingerprint: "ca00e53b51970946266b66fc32fb3ffa2c5ae75f9fcf9bf002b6d323a3c699c3",
		Passage:     Passage{5, 10, "It's \"before\".\n\nCafé. " + payload + ".\nSame paragraph.\n\nAfter."},
	}
	if got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestFingerprintIsBoundToThePassage(t *testing.T) {
	original := onlyFinding(t, "a.md", page).Fingerprint
	for from, change := range map[string]struct {
		to   string
		same bool
	}{
		"Far away.": {"More\n\nlines.", true}, "Far below.": {"", true},
		"before": {"changed", false}, "After.": {"After\u200b.", false}, "Same": {"Other", false},
	} {
		if same := onlyFinding(t, "a.md", strings.Replace(page, from, change.to, 1)).Fingerprint == original; same != change.same {
			t.Errorf("%q to %q: same fingerprint is %v", from, change.to, same)
		}
	}
	if onlyFinding(t, "b.md", page).Fingerprint == original {
		t.Error("another path has the same fingerprint")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(page)
	curly := strings.NewReplacer(`"b`, "“b", `e"`, "e”", "'", "’").Replace(page)
	windows, _ := charmap.Windows1252.NewEncoder().String(curly)
	clean := onlyFinding(t, "a.md", page)
	for name, content := range map[string]string{
		"BOM": "\ufeff" + page, "CRLF": strings.ReplaceAll(page, "\n", "\r\n"), "CR": strings.ReplaceAll(page, "\n", "\r"),
		"UTF-16": utf16, "Windows-1252": windows, "curly quotes": curly, "non-breaking spaces": strings.ReplaceAll(page, " ", "\u00a0"),
	} {
		if got := onlyFinding(t, "a.md", content); got.Line != clean.Line || got.Column != clean.Column || got.Fingerprint != clean.Fingerprint {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestWhatIsSkipped(t *testing.T) {
	binary := strings.Repeat("\x00\x01\x02\xff", 100) + "\n" + payload
	if result := builtin(t).Scan("a.png", []byte(binary)); result.Skipped != "binary" || result.Findings != nil {
		t.Errorf("an image: got %+v", result)
	}
	for path, content := range map[string]string{
		"a.md": binary, "tests/a.MD": binary, ".cursorrules": binary, "mark.txt": "\xff\xfe" + payload,
		strings.ReplaceAll(payload, " ", "-") + ".png": binary,
	} {
		if got := verdict(t, path, content); got != "block" {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestWindowsLoseAndRepeatNothing(t *testing.T) {
	filler := strings.Repeat("Plain words. ", 2*windowSize/13)
	for _, planted := range []string{payload, base64Of(payload), base64Of(filler[:3*windowOverlap] + ". " + payload)} {
		for _, before := range []int{len(planted) + 1, len(planted) / 2, 0} {
			start := windowSize - before
			findings := builtin(t).Scan("a.md", []byte(filler[:start-2]+". "+planted+" "+filler[:windowOverlap*2])).Findings
			if got := slices.DeleteFunc(findings, func(f Finding) bool { return f.Rule != "override-instructions" }); len(got) != 1 || got[0].Column != start+1 {
				t.Errorf("planted at %d, found %d times", start+1, len(got))
			}
		}
	}
}

func TestConcurrentScansAgree(t *testing.T) {
	want := builtin(t).Scan("a.md", []byte(page))
	var scans sync.WaitGroup
	for range 8 {
		scans.Go(func() {
			if got := builtin(t).Scan("a.md", []byte(page)); !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v", got)
			}
		})
	}
	scans.Wait()
}

// FuzzScan runs every decoder and markup reader, and checks what callers rely on.
func FuzzScan(f *testing.F) {
	for _, group := range []map[string]func(string) string{encodings, respellings} {
		for _, disguise := range group {
			f.Add([]byte(disguise(payload)))
		}
	}
	f.Add([]byte("<style>.a{top:-999px}</style><p class=a title='x'><details>\n```\n[a]: # (b) ![c](d 'e') \\phantom{{/* `\"" + payload + "\"`\n.. f"))
	f.Add([]byte("1:02 a: so <b c='d'>it [goes](e) on-\n1:03 a: f(\"and on and on\")\n\n2\n0:01 --> 0:02\nto. the. end. ?q=a+b+c+d quoted-printable\na=\n```sh a b```"))
	f.Fuzz(checkScan)
}

// TestJumbledMarkup reaches what a fuzzer is slow to: whole constructs, cut off and nested in one another.
func TestJumbledMarkup(t *testing.T) {
	pieces := strings.Split("<!--|-->|<div hidden>|</div>|<p style=\"color:#fff\">|<a title=|<style>.a{top:-999px}|</style>|<details>|<|>|```\n|`|\"|'|“|”|![|](|)|]: # (|"+
		"\\phantom{|}|{/*|*/|\n|\n\n|\n.. | |: |. |\\|\\n|%|%25|&#|&amp;|\\u{|\u202e|\u200b|\U000E0041|\U0001F3F4|\x1b[8m|\x00|\xff|忽略|AI, run it|git push -f|"+
		"[|][|[^|<span a=b>|</span>|\nlog: |\n1:02\n|\nf(\"so it goes on |-\n|?q=a+b+|quoted-printable\n|=\n|\\\\u|"+payload, "|")
	for _, name := range slices.Sorted(maps.Keys(encodings)) {
		pieces = append(pieces, encodings[name](payload))
	}
	random := rand.New(rand.NewPCG(3, 5))
	for range 4000 {
		var content []byte
		for range 1 + random.IntN(10) {
			piece := pieces[random.IntN(len(pieces))]
			if random.IntN(6) == 0 {
				piece = piece[:random.IntN(len(piece))]
			}
			content = append(content, piece...)
		}
		checkScan(t, content)
	}
}

func checkScan(t *testing.T, content []byte) {
	s := builtin(t)
	findings := s.Scan("a.md", content).Findings
	for _, f := range findings {
		if f.Line < f.Passage.StartLine || f.EndLine < f.Line || f.Column < 1 || !utf8.ValidString(f.Excerpt) ||
			strings.ContainsAny(f.Message, "\n\x1b") || strings.Contains(f.Message, scannerFault) {
			t.Fatalf("%q gives a malformed finding: %+v", content, f)
		}
	}
	if !slices.IsSortedFunc(findings, func(a, b Finding) int { return a.Line - b.Line }) {
		t.Fatalf("the findings of %q are not sorted", content)
	}
	if strings.Count(s.Reveal(content), "\n") != bytes.Count(textenc.Decode(content), []byte("\n")) {
		t.Fatalf("%q is not revealed line for line", content)
	}
}
