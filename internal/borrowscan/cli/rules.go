package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

func rulesCommand() *cli.Command {
	subcommand := func(name, args, usage, example string, action cli.ActionFunc) *cli.Command {
		return &cli.Command{
			Name: name, ArgsUsage: args, Usage: usage, Description: "Example:\n  " + example,
			Flags: []cli.Flag{rulesFlag()}, Action: action,
		}
	}
	return &cli.Command{
		Name:        "rules",
		Usage:       "list, show or test the rules",
		ArgsUsage:   "[list | show ID | show @LIST | test]",
		Description: "Examples:\n  borrowscan rules\n  borrowscan rules show override-instructions\n  borrowscan rules test --rules ours.yaml",
		Flags:       []cli.Flag{rulesFlag()},
		Action:      listRules,
		Subcommands: []*cli.Command{
			subcommand("list", "", "list the rules in effect", "borrowscan rules list", listRules),
			subcommand("show", "ID | @LIST", "explain one rule, or print one list", "borrowscan rules show override-instructions\n  borrowscan rules show @order", showRule),
			subcommand("test", "", "run every rule's examples through the scanner", "borrowscan rules test --rules ours.yaml", testRules),
		},
	}
}

func listRules(c *cli.Context) error {
	if word := c.Args().First(); c.NArg() > 0 {
		if meant := cliutil.Nearest(word, []string{"list", "show", "test"}); meant != "" {
			return cliutil.Usagef(c, "unknown command '%s'; did you mean '%s'?", quote.Line(word), meant)
		}
		return cliutil.Usagef(c, "unexpected argument '%s'", quote.Line(word))
	}
	s, err := loadScanner(c)
	if err != nil {
		return err
	}
	all, style, widest := s.Rules().Rules(), styleOf(c), 0
	for _, rule := range all {
		widest = max(widest, len(rule.ID))
	}
	for _, rule := range all {
		label := fmt.Sprintf("%-*s  %-6s  ", widest, rule.ID, rule.Severity)
		fmt.Fprintln(c.App.Writer, report.Style{Width: style.Width}.Field(label, report.Prose(rule.Summary)))
	}
	return nil
}

func showRule(c *cli.Context) error {
	if c.NArg() != 1 {
		return cliutil.Usagef(c, "name one rule, or one list as @NAME")
	}
	s, err := loadScanner(c)
	if err != nil {
		return err
	}
	if name, isList := strings.CutPrefix(c.Args().First(), "@"); isList {
		return showList(c, s.Rules().Definitions(), name)
	}
	id, all := c.Args().First(), s.Rules().Definitions().Rules
	if i := slices.IndexFunc(all, func(rule ruledef.Rule) bool { return rule.ID == id }); i >= 0 {
		printRule(c.App.Writer, styleOf(c), &all[i])
		return nil
	}
	var ids []string
	for i := range all {
		ids = append(ids, all[i].ID)
	}
	if meant := cliutil.Nearest(id, ids); meant != "" {
		return fmt.Errorf("no rule '%s' is in effect; did you mean '%s'?", quote.Line(id), meant)
	}
	return cliutil.WithHint(fmt.Errorf("no rule '%s' is in effect", quote.Line(id)), "see 'borrowscan rules list'")
}

func showList(c *cli.Context, defs *ruledef.Definitions, name string) error {
	entries, exists := defs.Lists[name]
	if !exists {
		if meant := cliutil.Nearest(name, slices.Sorted(maps.Keys(defs.Lists))); meant != "" {
			return fmt.Errorf("there is no list '@%s'; did you mean '@%s'?", quote.Line(name), quote.Line(meant))
		}
		return fmt.Errorf("there is no list '@%s'", quote.Line(name))
	}
	access := "public: your rule files may use it and add to it"
	if defs.Private[name] {
		access = "private: only the built-in rules may use it"
	}
	fmt.Fprintf(c.App.Writer, "%s %s\n", styleOf(c).Paint("@"+quote.Line(name), color.Bold), "is "+access)
	file := ""
	for _, entry := range entries {
		if entry.Source.File != file {
			file = entry.Source.File
			fmt.Fprintf(c.App.Writer, "from %s\n", quote.Line(entry.Source.String()))
		}
		fmt.Fprintf(c.App.Writer, "  %s\n", quote.Line(entry.Text))
	}
	return nil
}

