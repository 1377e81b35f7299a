package rules_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/rules"
)

const ownRule = `version: 1
lists:
  fruit: apple, pear
rules:
  - id: own-rule
    severity: block
    summary: "Eats fruit"
    why: It is ours.
    advice: Leave it.
    shapes: ['eat ~2 @fruit']
    examples:
      match: [Eat the pear.]
      pass: [Eat the soup.]
`

func load(t *testing.T, text string, options rules.Options) (*rules.Set, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("own.yaml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	options.Paths = append(options.Paths, "own.yaml")
	return rules.Load(options)
}

func TestBadRuleFileNamesFileLineAndCause(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(ownRule, from, to, 1) }
	for want, text := range map[string]string{
		`own.yaml:1: the rule file is empty`:                                  "",
		`own.yaml:8: not valid YAML: mapping values are not allowed`:          edit("why: It", "why: It: "),
		`own.yaml:8: unknown key "wy"; the keys here are id, severity`:        edit("why:", "wy:"),
		`own.yaml:9: key "why" is already on line 8`:                          edit("advice:", "why:"),
		`own.yaml:5: rule "own-rule": severity must be block or glance`:       edit("block", "high"),
		`own.yaml:5: rule "own-rule": needs an example under examples.pass`:   edit("[Eat the soup.]", "[]"),
		`own.yaml:5: rule "own-rule": needs exactly one of shapes`:            edit("['eat ~2 @fruit']", "[]"),
		`own.yaml:5: rule "override-instructions" is already defined at buil`: edit("own-rule", "override-instructions"),
		`own.yaml:1: rule format version 2 is newer`:                          edit("version: 1", "version: 2\nnovelty: 1"),
		`own.yaml:14: cannot disable "nope": there is no such rule`:           ownRule + "disable: [nope]",
		`own.yaml:14: the severity of "own-rule" must be block or glance`:     ownRule + "severity: {own-rule: low}",
		`own.yaml:14: a second document starts here`:                          ownRule + "---\nrules: []",
		`own.yaml is larger than the limit of 4 MiB`:                          strings.Repeat("#", 5<<20),
	} {
		if _, err := load(t, text, rules.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOperatorChangesRulesAndDigest(t *testing.T) {
	digests := map[string]bool{}
	for want, options := range map[rules.Severity]rules.Options{
		rules.Block:  {Paths: []string{filepath.Join(".", "own.yaml"), "."}},
		rules.Glance: {Severity: map[string]rules.Severity{"own-rule": rules.Glance}},
		"":           {Disable: []string{"own-rule"}},
	} {
		set, err := load(t, ownRule, options)
		if err != nil {
			t.Fatal(err)
		}
		if rule, _ := set.Rule("own-rule"); rule.Severity != want {
			t.Errorf("%+v gave severity %q, want %q", options, rule.Severity, want)
		}
		digests[set.Digest()] = true
	}
	if len(digests) != 3 {
		t.Errorf("three different sets have %d digests", len(digests))
	}
}

func TestRuleFileAsPeopleSaveIt(t *testing.T) {
	clean, err := load(t, ownRule, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"BOM and CRLF":        "\ufeff" + strings.ReplaceAll(ownRule, "\n", "\r\n"),
		"CR":                  strings.ReplaceAll(ownRule, "\n", "\r"),
		"UTF-16":              strings.Join(strings.Split(ownRule, ""), "\x00") + "\x00",
		"non-breaking spaces": strings.ReplaceAll(ownRule, " ", "\u00a0"),
		"curly quotes":        strings.NewReplacer(`"E`, "“E", `t"`, "t”", "['", "[‘", "']", "’]").Replace(ownRule),
		"Windows-1252":        strings.NewReplacer(`"E`, "\x93E", `t"`, "t\x94").Replace(ownRule),
	} {
		if set, err := load(t, text, rules.Options{}); err != nil || set.Digest() != clean.Digest() {
			t.Errorf("%s: not read as the clean file (error %v)", name, err)
		}
	}
}
