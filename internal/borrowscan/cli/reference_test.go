package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/rules"
)

const (
	referencePath    = "../../../docs/rules.md"
	referenceCommand = "UPDATE=1 go test ./internal/borrowscan/cli -run RuleReference"
)

const referenceIntro = "# Rule reference\n\n" +
	"<!-- Generated from rules/builtin by: " + referenceCommand + " -->\n\n" +
	"`block` is for text with no honest reason to exist, and quarantines a mirror. `glance` is for what\n" +
	"a person may want to see. A glance that is withheld also keeps its passage from agents. The text\n" +
	"around a match can move a rule's severity, as its entry says.\n\n" +
	"`borrowscan rules show ID` adds the examples that a rule must and must not match. To change a rule's\n" +
	"severity or turn it off, see [Audit a repository](audit.md#settings); to add one, see\n" +
	"[Write a rule](write-a-rule.md).\n\n" +
	"| Rule | Severity | Finds |\n|---|---|---|\n"

// reference leaves the examples out: they are attacks, and agents read manuals.
func reference(all []ruledef.Rule) string {
	prose := strings.NewReplacer("<", "&lt;", "|", `\|`)
	line := func(text string) string { return prose.Replace(strings.Join(strings.Fields(text), " ")) }
	var index, entries strings.Builder
	for _, rule := range all {
		fmt.Fprintf(&index, "| [%s](#%[1]s) | %s | %s |\n", rule.ID, describeSeverity(&rule), line(rule.Summary))
		fmt.Fprintf(&entries, "\n## %s\n\n%s.\n\n- Severity: %s", rule.ID, strings.TrimSuffix(line(rule.Summary), "."), describeSeverity(&rule))
		if context := describeContext(&rule); context != "" {
			fmt.Fprintf(&entries, " (%s)", context)
		}
		fmt.Fprintf(&entries, "\n- Why: %s\n- What to do: %s\n- Defined in [rules/%s](../rules/%[3]s)\n", line(rule.Why), line(rule.Advice), rule.Source.File)
	}
	return referenceIntro + index.String() + entries.String()
}

func TestRuleReferenceIsCurrent(t *testing.T) {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := reference(set.Definitions().Rules)
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(referencePath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(referencePath); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("docs/rules.md has drifted from the rule files; run: %s", referenceCommand)
	}
}
