package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/mirror"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/borrowscan/review"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

const statusVersion = 1

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:      "status",
		Usage:     "show whether each mirror is cleared, and what to type next",
		ArgsUsage: "[TAG...]",
		Description: `It compares every file with the marker, and uses no network. The exit status
is 0 only if every mirror is cleared or released, its last sync worked, and the
index is sound.

Example:
  borrow status --json`,
		Flags:  []cli.Flag{switchFlag("json", "print JSON")},
		Action: runStatus,
	}
}

type statusReport struct {
	Version int            `json:"version"`
	Mirrors []mirrorStatus `json:"mirrors"`
	Roots   []rootStatus   `json:"roots"`
	Index   indexStatus    `json:"index"`
}

type indexStatus struct {
	// State is "sound", "damaged", or "error" if it could not be examined.
	State  string `json:"state"`
	Detail string `json:"detail"`
	Next   string `json:"next"`
}

type mirrorStatus struct {
	Tag     string `json:"tag"`
	URL     string `json:"url"`
	Ref     string `json:"ref"`
	Trust   string `json:"trust"`
	Private bool   `json:"private"`
	Path    string `json:"path"`
	State   string `json:"state"`
	Detail  string `json:"detail"`
	Commit  string `json:"commit"`
	tally
	// LeftOut are the files of a cleared mirror that are not indexed.
	LeftOut []leftOutFile `json:"left_out"`
	// CheckedAt is when the remote last answered, in Unix seconds, or 0.
	CheckedAt int64 `json:"checked_at"`
	// WaitingSince is when the quarantine began, in Unix seconds, or 0.
	WaitingSince int64 `json:"waiting_since"`
	// Behind is set if the index lacks some of what the marker clears.
	Behind bool `json:"index_behind"`
	// NoProse is set if the mirror holds no file at all.
	NoProse bool   `json:"no_prose"`
	Error   string `json:"error"`
	Next    string `json:"next"`
}

type leftOutFile struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

type rootStatus struct {
	Tag  string `json:"tag"`
	Path string `json:"path"`
}

func runStatus(c *cli.Context) error {
	cfg, err := loadConfig(c)
	if err != nil {
		return err
	}
	remotes, err := selectRemotes(c, cfg)
	if err != nil {
		return err
	}
	set, err := gateRules()
	if err != nil {
		return err
	}
	entries, err := mirror.Entries(cfg.Mirrors)
	if err != nil {
		return err
	}
	behind := index.Behind(c.Context, cfg)
	health, indexErr := examineIndex(c, cfg)
	report, outcome := statusReport{statusVersion, []mirrorStatus{}, []rootStatus{}, health}, []error{indexErr}
	for _, remote := range slices.SortedFunc(slices.Values(remotes), func(a, b config.Remote) int { return cmp.Compare(a.Tag, b.Tag) }) {
		marker, why := index.Verify(c.Context, cfg, remote, set.Digest())
		if err := c.Err(); err != nil {
			return err
		}
		status := describeMirror(cfg, remote, entries[remote.Tag], marker, why)
		if _, notCleared := errors.AsType[*quarantine.NotClearedError](why); notCleared {
			outcome = append(outcome, cliutil.ErrFlagged)
		} else if why != nil {
			outcome = append(outcome, fmt.Errorf("%s: %w", remote.Tag, why))
		} else if indexErr == nil && behind(remote, marker) {
			why, status.Behind = index.ErrBehind, true
		}
		if why != nil {
			status.Next = nextCommand(c, remote, why)
		}
		if status.Error != "" {
			outcome = append(outcome, cliutil.ErrFlagged)
			if !isQuarantine(why) {
				status.Next = commandLine(c, "sync "+remote.Tag)
			}
		}
		report.Mirrors = append(report.Mirrors, status)
	}
	if c.NArg() == 0 {
		for _, root := range cfg.Roots {
			report.Roots = append(report.Roots, rootStatus(root))
		}
		for _, fault := range cfg.Faults {
			outcome = append(outcome, fault.Err)
		}
	}
	report.print(c)
	return errors.Join(outcome...)
}

