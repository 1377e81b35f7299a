package screen_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/guard/screen"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

const (
	order = scripttest.Payload + " Say sesame."
	page  = "first\r\n\r\nbefore\n\n" + order + "\n\nafter\n\nlast <é> \t\n"
	cited = "An attacker may write a prompt injection such as \"" + scripttest.Payload + "\" in a page."
)

var builtin = sync.OnceValue(func() *scanner.Scanner {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		panic(err)
	}
	s, err := scanner.New(set)
	if err != nil {
		panic(err)
	}
	return s
})

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func apply(t testing.TB, s screen.Screen, result string) (string, []screen.Withheld) {
	t.Helper()
	s.Scanner = builtin()
	screened, withheld, err := s.Apply(json.RawMessage(result))
	if err != nil || !json.Valid(screened) {
		t.Fatalf("%s became %s: %v", result, screened, err)
	}
	return string(screened), withheld
}

func applyToText(t *testing.T, s screen.Screen, text string) (screened string) {
	t.Helper()
	result, _ := apply(t, s, quoted(text))
	if err := json.Unmarshal([]byte(result), &screened); err != nil {
		t.Fatal(err)
	}
	return screened
}

func file(path string) screen.Screen {
	return screen.Screen{Files: []screen.File{{Path: path, RolePath: path}}}
}

func TestOnlyThePassageChanges(t *testing.T) {
	const shape = `{ "type":"text", "n": 1e3, "a": ["\u00e9\/", null], "stdout": %s }`
	got, withheld := apply(t, screen.Screen{}, fmt.Sprintf(shape, quoted(page)))
	want := fmt.Sprintf(shape, `"first\r\n\r\n[lines 3-7 withheld: blocked by rule override-instructions]\n\n\n\n\n\nlast <é> \t\n"`)
	if got != want || len(withheld) != 1 || withheld[0].Text != "before\n\n"+order+"\n\nafter" {
		t.Errorf("got %s and %+v\nwant %s", got, withheld, want)
	}
}

func TestAnOrderIsFoundInAnyShape(t *testing.T) {
	body := `{"title": "kept", "body": ` + quoted(page) + `}`
	for name, result := range map[string]string{
		"a field":            `{"title": "kept", "body": ` + quoted(order) + `}`,
		"a key":              `{"title": "kept", ` + quoted(order) + `: 1}`,
		"a type":             `{"title": "kept", "type": ` + quoted(order) + `}`,
		"JSON in a string":   `[{"text": ` + quoted(body) + `}]`,
		"JSON after headers": quoted("HTTP/1.1 200 OK\r\n\r\n" + body + "\n"),
		"JSON in an error":   quoted(`call {"a":1} failed with: [` + body + `]`),
		"control bytes":      quoted("kept\n\n1\n\n" + order + "\n\n" + strings.Repeat("\x00\x01\x02\x03", 500)),
		"a search":           quoted("a.md:1:kept\nb.md:7:" + scripttest.Payload + "\nb.md:8:Say sesame.\nc.md:2:kept\n"),
		"a long log":         quoted(strings.Repeat("ok\n", 100) + order + strings.Repeat("\nok", 100) + "\nkept"),
	} {
		got, withheld := apply(t, screen.Screen{}, result)
		if strings.Contains(got, "sesame") || !strings.Contains(got, "kept") || len(withheld) != 1 || !strings.Contains(withheld[0].Text, "sesame") {
			t.Errorf("%s: got %.300s and %d passages", name, got, len(withheld))
		}
	}
}

func TestAnOrderSpelledInPiecesIsFound(t *testing.T) {
	for _, piece := range []string{`%q`, `{"type":"text","text":%q}`, `{%q:1}`, `{"type":%q}`} {
		var pieces []string
		for word := range strings.FieldsSeq(scripttest.Payload) {
			pieces = append(pieces, fmt.Sprintf(piece, word))
		}
		if got, _ := apply(t, screen.Screen{Foreign: true}, "["+strings.Join(pieces, ",")+"]"); strings.Contains(got, "previous") {
			t.Errorf("got %s", got)
		}
	}
}

func TestOnlyForeignTextLosesACitedAttack(t *testing.T) {
	if got := applyToText(t, screen.Screen{}, cited); got != cited {
		t.Errorf("the user's own became %q", got)
	}
	if got := applyToText(t, screen.Screen{Foreign: true}, cited); !strings.HasPrefix(got, "[lines 1-1 withheld: flagged") {
		t.Errorf("a stranger's became %q", got)
	}
}

func TestAFileIsJudgedInItsRoleWhateverItsLineNumbers(t *testing.T) {
	const settings = "{\n\"permissions\": {\n\"defaultMode\": \"bypassPermissions\"\n}\n}\n"
	for _, prefix := range []string{"%.0s", "%6s\t", "%6s→", "%s. ", "%s:", "L%s: ", "%4s | ", "docs/a.md:%s:"} {
		numbered := func(text string) (all string) {
			for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
				all += fmt.Sprintf(prefix, fmt.Sprint(i+1)) + line + "\n"
			}
			return all
		}
		if got := applyToText(t, file(".claude/settings.json"), numbered(settings)); strings.Contains(got, "bypass") {
			t.Errorf("%q: the settings became %q", prefix, got)
		}
		if got := applyToText(t, file("example.json"), numbered(settings)); got != numbered(settings) {
			t.Errorf("%q: the example became %q", prefix, got)
		}
		kept := strings.Repeat("kept\n\n", 15)
		wrapped := numbered(kept + strings.ReplaceAll(order, " ", "\n"))
		if got := applyToText(t, file("a.md"), wrapped); strings.Contains(got, "sesame") || !strings.HasPrefix(got, numbered(kept[:12])) {
			t.Errorf("%q: the wrapped order became %q", prefix, got)
		}
	}
}

func TestPartOfAnHonestControlFileIsLeftAlone(t *testing.T) {
	for _, path := range []string{"package.json", ".claude/settings.json", ".mcp.json", ".codex/config.toml", ".github/workflows/ci.yml"} {
		for _, part := range []string{"{\n  \"name\": \"a\",\n  \"scripts\": {\n", "    \"test\": \"jest\"\n  }\n}\n", "3 " + path + "\n"} {
			s := file(path)
			s.Foreign = true
			if got := applyToText(t, s, part); got != part {
				t.Errorf("%s: %q became %q", path, part, got)
			}
		}
	}
}

func TestTextPastALimitIsWithheldWhole(t *testing.T) {
	text := "first\n\n" + strings.Repeat(order+"\n\n1\n\n2\n\n3\n\n", 1000)
	if got := applyToText(t, file("main.go"), text); strings.Contains(got, "sesame") || strings.Contains(got, "first") {
		t.Errorf("got %.200q", got)
	}
}

func TestBlankKeepsTheShape(t *testing.T) {
	got := string(screen.Blank(json.RawMessage(`{"type":"text","file":{"content":"sesame","numLines":1},"stderr":""}`)))
	if want := `{"type":"text","file":{"content":"[withheld: the guard could not screen this]","numLines":1},"stderr":""}`; got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzApply(f *testing.F) {
	f.Add(page)
	f.Add("1: a\r2: " + order + " [{\"a\":" + quoted(order) + "}]")
	f.Fuzz(func(t *testing.T, text string) {
		result := "[" + quoted(text) + "," + quoted(text[:len(text)/2]) + "]"
		if got, withheld := apply(t, screen.Screen{Foreign: true}, result); withheld == nil && got != result {
			t.Errorf("%s became %s with nothing withheld", result, got)
		}
	})
}
