package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/mirror"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/scanner"
)

// listedFiles is how many files of one mirror are named without --verbose.
const listedFiles = 20

func syncCommand() *cli.Command {
	return &cli.Command{
		Name:      "sync",
		Usage:     "fetch what changed, gate it, and update the index",
		ArgsUsage: "[TAG...]",
		Description: `Exit status: 0 if all is cleared, 1 if a mirror is quarantined, 2 if a remote
failed. One bad remote does not stop the rest. Edits inside a mirror are discarded.

Example:
  borrow sync
  borrow --config memory-tools.json sync`,
		Flags:  syncFlags(),
		Action: runSync,
	}
}

// syncFlags are the flags that sync and add share.
func syncFlags() []cli.Flag {
	return []cli.Flag{
		&cli.GenericFlag{Name: "timeout", Value: &timeout{mirror.DefaultTimeout}, Usage: "give up on a remote that is silent for `TIME`"},
		switchFlag("verbose", "list every changed file and blocking finding"),
		switchFlag("quiet", "print only failures, and a quarantine when it begins or changes"),
	}
}

// timeout is a duration, or a bare number of seconds.
type timeout struct{ time.Duration }

func (t *timeout) Set(text string) (err error) {
	if t.Duration, err = time.ParseDuration(text); err != nil {
		t.Duration, err = time.ParseDuration(text + "s")
	}
	if err != nil || t.Duration <= 0 || t.Duration > 24*time.Hour {
		return errors.New("want a time such as 30s or 5m")
	}
	return nil
}

func networkOf(c *cli.Context) mirror.Network {
	return mirror.Network{Timeout: c.Generic("timeout").(*timeout).Duration}
}

func runSync(c *cli.Context) error {
	s, err := openSession(c, config.Load)
	if err != nil {
		return err
	}
	defer s.close()
	remotes, err := selectRemotes(c, s.cfg)
	if err != nil {
		return err
	}
	if c.NArg() == 0 {
		s.failFaults()
	}
	if len(s.cfg.Remotes)+len(s.cfg.Roots)+len(s.cfg.Faults) == 0 && !c.Bool("quiet") {
		notef(c, "there is nothing to sync yet; run: %s", commandLine(c, "add URL"))
	}
	return s.sync(remotes)
}

// selectRemotes returns the remotes that the arguments name, or all.
func selectRemotes(c *cli.Context, cfg *config.Config) ([]config.Remote, error) {
	if c.NArg() == 0 {
		return cfg.Remotes, nil
	}
	var remotes []config.Remote
	for _, tag := range c.Args().Slice() {
		remote, ok := cfg.Remote(tag)
		if !ok {
			return nil, unknownTag(cfg, tag)
		}
		if !slices.ContainsFunc(remotes, func(r config.Remote) bool { return r.Tag == remote.Tag }) {
			remotes = append(remotes, remote)
		}
	}
	return remotes, nil
}

func unknownTag(cfg *config.Config, tag string) error {
	if i := slices.IndexFunc(cfg.Faults, func(f config.Fault) bool { return f.Tag == tag }); i >= 0 {
		return cfg.Faults[i].Err
	}
	tags := make([]string, len(cfg.Remotes))
	for i, remote := range cfg.Remotes {
		tags[i] = remote.Tag
	}
	if meant := cliutil.Nearest(tag, tags); meant != "" {
		return fmt.Errorf("no remote has the tag %q; did you mean '%s'?", tag, meant)
	}
	return fmt.Errorf("no remote in %s has the tag %q", cfg.File, git.Redact(tag))
}

// attended reports whether a person could answer git's prompts.
func attended(c *cli.Context) bool {
	return cliutil.IsInteractive(c.App.Reader) && cliutil.IsTerminal(c.App.ErrWriter)
}

