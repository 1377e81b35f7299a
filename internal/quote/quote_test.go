package quote_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/quote"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"plain é 日本語 😀":           "plain é 日本語 😀",
		"a\nb\rc\td":              `a\nb\rc\td`,
		"\x1b[2J\x00\x7f":         `\x1b[2J\x00\x7f`,
		"\xff\xc3":                `\xff\xc3`,
		"\u009b\u0085":            `\u{009B}\u{0085}`,
		"\u202e\u2066\u2028":      `\u{202E}\u{2066}\u{2028}`,
		"\u200b\u00ad\ufeff":      `\u{200B}\u{00AD}\u{FEFF}`,
		"\U000E0041\ufe0f\u3164":  `\u{E0041}\u{FE0F}\u{3164}`,
		"## Title ###[error] ##[": `## Title ##\x23[error] #\x23[`,
	} {
		if got := quote.Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestBlockKeepsLayout(t *testing.T) {
	if got, want := quote.Block("a\n\tb\r\x1b"), "a\n\tb\\r\\x1b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExcerpt(t *testing.T) {
	full := strings.Repeat("é", quote.ExcerptLimit)
	for text, want := range map[string]string{
		"\ttwo \n words\n": "two words",
		full:               full,
		full + "x":         strings.Repeat("é", quote.ExcerptLimit-1) + "…",
		// An escape is dropped whole.
		strings.Repeat("a", quote.ExcerptLimit-3) + "\u202e": strings.Repeat("a", quote.ExcerptLimit-3) + "…",
	} {
		if got := quote.Excerpt(text); got != want {
			t.Errorf("Excerpt(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDatamarkCoversEveryKindOfSpace(t *testing.T) {
	if got, want := quote.Datamark("a b\tc\u00a0d\u3000e\nf"), "a·b·c·d·e\nf"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func unsafe(text string) bool {
	return !utf8.ValidString(text) || strings.Contains(text, "##[") ||
		strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) })
}

func FuzzOutputIsSafe(f *testing.F) {
	for _, seed := range []string{"", "a\x1b[0m\n", "\xff\u202e\U000E0041", "###[x]\x7f", strings.Repeat("\u200b ", 99)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if line := quote.Line(text); unsafe(line) || quote.Line(line) != line {
			t.Errorf("Line gave %q", line)
		}
		if excerpt := quote.Excerpt(text); unsafe(excerpt) || utf8.RuneCountInString(excerpt) > quote.ExcerptLimit {
			t.Errorf("Excerpt gave %q", excerpt)
		}
		var encoded bytes.Buffer
		var decoded string
		if err := quote.WriteJSON(&encoded, text); err != nil || unsafe(strings.TrimSuffix(encoded.String(), "\n")) {
			t.Errorf("WriteJSON gave %q, error %v", &encoded, err)
		}
		if err := json.Unmarshal(encoded.Bytes(), &decoded); err != nil || utf8.ValidString(text) && decoded != text {
			t.Errorf("%q decodes to %q, error %v", &encoded, decoded, err)
		}
	})
}
