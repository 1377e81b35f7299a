package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/mirror"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/rules"
)

// session is a command's hold on the mirrors and the config, and how it has gone so far.
type session struct {
	c      *cli.Context
	cfg    *config.Config
	folder *mirror.Folder
	// failures are reported at the end, so that none stops the rest.
	failures   []error
	notCleared bool
	indexed    bool
}

// openSession reads the config again once it has the lock: whoever held it may have added a remote.
func openSession(c *cli.Context, load func(string) (*config.Config, error)) (*session, error) {
	cfg, err := load(c.String("config"))
	if err != nil {
		return nil, err
	}
	folder, err := mirror.Open(c.Context, cfg.Mirrors, func() { notef(c, "waiting for another borrow to finish") })
	if err != nil {
		return nil, err
	}
	now, err := load(c.String("config"))
	if err == nil && now.Mirrors == cfg.Mirrors {
		return &session{c: c, cfg: now, folder: folder}, nil
	}
	folder.Close()
	if err != nil {
		return nil, err
	}
	return openSession(c, load)
}

// close embeds only once the lock is free: a model can take hours over a first index.
func (s *session) close() {
	s.folder.Close()
	if s.indexed {
		updateVectors(s.c, s.cfg)
	}
}

func (s *session) fail(err error) { s.failures = append(s.failures, err) }

// outcome is the command's error, and so its exit status.
func (s *session) outcome() error {
	if s.notCleared {
		return errors.Join(append(s.failures, cliutil.ErrFlagged)...)
	}
	return errors.Join(s.failures...)
}

func (s *session) failFaults() {
	for _, fault := range s.cfg.Faults {
		s.fail(fault.Err)
	}
}

// gateRules are the embedded rules with the user's changes: those of borrowscan's own gate.
func gateRules() (*rules.Set, error) {
	settings, err := userconfig.Load("")
	if err != nil {
		return nil, err
	}
	return settings.LoadRules()
}

// indexing is one pass over the index. After a failure it does nothing more, and
// that is safe: a search believes the markers, not the index.
type indexing struct {
	*session
	updater *index.Updater
	total   index.Change
	err     error
}

func (s *session) beginIndexing(rebuild bool) *indexing {
	x := &indexing{session: s}
	x.updater, x.err = index.NewUpdater(s.c.Context, s.cfg, rebuild)
	return x
}

func (x *indexing) mirror(remote config.Remote, marker *quarantine.Marker) {
	if x.err == nil {
		change, err := x.updater.Mirror(x.c.Context, remote, marker)
		x.note(remote.Tag, change, err)
		if marker != nil && len(marker.Files) == 0 && !x.c.Bool("quiet") {
			notef(x.c, "%s %s", remote.Tag, index.NoProse)
		}
	}
}

func (x *indexing) roots(bar *progress) {
	for i := 0; x.err == nil && i < len(x.cfg.Roots); i++ {
		root := x.cfg.Roots[i]
		change, left, err := x.updater.Root(x.c.Context, root)
		x.note(root.Tag, change, err)
		bar.step()
		for _, why := range left {
			bar.pause(func() { cliutil.Warnf(x.c, "root %s: left out: %v", root.Tag, why) })
		}
	}
}

func (x *indexing) note(tag string, change index.Change, err error) {
	for _, path := range change.TooLarge {
		cliutil.Warnf(x.c, "%s: %s is not indexed: it is larger than %d MiB", tag, quotation.Datamark.Path(path), index.MaxFileSize>>20)
	}
	// The source is purged, and the others go on.
	if _, pastLimit := errors.AsType[*config.LimitError](err); pastLimit {
		x.fail(fmt.Errorf("%s: %w", tag, err))
		return
	}
	x.total.Indexed += change.Indexed
	x.total.Removed += change.Removed
	x.err = err
}

func (x *indexing) finish() error {
	if x.updater != nil {
		defer x.updater.Close()
	}
	if x.err == nil {
		x.err = x.updater.Finish(x.c.Context)
	}
	if x.indexed = x.err == nil; !x.indexed {
		return fmt.Errorf("updating the index: %w", x.err)
	}
	return nil
}
