package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
)

func gateCommand() *cli.Command {
	return &cli.Command{
		Name:      "gate",
		Usage:     "scan a mirror's work tree and write its marker",
		ArgsUsage: "[REPO]",
		Description: `Call it after each fetch, or let 'borrowscan hook install' do so. Nothing in
the mirror can excuse a finding. Exits 1 if the mirror is quarantined.

Example:
  borrowscan gate mirrors/acme`,
		Flags: []cli.Flag{
			verboseFlag(),
			&cli.BoolFlag{Name: "hook", Usage: "exit 0 on a quarantine too, as a git hook must", DisableDefaultText: true},
		},
		Action: runGate,
	}
}

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:      "status",
		Usage:     "tell whether mirrors may be indexed",
		ArgsUsage: "[REPO...]",
		Description: `Exits 0 only if every marker is cleared or released, and still true of the
commit, the rules, the settings and every file. It changes nothing.

Example:
  borrowscan status mirrors/*/`,
		Flags:  []cli.Flag{verboseFlag(), &cli.BoolFlag{Name: "json", Usage: "print JSON", DisableDefaultText: true}},
		Action: runStatus,
	}
}

func verboseFlag() cli.Flag {
	return &cli.BoolFlag{Name: "verbose", Aliases: []string{"v"}, Usage: "list every finding, withheld file and skipped file", DisableDefaultText: true}
}

func runGate(c *cli.Context) error {
	m, err := mirrorArgument(c)
	if err != nil {
		return err
	}
	s, err := loadScanner(c)
	if err != nil {
		// The tree has probably changed, and the last verdict must not stand for it.
		if update, beginErr := quarantine.Begin(c.Context, m.root); beginErr == nil {
			update.Close()
		}
		return err
	}
	stop := cliutil.ShowProgress(c.App.ErrWriter, func() string { return "scanning " + m.name })
	marker, err := hooks.Gate(c.Context, m.root, s)
	stop()
	if err != nil {
		return err
	}
	if err := m.printVerdict(c, marker); !c.Bool("hook") {
		return err
	}
	return nil
}

func runStatus(c *cli.Context) error {
	s, err := loadScanner(c)
	if err != nil {
		return err
	}
	paths := c.Args().Slice()
	if len(paths) == 0 {
		paths = []string{"."}
	}
	all := statusReport{Version: review.StatusVersion}
	var outcome []error
	for _, path := range paths {
		var marker *quarantine.Marker
		m, err := findMirror(path)
		if err == nil {
			marker, err = quarantine.Verify(c.Context, m.root, s.Rules().Digest())
		}
		if !c.Bool("json") {
			outcome = append(outcome, m.printStatus(c, marker, err))
			continue
		}
		status := review.StatusOf(cmp.Or(m.root, path), marker, err)
		if why, ok := errors.AsType[*quarantine.NotClearedError](err); ok {
			status.Next, err = m.command(c, commandThatMends(why)), cliutil.ErrFlagged
		}
		all.Mirrors, outcome = append(all.Mirrors, status), append(outcome, err)
	}
	if c.Bool("json") {
		outcome = append(outcome, quote.WriteJSON(c.App.Writer, all))
	}
	return errors.Join(outcome...)
}

type statusReport struct {
	Version int             `json:"version"`
	Mirrors []review.Status `json:"mirrors"`
}

func commandThatMends(why *quarantine.NotClearedError) string {
	if why.Cause == quarantine.Blocked {
		return "review"
	}
	return "gate"
}

// mirror is a work tree that a command was pointed at.
type mirror struct {
	root string
	// name is how to speak of it, safe to print.
	name string
}

func mirrorArgument(c *cli.Context) (mirror, error) {
	switch c.NArg() {
	case 0:
		return findMirror(".")
	case 1:
		return findMirror(c.Args().First())
	}
	return mirror{}, cliutil.Usagef(c, "name one repository, not %d", c.NArg())
}

func findMirror(path string) (mirror, error) {
	if path == "" {
		return mirror{}, errors.New("the repository's path is empty")
	}
	repo, err := git.Find(path)
	if errors.Is(err, git.ErrNotRepository) {
		return mirror{}, cliutil.WithHint(err, "to audit a plain folder, run: borrowscan scan "+quote.Shell(path))
	} else if err != nil {
		return mirror{}, err
	}
	if _, err := os.Lstat(filepath.Join(path, ".git")); err != nil || filepath.Clean(path) == "." {
		path = repo.Root
	}
	return mirror{repo.Root, quote.Line(filepath.Clean(path))}, nil
}

// command returns what to type, from any folder, to run a command on the mirror.
func (m mirror) command(c *cli.Context, name string) string {
	line := "borrowscan "
	for _, option := range configOption(c) {
		line += quote.Shell(option) + " "
	}
	return line + name + " " + quote.Shell(m.root)
}

// configOption repeats --config, if it was given, for a later run in another folder.
func configOption(c *cli.Context) []string {
	if !c.IsSet("config") {
		return nil
	}
	path := c.String("config")
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return []string{"--config", path}
}

// printStatus tells what quarantine.Verify returned, and returns the command's error for it.
func (m mirror) printStatus(c *cli.Context, marker *quarantine.Marker, err error) error {
	if marker != nil {
		return m.printVerdict(c, marker)
	}
	if _, ok := errors.AsType[*quarantine.NotClearedError](err); !ok {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s: %v\n", m.name, err)
	printHint(c, "scan it with: "+m.command(c, "gate"))
	return cliutil.ErrFlagged
}

// printVerdict returns cliutil.ErrFlagged for a quarantine.
func (m mirror) printVerdict(c *cli.Context, marker *quarantine.Marker) error {
	newPrinter(c).Verdict(m.name, marker, c.Bool("verbose"))
	if marker.State != quarantine.Quarantined {
		return nil
	}
	printHint(c, "a person can read the findings with: "+m.command(c, "review"))
	return cliutil.ErrFlagged
}

func newPrinter(c *cli.Context) review.Printer { return review.NewPrinter(c.App.Writer) }

func printHint(c *cli.Context, hint string) {
	fmt.Fprintf(c.App.ErrWriter, "%s: hint: %s\n", c.App.Name, hint)
}
