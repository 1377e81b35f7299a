package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// saved writes a config file in a scratch home and returns its name.
func saved(t *testing.T, name, content string) string {
	t.Helper()
	home := t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		t.Setenv(variable, home)
	}
	file := filepath.Join(home, name)
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func mustLoad(t *testing.T, file string) *Config {
	t.Helper()
	c, err := Load(file)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestOnlyTheDefaultFileMayBeMissing(t *testing.T) {
	home := filepath.Dir(saved(t, "other", ""))
	if c := mustLoad(t, ""); c.Mirrors != filepath.Join(home, "borrow", "mirrors") || c.File != filepath.Join(home, "borrow", "config.yaml") {
		t.Errorf("defaults: %+v", c)
	}
	if _, err := Load(filepath.Join(home, "typo.yaml")); err == nil {
		t.Error("a named file that is missing was accepted")
	}
}

func TestMemoryToolsFile(t *testing.T) {
	file := saved(t, "memory-tools.json", `{
	"_comment": "tabs and \ud83d\ude00",
	"db": "memory.db", "model": "nomic-embed-text", "ollama": "http:\/\/localhost:11434",
	"mirrors": "m", "roots": [{"tag": "notes", "path": "~/notes"}],
	"remotes": [{"tag": "acme", "url": "../up", "ref": null, "paths": ["*.md"], "trust": "trusted", "private": true, "allow": []}]
}`)
	c, dir := mustLoad(t, file), filepath.Dir(file)
	want := Remote{Tag: "acme", URL: filepath.Join(dir, "../up"), Paths: Patterns{"*.md"}, Trust: "trusted", Private: true, Allow: Patterns{}}
	if !reflect.DeepEqual(c.Remotes, []Remote{want}) || c.Mirrors != filepath.Join(dir, "m") || c.Roots[0].Path != filepath.Join(dir, "notes") {
		t.Errorf("got %+v", c)
	}
}

func TestConfigAsPeopleSaveIt(t *testing.T) {
	const clean = "# café\nremotes:\n  - tag: acme\n    url: \"https://example.invalid/café.git\"\n    ref: 1.10\n    allow: \"docs/*\"\n"
	want := []Remote{{Tag: "acme", URL: "https://example.invalid/café.git", Ref: "1.10", Allow: Patterns{"docs/*"}}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	windows, _ := charmap.Windows1252.NewEncoder().String(clean)
	for name, content := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": utf16, "Windows-1252": windows,
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"NBSP":  strings.ReplaceAll(clean, " ", "\u00a0"),
		"curly": strings.NewReplacer(` "`, " “", "\"\n", "”\n").Replace(clean),
	} {
		if got := mustLoad(t, saved(t, "c.yaml", content)).Remotes; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"version: 2\nfuture: 1":         "upgrade borrow",
		"\nremote: []":                  `c.yaml:2: unknown key "remote"`,
		"remotes: x":                    "c.yaml:1: expected a list",
		"remotes:\n\t- tag: a":          "not tabs",
		"remotes: [{paths: [*.md]}]":    "in quotes",
		"roots: [{tag: a}]":             "no path",
		"```yaml\nroots: []\n```":       "remove the ```",
		"{\n// mine\n\"roots\": []\n}":  "not //",
		"limits: {file: 1,5 GB}":        "unknown key",
		"limits:\n  file: 1,5 GB":       "c.yaml:2: expected a size",
		"limits: {paths: -1}":           "negative",
		"notify: ['']":                  "no program",
		"- a":                           "expected keys",
		"roots: []\n---\nremotes: []\n": "second document",
	} {
		if _, err := Load(saved(t, "c.yaml", content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestABadRemoteIsLeftOutAlone(t *testing.T) {
	for remote, want := range map[string]string{
		`{tag: ../../x, url: /u}`:                "plain folder name",
		`{tag: .git, url: /u}`:                   "plain folder name",
		`{tag: State.JSON, url: /u}`:             "reserved",
		`{tag: GOOD, url: /u}`:                   "more than case",
		`{tag: a, url: "--upload-pack=x"}`:       "as an option",
		`{tag: a, url: "ssh://git@-oX/r"}`:       "as an option",
		`{tag: a, url: "ext::true"}`:             "run a program",
		`{tag: a, url: "odd://example.invalid"}`: "not https",
		`{tag: a, url: /u, ref: "-x"}`:           "not the name of a branch",
		`{tag: a, url: /u, ref: "a:b"}`:          "not the name of a branch",
		`{tag: a, url: /u, trust: yes}`:          "trusted or untrusted",
		`{tag: a, url: /u, privat: true}`:        `unknown key "privat"`,
		`{tag: a, url: /u, private: maybe}`:      "true or false",
		`{tag: null, url: /u}`:                   "no tag",
		`{tag: a}`:                               "no url",
	} {
		c := mustLoad(t, saved(t, "c.yaml", "remotes:\n- {tag: good, url: /u}\n- "+remote))
		if len(c.Remotes) != 1 || len(c.Faults) != 1 || !strings.Contains(c.Faults[0].Err.Error(), want) || !strings.Contains(c.Faults[0].Err.Error(), "c.yaml:3:") {
			t.Errorf("%s: remotes %v, faults %v, want %q", remote, c.Remotes, c.Faults, want)
		}
	}
}

func TestPathKeepsItsNoBreakSpace(t *testing.T) {
	c := mustLoad(t, saved(t, "c.yaml", "roots:\n\u00a0\u00a0- path: My\u00a0Notes\n"))
	if got := filepath.Base(c.Roots[0].Path); got != "My\u00a0Notes" {
		t.Errorf("got %q", got)
	}
}

func TestLimitsOfARemoteOutrankTheConfigs(t *testing.T) {
	c := mustLoad(t, saved(t, "c.yaml", "limits: {file: 1 MiB, paths: 7}\nremotes: [{tag: a, url: /a, limits: {file: 1.5GB}}]"))
	want := DefaultLimits
	if want.File, want.Paths = 1<<20, 7; c.LimitsOf("notes") != want {
		t.Errorf("a root has %+v", c.LimitsOf("notes"))
	}
	if want.File = 1_500_000_000; c.LimitsOf("a") != want {
		t.Errorf("the remote has %+v", c.LimitsOf("a"))
	}
}

func TestNotifyFindsItsProgram(t *testing.T) {
	file := saved(t, "c.yaml", "notify: [bin/tell, a/b]")
	if got := mustLoad(t, file).Notify; !reflect.DeepEqual(got, []string{filepath.Join(filepath.Dir(file), "bin", "tell"), "a/b"}) {
		t.Errorf("a path gave %q", got)
	}
	if got := mustLoad(t, saved(t, "c.yaml", "notify: tell")).Notify; !reflect.DeepEqual(got, []string{"tell"}) {
		t.Errorf("a name gave %q", got)
	}
}
