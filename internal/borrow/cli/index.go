package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func indexCommand() *cli.Command {
	return &cli.Command{
		Name:  "index",
		Usage: "bring the index in line with the markers and your notes, without the network",
		Description: `Sync does this too. It scans nothing: a mirror that is not cleared is purged,
and the exit status is then 1.

Example:
  borrow index`,
		Flags:  []cli.Flag{switchFlag("rebuild", "throw the index away and build it again")},
		Action: runIndex,
	}
}

func runIndex(c *cli.Context) error {
	if c.NArg() > 0 {
		return cliutil.Usagef(c, "index takes no arguments")
	}
	s, err := openSession(c, config.Load)
	if err != nil {
		return err
	}
	defer s.close()
	s.failFaults()
	change, err := s.reindex(c.Bool("rebuild"))
	if errors.Is(err, index.ErrDamaged) {
		change, err = s.reindex(true)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "indexed %s, removed %d\n", count(change.Indexed, "file"), change.Removed)
	return s.outcome()
}

// reindex goes by the markers that are there.
func (s *session) reindex(rebuild bool) (index.Change, error) {
	set, err := gateRules()
	if err != nil {
		return index.Change{}, err
	}
	x := s.beginIndexing(rebuild)
	bar := newProgress(s.c, "indexing", len(s.cfg.Remotes)+len(s.cfg.Roots))
	defer bar.end()
	for _, remote := range s.cfg.Remotes {
		marker, why := index.Verify(s.c.Context, s.cfg, remote, set.Digest())
		if err := s.c.Err(); err != nil {
			x.err = err
			break
		}
		x.mirror(remote, marker)
		if bar.step(); why != nil {
			bar.pause(func() { s.leftOut(remote, why) })
		}
	}
	x.roots(bar)
	return x.total, x.finish()
}

func (s *session) leftOut(remote config.Remote, why error) {
	if _, ok := errors.AsType[*quarantine.NotClearedError](why); !ok {
		s.fail(fmt.Errorf("%s: %w", remote.Tag, why))
		return
	}
	s.notCleared = true
	cliutil.Warnf(s.c, "%s; run: %s", index.LeftOut{Remote: remote, Why: why}, nextCommand(s.c, remote, why))
}
