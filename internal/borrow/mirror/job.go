package mirror

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/borrowscan/borrowscan/hooks"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/git"
)

// Action is what a sync did to a mirror.
type Action string

// The actions. Restored is a work tree written again, without a new commit.
const (
	Unchanged Action = "unchanged"
	Rescanned Action = "rescanned"
	Restored  Action = "restored"
	Updated   Action = "updated"
	Adopted   Action = "taken over"
	Cloned    Action = "cloned"
)

// Result is how one remote's sync ended.
type Result struct {
	Remote config.Remote
	Action Action
	// Marker is true of the work tree, whatever its verdict. It is nil if there is none such.
	Marker *quarantine.Marker
	// Changes compare the work tree with the last scan's, sorted by path.
	Changes []Change
	// EditsDiscarded is set if the work tree held changes that no sync made.
	EditsDiscarded bool
	// Err is why the remote failed. The mirror may still be cleared, at an earlier commit.
	Err error

	// ref is what the remote answered for, or empty if it did not answer.
	ref string
	// refusal is set if Err is that of a limit.
	refusal *Refusal
}

// Change is one file that was added ('A'), modified ('M') or deleted ('D'). Its path is raw.
type Change struct {
	Kind byte
	Path string
}

// job is one remote on its way through a sync.
type job struct {
	Result
	cloner
	options *Options
	dir     string
	old     clone
	// scrub is set if the work tree must be written from nothing.
	scrub bool
	// intact is set if the work tree is as the last sync left it.
	intact bool
	// refused is the limit that the last sync ran into, if any.
	refused *Refusal
}

// plan decides on the Action. It asks the remote once, and changes no work tree.
func (j *job) plan(ctx context.Context) {
	j.Action = Unchanged
	if j.old, j.Err = inspect(j.dir, j.remote); j.Err != nil {
		return
	}
	j.target, j.Err = j.folder.probe(ctx, j.network, j.remote)
	j.ref = j.target.shortRef()
	if j.Err == nil && j.refused != nil && j.refused.Of == j.attempt() {
		j.Err, j.refusal = &j.refused.LimitError, j.refused
	}
	switch {
	case ctx.Err() != nil, j.Err != nil && (j.old.repo == nil || j.old.record.Commit == ""):
	case j.old.repo == nil:
		j.Action = Cloned
	case j.old.adopted:
		j.Action, j.scrub = Adopted, true
	default:
		j.planOwn(ctx)
	}
}

func (j *job) planOwn(ctx context.Context) {
	if j.Err != nil {
		// Without the remote, the last commit can still be mended and scanned.
		j.target = target{commit: j.old.record.Commit}
	}
	marker, _ := quarantine.Verify(ctx, j.dir, "")
	j.intact = marker != nil && marker.Commit == j.old.record.Commit && treeDigest(marker) == j.old.record.Tree
	// Other patterns may be the very thing that was refused.
	reconfigured := j.refusal == nil && !j.old.isHardened(j.remote)
	j.scrub = !j.intact || reconfigured
	switch {
	case j.target.commit != j.old.record.Commit:
		j.Action = Updated
	case j.scrub || j.Err == nil && !j.old.follows(j.target):
		j.Action = Restored
	case !j.certifies(marker) || j.installHooks(ctx) != nil:
		j.Action = Rescanned
	default:
		j.Marker = marker
	}
}

// certifies reports whether a scan under today's rules, settings and releases would give the same marker.
func (j *job) certifies(marker *quarantine.Marker) bool {
	if marker.Rules != j.options.RulesDigest || !j.remote.HasSettings(marker.Settings.Trusted, marker.Settings.Allow) {
		return false
	}
	if len(marker.Findings) == 0 {
		return true
	}
	// A release made in another clone of this remote counts here too.
	releases, err := quarantine.Releases(j.dir)
	released := map[string]bool{}
	for _, release := range releases {
		released[release.Fingerprint] = true
	}
	for _, finding := range marker.Blocking() {
		if released[finding.Fingerprint] {
			return false
		}
	}
	return err == nil
}

// follows reports whether a pull typed by hand would fetch the target's branch.
func (c clone) follows(t target) bool {
	branch, ok := t.branch()
	return !ok || c.config.Get("remote.origin.fetch") == trackingRefspec(branch)
}

