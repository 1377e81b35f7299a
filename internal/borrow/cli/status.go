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
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
)

const statusVersion = 1

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:      "status",
		Usage:     "show whether each mirror is cleared, and what to type next",
		ArgsUsage: "[TAG...]",
		Description: `It compares every file with the marker, and uses no network. The exit status
is 0 only if every mirror is cleared or released.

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
	CheckedAt int64  `json:"checked_at"`
	Error     string `json:"error"`
	Next      string `json:"next"`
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
	report := statusReport{statusVersion, []mirrorStatus{}, []rootStatus{}}
	var outcome []error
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
		} else if behind(remote, marker) {
			why = index.ErrBehind
		}
		if why != nil {
			status.Next = nextCommand(c, cfg, remote, why)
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
	} else {
		status.Detail = why.Error()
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

// tally counts what a marker holds.
type tally struct {
	Cleared  int `json:"cleared_files"`
	Withheld int `json:"withheld_files"`
	Skipped  int `json:"skipped_files"`
	Blocking int `json:"blocking_findings"`
	Glances  int `json:"glances"`
}

func tallyOf(marker *quarantine.Marker) tally {
	files, glances := map[quarantine.FileStatus]int{}, 0
	for _, file := range marker.Files {
		files[file.Status]++
	}
	blocking := 0
	for _, finding := range marker.Findings {
		if finding.Severity == rules.Glance {
			glances++
		} else if !finding.Released {
			blocking++
		}
	}
	return tally{files[quarantine.FileCleared], files[quarantine.FileWithheld], files[quarantine.FileSkipped], blocking, glances}
}

// verdict is a marker in a few words: "cleared (12 files, 1 withheld)".
func verdict(marker *quarantine.Marker) string {
	if marker.State == quarantine.Quarantined {
		return fmt.Sprintf("quarantined (%s)", count(len(marker.Blocking()), "blocking finding"))
	}
	t := tallyOf(marker)
	detail := count(t.Cleared, "file")
	if t.Withheld > 0 {
		detail += fmt.Sprintf(", %d withheld", t.Withheld)
	}
	if t.Skipped > 0 {
		detail += fmt.Sprintf(", %d skipped", t.Skipped)
	}
	if t.Blocking > 0 {
		detail += ", " + count(t.Blocking, "blocking finding")
	}
	if t.Glances > 0 {
		detail += ", " + count(t.Glances, "glance")
	}
	return fmt.Sprintf("%s (%s)", marker.State, detail)
}
