package baseline_test

import (
	"maps"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/borrowscan/borrowscan/internal/borrowscan/baseline"
	"github.com/borrowscan/borrowscan/scanner"
)

var (
	first, second = strings.Repeat("a", 64), strings.Repeat("b", 64)
	sample        = "# borrowscan baseline, version 1\na·é.md rule " + first + "\nb.md rule " + second + "\n"
)

func TestFormatIsSortedAndWithoutPositions(t *testing.T) {
	got := baseline.Format([]scanner.Finding{
		{Path: "b.md", Rule: "rule", Line: 9, Fingerprint: second},
		{Path: "a é.md", Rule: "rule", Line: 1, Fingerprint: first},
		{Path: "b.md", Rule: "rule", Line: 10, Fingerprint: second},
	}, nil)
	if string(got) != sample {
		t.Errorf("got:\n%swant:\n%s", got, sample)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	narrow, _ := charmap.Windows1252.NewEncoder().String(sample)
	for name, content := range map[string]string{
		"BOM": "\ufeff" + sample, "UTF-16": wide, "Windows-1252": narrow,
		"CRLF":                strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":                  strings.ReplaceAll(sample, "\n", "\r"),
		"non-breaking spaces": strings.ReplaceAll(sample, " ", "\u00a0"),
		"comments":            "\n" + sample + "\n  # “why” we keep these\n",
	} {
		got, err := baseline.Parse(name, []byte(content))
		if !maps.Equal(got, baseline.Baseline{first: {}, second: {}}) || baseline.CheckHeader(name, []byte(content)) != nil {
			t.Errorf("%s gave %v, error %v", name, got, err)
		}
	}
}

func TestFaultsNameLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"{}":                                 "file:1: not a baseline",
		"# borrowscan baseline, version 2\n": "file:1: baseline format version 2 is newer",
		sample + "<<<<<<< HEAD\n":            "file:4: an unresolved merge conflict",
		sample + "c.md rule " + first + " expires=31/01/2027\n": "file:4: expected 'expires=YYYY-MM-DD'",
		sample + "c.md rule abc\n":                              "file:4: expected a path, a rule and a fingerprint",
	} {
		if _, err := baseline.Parse("file", []byte(content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", content, err, want)
		}
	}
}

func FuzzAnyPathSurvives(f *testing.F) {
	for _, path := range []string{"a.md", "# x", "<<<<<<< x", "a\nb", "\xff\x00", " "} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		_, _ = baseline.Parse("file", []byte(path)) // must not panic
		got, err := baseline.Parse("file", baseline.Format([]scanner.Finding{{Path: path + "x", Rule: "rule", Fingerprint: first}}, nil))
		if !maps.Equal(got, baseline.Baseline{first: {}}) {
			t.Errorf("got %v, error %v", got, err)
		}
	})
}