// carryOut does what plan decided. After a failure the mirror keeps whatever verdict is still true of it.
func (j *job) carryOut(ctx context.Context) {
	j.limits = j.options.Limits(j.remote.Tag)
	before, _ := quarantine.Read(j.dir)
	if j.scrub && !j.old.adopted && j.old.record.Tree != "" {
		edits, _ := git.Runner{Dir: j.dir}.Run(ctx, "status", "--porcelain", "--ignored", "--untracked-files=normal")
		j.EditsDiscarded = len(edits) > 0
	}
	err := j.moveWorkTree(ctx)
	if err == nil {
		err = j.gate(ctx)
	}
	if err != nil {
		j.fail(ctx, err)
		return
	}
	j.Changes = compare(before, j.Marker)
}

func (j *job) fail(ctx context.Context, err error) {
	if limit, ok := errors.AsType[*config.LimitError](err); ok && j.refusal == nil {
		j.refusal = &Refusal{*limit, j.attempt()}
	}
	j.Err = errors.Join(j.Err, err)
	j.Marker, j.EditsDiscarded = nil, false
	now, err := inspect(j.dir, j.remote)
	if err != nil || now.repo == nil {
		return
	}
	marker, _ := quarantine.Verify(ctx, j.dir, j.options.RulesDigest)
	untouched := j.intact && j.Action != Rescanned && now.record == j.old.record
	switch {
	case marker != nil && j.certifies(marker):
		j.Marker = marker
	case untouched && j.gate(ctx) != nil:
		j.Marker = nil
	}
}

// attempt identifies all that decides whether a download stays within the limits.
func (j *job) attempt() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, j.target.commit, j.options.Limits(j.remote.Tag), sparsePatterns(j.remote.Paths))))
}

func (j *job) moveWorkTree(ctx context.Context) error {
	switch {
	case j.Action == Rescanned:
		return nil
	case j.Action == Cloned, j.Action == Updated && j.old.hasGrown(j.limits):
		return j.cloneAfresh(ctx)
	}
	err := j.update(ctx, j.old, j.Action != Restored, j.scrub)
	_, pastLimit := errors.AsType[*config.LimitError](err)
	if err == nil || pastLimit || j.Err != nil || ctx.Err() != nil || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	// A new clone mends whatever is wrong with the old: a stale lock, a lost object, a server's new limits.
	return j.cloneAfresh(ctx)
}

func (j *job) gate(ctx context.Context) error {
	s, err := j.options.Scanner()
	if err != nil {
		return err
	}
	if err := quarantine.Configure(ctx, j.dir, quarantine.Settings{Trusted: j.remote.Trusted(), Allow: j.remote.Allow}); err != nil {
		return err
	}
	if err := j.installHooks(ctx); err != nil {
		return err
	}
	if j.Marker, err = hooks.Gate(ctx, j.dir, s); err != nil {
		return err
	}
	return writeRecord(j.dir, j.Marker.Commit, treeDigest(j.Marker))
}

func (j *job) installHooks(ctx context.Context) error {
	return hooks.Install(ctx, j.dir, j.options.Program)
}

func treeDigest(marker *quarantine.Marker) string {
	digest := sha256.New()
	for _, file := range marker.Files {
		fmt.Fprintf(digest, "%s\x00%s\x00", file.Path, file.SHA256)
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

func compare(before, after *quarantine.Marker) []Change {
	var old []quarantine.File
	if before != nil {
		old = before.Files
	}
	var changes []Change
	for now := after.Files; len(old)+len(now) > 0; {
		switch {
		case len(now) == 0 || len(old) > 0 && old[0].Path < now[0].Path:
			changes, old = append(changes, Change{'D', old[0].Path}), old[1:]
		case len(old) == 0 || now[0].Path < old[0].Path:
			changes, now = append(changes, Change{'A', now[0].Path}), now[1:]
		default:
			if old[0].SHA256 != now[0].SHA256 {
				changes = append(changes, Change{'M', now[0].Path})
			}
			old, now = old[1:], now[1:]
		}
	}
	return changes
}
