package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/scanner"
)

func reviewCommand() *cli.Command {
	return &cli.Command{
		Name:      "review",
		Usage:     "read what waits for a person, decide, and update the index",
		ArgsUsage: "[TAG...]",
		Description: `Shows what quarantined each mirror, to accept it or to withhold its file and
clear the rest. Withheld passages follow. Each answer is saved and indexed at
once. Without a terminal it shows them and asks nothing. The exit status is 1
if a mirror is still not cleared. Reviewing is for a person, never for an agent.

Example:
  borrow review handbook`,
		Action: runReview,
	}
}

// waiting is a mirror that has passages to decide on.
type waiting struct {
	remote config.Remote
	desk   *review.Desk
}

func runReview(c *cli.Context) error {
	cfg, err := loadConfig(c)
	if err != nil {
		return err
	}
	remotes, err := selectRemotes(c, cfg)
	if err != nil {
		return err
	}
	s, err := gateScanner()
	if err != nil {
		return err
	}
	var all []waiting
	var outcome []error
	for _, remote := range remotes {
		desk, err := openDesk(c, cfg, remote, s)
		if err != nil {
			outcome = append(outcome, cannotReview(c, remote, err))
		} else if len(desk.Passages) > 0 {
			all = append(all, waiting{remote, desk})
		}
	}
	if c.NArg() == 0 {
		for _, fault := range cfg.Faults {
			outcome = append(outcome, fault.Err)
		}
	}
	if len(all) == 0 && len(outcome) == 0 {
		notef(c, "nothing waits for review")
	}
	outcome = append(outcome, walkThrough(c, all))
	for _, w := range all {
		fmt.Fprintf(c.App.Writer, "%s: %s\n", w.remote.Tag, verdict(w.desk.Marker))
		if w.desk.Marker.State == quarantine.Quarantined {
			outcome = append(outcome, cliutil.ErrFlagged)
		}
	}
	return errors.Join(outcome...)
}

func openDesk(c *cli.Context, cfg *config.Config, remote config.Remote, s *scanner.Scanner) (*review.Desk, error) {
	marker, err := index.Verify(c.Context, cfg, remote, s.Rules().Digest())
	if marker == nil {
		return nil, err
	}
	desk, err := review.Open(cfg.MirrorDir(remote), marker, s)
	if err != nil {
		return nil, err
	}
	desk.Decided = func(marker *quarantine.Marker) error {
		if marker.State == quarantine.Quarantined {
			return nil
		}
		return indexAfterReview(c, remote, s.Rules().Digest())
	}
	return desk, nil
}

// cannotReview returns the command's error for a mirror whose marker is not current.
func cannotReview(c *cli.Context, remote config.Remote, why error) error {
	if _, ok := errors.AsType[*quarantine.NotClearedError](why); !ok {
		return fmt.Errorf("%s: %w", remote.Tag, why)
	}
	cliutil.Warnf(c, "%s needs a sync before its review (%v); run: %s", remote.Tag, why, commandLine(c, "sync "+remote.Tag))
	return cliutil.ErrFlagged
}

// walkThrough asks about every quarantine before any withheld passage, which costs far less.
func walkThrough(c *cli.Context, all []waiting) error {
	if len(all) == 0 {
		return nil
	}
	defer fmt.Fprintln(c.App.Writer)
	printer, prompt := review.NewPrinter(c.App.Writer), review.NewPrompt(c.App.Reader, c.App.ErrWriter)
	asks := review.HasPerson(c.App.Reader, c.App.Writer)
	if !asks {
		notef(c, "hint: to decide, a person runs this in a terminal: %s", commandLine(c, "review"))
	}
	var failures []error
	for _, round := range []func(*review.Desk) []review.Passage{(*review.Desk).Blocking, (*review.Desk).Withheld} {
		for _, w := range all {
			printer.Mirror = w.remote.Tag
			if !asks {
				printer.Passages(round(w.desk))
				continue
			}
			quit, err := w.desk.Walk(c.Context, round(w.desk), printer, prompt)
			if err != nil {
				failures = append(failures, explainRefusal(c, w.remote, err))
			}
			if quit {
				return errors.Join(failures...)
			}
		}
	}
	return errors.Join(failures...)
}

func explainRefusal(c *cli.Context, remote config.Remote, err error) error {
	err = fmt.Errorf("%s: %w", remote.Tag, err)
	if _, moved := errors.AsType[*quarantine.NotClearedError](err); moved {
		return cliutil.WithHint(err, "that answer was not saved; begin again with: "+reviewLine(c, remote))
	}
	return err
}

// indexAfterReview holds the mirrors only while it writes, so that a person who is reading stops no sync.
func indexAfterReview(c *cli.Context, remote config.Remote, rulesDigest string) error {
	s, err := openSession(c, config.Load)
	if err != nil {
		return err
	}
	defer s.close()
	i := slices.IndexFunc(s.cfg.Remotes, func(r config.Remote) bool { return r.Tag == remote.Tag })
	if i < 0 {
		return nil // it was removed meanwhile
	}
	remote = s.cfg.Remotes[i]
	// A sync that ran since the answer has indexed what it left.
	marker, _ := index.Verify(c.Context, s.cfg, remote, rulesDigest)
	if marker == nil {
		return c.Err()
	}
	x := s.beginIndexing(false)
	x.mirror(remote, marker)
	if err = x.finish(); errors.Is(err, index.ErrDamaged) {
		_, err = s.reindex(true)
	}
	return errors.Join(err, s.folder.Record(remote, marker))
}