func (s *session) sync(remotes []config.Remote) error {
	options, err := syncOptions(s.c)
	if err != nil {
		return err
	}
	x, news := s.beginIndexing(false), s.beginNotices()
	options.Limits = s.cfg.LimitsOf
	bar := newProgress(s.c, "syncing", len(remotes)+len(s.cfg.Roots))
	defer bar.end()
	var locked []config.Remote
	var unindexed []indexFailure
	options.Warn = func(message string) { bar.pause(func() { cliutil.Warnf(s.c, "%s", message) }) }
	options.Report = func(result mirror.Result) {
		if !options.Prompt && mirror.NeedsCredentials(result.Err) && attended(s.c) {
			locked = append(locked, result.Remote)
			return
		}
		before := len(s.failures)
		if x.mirror(result.Remote, result.Marker); len(s.failures) > before {
			unindexed = append(unindexed, indexFailure{[]config.Remote{result.Remote}, s.failures[before]})
		}
		bar.step()
		bar.pause(func() { news.take(result) })
	}
	err = s.folder.Sync(s.c.Context, remotes, options)
	// Prompts come last and one at a time, so that they neither mix nor hold up the rest.
	for i := 0; err == nil && i < len(locked); i++ {
		bar.hide()
		options.Prompt = true
		err = s.folder.Sync(s.c.Context, locked[i:i+1], options)
	}
	x.roots(bar)
	indexErr := x.finish()
	if bar.end(); errors.Is(indexErr, index.ErrDamaged) {
		_, indexErr = s.reindex(true)
	}
	if indexErr != nil && s.c.Err() == nil {
		unindexed = append(unindexed, indexFailure{remotes, indexErr})
	}
	for _, failure := range unindexed {
		err = errors.Join(err, s.folder.RecordFailure(failure.remotes, failure.err))
	}
	news.finish()
	return errors.Join(s.outcome(), err, indexErr)
}

// indexFailure is kept for status, which would otherwise see only an index that is behind.
type indexFailure struct {
	remotes []config.Remote
	err     error
}

func syncOptions(c *cli.Context) (mirror.Options, error) {
	set, err := gateRules()
	if err != nil {
		return mirror.Options{}, err
	}
	program, err := cliutil.OwnPath(c.App.Name)
	return mirror.Options{
		Network:     networkOf(c),
		RulesDigest: set.Digest(),
		Scanner:     sync.OnceValues(func() (*scanner.Scanner, error) { return scanner.New(set) }),
		Program:     program,
	}, err
}

func (s *session) noteOutcome(result mirror.Result) {
	tag, marker := result.Remote.Tag, result.Marker
	if result.Err != nil {
		s.fail(explainFailure(tag, result.Err))
	}
	if result.EditsDiscarded {
		cliutil.Warnf(s.c, "%s: local edits were discarded: a mirror holds only what upstream does", tag)
	}
	if marker != nil && marker.State == quarantine.Quarantined {
		s.notCleared = true
	}
}

// printResult returns the error of a failed write.
func (s *session) printResult(result mirror.Result) error {
	tag, marker, out := result.Remote.Tag, result.Marker, s.c.App.Writer
	if marker == nil {
		_, err := fmt.Fprintf(out, "%s: failed; not cleared\n", tag)
		return err
	}
	action := string(result.Action)
	if result.Err != nil {
		action = "failed; still"
	}
	var changes, blocks []string
	for _, change := range result.Changes {
		// A file's name can be a sentence aimed at whoever reads this.
		changes = append(changes, fmt.Sprintf("%c %s", change.Kind, quotation.Datamark.Path(change.Path)))
	}
	for _, finding := range marker.Blocking() {
		blocks = append(blocks, fmt.Sprintf("block %s:%d: %s", quotation.Datamark.Path(finding.Path), finding.Line, quote.Line(finding.Rule)))
	}
	lines := slices.Concat([]string{fmt.Sprintf("%s: %s at %.10s, %s", tag, action, marker.Commit, verdict(marker))}, s.listed(changes), s.listed(blocks))
	if len(blocks) > 0 {
		lines = append(lines, "next: "+reviewLine(s.c, result.Remote))
	}
	_, err := fmt.Fprintln(out, strings.Join(lines, "\n  "))
	return err
}

// listed cuts a long list short, unless the user asked for all.
func (s *session) listed(lines []string) []string {
	if len(lines) <= listedFiles || s.c.Bool("verbose") {
		return lines
	}
	return append(lines[:listedFiles:listedFiles], fmt.Sprintf("and %d more", len(lines)-listedFiles))
}

func explainFailure(tag string, err error) error {
	err = fmt.Errorf("%s: %w", tag, err)
	if _, foreign := errors.AsType[*mirror.ForeignError](err); foreign {
		return cliutil.WithHint(err, "move that folder away, or give the remote another tag")
	}
	if limit, ok := errors.AsType[*config.LimitError](err); ok {
		return cliutil.WithHint(err, fmt.Sprintf("narrow its paths, or raise the limit in its config: limits: {%s: ...}", limit.Name))
	}
	if mirror.NeedsCredentials(err) {
		return cliutil.WithHint(err, "check the URL; unattended, git needs a credential helper or an SSH agent")
	}
	return err
}
