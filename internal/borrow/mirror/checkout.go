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
}

// cloneAfresh builds a clone aside, and replaces the old one only when it is whole.
func (c cloner) cloneAfresh(ctx context.Context) error {
	staging := c.folder.scratch("new-" + c.remote.Tag)
	defer os.RemoveAll(staging)
	err := c.build(ctx, staging, economy{blobless: true, shallow: true})
	if says(err, refusedFilter) {
		err = c.build(ctx, staging, economy{shallow: true})
	}
	if says(err, refusedShallow) {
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
	return harden(repo, c.remote) // the hooks' folder has moved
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
	if err := errors.Join(writeRecord(dir, "", ""), harden(repo, c.remote)); err != nil {
		return err
	}
	return c.fetchAndCheckOut(ctx, repo, how)
}

// update changes a clone in place. With scrub it first empties the work tree,
// which undoes local edits and the effects of other settings.
func (c cloner) update(ctx context.Context, old clone, fetch, scrub bool) error {
	if old.adopted {
		if err := setHooksAside(old.repo); err != nil {
			return err
		}
	}
	if err := writeRecord(old.repo.Root, old.record.Commit, ""); err != nil {
		return err
	}
	if err := harden(old.repo, c.remote); err != nil {
		return err
	}
	if scrub {
		if err := emptyWorkTree(old.repo); err != nil {
			return err
		}
	}
	if !fetch {
		return c.checkOut(ctx, old.repo, c.target.commit)
	}
	_, err := os.Stat(filepath.Join(old.repo.GitDir, "shallow"))
	return c.fetchAndCheckOut(ctx, old.repo, economy{
		blobless: old.config.Get("remote.origin.partialclonefilter") != "",
		shallow:  err == nil || old.config.Get("remote.origin.partialclonefilter") != "",
	})
}

func (c cloner) fetchAndCheckOut(ctx context.Context, repo *git.Repo, how economy) error {
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--refmap="}
	if how.blobless {
		args = append(args, "--filter=blob:none")
	}
	if how.shallow {
		args = append(args, "--depth=1")
	}
	// One fixed name, because a branch "a" and a later "a/b" could not both be stored.
	const fetched = "refs/borrow/fetched"
	if _, err := run(ctx, c.network.runner(repo.Root, c.remote), c.remote, append(args, "origin", "+"+c.target.ref+":"+fetched)...); err != nil {
		return err
	}
	return c.checkOut(ctx, repo, fetched)
}

// checkOut needs the network too, for the blobs of the files that it writes.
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
	r := c.network.runner(repo.Root, c.remote)
	if _, err := run(ctx, r, c.remote, args...); err != nil {
		return err
	}
	// A checkout that could not write a file, as on a full disk, may still exit 0.
	missing, err := run(ctx, r, c.remote, "ls-files", "--deleted", "-z")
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

func (c clone) hasGrown() bool {
	entries, _ := os.ReadDir(filepath.Join(c.repo.GitDir, "objects", "pack"))
	packs := 0
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".pack" {
			packs++
		}
	}
	return packs > maxPacks
}
