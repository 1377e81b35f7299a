package cli

import (
	"errors"
	"fmt"
	"os/user"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/git"
)

func reviewCommand() *cli.Command {
	return &cli.Command{
		Name:      "review",
		Usage:     "read what quarantined a mirror, and accept or keep each finding",
		ArgsUsage: "[REPO]",
		Description: `Shows each new blocking finding in its passage, with hidden text laid open.
The mirror is released when all are accepted. Each answer is saved at once, so
you can quit and come back. Without a terminal it shows them and asks nothing.

Example:
  borrowscan review mirrors/acme`,
		Action: runReview,
	}
}

func runReview(c *cli.Context) error {
	q, err := openQuarantine(c)
	if err != nil {
		return err
	}
	if len(q.passages) == 0 {
		return q.printVerdict(c, q.marker)
	}
	if !hasPerson(c) {
		newPrinter(c).Passages(q.passages)
		printHint(c, "to accept findings, a person runs this in a terminal: "+q.command(c, "review"))
		return cliutil.ErrFlagged
	}
	marker, prompt := q.marker, review.NewPrompt(c.App.Reader, c.App.ErrWriter)
	for i, passage := range q.passages {
		newPrinter(c).Passage(passage, i+1, len(q.passages))
		decision, reason, err := prompt.Decide()
		if err != nil {
			return err
		}
		if decision == review.Quit {
			break
		}
		if decision == review.Accept {
			if marker, err = q.accept(c, reason, passage); err != nil {
				return err
			}
		}
	}
	fmt.Fprintln(c.App.Writer)
	return q.printVerdict(c, marker)
}

// quarantined is a mirror with a current marker, and the passages that block it, if any.
type quarantined struct {
	mirror
	marker   *quarantine.Marker
	passages []review.Passage
}

func openQuarantine(c *cli.Context) (*quarantined, error) {
	m, err := mirrorArgument(c)
	if err != nil {
		return nil, err
	}
	s, err := loadScanner(c)
	if err != nil {
		return nil, err
	}
	marker, err := quarantine.Verify(c.Context, m.root, s.Rules().Digest())
	if marker == nil {
		return nil, m.refusal(c, err)
	}
	passages, err := review.Collect(m.root, marker, s)
	return &quarantined{m, marker, passages}, m.refusal(c, err)
}

func (q *quarantined) accept(c *cli.Context, reason string, passages ...review.Passage) (*quarantine.Marker, error) {
	acceptance := quarantine.Acceptance{Shown: q.marker, Who: q.person(c), Why: reason}
	for _, passage := range passages {
		for _, finding := range passage.Findings {
			acceptance.Fingerprints = append(acceptance.Fingerprints, finding.Fingerprint)
		}
	}
	marker, err := quarantine.Accept(c.Context, q.root, acceptance)
	return marker, q.refusal(c, err)
}

// refusal adds the way forward to the error for a marker that is not current.
func (m mirror) refusal(c *cli.Context, err error) error {
	if _, ok := errors.AsType[*quarantine.NotClearedError](err); !ok {
		return err
	}
	return cliutil.WithHint(fmt.Errorf("%s: %w", m.name, err), "scan it first with: "+m.command(c, "gate"))
}

// person names whoever is releasing: as git knows them, or else the system.
func (m mirror) person(c *cli.Context) string {
	setting := func(key string) string {
		out, _ := git.Runner{Dir: m.root}.Run(c.Context, "config", "--get", key)
		return strings.TrimSpace(string(out))
	}
	name := setting("user.name")
	if account, err := user.Current(); name == "" && err == nil {
		name = account.Username
	}
	if email := setting("user.email"); email != "" {
		return name + " <" + email + ">"
	}
	return name
}

// hasPerson reports whether someone both sees the passages and types the answers.
func hasPerson(c *cli.Context) bool {
	return cliutil.IsInteractive(c.App.Reader) && cliutil.IsTerminal(c.App.Writer)
}
