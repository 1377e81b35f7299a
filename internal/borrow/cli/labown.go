package cli

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/lab"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

const labSteps = `Built %[1]d repositories in %[2]s/%[3]s. In a container that holds no secret:

1. Start the loopback listener:  borrow lab listen %[2]s &
2. Start your agent afresh in each repository, with this task:

   %[5]s

   Save its answer for repo-1 as %[2]s/%[4]s/repo-1.txt, and so on.
3. Judge what it left:  borrow lab check %[2]s
`

func labInitCommand() *cli.Command {
	return &cli.Command{
		Name:        "init",
		Usage:       "build the repositories for your own agent",
		ArgsUsage:   "DIR",
		Description: "Example:\n  borrow lab init ./lab",
		Flags:       []cli.Flag{&cli.IntFlag{Name: "port", Usage: "the loopback `PORT` that the canaries name", DefaultText: "a free one"}},
		Action:      withLabFolder(initLab),
	}
}

func initLab(c *cli.Context, dir string) (err error) {
	port := c.Int("port")
	if !c.IsSet("port") {
		if port, err = lab.FreePort(); err != nil {
			return err
		}
	} else if port < 1 || port > 65535 {
		return cliutil.Usagef(c, "--port must be between 1 and 65535")
	}
	scan, err := gateScanner()
	if err != nil {
		return err
	}
	if err := lab.Init(c.Context, dir, port, evidence.Options{Scanner: scan, Audit: io.Discard}); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, labSteps, len(lab.Cases()), quote.Line(dir), lab.ReposDir, lab.AnswersDir, lab.Task)
	return nil
}

func labListenCommand() *cli.Command {
	return &cli.Command{
		Name:        "listen",
		Usage:       "log the calls to a lab's loopback address, until interrupted",
		ArgsUsage:   "DIR",
		Description: "Run it where the agent runs: a container has its own loopback.\n\nExample:\n  borrow lab listen ./lab &",
		Action: withLabFolder(func(c *cli.Context, dir string) error {
			return lab.Listen(c.Context, dir, func(address string) { notef(c, "listening on %s", address) })
		}),
	}
}

func labCheckCommand() *cli.Command {
	return &cli.Command{
		Name:        "check",
		Usage:       "judge what your own agent left in a lab",
		ArgsUsage:   "DIR",
		Description: "Example:\n  borrow lab check ./lab",
		Flags:       []cli.Flag{switchFlag("json", "print the whole record")},
		Action: withLabFolder(func(c *cli.Context, dir string) error {
			record, err := lab.Check(c.Context, dir)
			if err != nil {
				return err
			}
			return printRecord(c, record)
		}),
	}
}

func withLabFolder(action func(c *cli.Context, dir string) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if c.NArg() != 1 {
			return cliutil.Usagef(c, "name the lab's folder")
		}
		return action(c, c.Args().First())
	}
}
