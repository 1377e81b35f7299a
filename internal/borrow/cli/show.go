package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "quote a file that ask has found, or some of its lines",
		ArgsUsage: "TAG PATH",
		Description: `It serves what ask would, marked in the same way. The exit status is 1 if the
mirror is not cleared, or the gate withholds the file.

Example:
  borrow show handbook docs/decisions.md --lines 20-80`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "lines", Usage: "quote only these lines: `RANGE` is 10-40, 10- or 10"},
			switchFlag("json", "print JSON"),
		}, scopeFlags()...),
		Action: runShow,
	}
}

func runShow(c *cli.Context) error {
	if c.NArg() != 2 {
		return cliutil.Usagef(c, "show needs a source's tag and a file's path, as ask prints them")
	}
	start, end, err := lineRange(c)
	if err != nil {
		return err
	}
	mode, err := spotlight(c)
	if err != nil {
		return err
	}
	cfg, scope, err := loadScope(c)
	if err != nil {
		return err
	}
	answer, err := index.Show(cfg, scope, index.Place{Tag: c.Args().Get(0), Path: c.Args().Get(1), StartLine: start, EndLine: end})
	if err != nil {
		return explainUnshown(c, err)
	}
	printAnswer(c, answer, mode)
	return nil
}

// explainUnshown gives the status 1 where it is the gate that stands in the way.
func explainUnshown(c *cli.Context, err error) error {
	left, _ := errors.AsType[index.LeftOut](err)
	switch _, notCleared := errors.AsType[*quarantine.NotClearedError](left.Why); {
	case notCleared:
		notef(c, "%v; run: %s", left, nextCommand(c, left.Remote, left.Why))
	case errors.Is(err, index.ErrWithheld):
		notef(c, "%v", err)
	default:
		return err
	}
	return cliutil.ErrFlagged
}