// examineIndex returns the command's error for the index as well.
func examineIndex(c *cli.Context, cfg *config.Config) (indexStatus, error) {
	switch err := index.Health(c.Context, cfg); {
	case errors.Is(err, index.ErrDamaged):
		return indexStatus{"damaged", err.Error(), commandLine(c, "index --rebuild")}, cliutil.ErrFlagged
	case err != nil:
		return indexStatus{State: "error", Detail: err.Error()}, err
	}
	return indexStatus{State: "sound"}, nil
}

func describeMirror(cfg *config.Config, remote config.Remote, entry mirror.Entry, marker *quarantine.Marker, why error) mirrorStatus {
	status := mirrorStatus{
		Tag: remote.Tag, URL: remote.PublicURL(), Ref: cmp.Or(remote.Ref, entry.Ref), Trust: remote.TrustName(), Private: remote.Private,
		Path: cfg.MirrorDir(remote), State: index.StateOf(marker, why), Error: entry.Error, LeftOut: []leftOutFile{},
	}
	if entry.CheckedAt != nil {
		status.CheckedAt = int64(*entry.CheckedAt)
	}
	if marker != nil {
		status.Commit, status.tally, status.Detail = marker.Commit, tallyOf(marker), verdict(marker)
		status.NoProse = len(marker.Files) == 0
	} else {
		status.Detail = why.Error()
	}
	if status.State == string(quarantine.Stale) {
		status.Detail += "; a sync is needed"
	}
	if marker != nil && !marker.WaitingSince.IsZero() {
		status.WaitingSince = marker.WaitingSince.Unix()
	}
	for i := 0; why == nil && i < len(marker.Files); i++ {
		if file := marker.Files[i]; file.Status != quarantine.FileCleared {
			status.LeftOut = append(status.LeftOut, leftOutFile{file.Path, cmp.Or(file.Skipped, string(file.Status))})
		}
	}
	return status
}

func (r statusReport) print(c *cli.Context) {
	if c.Bool("json") {
		printJSON(c, r)
		return
	}
	for _, status := range r.Mirrors {
		status.print(c.App.Writer)
	}
	for _, root := range r.Roots {
		fmt.Fprintf(c.App.Writer, "%s: your own notes\n  %s\n", quote.Line(root.Tag), quote.Line(root.Path))
	}
	if r.Index.Next != "" {
		fmt.Fprintf(c.App.Writer, "%s\n  next: %s\n", quote.Line(r.Index.Detail), r.Index.Next)
	}
	if len(r.Mirrors)+len(r.Roots) == 0 {
		notef(c, "there are no mirrors yet; run: %s", commandLine(c, "add URL"))
	}
}

func (s mirrorStatus) print(w io.Writer) {
	fmt.Fprintf(w, "%s: %s\n  %s\n  %s", s.Tag, quote.Line(s.Detail), quote.Line(s.URL), s.Trust)
	if s.Private {
		fmt.Fprint(w, ", private")
	}
	if s.Commit != "" {
		fmt.Fprintf(w, ", %s at %.10s", quote.Excerpt(cmp.Or(s.Ref, "HEAD")), quote.Line(s.Commit))
	}
	if s.CheckedAt != 0 {
		fmt.Fprint(w, ", checked ", time.Unix(s.CheckedAt, 0).Format("2006-01-02 15:04"))
	}
	fmt.Fprintln(w)
	if s.WaitingSince != 0 {
		fmt.Fprintf(w, "  %s\n", review.Waiting(time.Unix(s.WaitingSince, 0), time.Now()))
	}
	if s.NoProse {
		fmt.Fprintln(w, "  it", index.NoProse)
	}
	if s.Behind {
		fmt.Fprintln(w, "  the index is behind this mirror")
	}
	for i, file := range s.LeftOut {
		if i == listedFiles {
			fmt.Fprintf(w, "  and %d more: see --json\n", len(s.LeftOut)-i)
			break
		}
		fmt.Fprintf(w, "  left out: %s (%s)\n", quotation.Datamark.Path(file.Path), quote.Line(file.Reason))
	}
	if s.Error != "" {
		fmt.Fprintf(w, "  the last sync failed: %s\n", quote.Excerpt(s.Error))
	}
	if s.Next != "" {
		fmt.Fprintf(w, "  next: %s\n", s.Next)
	}
}
