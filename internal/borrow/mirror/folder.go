// Package mirror keeps prose-only clones of the configured remotes, gates each
// after every change, and keeps state.json true. Open locks the mirrors folder.
package mirror

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/git"
)

// Folder is the mirrors folder, held against every other borrow.
type Folder struct {
	path      string
	lock      *flock.Flock
	liftFence func()
}

const lockPoll = 25 * time.Millisecond

// Open creates the mirrors folder if need be, and locks it. If another process
// has it, Open calls waiting and waits. The system frees the lock of one that dies.
func Open(ctx context.Context, path string, waiting func()) (*Folder, error) {
	// No tag starts with a dot.
	f := &Folder{path: path, lock: flock.New(filepath.Join(path, ".borrow", "lock"))}
	if err := os.MkdirAll(filepath.Dir(f.lock.Path()), 0o700); err != nil {
		return nil, fmt.Errorf("creating the mirrors folder: %w", err)
	}
	waiting = sync.OnceFunc(waiting)
	locked, err := f.lock.TryLock()
	if err == nil && !locked {
		waiting()
		_, err = f.lock.TryLockContext(ctx, lockPoll)
	}
	if err != nil {
		return nil, fmt.Errorf("locking the mirrors folder: %w", err)
	}
	f.liftFence = fenceOffOrphans(ctx, filepath.Join(path, ".borrow", "children"), waiting)
	_ = os.RemoveAll(f.scratch("")) // what an interrupted run left
	return f, nil
}

// Close lets other processes in.
func (f *Folder) Close() {
	_ = os.RemoveAll(f.scratch(""))
	f.liftFence()
	_ = f.lock.Close()
}

// scratch is where a clone is built or discarded, so that a tag's folder is always whole.
func (f *Folder) scratch(name string) string { return filepath.Join(f.path, ".borrow", "tmp", name) }

func (f *Folder) dir(remote config.Remote) string { return filepath.Join(f.path, remote.Tag) }

// discard takes a mirror away in one step, and then deletes it.
func (f *Folder) discard(remote config.Remote) error {
	trash := f.scratch("old-" + remote.Tag)
	if err := os.MkdirAll(f.scratch(""), 0o700); err != nil {
		return err
	}
	if err := os.Rename(f.dir(remote), trash); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(trash)
}

// Remove deletes a remote's mirror and its entry in state.json. It leaves a
// folder that is not ours, and returns a *ForeignError. Releases are kept.
func (f *Folder) Remove(remote config.Remote) error {
	state, _, err := loadState(f.path)
	if err != nil {
		return err
	}
	state.forget(remote.Tag)
	if err := state.save(); err != nil {
		return err
	}
	if err := f.Available(remote); err != nil {
		return err
	}
	return f.discard(remote)
}

// Available returns a *ForeignError if a remote's folder holds what a sync may not replace.
func (f *Folder) Available(remote config.Remote) error {
	_, err := inspect(f.dir(remote), remote)
	return err
}

// IsFree reports whether a remote's folder is missing, or a clone of that same
// URL. Our clone of another URL may be in use by another config file.
func (f *Folder) IsFree(remote config.Remote) (bool, error) {
	found, err := inspect(f.dir(remote), remote)
	if _, foreign := errors.AsType[*ForeignError](err); foreign {
		return false, nil
	}
	_, unclaimed := os.Lstat(recordPath(f.dir(remote)))
	return found.repo != nil || unclaimed != nil, err
}

// ForeignError is a folder that is never reset or deleted.
type ForeignError struct{ Dir string }

func (e *ForeignError) Error() string {
	return e.Dir + " is neither borrow's own nor a blobless sparse clone of that URL, so it was left alone"
}

const (
	recordVersion = 1
	recordName    = "borrow.json"
)

// record lies in a mirror's git directory, where upstream cannot write. It
// claims the folder for borrow, and says what was last checked out.
type record struct {
	Version int    `json:"version"`
	Commit  string `json:"commit"`
	// Tree is the treeDigest after that checkout. It is empty while the work tree is being changed.
	Tree string `json:"tree"`
}

func recordPath(dir string) string { return filepath.Join(dir, ".git", recordName) }

func writeRecord(dir, commit, tree string) error {
	content, err := json.Marshal(record{recordVersion, commit, tree})
	if err != nil {
		return err
	}
	atomicfile.Sweep(recordPath(dir))
	return atomicfile.Write(recordPath(dir), append(content, '\n'), 0o644)
}

// clone is what stands in a remote's folder.
type clone struct {
	// repo is nil if there is nothing to keep: no folder, debris, or our clone of another URL.
	repo   *git.Repo
	config git.Config
	record record
	// adopted is set for another tool's clone, until the first sync.
	adopted bool
}

// inspect runs no git on the folder unless its config is unusual.
func inspect(dir string, remote config.Remote) (clone, error) {
	info, err := os.Lstat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return clone{}, nil
	} else if err != nil {
		return clone{}, err
	}
	if !info.IsDir() {
		return clone{}, &ForeignError{dir}
	}
	var c clone
	content, err := os.ReadFile(recordPath(dir))
	own := err == nil
	if json.Unmarshal(content, &c.record) == nil && c.record.Version > recordVersion {
		return clone{}, fmt.Errorf("%s has format %d and this program reads format %d: upgrade borrow", recordPath(dir), c.record.Version, recordVersion)
	}
	if c.repo, err = git.Open(dir); err == nil {
		c.config, err = c.repo.Config()
	}
	// A git directory elsewhere is shared with something that is not ours.
	usable := err == nil && c.repo.CommonDir == filepath.Join(c.repo.Root, ".git") && remote.IsAt(c.config.Get("remote.origin.url"))
	switch {
	case usable && own:
		return c, nil
	case own || isDebris(dir):
		return clone{}, nil
	case usable && c.isBloblessAndSparse():
		c.adopted = true
		return c, nil
	}
	return clone{}, &ForeignError{dir}
}

// isBloblessAndSparse also holds for such a clone that was interrupted before its first checkout.
func (c clone) isBloblessAndSparse() bool {
	sparse, _ := c.config.Bool("core.sparsecheckout")
	return c.config.Get("remote.origin.partialclonefilter") == "blob:none" && (sparse || neverCheckedOut(c.repo.Root))
}

func neverCheckedOut(dir string) bool {
	entries, err := os.ReadDir(dir)
	_, noIndex := os.Lstat(filepath.Join(dir, ".git", "index"))
	return err == nil && noIndex != nil && (len(entries) == 0 || len(entries) == 1 && entries[0].Name() == ".git" && entries[0].IsDir())
}

// isDebris reports a folder with nothing to lose: empty, or a git directory with no file checked out and no ref.
func isDebris(dir string) bool {
	debris := neverCheckedOut(dir)
	for _, refs := range []string{"refs", "packed-refs", "reftable"} {
		_ = filepath.WalkDir(filepath.Join(dir, ".git", refs), func(_ string, entry fs.DirEntry, err error) error {
			debris = debris && (errors.Is(err, fs.ErrNotExist) || err == nil && entry.IsDir())
			return nil
		})
	}
	return debris
}
