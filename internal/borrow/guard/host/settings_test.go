package host

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var words = []string{"/a b/borrow", "guard", "--policy", "p"}

func saved(t *testing.T, text string) (path string, read func() string) {
	path = filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(path, []byte(text), 0o640); err != nil {
		t.Fatal(err)
	}
	return path, func() string {
		content, _ := os.ReadFile(path)
		return string(content)
	}
}

func TestInstallIsRepeatableAndUninstallExact(t *testing.T) {
	for _, before := range []string{
		"{}\n",
		`{"z":1e3,"a":"<é\u00e9>"}`,
		"\uFEFF{\r\n\t\"model\" : 12345678901234567890\r\n}\r\n",
		"{\n    \"hooks\": {\n        \"PreToolUse\": [\n            {\"hooks\": [{\"command\": \"mine\"}]}\n        ],\n        \"Stop\": []\n    },\n    \"a\": null\n}",
	} {
		path, read := saved(t, before)
		for i, command := range [][]string{{"old", "guard", "--policy", "q"}, words, words} {
			if changed, err := claude.Install(path, command); err != nil || changed != (i < 2) {
				t.Fatalf("install %d: changed %v, %v", i, changed, err)
			}
		}
		after := read()
		if !json.Valid([]byte(strings.TrimPrefix(after, byteOrderMark))) || strings.Contains(after, "old") ||
			strings.Count(after, `"'/a b/borrow' guard --policy p || exit 2"`) != len(claude.events) || strings.Contains(before, "\r") && strings.Count(after, "\r\n") != strings.Count(after, "\n") {
			t.Errorf("installed:\n%s", after)
		}
		if changed, err := claude.Uninstall(path); err != nil || !changed || read() != before {
			t.Errorf("uninstalled (%v, %v):\n%s\nwant:\n%s", changed, err, read(), before)
		}
	}
}

func TestUninstallKeepsAHookInOurGroup(t *testing.T) {
	path, read := saved(t, `{"hooks":{"PreToolUse":[{"hooks":[{"command":"borrow guard"},{"command":"mine"}]}]}}`)
	if _, err := claude.Uninstall(path); err != nil || read() != `{"hooks":{"PreToolUse":[{"hooks":[{"command":"mine"}]}]}}` {
		t.Errorf("got %s, %v", read(), err)
	}
}

func TestBadSettingsAreLeftAlone(t *testing.T) {
	for before, want := range map[string]string{
		"{\n\"a\": 1,\n}": "line 3", "[]": "JSON object", "null": "JSON object", `{"hooks": []}`: "not an object",
		`{"hooks": {"PostToolUse": 1}}`: "not a list", "\xff\xfe{\x00}\x00": "not UTF-8",
	} {
		path, read := saved(t, before)
		if _, err := claude.Install(path, words); err == nil || !strings.Contains(err.Error(), want) || read() != before {
			t.Errorf("%q: got %v and %q", before, err, read())
		}
	}
}

func TestInstallKeepsALinkAndItsMode(t *testing.T) {
	path, read := saved(t, "{}")
	link := filepath.Join(t.TempDir(), "link.json")
	if err := os.Symlink(path, link); err != nil {
		t.Skip("cannot make links:", err)
	}
	before, _ := os.Stat(path)
	_, err := claude.Install(link, words)
	if after, _ := os.Stat(path); err != nil || !strings.Contains(read(), "guard") || after.Mode() != before.Mode() {
		t.Errorf("got %v, mode %v, %s", err, after.Mode(), read())
	}
}

func TestEveryHostKeepsCommentsAndLayout(t *testing.T) {
	for _, h := range All {
		for _, before := range []string{
			"// mine\n{\n  \"version\": 1, /* why */\n  \"a\": 1 // the last\n}\n",
			"{\r\n\t\"version\": 1,\r\n\t\"hooks\": {\r\n\t\t// none yet\r\n\t\t\"Stop\": [] // either\r\n\t}\r\n}",
			`{"version":1,"a":2 /* b */ }`,
		} {
			path, read := saved(t, before)
			_, err := h.Install(path, words)
			if d, parseErr := parseDocument(read()); err != nil || parseErr != nil || len(h.unhooked(entries(d))) > 0 {
				t.Fatalf("%s: %v, %v:\n%s", h.Name, err, parseErr, read())
			}
			if _, err := h.Uninstall(path); err != nil || read() != before {
				t.Errorf("%s: uninstalled (%v):\n%s\nwant:\n%s", h.Name, err, read(), before)
			}
		}
	}
}

func FuzzInstall(f *testing.F) {
	f.Add(`{"hooks":{"PreToolUse":[{"hooks":[{"command":"borrow guard"}]}, 1],"a":{}},"hooks":{}}`)
	f.Add("{\"hooks\":{\"a\":[1 ,// b\n{\"bash\":\"borrow guard\"}]} // c\n}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, h := range []*Host{&claude, &copilot} {
			d, err := parseDocument(text)
			if err != nil || h.install(d, "borrow guard") != nil {
				return
			}
			again, err := parseDocument(d.String())
			if err != nil || len(entries(again)) != len(h.events) {
				t.Fatalf("%s became %s: %v", text, d, err)
			}
			uninstall(again)
			if last, err := parseDocument(again.String()); err != nil || len(entries(last)) > 0 {
				t.Fatalf("%s became %s: %v", d, again, err)
			}
		}
	})
}
