package hooks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
)

// Where core.hooksPath names a folder that the user's repositories share, the gate must not
// go there, and git reads no second folder. So the repository gets a relay: a folder of
// its own, in which each hook calls the shared one of its name.
const relayName = "borrowscan-hooks"

// alwaysRelayed hooks are relayed even if the shared folder has none yet.
var alwaysRelayed = []string{
	"applypatch-msg", "pre-applypatch", "post-applypatch", "pre-commit", "pre-merge-commit", "prepare-commit-msg",
	"commit-msg", "post-commit", "pre-rebase", "post-checkout", "post-merge", "post-rewrite", "pre-push", "pre-auto-gc",
}

func relayFolder(repo *git.Repo) string { return filepath.Join(repo.CommonDir, relayName) }

// isRelay also holds for the setting of a repository that has since been moved.
func isRelay(hooksPath string) bool { return filepath.Base(hooksPath) == relayName }

// isShared reports whether a core.hooksPath names a folder of the user's own, where upstream cannot write.
func isShared(repo *git.Repo, hooksPath string) bool {
	info, err := os.Stat(hooksPath)
	isFolder := filepath.IsAbs(hooksPath) && err == nil && info.IsDir()
	return isFolder && !slices.ContainsFunc([]string{repo.Root, repo.CommonDir, mainWorkTree(repo)}, func(dir string) bool { return holds(dir, hooksPath) })
}

func mainWorkTree(repo *git.Repo) string {
	if filepath.Base(repo.CommonDir) == ".git" {
		return filepath.Dir(repo.CommonDir)
	}
	return repo.Root
}

// installRelay writes the relay, with the gate behind the hooks that it needs, and then points git at it.
func installRelay(ctx context.Context, repo *git.Repo, shared string, command []string) error {
	dir := relayFolder(repo)
	entries, err := os.ReadDir(shared)
	if err := errors.Join(err, os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	names := slices.Clone(alwaysRelayed)
	// Other hooks slow git down, or change what it does, merely by being there.
	for _, entry := range entries {
		if !entry.IsDir() && !strings.Contains(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if slices.Contains(hookNames, name) {
			path += earlierSuffix
		}
		if err := atomicfile.Write(path, relayScript(filepath.Join(shared, name)), 0o755); err != nil {
			return err
		}
	}
	if err := installInto(dir, command); err != nil {
		return err
	}
	// A value of the user's in the same file stays, and holds again once ours is gone.
	if _, err := repo.Run(ctx, "config", "--local", "--replace-all", "core.hooksPath", filepath.ToSlash(dir), relayName+"$"); err != nil {
		return err
	}
	if paths, err := hooksPaths(ctx, repo); err != nil || len(paths) == 0 || !isRelay(paths[len(paths)-1]) {
		_, undoErr := removeRelay(ctx, repo)
		return errors.Join(fmt.Errorf("core.hooksPath is set to %s in a file that outranks this repository's config", quote.Line(shared)), err, undoErr)
	}
	return nil
}

func removeRelay(ctx context.Context, repo *git.Repo) (removed bool, err error) {
	if _, missing := os.Lstat(relayFolder(repo)); missing != nil {
		return false, nil //nolint:nilerr // there is no relay
	}
	if _, err := readSlots(relayFolder(repo)); err != nil {
		return false, err
	}
	const notSet = 5
	if _, err := repo.Run(ctx, "config", "--local", "--unset-all", "core.hooksPath", relayName+"$"); err != nil && git.ExitCode(err) != notSet {
		return false, err
	}
	return true, os.RemoveAll(relayFolder(repo))
}
