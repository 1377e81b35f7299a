package mirror

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
)

// maxPacks is when a mirror is cloned afresh. Each update adds two, and gc never prunes a partial clone's.
const maxPacks = 60

// economy is what a fetch leaves on the server.
type economy struct{ blobless, shallow bool }

var (
	refusedFilter  = regexp.MustCompile(`(?i)filter|promisor|unadvertised|not our ref`)
	refusedShallow = regexp.MustCompile(`(?i)shallow`)
)

// cloner moves one remote's work tree to a target.
type cloner struct {
	folder  *Folder
	network Network
	remote  config.Remote
	target  target
	limits  config.Limits
}

// cloneAfresh builds a clone aside, and replaces the old one only when it is whole.
func (c cloner) cloneAfresh(ctx context.Context) error {
	staging := c.folder.scratch("new-" + c.remote.Tag)
	defer os.RemoveAll(staging)
	err := c.build(ctx, staging, economy{blobless: true, shallow: true})
	if git.Says(err, refusedFilter) {
		err = c.build(ctx, staging, economy{shallow: true})
	}
	if git.Says(err, refusedShallow) {
		err = c.build(ctx, staging, economy{})
	}
	if err != nil {
		return err
	}
	// A download takes time, in which someone may have put files there.
	if err := c.folder.Available(c.remote); err != nil {
		return err
	}
	if err := c.folder.discard(c.remote); err != nil {
		return err
	}
	if err := os.Rename(staging, c.folder.dir(c.remote)); err != nil {
		return err
	}
	repo, err := git.Open(c.folder.dir(c.remote))
	if err != nil {
		return err
	}
	return harden(ctx, repo, c.remote) // the hooks' folder has moved
}

func (c cloner) build(ctx context.Context, dir string, how economy) error {
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	format := "sha1"
	if len(c.target.commit) == 64 {
		format = "sha256"
	}
	// Reading reftable would cost every search a git process.
	create := git.Runner{Dir: dir, Env: []string{"GIT_DEFAULT_HASH=" + format, "GIT_DEFAULT_REF_FORMAT=files"}}
	if _, err := create.Run(ctx, "init", "--quiet", "--template="); err != nil {
		return err
	}
	repo, err := git.Open(dir)
	if err != nil {
		return err
	}
	if err := errors.Join(writeRecord(dir, "", ""), harden(ctx, repo, c.remote)); err != nil {
		return err
	}
	d := c.download(repo)
	if err := d.commit(ctx, how); err != nil {
		return err
	}
	if err := d.files(ctx, fetchedRef); err != nil {
		return err
	}
	return c.checkOut(ctx, repo, fetchedRef)
}

// update changes a clone in place. With scrub it first empties the work tree, which undoes
// local edits and the effects of other settings. If the download fails, the clone is as it was.
func (c cloner) update(ctx context.Context, old clone, fetch, scrub bool) error {
	revision := c.target.commit
	if fetch {
		revision = fetchedRef
	}
	before := remember(old.repo)
	if err := c.prepare(ctx, old, revision); err != nil {
		return errors.Join(err, before.restore(ctx))
	}
	if old.adopted {
		if err := setHooksAside(old.repo); err != nil {
			return err
		}
	}
	if scrub {
		if err := emptyWorkTree(old.repo); err != nil {
			return err
		}
	}
	return c.checkOut(ctx, old.repo, revision)
}

// prepare does all of an update that leaves the work tree alone.
func (c cloner) prepare(ctx context.Context, old clone, revision string) error {
	if err := writeRecord(old.repo.Root, old.record.Commit, ""); err != nil {
		return err
	}
	if err := harden(ctx, old.repo, c.remote); err != nil {
		return err
	}
	d := c.download(old.repo)
	if revision == fetchedRef {
		_, err := os.Stat(filepath.Join(old.repo.GitDir, "shallow"))
		blobless := old.config.Get("remote.origin.partialclonefilter") != ""
		if err := d.commit(ctx, economy{blobless: blobless, shallow: err == nil || blobless}); err != nil {
			return err
		}
	}
	return d.files(ctx, revision)
}

// checkOut writes files that are downloaded already, and measured.
func (c cloner) checkOut(ctx context.Context, repo *git.Repo, revision string) error {
	how := []string{"--detach"}
	if branch, ok := c.target.branch(); ok {
		// Tracking is set so that a pull typed by hand works.
		how = []string{"-B", branch}
		if err := configure(repo, [][2]string{
			{"remote.origin.fetch", trackingRefspec(branch)},
			{"branch." + branch + ".remote", "origin"}, {"branch." + branch + ".merge", c.target.ref},
		}); err != nil {
			return err
		}
	}
	args := append(append([]string{"checkout", "--quiet", "--force", "--no-recurse-submodules"}, how...), revision+"^{commit}", "--")
	r := offline(repo.Root)
	if _, err := r.Run(ctx, args...); err != nil {
		return err
	}
	// A checkout that could not write a file, as on a full disk, may still exit 0.
	missing, err := r.Run(ctx, "ls-files", "--deleted", "-z")
	if err == nil && len(missing) > 0 {
		name, _, _ := strings.Cut(string(missing), "\x00")
		return fmt.Errorf("git could not write %s: is the disk full?", quote.Datamark(quote.Excerpt(name)))
	}
	return err
}

func trackingRefspec(branch string) string {
	return "+refs/heads/" + branch + ":refs/remotes/origin/" + branch
}

func emptyWorkTree(repo *git.Repo) error {
	entries, err := os.ReadDir(repo.Root)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name() != ".git" {
			err = errors.Join(err, os.RemoveAll(filepath.Join(repo.Root, entry.Name())))
		}
	}
	return errors.Join(err, os.RemoveAll(filepath.Join(repo.GitDir, "index")))
}

// hasGrown reports whether past updates have left so much behind that a new clone is due.
func (c clone) hasGrown(limits config.Limits) bool {
	objects, packs := listObjects(c.repo), 0
	for name := range objects {
		if filepath.Ext(name) == ".pack" {
			packs++
		}
	}
	return packs > maxPacks || objects.addedTo(nil) > limits.Fetch
}
