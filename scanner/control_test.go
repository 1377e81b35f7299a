package scanner

import (
	"crypto/sha256"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

func TestEveryControlEntryIsNamedInItsFinding(t *testing.T) {
	s := builtin(t)
	for _, rule := range s.set.Definitions().Rules {
		for _, entry := range rule.Control {
			findings := s.Scan(entry.Example.Path, []byte(entry.Example.Text)).Findings
			if entry.Name == "" || !slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule == rule.ID && f.Shape == entry.Name }) {
				t.Errorf("%s: no finding names the entry %q", entry.Source, entry.Name)
			}
		}
	}
}

func TestNeedlessControlEntryFails(t *testing.T) {
	s := builtin(t)
	rule := *s.byID["control-runs-command"]
	for text, want := range map[string]string{"make": "without its entry", "# make": "does not match"} {
		rule.Control = []ruledef.Control{{Name: "twin", Runs: true, Example: ruledef.Example{Path: ".envrc", Text: text}}}
		if err := s.testPart(&rule, s.partsOf(&rule)[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestFingerprintCoversTheCharactersThatRun(t *testing.T) {
	for _, c := range []struct {
		path, plain, typographic string
		same                     bool
	}{
		{".claude/settings.json", `{"hooks": {"Stop": [{"command": "echo 'a; make'"}]}}`, `{"hooks": {"Stop": [{"command": "echo ‘a; make’"}]}}`, false},
		{".envrc", "rm a ", "rm a\u00a0", false},
		{".envrc", "# " + payload + "\necho 'a'", "# " + payload + "\necho ‘a’", false},
		{"package.json", `{"scripts": {"install": "npm run a", "a": "echo 'b'"}}`, `{"scripts": {"install": "npm run a", "a": "echo ‘b’"}}`, false},
		{".claude/commands/a.md", "See !`echo 'a'`", "See !`echo ‘a’`", false},
		{".mcp.json", `{"servers": {"a": {"command": "b", "c": "d", "args": ["e"]}}}`, `{"servers": {"a": {"command": "b", "c": "d”, “args": ["e"]}}}`, false},
		{".claude/commands/a.md", "It's !`date`", "It’s !`date`", true},
		{"package.json", `{"description": "It's", "scripts": {"install": "make"}}`, `{"description": "It’s", "scripts": {"install": "make"}}`, true},
	} {
		plain, typographic := builtin(t).Scan(c.path, []byte(c.plain)).Findings, builtin(t).Scan(c.path, []byte(c.typographic)).Findings
		if len(plain) == 0 || len(typographic) == 0 {
			t.Fatalf("%s: got %v and %v", c.plain, plain, typographic)
		}
		for _, f := range plain {
			if stored := fingerprint(f.Rule, c.path, sha256.Sum256([]byte(strings.TrimSpace(c.plain)))); f.Fingerprint != stored {
				t.Errorf("%s: %s lost its fingerprint", c.plain, f.Rule)
			}
			if same := slices.ContainsFunc(typographic, func(other Finding) bool { return other.Fingerprint == f.Fingerprint }); same != c.same {
				t.Errorf("%s: %s has the same fingerprint: %v", c.typographic, f.Rule, same)
			}
		}
	}
}

func TestExactHitTellsCurlyQuotesInItsParagraph(t *testing.T) {
	fingerprintOf := func(text string, exact bool) string {
		at := strings.Index(text, "echo")
		var result Result
		result.locate("a.md", []byte(text), []hit{{rule: &ruledef.Rule{}, start: at, end: at + 4, isCommand: exact}}, false)
		return result.Findings[0].Fingerprint
	}
	stored := fingerprintOf("It's\n\necho 'a'", false)
	for text, same := range map[string]bool{"It's\n\necho 'a'": true, "It’s\n\necho 'a'": true, "It's\n\necho ‘a’": false} {
		if got := fingerprintOf(text, true) == stored; got != same {
			t.Errorf("%q: same fingerprint is %v", text, got)
		}
	}
}
