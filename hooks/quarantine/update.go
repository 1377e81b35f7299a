package quarantine

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/rules"
)

const (
	lockPatience = 10 * time.Minute
	lockRetry    = 10 * time.Millisecond
)

// Update is one scan of a mirror. From [Begin] until [Update.Finish] succeeds
// the marker is pending, and until [Update.Close] other writers wait.
type Update struct {
	// Previous is the marker that Begin replaced, or nil if there was no valid one.
	// Its results may be reused only if [Marker.JudgedUnder] holds.
	Previous *Marker
	// Settings are the ones that the new marker will certify.
	Settings Settings

	repo   *git.Repo
	lock   *flock.Flock
	commit string
	remote remote
	// waitingSince outlives the pending marker, and so a scan that fails.
	waitingSince time.Time
}

// Begin marks a mirror as pending. Call it before reading any file.
func Begin(ctx context.Context, root string) (*Update, error) {
	repo, err := git.Open(root)
	if err != nil {
		return nil, err
	}
	lock, err := lockFile(ctx, markerPath(repo), 0o755)
	if err != nil {
		return nil, err
	}
	u := &Update{repo: repo, lock: lock}
	u.Previous, _ = read(repo) // whatever is wrong with it, a full scan mends
	if u.Previous != nil {
		u.waitingSince = u.Previous.WaitingSince
	}
	if err = writeOrRemove(repo, &Marker{State: Pending, ScannedAt: now(), WaitingSince: u.waitingSince}); err == nil {
		u.commit, err = repo.Head()
	}
	if err == nil {
		u.Settings, u.remote, err = readConfig(repo)
	}
	if err != nil {
		u.Close()
		return nil, err
	}
	return u, nil
}

// Finish writes the marker for every entry of the work tree and all their
// findings. It takes over both slices, and derives the state, File.Status and what
// follows from a person's decisions. The caller sets Finding.Allowed for an allow
// pattern, with Excluded unset, and Finding.Withhold with the passage's lines.
func (u *Update) Finish(rulesDigest string, files []File, findings []Finding) (*Marker, error) {
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
	marker := &Marker{
		Commit: u.commit, Rules: rulesDigest, ScannedAt: now(), WaitingSince: u.waitingSince,
		Settings: u.Settings, Files: files, Findings: findings,
	}
	if err := settleAndWrite(u.repo, marker, u.remote); err != nil {
		return nil, err
	}
	return marker, nil
}

// Close lets other writers in.
func (u *Update) Close() { _ = u.lock.Close() }

func settleAndWrite(repo *git.Repo, marker *Marker, r remote) (err error) {
	var decided answers
	releasable := func(f Finding) bool { return f.Severity == rules.Block || f.asksToWithhold() }
	if slices.ContainsFunc(marker.Findings, releasable) {
		if decided, err = r.answers(); err != nil {
			return err
		}
	}
	marker.settle(decided)
	marker.keepTime()
	if err := marker.validate(); err != nil {
		return fmt.Errorf("refusing to write a marker: %w", err)
	}
	return write(repo, marker)
}

func write(repo *git.Repo, marker *Marker) error {
	content, err := encodeMarker(marker)
	if err != nil {
		return err
	}
	return atomicfile.Write(markerPath(repo), content, 0o644)
}

// writeOrRemove is for a write that takes a pass away. Removing works on a full disk.
func writeOrRemove(repo *git.Repo, marker *Marker) error {
	err := write(repo, marker)
	if err != nil {
		_ = os.Remove(markerPath(repo))
	}
	return err
}

// lockFile keeps other writers of path out, and tidies up after killed ones.
// The system drops the lock when its holder dies.
func lockFile(ctx context.Context, path string, folderMode os.FileMode) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(strings.TrimSuffix(path, ".json") + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	atomicfile.Sweep(path)
	return lock, nil
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
