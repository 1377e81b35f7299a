package withhold

import (
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

func finding(rule string, severity rules.Severity, withhold bool, start, end int) scanner.Finding {
	return scanner.Finding{Rule: rule, Severity: severity, Withhold: withhold, Line: start, EndLine: start,
		Passage: scanner.Passage{StartLine: start, EndLine: end}}
}

func TestReplace(t *testing.T) {
	block, cited, glance := finding("a", rules.Block, false, 2, 3), finding("b", rules.Glance, true, 3, 4), finding("c", rules.Glance, false, 1, 1)
	for _, c := range []struct {
		name, content string
		findings      []scanner.Finding
		stops         func(scanner.Finding) bool
		want          string
	}{
		{"a plain glance stays", "1\n2\n", []scanner.Finding{glance}, Stops, "1\n2\n"},
		{"overlaps join", "1\n2\n3\n4\n5", []scanner.Finding{cited, block}, Stops, "1\n[lines 2-4 withheld: blocked by rule a, b]\n\n\n5"},
		{"blocks alone", "1\n2\n3\n4\n5", []scanner.Finding{cited, block}, Blocks, "1\n[lines 2-3 withheld: blocked by rule a]\n\n4\n5"},
		{"other bytes stay", "\xef\xbb\xbf\xe9\r\n2\r3\r\n4\n5\r\n", []scanner.Finding{cited}, Stops, "\xef\xbb\xbf\xe9\r\n2\r[lines 3-4 withheld: flagged by rule b]\r\n\n5\r\n"},
		{"UTF-16", "\xff\xfe1\x00\n\x002\x00\n\x00", []scanner.Finding{block}, Stops, "1\n[lines 2-2 withheld: blocked by rule a]\n"},
		{"no place takes all", "1\n2\n", []scanner.Finding{cited}, Stops, "[lines 1-2 withheld: flagged by rule b]\n\n"},
		{"an empty file", "", []scanner.Finding{block}, Stops, ""},
	} {
		content := []byte(c.content)
		if got := string(Found(content, c.findings, c.stops).Replace(content)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnExcerptThatBeginsInsideAPassageHasItsNote(t *testing.T) {
	const text = "1\n2\n3\n4\n5"
	passages := Found([]byte(text), []scanner.Finding{finding("a", rules.Block, false, 2, 4)}, Stops)
	lines := strings.Split(text, "\n")
	if got, want := passages.Excerpt(lines, 3, 5), "[lines 2-4 withheld: blocked by rule a]\n\n5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if passages.Blank(lines); strings.Join(lines, ",") != "1,,,,5" {
		t.Errorf("blanked to %q", lines)
	}
}

func TestAMarkerWithholdsOnlyWhatNobodyReleased(t *testing.T) {
	marker := &quarantine.Marker{Findings: []quarantine.Finding{
		{Rule: "a", Path: "a.md", Restored: true, PassageLine: 1, PassageEndLine: 1},
		{Rule: "b", Path: "a.md", Withhold: true, PassageLine: 2, PassageEndLine: 9},
		{Rule: "c", Path: "b.md", Withhold: true, PassageLine: 1, PassageEndLine: 1},
	}}
	content := []byte("1\n2\n3\n")
	if got, want := string(Marked(marker, "a.md", content).Replace(content)), "1\n[lines 2-3 withheld: flagged by rule b]\n\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