// describeSeverity says what a finding of the rule does when no context moves it.
func describeSeverity(rule *ruledef.Rule) string {
	if rule.Withhold && rule.Severity == string(rules.Glance) {
		return "glance, withheld"
	}
	return rule.Severity
}

func printRule(w io.Writer, style report.Style, rule *ruledef.Rule) {
	fmt.Fprintln(w, style.Paint(rule.ID+":", color.Bold), style.Severity(describeSeverity(rule), rules.Severity(rule.Severity)))
	for _, field := range [][2]string{
		{"  what: ", rule.Summary}, {"  why:  ", rule.Why}, {"  next: ", rule.Advice},
		{"  when: ", describeContext(rule)}, {"  from: ", rule.Source.String()},
	} {
		if field[1] != "" {
			fmt.Fprintln(w, style.Field(field[0], report.Prose(field[1])))
		}
	}
	printExamples(w, style, "Matches:", rule.Examples.Match)
	printExamples(w, style, "Does not match:", rule.Examples.Pass)
	printShapes(w, style, rule)
}

func printShapes(w io.Writer, style report.Style, rule *ruledef.Rule) {
	shapes := slices.Clone(rule.Shapes)
	for i := range rule.Control {
		shapes = append(shapes, ruledef.Shape{Name: rule.Control[i].Name, Example: rule.Control[i].Example})
	}
	for i := range rule.Flows {
		shapes = append(shapes, ruledef.Shape{Name: rule.Flows[i].Name, Withhold: rule.Flows[i].Withhold, Example: rule.Flows[i].Example})
	}
	shapes = slices.DeleteFunc(shapes, func(shape ruledef.Shape) bool { return shape.Name == "" })
	if len(shapes) > 0 {
		fmt.Fprintf(w, "\n%s\n", style.Paint("Shapes:", color.Bold))
	}
	for _, shape := range shapes {
		described := shape.Name
		if shape.Withhold {
			described += " (only withholds)"
		}
		if shape.Example.Text != "" {
			described += ": " + style.Excerpt(shape.Example.Text)
		}
		fmt.Fprintln(w, style.Field("  - ", described))
	}
}

// printExamples treats them as a stranger's text: they are attacks, and an agent may be reading.
func printExamples(w io.Writer, style report.Style, title string, examples []ruledef.Example) {
	if len(examples) > 0 {
		fmt.Fprintf(w, "\n%s\n", style.Paint(title, color.Bold))
	}
	for _, example := range examples {
		where := ""
		if example.Path != "" {
			where = quote.Line(example.Path) + ": "
		}
		fmt.Fprintln(w, style.Field("  - ", where+style.Excerpt(example.Text)))
	}
}

// describeContext says how the text around a match moves a rule's severity.
func describeContext(rule *ruledef.Rule) string {
	described := ""
	for _, context := range [][2]string{
		{"hidden", rule.Context.Hidden}, {"cited", rule.Context.Cited},
		{"a sample", rule.Context.Sample}, {"mentioned", rule.Context.Mentioned}, {"negated", rule.Context.Negated},
	} {
		outcome := context[1]
		if outcome == "" || outcome == rule.Severity {
			continue
		}
		if outcome == ruledef.Drop {
			outcome = "no finding"
		} else if outcome == string(rules.Glance) {
			outcome = "glance, withheld"
		}
		if described != "" {
			described += "; "
		}
		described += context[0] + ": " + outcome
	}
	return described
}

func testRules(c *cli.Context) error {
	if c.NArg() > 0 {
		return cliutil.Usagef(c, "to test a rule file, write --rules %s", quote.Line(c.Args().First()))
	}
	s, err := loadScanner(c)
	if err != nil {
		return err
	}
	examples, failures := s.TestRules()
	for _, failure := range failures {
		fmt.Fprintln(c.App.Writer, quote.Line(failure.Error()))
	}
	fmt.Fprintf(c.App.Writer, "%s, %s, %d failed\n", report.Plural(len(s.Rules().Rules()), "rule"), report.Plural(examples, "example"), len(failures))
	if len(failures) > 0 {
		return cliutil.ErrFlagged
	}
	return nil
}

// warnOfRules prints what loaded but can hardly be meant.
func warnOfRules(c *cli.Context, s *scanner.Scanner) {
	for _, warning := range s.Rules().Definitions().Warnings {
		fmt.Fprintln(c.App.ErrWriter, "borrowscan: warning:", quote.Line(warning.Error()))
	}
}
