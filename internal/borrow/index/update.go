package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// Updater brings the index in line with the markers and the roots. One exists at
// a time, across processes. It is not safe for concurrent use.
type Updater struct {
	cfg    *config.Config
	lock   *flock.Flock
	stores map[bool]*openStore // by privacy
}

type openStore struct {
	*Store
	known  map[string]source
	purged bool
}

// NewUpdater waits for other updaters, and opens the index. With rebuild it starts from nothing.
func NewUpdater(ctx context.Context, cfg *config.Config, rebuild bool) (*Updater, error) {
	if err := os.MkdirAll(cfg.Index, 0o700); err != nil {
		return nil, fmt.Errorf("creating the index folder: %w", err)
	}
	u := &Updater{cfg, flock.New(filepath.Join(cfg.Index, "update.lock")), map[bool]*openStore{}}
	if _, err := u.lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking the index: %w", err)
	}
	for _, private := range []bool{false, true} {
		if err := u.open(ctx, private, rebuild); err != nil {
			u.Close()
			return nil, err
		}
	}
	return u, nil
}

// open leaves a missing, damaged or outdated store to be created on first use.
func (u *Updater) open(ctx context.Context, private, rebuild bool) error {
	if rebuild {
		return discard(storePath(u.cfg, private))
	}
	store, err := Open(ctx, u.cfg, private)
	if err == nil {
		var known map[string]source
		if err = store.migrate(ctx); err == nil {
			known, err = store.sources(ctx)
		}
		if err == nil {
			u.stores[private] = &openStore{Store: store, known: known}
			return nil
		}
		_ = store.Close()
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrDamaged) {
		return discard(storePath(u.cfg, private))
	}
	return err
}

// Close lets other updaters in.
func (u *Updater) Close() {
	for _, store := range u.stores {
		_ = store.Close()
	}
	_ = u.lock.Close()
}

// Mirror indexes the files that a marker clears, each only if its bytes have the
// marker's hash, and without the passages that it withholds. A marker that is nil
// or quarantined purges the mirror. So does a config.LimitError, after which the
// Updater can go on with other sources.
func (u *Updater) Mirror(ctx context.Context, remote config.Remote, marker *quarantine.Marker) (Change, error) {
	if marker == nil || marker.State != quarantine.Cleared && marker.State != quarantine.Released {
		return Change{}, u.purge(ctx, remote.Private, mirrorKey(remote))
	}
	folder, err := tree.Open(u.cfg.MirrorDir(remote))
	if err != nil {
		return Change{}, err
	}
	defer folder.Close()
	want := contents{
		key: mirrorKey(remote), stamp: stampOf(u.cfg, remote, marker.Rules), tag: remote.Tag,
		files: clearedFiles(marker), read: readerOf(folder), marker: marker, maxSections: u.cfg.LimitsOf(remote.Tag).Sections,
	}
	// A hook may have written another marker since this one was read.
	if store := u.stores[remote.Private]; store == nil || store.known[want.key].stamp != want.stamp {
		if now, err := Check(u.cfg, remote, marker.Rules); err != nil || digestOf(clearedFiles(now)) != digestOf(want.files) {
			want.stamp = ""
		}
	}
	return u.replace(ctx, remote.Private, want)
}

// Root indexes a folder of the user's notes. Left are the parts of it, or the
// whole, that could not be taken.
func (u *Updater) Root(ctx context.Context, root config.Root) (change Change, left []error, err error) {
	folder, err := tree.Open(root.Path)
	if err == nil {
		defer folder.Close()
		if liesInBorrowed(u.cfg, root.Path) {
			err = errBorrowedRoot
		}
	}
	if err != nil {
		return Change{}, []error{err}, u.purge(ctx, false, rootKey(root))
	}
	files, left, err := listNotes(ctx, u.cfg, root, folder)
	if err != nil {
		return Change{}, nil, err
	}
	change, err = u.replace(ctx, false, contents{key: rootKey(root), tag: root.Tag, files: files, read: readerOf(folder), maxSections: u.cfg.LimitsOf(root.Tag).Sections})
	return change, left, err
}

// Finish purges the sources that have left the config or moved to the other
// index, and then the last traces of all that was purged.
func (u *Updater) Finish(ctx context.Context) error {
	for private, store := range u.stores {
		configured := sourcesOf(u.cfg, private)
		for key := range store.known {
			if _, ok := configured[key]; !ok {
				if err := u.purge(ctx, private, key); err != nil {
					return err
				}
			}
		}
		if !store.purged {
			continue
		}
		// FTS5 keeps the words of deleted rows until it merges its segments.
		if _, err := store.DB.ExecContext(ctx, "INSERT INTO terms (terms) VALUES ('optimize')"); err != nil {
			return store.explain(err)
		}
		store.purged = false
	}
	return nil
}

func (u *Updater) replace(ctx context.Context, private bool, want contents) (Change, error) {
	store := u.stores[private]
	if store == nil {
		created, err := create(ctx, u.cfg, private)
		if err != nil {
			return Change{}, err
		}
		store = &openStore{Store: created, known: map[string]source{}}
		u.stores[private] = store
	}
	if known := store.known[want.key]; known.digest == digestOf(want.files) && known.stamp == want.stamp {
		return Change{}, nil
	}
	change, row, err := store.replace(ctx, want)
	if _, pastLimit := errors.AsType[*config.LimitError](err); pastLimit {
		return Change{}, cmp.Or(u.remove(ctx, private, want.key), err)
	} else if err != nil {
		return Change{}, store.explain(err)
	}
	store.known[want.key] = row
	return change, nil
}

func (u *Updater) purge(ctx context.Context, private bool, key string) error {
	if store := u.stores[private]; store == nil || store.known[key].id == 0 {
		return nil
	}
	return u.remove(ctx, private, key)
}

// remove deletes a source from a store that is open.
func (u *Updater) remove(ctx context.Context, private bool, key string) error {
	store := u.stores[private]
	if _, err := store.DB.ExecContext(ctx, "DELETE FROM sources WHERE key = ?", key); err != nil {
		return store.explain(err)
	}
	delete(store.known, key)
	store.purged = true
	return nil
}

func readerOf(folder *tree.Root) func(file) ([]byte, bool) {
	return func(f file) ([]byte, bool) {
		content, err := folder.ReadFile(f.path, scanner.MaxFileSize)
		return content, err == nil && quarantine.Hash(content) == f.hash()
	}
}

// owner is the remote or the root that a source stands for. One is nil.
type owner struct {
	remote *config.Remote
	root   *config.Root
}

func (o owner) tag() string {
	if o.root != nil {
		return o.root.Tag
	}
	return o.remote.Tag
}

// sourcesOf returns, by key, what the config puts in one of the two stores.
func sourcesOf(cfg *config.Config, private bool) map[string]owner {
	owners := map[string]owner{}
	for i, remote := range cfg.Remotes {
		if remote.Private == private {
			owners[mirrorKey(remote)] = owner{remote: &cfg.Remotes[i]}
		}
	}
	for i := 0; !private && i < len(cfg.Roots); i++ {
		owners[rootKey(cfg.Roots[i])] = owner{root: &cfg.Roots[i]}
	}
	return owners
}
