package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrowscan/audit"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
)

func scanCommand() *cli.Command {
	return &cli.Command{
		Name:      "scan",
		Usage:     "audit files, folders, a commit or a remote (the default)",
		ArgsUsage: "PATH... | URL | -",
		Description: `Reads every text file of any name. Nothing in the scanned tree steers the
scan, no link below a PATH is followed, and nothing in it is run.

Examples:
  borrowscan vendor/docs
  borrowscan https://example.invalid/acme/docs.git
  borrowscan skill.zip
  borrowscan --preflight . && claude
  borrowscan --staged --trust-repo
  borrowscan --base origin/main --format github
  git show HEAD:README.md | borrowscan -`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: "text", Usage: "`F` is text, json, sarif or github"},
			&cli.StringFlag{Name: "fail-on", Value: "block", Usage: "`S` is block, glance or never"},
			switchFlag("verbose", "list what a terminal folds into counts"),
			rulesFlag(),
			&cli.StringSliceFlag{Name: "exclude", Usage: "leave out a .gitignore `PATTERN`", KeepSpace: true},
			&cli.StringFlag{Name: "baseline", Usage: "accept the findings listed in `FILE`", TakesFile: true},
			&cli.StringFlag{Name: "write-baseline", Usage: "accept all findings, and list them in `FILE`", TakesFile: true},
			switchFlag("trust-repo", "obey ignore files, config and inline allows"),
			switchFlag("staged", "scan the files staged for the next commit"),
			&cli.StringFlag{Name: "rev", Usage: "scan the files of revision `R`"},
			&cli.StringFlag{Name: "since", Usage: "scan the files of HEAD that differ from `R`"},
			&cli.StringFlag{Name: "base", Usage: "report what HEAD adds since it branched from `REV`"},
			switchFlag("installed", "scan your own skills, plugins, rules and hooks"),
			switchFlag("preflight", "scan what an agent would load on opening PATH"),
			switchFlag("no-follow", "do not follow a PATH that is itself a link"),
			&cli.StringFlag{Name: "stdin-name", Usage: "take - for a file called `NAME`"},
		},
		Action: runScan,
	}
}

func rulesFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "rules", Usage: "add the rule file or folder `PATH`", TakesFile: true, KeepSpace: true}
}

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func runScan(c *cli.Context) error {
	if err := checkScanFlags(c); err != nil {
		return err
	}
	options, err := scanOptions(c)
	if err != nil {
		return err
	}
	if c.NArg() == 0 && !options.ReadsObjects() && !options.Installed {
		return cliutil.Usagef(c, "name a file or folder to scan, such as . for this one")
	}
	run, err := audit.New(options)
	if err != nil {
		return err
	}
	outcome, err := runWithProgress(c, run)
	if err != nil {
		return err
	}
	failure := errors.Join(outcome.Errors()...)
	if failure != nil && outcome.Files == 0 && len(outcome.Findings) == 0 {
		return failure
	}
	if c.IsSet("write-baseline") {
		failure = errors.Join(failure, writeBaseline(c, run, outcome, options.Baseline))
	}
	if err := printReport(c, outcome); err != nil || failure != nil {
		return errors.Join(err, failure)
	}
	if failOn := c.String("fail-on"); failOn == "block" && outcome.Count(rules.Block) > 0 || failOn == "glance" && len(outcome.Findings) > 0 {
		return cliutil.ErrFlagged
	}
	return nil
}

