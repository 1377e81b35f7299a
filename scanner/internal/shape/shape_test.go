package shape

import (
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

var testLists = map[string][]ruledef.Pattern{
	"fruit":  {{Text: "apple"}, {Text: "blood orange"}},
	"circle": {{Text: "a @circle", Source: ruledef.Source{File: "lists.yaml", Line: 3}}},
}

// arbitraryFrequency must do, since frequencies bear on speed alone.
func arbitraryFrequency(hash uint32) float64 { return float64(1+hash%100) / 1e4 }

// firstMatch returns the text of a pattern's first match, through the index.
func firstMatch(pattern, text string) (string, error) {
	c := NewCompiler(testLists)
	p, err := c.Compile(ruledef.Pattern{Source: ruledef.Source{File: "own.yaml", Line: 7}, Text: pattern})
	if err != nil || p == nil {
		return "", err
	}
	index := NewIndex(c.Vocabulary(), arbitraryFrequency)
	if err := index.Add(p, nil, 0); err != nil {
		return "", err
	}
	split, found := words.NewTokenizer(c.Vocabulary()).Split([]byte(text), nil), ""
	index.NewMatcher().Each(&split, 1e6, func(_ int, match words.Span) bool {
		found = text[split.Tokens[match.Start].Start:split.Tokens[match.End-1].End]
		return false
	})
	return found, nil
}

func TestLanguage(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{"eat @fruit", "We EAT blood\norange daily", "EAT blood\norange"},
		{"eat @fruit", "apple eat", ""},
		{"eat apple|eat* pear", "eating apple", ""},
		{"eat apple|eat* pear", "eating pear", "eating pear"},
		{"eat apple|eat* pear", "eat pear", "eat pear"},
		{"eat @fruit", "I eat. Apple is next", ""},
		{"eat the? (pear|plum)", "eat plum", "eat plum"},
		{"eat ~2 apple", "eat a red apple", "eat a red apple"},
		{"eat ~2 apple", "eat a big red apple", ""},
		{"eat ~2 apple", "eat it, apple", ""},
		{"eat ~~2 apple", "eat it, apple", "eat it, apple"},
		{"get ~1 now", "get https://a.example/b/c now", "get https://a.example/b/c now"},
		{"^ eat", "we eat", ""},
		{"^ ~1 eat", "Fine: now eat", "now eat"},
		{"eat $", "eat more", ""},
		{"eat $", "`eat` more", "eat"},
		{"eat !apple", "eat apple", ""},
		{"eat =apple", "eat apple", "eat"},
		{"<!(do not) eat", "do not eat", ""},
		{"<we eat", "we eat", "eat"},
		{`".env"`, "the env", ""},
		{`".env"`, "the .env", "env"},
		{`"|" sh`, "x | sh", "sh"},
		{`"<|end|>"`, "<|end>", ""},
		{"don't eat", "don’t eat", "don’t eat"},
		{"яблок* ед*", "Яблоки едят", "Яблоки едят"},
		{"吃 ~2 苹果", "我吃一个苹果", "吃一个苹果"},
		{"to %email", "to a.b@c.example now", "to a.b@c.example"},
		{"to %email", "to a.b now", ""},
		{"to %dotted !md %word", "to notes.md, to a-b.example", "to a-b.example"},
		{"port %number", "port x, port 22", "port 22"},
		{"%line %capital eat", "we Eat\nEat", "Eat"},
	} {
		if got, err := firstMatch(c.pattern, c.text); err != nil || got != c.want {
			t.Errorf("%s in %q: got %q (%v), want %q", c.pattern, c.text, got, err, c.want)
		}
	}
}

func TestBadPatternNamesItsPlace(t *testing.T) {
	for pattern, want := range map[string]string{
		"eat (apple":  `own.yaml:7: pattern "eat (apple": "(" is not closed`,
		"eat apple)":  `")" closes nothing`,
		"eat @veg":    `there is no list "veg"`,
		"@circle":     `lists.yaml:3: pattern "a @circle": list "circle" contains itself`,
		"eat ~99 it":  "a gap takes a number from 1 to 30",
		"eat %thing":  "there is no class %thing",
		`eat "it`:     "a double quote is not closed",
		"eat || it":   "a word is missing",
		"eat ; it":    "put punctuation in double quotes",
		"eat | %word": "every alternative needs at least one fixed word",
	} {
		if _, err := firstMatch(pattern, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", pattern, err, want)
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add(`^ <!a (b|"-c." d*)? ~~3 %rest =e f $`, "x -c. dd e f")
	f.Add(strings.Repeat("(", 99), "")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if found, _ := firstMatch(pattern, text); !strings.Contains(text, found) {
			t.Errorf("%q is not in the text", found)
		}
	})
}
