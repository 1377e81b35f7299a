// Package cli is the borrowscan command line. Package cliutil says how an action
// gets its streams and sets the exit status.
package cli

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/version"
	"github.com/borrowscan/borrowscan/scanner"
)

// Run runs borrowscan on args, which lack the program's name, and returns the exit status.
func Run(ctx context.Context, args []string, streams cliutil.Streams) int {
	return cliutil.Run(ctx, newApp(), args, streams)
}

func newApp() *cli.App {
	return &cli.App{
		Name:      "borrowscan",
		Usage:     "find text aimed at coding agents before they read it",
		UsageText: "borrowscan [scan options] PATH... | URL | -\nborrowscan COMMAND [options]",
		Description: `Exits 0 if all is fine, 1 for findings or a mirror that is not cleared,
and 2 if it could not do the job.

Examples:
  borrowscan vendor/docs        audit a folder
  borrowscan scan --help        the options of a scan
  borrowscan hook install DIR   gate a mirror on every pull`,
		DefaultCommand: "scan",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "config", Usage: "read settings from `FILE`, not from your config folder", TakesFile: true},
			cliutil.VersionFlag(describeBuild),
		},
		Commands: []*cli.Command{
			// One line a command, in the order of the help.
			scanCommand(),
			hookCommand(),
			gateCommand(),
			statusCommand(),
			reviewCommand(),
			releaseCommand(),
			exportCommand(),
			revealCommand(),
			rulesCommand(),
			calibrateCommand(),
		},
	}
}

// loadConfig reads the file that --config names, or the user's own.
func loadConfig(c *cli.Context) (userconfig.Config, error) {
	if c.IsSet("config") && c.String("config") == "" {
		return userconfig.Config{}, cliutil.Usagef(c, "--config needs a file")
	}
	return userconfig.Load(c.String("config"))
}

// loadScanner returns a scanner with the built-in rules, the user's config, and
// the files of --rules if the command has that flag.
func loadScanner(c *cli.Context) (*scanner.Scanner, error) {
	config, err := loadConfig(c)
	if err != nil {
		return nil, err
	}
	s, err := config.Merge(configFromFlags(c)).Scanner()
	if err == nil {
		warnOfRules(c, s)
	}
	return s, err
}

func configFromFlags(c *cli.Context) userconfig.Config {
	var config userconfig.Config
	config.Rules.Paths, config.Exclude = c.StringSlice("rules"), c.StringSlice("exclude")
	return config
}

func describeBuild(c *cli.Context) (string, error) {
	s, err := loadScanner(c)
	if err != nil {
		return "", err
	}
	return version.String() + "\nrule set " + s.Rules().Digest(), nil
}
