package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/tree"
)

func releaseCommand() *cli.Command {
	return &cli.Command{
		Name:      "release",
		Usage:     "decide on all that quarantined a mirror; list, revoke or share releases",
		ArgsUsage: "[REPO]",
		Description: `Shows every passage that it would accept, and asks once. A release covers the
exact passage: it survives other commits and a new clone, and any edit to the
passage quarantines again. Releasing is for a person, never for an agent.

Examples:
  borrowscan release --reason "a course on injection" mirrors/acme
  borrowscan release --withhold mirrors/acme
  borrowscan release --list mirrors/acme
  borrowscan release --revoke 3fa94c1e07b2 mirrors/acme
  borrowscan release --export mirrors/acme > acme.json
  borrowscan release --import acme.json mirrors/acme`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask; needed without a terminal", DisableDefaultText: true},
			&cli.StringFlag{Name: "reason", Usage: "record `TEXT` as why"},
			&cli.BoolFlag{Name: "withhold", Usage: "accept nothing: withhold their files, and clear the rest", DisableDefaultText: true},
			&cli.BoolFlag{Name: "passages", Usage: "accept the withheld passages too", DisableDefaultText: true},
			&cli.BoolFlag{Name: "list", Usage: "list the decisions on the mirror's remote", DisableDefaultText: true},
			&cli.StringSliceFlag{Name: "revoke", Usage: "withdraw decision `ID`, or all"},
			&cli.BoolFlag{Name: "export", Usage: "print the decisions as JSON, for a colleague", DisableDefaultText: true},
			&cli.StringFlag{Name: "import", Usage: "show the decisions in `FILE`, ask, and take them over", TakesFile: true},
		},
		Action: func(c *cli.Context) error {
			mode, err := releaseMode(c)
			if err != nil {
				return err
			}
			switch mode {
			case "list":
				return runListDecisions(c)
			case "revoke":
				return runRevoke(c)
			case "export":
				return runExportDecisions(c)
			case "import":
				return runImport(c)
			}
			return runRelease(c)
		},
	}
}

// releaseMode returns the one flag that says what to do, or "" for none.
func releaseMode(c *cli.Context) (string, error) {
	modes := slices.DeleteFunc([]string{"list", "export", "withhold", "passages"}, func(flag string) bool { return !c.Bool(flag) })
	modes = append(modes, slices.DeleteFunc([]string{"revoke", "import"}, func(flag string) bool { return !c.IsSet(flag) })...)
	if len(modes) == 0 {
		return "", nil
	}
	if takesReason := modes[0] == "withhold" || modes[0] == "passages"; c.IsSet("reason") && !takesReason {
		modes = append(modes, "reason")
	}
	if len(modes) > 1 {
		return "", cliutil.Usagef(c, "--%s and --%s do not go together", modes[0], modes[1])
	}
	return modes[0], nil
}

func runRelease(c *cli.Context) error {
	m, desk, err := openDesk(c)
	if err != nil {
		return err
	}
	passages, answer, question := desk.Blocking(), review.Accept, "Accept the %s above and release the mirror?"
	if c.Bool("passages") {
		passages = desk.Passages
	} else if c.Bool("withhold") {
		answer, question = review.Withhold, "Withhold each file with the %s above, and clear the rest?"
	}
	if len(passages) == 0 {
		return m.printVerdict(c, desk.Marker)
	}
	prompt := newPrompt(c)
	agreed, err := m.showAndAsk(c, prompt, passages, fmt.Sprintf(question, report.Plural(len(passages), "passage")))
	if err != nil {
		return err
	}
	if !agreed {
		return m.printVerdict(c, desk.Marker)
	}
	reason := c.String("reason")
	if reason == "" && !c.Bool("yes") {
		if reason, err = prompt.OptionalReason(); err != nil {
			return err
		}
	}
	if err := desk.Decide(c.Context, answer, cmp.Or(reason, "no reason given"), passages...); err != nil {
		return m.refusal(c, err)
	}
	return m.printVerdict(c, desk.Marker)
}

// showAndAsk prints passages, and reports whether a person or --yes agrees to the question.
func (m mirror) showAndAsk(c *cli.Context, prompt *review.Prompt, passages []review.Passage, question string) (bool, error) {
	newPrinter(c).Passages(passages)
	// After a failed write, as to a closed pipe, this one fails too: not all was shown.
	if _, err := fmt.Fprintln(c.App.Writer); err != nil {
		return false, err
	}
	if c.Bool("yes") {
		return true, nil
	}
	if !review.HasPerson(c.App.Reader, c.App.Writer) {
		return false, cliutil.WithHint(errors.New("nothing was released: there is no terminal to ask on"),
			"a person can read the findings with: "+m.command(c, "review"))
	}
	return prompt.Confirm(question)
}

func runImport(c *cli.Context) error {
	file := c.String("import")
	if file == "" {
		return cliutil.Usagef(c, "--import needs a file")
	}
	content, err := userconfig.ReadFile(file, review.MaxSharedSize)
	if err != nil {
		return err
	}
	shared, err := review.ParseShared(content)
	if err != nil {
		return tree.PathError(file, err)
	}
	m, desk, err := openDesk(c)
	if err != nil {
		return err
	}
	plan, err := desk.Match(shared)
	if err != nil {
		return tree.PathError(file, err)
	}
	if plan.Absent > 0 {
		cliutil.Warnf(c, "left out %s on text that this mirror does not hold, which cannot be shown; import again if a pull brings it", report.Plural(plan.Absent, "decision"))
	}
	if len(plan.Passages) == 0 {
		fmt.Fprintf(c.App.ErrWriter, "%s: nothing to import: no decision in the file answers a finding that waits here\n", c.App.Name)
		return m.printVerdict(c, desk.Marker)
	}
	question := fmt.Sprintf("Take over the decisions on the %s above?", report.Plural(len(plan.Passages), "passage"))
	agreed, err := m.showAndAsk(c, newPrompt(c), plan.Passages, question)
	if agreed {
		err = desk.Import(c.Context, plan)
	}
	if err != nil {
		return m.refusal(c, err)
	}
	return m.printVerdict(c, desk.Marker)
}
