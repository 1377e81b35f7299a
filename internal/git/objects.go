package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// largeBlob is the size above which git streams a blob: go-git would hold it three times over.
const largeBlob = 8 << 20

// ErrNotFetched is the cause when a partial clone lacks a blob. Reading never fetches.
var ErrNotFetched = errors.New("not in this partial clone")

// Objects reads a repository's commits, index and blobs through go-git, and
// through git where go-git cannot. Only OpenBlob is safe for concurrent use.
type Objects struct {
	repo   *Repo
	runner Runner
	// partial is whether the repository is a partial clone, where blobs may be absent.
	partial bool
	// reftable is whether only git can read the refs.
	reftable bool

	mu      sync.Mutex
	store   *filesystem.Storage // nil in a SHA-256 repository
	batch   *catFile            // started on demand
	present map[string]bool     // the blobs of a partial clone, listed on demand
}

// LooksBare reports whether dir has the layout of a git directory.
func LooksBare(dir string) bool {
	return exists(dir, "HEAD") && exists(dir, "objects") && exists(dir, "refs")
}

// OpenBare returns the bare repository at dir. Its Root is dir too.
func OpenBare(dir string) (*Repo, error) {
	resolved, err := resolve(dir)
	if err != nil {
		return nil, err
	}
	repo := &Repo{Root: resolved, GitDir: resolved, CommonDir: resolved}
	if ownedByAnother(resolved) {
		// As in Open, git decides whether another user's repository is trusted.
		if _, err := repo.Run(context.Background(), "rev-parse", "--git-dir"); err != nil {
			return nil, err
		}
	}
	return repo, nil
}

// Objects opens the repository's objects. Close them after use.
func (r *Repo) Objects() (*Objects, error) {
	config, err := r.Config()
	if err != nil {
		return nil, err
	}
	o := &Objects{
		repo: r,
		// go-git ignores replacement refs, and both ways must read the same.
		runner:   Runner{Dir: r.Root, Env: []string{"GIT_DIR=" + r.GitDir, "GIT_NO_REPLACE_OBJECTS=1"}},
		partial:  isPartial(config),
		reftable: config.Get("extensions.refstorage") == "reftable",
	}
	if format := config.Get("extensions.objectformat"); format == "" || format == "sha1" {
		// git.PlainOpen would refuse a sparse checkout for its worktreeConfig extension.
		o.store = filesystem.NewStorageWithOptions(
			dotgit.NewRepositoryFilesystem(osfs.New(r.GitDir), osfs.New(r.CommonDir)),
			cache.NewObjectLRU(8*cache.MiByte),
			filesystem.Options{KeepDescriptors: true, AlternatesFS: osfs.New(filepath.VolumeName(r.Root) + "/")})
	}
	return o, nil
}

func isPartial(config Config) bool {
	for key := range config {
		if promisor, _ := config.Bool(key); promisor && strings.HasPrefix(key, "remote.") && strings.HasSuffix(key, ".promisor") {
			return true
		}
	}
	return config.Get("extensions.partialclone") != ""
}

// Close releases open files and ends git, if it was started.
func (o *Objects) Close() error {
	if o.batch != nil {
		_ = o.batch.Close()
	}
	if o.store != nil {
		return o.store.Close()
	}
	return nil
}

// OpenBlob returns a blob's content and size.
func (o *Objects) OpenBlob(ctx context.Context, id string) (io.ReadCloser, int64, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if content, ok := o.smallBlob(id); ok {
		return io.NopCloser(bytes.NewReader(content)), int64(len(content)), nil
	}
	if err := o.checkFetched(ctx, id); err != nil {
		return nil, 0, err
	}
	return o.blobThroughGit(ctx, id)
}

// smallBlob is the way through go-git. Whatever stops it, git then reads the blob or names the cause.
func (o *Objects) smallBlob(id string) ([]byte, bool) {
	if o.store == nil {
		return nil, false
	}
	hash := plumbing.NewHash(id)
	size, err := o.store.EncodedObjectSize(hash)
	if err != nil || size < 0 || size > largeBlob {
		return nil, false
	}
	blob, err := o.store.EncodedObject(plumbing.BlobObject, hash)
	if err != nil {
		return nil, false
	}
	reader, err := blob.Reader()
	if err != nil {
		return nil, false
	}
	defer reader.Close()
	content := make([]byte, size)
	_, err = io.ReadFull(reader, content)
	return content, err == nil
}

// checkFetched keeps cat-file from meeting an absent blob, on which an older git dies.
func (o *Objects) checkFetched(ctx context.Context, id string) error {
	if !o.partial {
		return nil
	}
	if o.present == nil {
		out, err := o.runner.Run(ctx, "cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objecttype) %(objectname)")
		if err != nil {
			return err
		}
		o.present = map[string]bool{}
		for line := range strings.SplitSeq(string(out), "\n") {
			if blob, ok := strings.CutPrefix(line, "blob "); ok {
				o.present[blob] = true
			}
		}
	}
	if !o.present[id] {
		return ErrNotFetched
	}
	return nil
}

func (o *Objects) blobThroughGit(ctx context.Context, id string) (io.ReadCloser, int64, error) {
	batch := o.batch
	o.batch = nil
	if batch == nil {
		var err error
		if batch, err = startCatFile(ctx, o.runner); err != nil {
			return nil, 0, err
		}
	}
	size, err := batch.request(id)
	if err != nil {
		return nil, 0, batch.fail(err)
	}
	if size > largeBlob {
		// The caller may stop reading early, so this process is the caller's to end.
		return batch, size, nil
	}
	content := make([]byte, size)
	if _, err := io.ReadFull(batch, content); err != nil {
		return nil, 0, batch.fail(fmt.Errorf("reading blob %s: %w", id, err))
	}
	o.batch = batch
	return io.NopCloser(bytes.NewReader(content)), size, nil
}
