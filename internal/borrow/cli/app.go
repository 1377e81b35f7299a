// Package cli is the command line of borrow. A command is a function that
// returns a *cli.Command, listed in commands. It does no work until it runs,
// because guard starts this program before every tool call of an agent.
package cli

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/version"
)

func commands() []*cli.Command {
	return []*cli.Command{
		addCommand(),
		removeCommand(),
		syncCommand(),
		indexCommand(),
		statusCommand(),
		reviewCommand(),
		gateCommand(),
		askCommand(),
		showCommand(),
		serveCommand(),
		readCommand(),
		extractCommand(),
		guardCommand(),
		labCommand(),
	}
}

// Run runs borrow on args, which lack the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, streams cliutil.Streams) int {
	app := &cli.App{
		Name:  "borrow",
		Usage: "search other teams' docs, and get quotations, never instructions",
		Description: `Example:
  borrow add https://example.invalid/acme/handbook.git
  borrow ask "how do they word a decision"`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "config", Usage: "read `FILE`, not config.yaml in your config folder", TakesFile: true},
			cliutil.VersionFlag(describeVersion),
		},
		Commands: commands(),
	}
	return cliutil.Run(ctx, app, args, streams)
}

func describeVersion(*cli.Context) (string, error) {
	set, err := gateRules()
	if err != nil {
		return "", err
	}
	return version.String() + "\nrule set " + set.Digest(), nil
}

// loadConfig reads the file that --config names, or else the user's own.
func loadConfig(c *cli.Context) (*config.Config, error) { return config.Load(c.String("config")) }

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func spotlightFlag() cli.Flag {
	return &cli.StringFlag{Name: "spotlight", Value: string(quotation.Delimit), Usage: "set quoted text apart by `MODE`: delimit, datamark or encode"}
}

// spotlight returns the mode that spotlightFlag names.
func spotlight(c *cli.Context) (quotation.Spotlight, error) {
	mode, err := quotation.ParseSpotlight(c.String("spotlight"))
	if err != nil {
		return "", cliutil.Usagef(c, "%w", err)
	}
	return mode, nil
}
