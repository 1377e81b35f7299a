package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func hookCommand() *cli.Command {
	return &cli.Command{
		Name:        "hook",
		Usage:       "install or remove the git hooks that gate a mirror",
		Description: "Example:\n  borrowscan hook install mirrors/acme",
		Subcommands: []*cli.Command{{
			Name:      "install",
			Usage:     "run the gate after every pull, checkout and rebase",
			ArgsUsage: "[REPO]",
			Description: `Adds post-merge, post-checkout and post-rewrite. A hook that is there already
keeps running. Install again after moving this program.

Example:
  borrowscan hook install mirrors/acme`,
			Action: runHookInstall,
		}, {
			Name:      "uninstall",
			Usage:     "remove the hooks, and put back any that they displaced",
			ArgsUsage: "[REPO]",
			Description: `The marker and your releases stay.

Example:
  borrowscan hook uninstall mirrors/acme`,
			Action: runHookUninstall,
		}},
	}
}

func runHookInstall(c *cli.Context) error {
	m, err := mirrorArgument(c)
	if err != nil {
		return err
	}
	if _, err := loadScanner(c); err != nil {
		return err
	}
	program, err := cliutil.OwnPath(c.App.Name)
	if err != nil {
		return err
	}
	if err := hooks.Install(c.Context, m.root, program, configOption(c)...); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s: installed post-merge, post-checkout and post-rewrite\n", m.name)
	if strings.Contains(program, "go-build") {
		cliutil.Warnf(c, "the hooks call %s, which 'go run' will remove: use 'go install' and install them again", program)
	}
	if marker, _ := quarantine.Check(m.root); marker == nil {
		printHint(c, "scan what it holds now with: "+m.command(c, "gate"))
	}
	return nil
}

func runHookUninstall(c *cli.Context) error {
	m, err := mirrorArgument(c)
	if err != nil {
		return err
	}
	removed, err := hooks.Uninstall(c.Context, m.root)
	if err != nil {
		return err
	}
	if removed {
		fmt.Fprintf(c.App.Writer, "%s: removed the hooks\n", m.name)
	} else {
		fmt.Fprintf(c.App.Writer, "%s: no hooks of ours are installed\n", m.name)
	}
	return nil
}
