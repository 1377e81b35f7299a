package userconfig_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/rules"
)

const sample = `version: 1
rules: own.yaml
disable: [dangerous-command]
severity:
  override-instructions: glance
exclude:
  - "*.café"
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := rules.Options{
		Paths: []string{filepath.Join("dir", "own.yaml")}, Disable: []string{"dangerous-command"},
		Severity: map[string]rules.Severity{"override-instructions": rules.Glance},
	}
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(sample)
	narrow, _ := charmap.Windows1252.NewEncoder().String(sample)
	for name, content := range map[string]string{
		"clean": sample, "BOM": "\ufeff" + sample, "UTF-16": wide, "Windows-1252": narrow,
		"CRLF":                strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":                  strings.ReplaceAll(sample, "\n", "\r"),
		"non-breaking spaces": strings.ReplaceAll(sample, " ", "\u00a0"),
		"curly quotes":        strings.Replace(sample, `"*.café"`, "“*.café”", 1),
		"document markers":    "---\n" + sample + "---\n",
	} {
		got, err := userconfig.Parse("dir/config.yaml", []byte(content))
		if !reflect.DeepEqual(got.Rules, want) || !reflect.DeepEqual(got.Exclude, []string{"*.café"}) || err != nil {
			t.Errorf("%s gave %+v, error %v", name, got, err)
		}
	}
}

func TestFaultsNameLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"future: 1\nversion: 2":  "c.yaml:2: config format version 2 is newer",
		"\nexcludes: [a]":        `c.yaml:2: unknown key "excludes"`,
		"exclude: a\nexclude: b": `c.yaml:2: key "exclude" is already on line 1`,
		"exclude:\n  - !keep.md": "c.yaml:2: an entry is empty; put quotes",
		"exclude:\n  - *.md":     "c.yaml:2: not valid YAML",
		"severity:\n  a: high":   `c.yaml:2: the severity of "a" must be block or glance`,
		"severity: [a]":          "c.yaml:1: expected keys with values",
	} {
		if _, err := userconfig.Parse("c.yaml", []byte(content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", content, err, want)
		}
	}
}

func TestOnlyTheDefaultFileMayBeMissing(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if _, err := userconfig.Load(""); err != nil {
		t.Error(err)
	}
	path := filepath.Join(t.TempDir(), "config.yaml")
	if _, err := userconfig.Load(path); err == nil {
		t.Error("a missing file was taken")
	}
	if err := os.WriteFile(path, []byte(strings.Repeat("\n", userconfig.MaxSize+1)), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := userconfig.Load(path); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("an oversized file gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{sample, "exclude: &a [*a]", "&a {severity: *a}", "---\n---\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if _, err := userconfig.Parse("c.yaml", content); err != nil && !strings.HasPrefix(err.Error(), "c.yaml:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