func checkScanFlags(c *cli.Context) error {
	// A script's unset variable must not turn into a scan of something else.
	for _, name := range []string{"rev", "since", "base", "baseline", "write-baseline"} {
		if c.IsSet(name) && c.String(name) == "" {
			return cliutil.Usagef(c, "--%s needs a value", name)
		}
	}
	sources := slices.DeleteFunc([]bool{c.Bool("staged"), c.IsSet("rev"), c.IsSet("since"), c.IsSet("base"), c.Bool("installed"), c.Bool("preflight")}, func(given bool) bool { return !given })
	switch readsStdin := slices.Contains(c.Args().Slice(), audit.StdinPath); {
	case len(sources) > 1:
		return cliutil.Usagef(c, "give only one of --staged, --rev, --since, --base, --installed and --preflight")
	case len(sources) > 0 && readsStdin:
		return cliutil.Usagef(c, "- cannot go with --staged, --rev, --since, --base, --installed or --preflight")
	case c.Bool("installed") && (c.NArg() > 0 || c.Bool("trust-repo")):
		return cliutil.Usagef(c, "--installed finds its own paths, and has no repository to trust")
	case c.IsSet("stdin-name") && !readsStdin:
		return cliutil.Usagef(c, "--stdin-name needs - among the paths")
	}
	return cmp.Or(checkChoice(c, "format", "text", "json", "sarif", "github"), checkChoice(c, "fail-on", "block", "glance", "never"))
}

func checkChoice(c *cli.Context, flag string, choices ...string) error {
	value := c.String(flag)
	if slices.Contains(choices, value) {
		return nil
	}
	message := fmt.Sprintf("--%s must be one of %s, not '%s'", flag, strings.Join(choices, ", "), quote.Line(value))
	if meant := cliutil.Nearest(value, choices); meant != "" {
		message += fmt.Sprintf("; did you mean '%s'?", meant)
	}
	return cliutil.Usagef(c, "%s", message)
}

func scanOptions(c *cli.Context) (audit.Options, error) {
	config, err := loadConfig(c)
	if err != nil {
		return audit.Options{}, err
	}
	accepted, err := readBaseline(c)
	return audit.Options{
		Config: config.Merge(configFromFlags(c)), Baseline: accepted,
		TrustRepo: c.Bool("trust-repo"), NoFollow: c.Bool("no-follow"),
		Staged: c.Bool("staged"), Rev: c.String("rev"), Since: c.String("since"), Base: c.String("base"),
		Installed: c.Bool("installed"), Preflight: c.Bool("preflight"),
		Stdin: c.App.Reader, StdinName: c.String("stdin-name"),
		Prompt: cliutil.IsInteractive(c.App.Reader) && cliutil.IsTerminal(c.App.ErrWriter),
	}, err
}

func runWithProgress(c *cli.Context, run *audit.Audit) (*report.Report, error) {
	// A line of its own, since git may prompt for credentials below it.
	if first := c.Args().First(); cliutil.IsTerminal(c.App.ErrWriter) && audit.IsURL(first) {
		fmt.Fprintln(c.App.ErrWriter, "fetching", quote.Line(git.StripCredentials(first)))
	}
	defer cliutil.ShowProgress(c.App.ErrWriter, run.Progress)()
	return run.Run(c.Context, c.Args().Slice())
}

func printReport(c *cli.Context, outcome *report.Report) error {
	return buffered(c, func(w io.Writer) error {
		switch c.String("format") {
		case "json":
			return outcome.WriteJSON(w)
		case "sarif":
			return outcome.WriteSARIF(w)
		case "github":
			outcome.WriteGitHub(w)
		default:
			style := styleOf(c)
			// Glances that fail the run are what the person came for.
			style.Verbose = c.Bool("verbose") || c.String("fail-on") == "glance"
			outcome.WriteText(w, style)
		}
		return nil
	})
}

// buffered lets write print results. A failed write is cliutil.Run's to report,
// so that a closed pipe leaves the exit status as it is.
func buffered(c *cli.Context, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(c.App.Writer, 64<<10)
	err := write(out)
	if out.Flush() != nil {
		return nil //nolint:nilerr // see above
	}
	return err
}

func styleOf(c *cli.Context) report.Style {
	return report.Style{Width: cliutil.Width(c.App.Writer), Color: cliutil.UseColor(c.App.Writer)}
}
