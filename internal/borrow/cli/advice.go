package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/quote"
)

// nextCommand is what to type so that a mirror is searched again.
func nextCommand(c *cli.Context, remote config.Remote, why error) string {
	switch {
	case isQuarantine(why):
		return reviewLine(c, remote)
	case errors.Is(why, index.ErrBehind):
		return commandLine(c, "index")
	default:
		return commandLine(c, "sync "+remote.Tag)
	}
}

func reviewLine(c *cli.Context, remote config.Remote) string {
	return commandLine(c, "review "+remote.Tag)
}

func isQuarantine(err error) bool {
	why, ok := errors.AsType[*quarantine.NotClearedError](err)
	return ok && why.Cause == quarantine.Blocked
}

// commandLine spells a command of ours with the --config that the user gave.
func commandLine(c *cli.Context, rest string) string {
	if file := c.String("config"); file != "" {
		return "borrow --config " + quote.Shell(file) + " " + rest
	}
	return "borrow " + rest
}

// notef tells the user something that is neither a result nor a fault.
func notef(c *cli.Context, format string, args ...any) {
	fmt.Fprintln(c.App.ErrWriter, "borrow: "+quote.Line(fmt.Sprintf(format, args...)))
}

// printJSON leaves a failed write to cliutil.Run, as every print does.
func printJSON[T any](c *cli.Context, value T) { _ = quote.WriteJSON(c.App.Writer, value) }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
