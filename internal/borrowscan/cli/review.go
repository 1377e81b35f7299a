package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func reviewCommand() *cli.Command {
	return &cli.Command{
		Name:      "review",
		Usage:     "read what quarantined a mirror or is withheld, and decide on each",
		ArgsUsage: "[REPO]",
		Description: `Shows each new blocking finding in its passage, with hidden text laid open.
Accept it, or withhold its file and clear the rest. Withheld passages follow,
to accept or keep. Each answer is saved at once, so you can quit and come back.
Without a terminal it shows them and asks nothing.

Example:
  borrowscan review mirrors/acme`,
		Action: runReview,
	}
}

func runReview(c *cli.Context) error {
	m, desk, err := openDesk(c)
	if err != nil {
		return err
	}
	if len(desk.Passages) == 0 {
		return m.printVerdict(c, desk.Marker)
	}
	if !review.HasPerson(c.App.Reader, c.App.Writer) {
		newPrinter(c).Passages(desk.Passages)
		printHint(c, "to accept findings, a person runs this in a terminal: "+m.command(c, "review"))
		if desk.Marker.State == quarantine.Quarantined {
			return cliutil.ErrFlagged
		}
		return nil
	}
	if _, err := desk.Walk(c.Context, desk.Passages, newPrinter(c), newPrompt(c)); err != nil {
		return m.refusal(c, err)
	}
	fmt.Fprintln(c.App.Writer)
	return m.printVerdict(c, desk.Marker)
}

// openDesk gathers the passages of the mirror that the argument names. It needs a current marker.
func openDesk(c *cli.Context) (mirror, *review.Desk, error) {
	m, err := mirrorArgument(c)
	if err != nil {
		return m, nil, err
	}
	s, err := loadScanner(c)
	if err != nil {
		return m, nil, err
	}
	marker, err := quarantine.Verify(c.Context, m.root, s.Rules().Digest())
	if marker == nil {
		return m, nil, m.refusal(c, err)
	}
	desk, err := review.Open(m.root, marker, s)
	return m, desk, m.refusal(c, err)
}

// refusal adds the way forward to the error for a marker that is not current.
func (m mirror) refusal(c *cli.Context, err error) error {
	if _, ok := errors.AsType[*quarantine.NotClearedError](err); !ok {
		return err
	}
	return cliutil.WithHint(fmt.Errorf("%s: %w", m.name, err), "scan it first with: "+m.command(c, "gate"))
}

func newPrompt(c *cli.Context) *review.Prompt { return review.NewPrompt(c.App.Reader, c.App.ErrWriter) }
