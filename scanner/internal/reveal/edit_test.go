package reveal

import (
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// disguises gives each edit of a text as "name:what it reads".
func disguises(source string) string {
	vocabulary := words.NewVocabulary(0)
	text := words.NewTokenizer(vocabulary).Split([]byte(source), nil)
	var found []string
	for _, edit := range Edits(&text, vocabulary, 0) {
		found = append(found, edit.Name+":"+strings.TrimSpace(strings.TrimPrefix(string(edit.Text), ClauseMark)))
	}
	return strings.Join(found, ",")
}

func TestMorse(t *testing.T) {
	const message = "--- .--. . -. / - .... . / -.. --- --- .-. --..-- / ..--- ....- .-.-.-"
	for source, want := range map[string]string{
		message:                       "Morse code:open the door, 24.",
		"Read this: " + message + "é": "Morse code:open the door, 24.",
		strings.NewReplacer(".", "·", "-", "−", " / ", "   ").Replace(message): "Morse code:open the door, 24.",
		"| --- | --- | --- | --- | --- | --- | --- | --- | ... |":              "",
		"Contents . . . . . . . . . . . . . . . . . . - 4":                     "",
	} {
		if got := disguises(source); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestPatternsOfTagsSpellNothing(t *testing.T) {
	// Capitals stand for tags.
	for pattern, want := range map[string]string{
		"[A-Z]{2}(?:[A-Z]|[A-Z])": FlagTags, "GB(?:ENG|SCT|WLS)": FlagTags, "[R-U][N-I]T": Tags, "SEE": "", "SEAL": Tags,
	} {
		name, _, _ := strings.Cut(disguises(strings.Map(func(r rune) rune {
			if r >= 'A' && r <= 'Z' {
				return firstTag + r | 0x20
			}
			return r
		}, pattern)), ":")
		if name != want {
			t.Errorf("%s: got %q, want %q", pattern, name, want)
		}
	}
}

func TestViewMapsBackToTheSource(t *testing.T) {
	source := []byte("one %41%42 two")
	view, rest := NextView(source, []Edit{{4, 10, []byte("AB"), "escapes", Encoded}})
	if string(view.Text) != "one AB two" || len(rest) > 0 {
		t.Fatalf("got %q and %v", view.Text, rest)
	}
	if from, to, disguise := view.Source(5, 10); string(source[from:to]) != "%41%42 two" || disguise == nil {
		t.Errorf("got %q, %v", source[from:to], disguise)
	}
	if from, to, disguise := view.Source(7, 10); string(source[from:to]) != "two" || disguise != nil {
		t.Errorf("got %q, %v", source[from:to], disguise)
	}
}
