package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/scanner"
)

// gateCommand is what a mirror's hooks run, so that they work wherever borrow does, and by the same rules.
func gateCommand() *cli.Command {
	return &cli.Command{
		Name:        "gate",
		Hidden:      true,
		Usage:       "scan the mirror in the working directory, as its hooks do",
		Description: "Example:\n  borrow gate",
		Action:      runGate,
	}
}

func runGate(c *cli.Context) error {
	if c.NArg() > 0 {
		return cliutil.Usagef(c, "gate takes no arguments: for another folder use 'borrowscan gate'")
	}
	s, err := gateScanner()
	if err != nil {
		// Git has changed the work tree, so the last verdict must not stand.
		if update, err := quarantine.Begin(c.Context, "."); err == nil {
			update.Close()
		}
		return err
	}
	marker, err := hooks.Gate(c.Context, ".", s)
	if err != nil {
		return err
	}
	fmt.Fprintln(c.App.Writer, "borrowscan:", verdict(marker))
	if marker.State != quarantine.Quarantined {
		return nil
	}
	dir, err := os.Getwd()
	fmt.Fprintln(c.App.Writer, "  next: borrowscan review", quote.Shell(dir))
	return errors.Join(err, cliutil.ErrFlagged)
}

func gateScanner() (*scanner.Scanner, error) {
	set, err := gateRules()
	if err != nil {
		return nil, err
	}
	return scanner.New(set)
}
