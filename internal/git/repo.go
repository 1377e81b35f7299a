// Package git finds repositories, reads them in process where it can, and runs
// the system's git where it cannot.
package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// ErrNotRepository is wrapped by Open and Find when there is no work tree.
var ErrNotRepository = errors.New("not a git work tree")

// Repo is one work tree of a repository. Its paths are absolute.
type Repo struct {
	// Root is the top of the work tree.
	Root string
	// GitDir holds this work tree's HEAD and index.
	GitDir string
	// CommonDir holds objects, refs, config and hooks. It differs from GitDir in a linked worktree.
	CommonDir string
}

// Open returns the repository whose work tree begins exactly at root, so that a
// broken mirror is never taken for a repository above it.
func Open(root string) (*Repo, error) {
	resolved, err := resolve(root)
	if err != nil {
		return nil, err
	}
	dotGit := filepath.Join(resolved, ".git")
	info, err := os.Stat(dotGit)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", quote.Line(root), ErrNotRepository)
	} else if err != nil {
		return nil, err
	}
	repo := &Repo{Root: resolved, GitDir: dotGit}
	if !info.IsDir() {
		if repo.GitDir, err = readPointer(dotGit, "gitdir: "); err != nil {
			return nil, err
		}
	}
	repo.CommonDir, err = readPointer(filepath.Join(repo.GitDir, "commondir"), "")
	if errors.Is(err, fs.ErrNotExist) {
		repo.CommonDir = repo.GitDir
	} else if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(repo.GitDir, "HEAD")); err != nil {
		return nil, fmt.Errorf("%s: %w: its git directory has no HEAD", quote.Line(root), ErrNotRepository)
	}
	if ownedByAnother(dotGit) {
		// Git trusts another user's repository only under safe.directory: let it decide.
		if _, err := repo.Run(context.Background(), "rev-parse", "--git-dir"); err != nil {
			return nil, err
		}
	}
	return repo, nil
}

// Find returns the repository whose work tree holds path, a file or a folder.
func Find(path string) (*Repo, error) {
	dir, err := resolve(path)
	if err != nil {
		return nil, err
	}
	for {
		if IsWorkTreeTop(dir) {
			return Open(dir)
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil, fmt.Errorf("%s: %w", quote.Line(path), ErrNotRepository)
		}
		dir = parent
	}
}

// IsWorkTreeTop reports whether dir has a ".git" that could be a repository's, and believes
// nothing in it. Like git, it passes over a folder of that name that has no HEAD.
func IsWorkTreeTop(dir string) bool {
	info, err := os.Lstat(filepath.Join(dir, ".git"))
	if err != nil || !info.IsDir() {
		return err == nil
	}
	_, err = os.Lstat(filepath.Join(dir, ".git", "HEAD"))
	return !errors.Is(err, fs.ErrNotExist)
}

// Run runs git in the work tree, without the network.
func (r *Repo) Run(ctx context.Context, args ...string) ([]byte, error) {
	return Runner{Dir: r.Root}.Run(ctx, args...)
}

func resolve(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("%s: %w", quote.Line(path), pathErr.Err)
	}
	return resolved, err
}

// readPointer reads a file that names a folder, relative to the file's own.
func readPointer(file, prefix string) (string, error) {
	line, err := readLine(file)
	if err != nil {
		return "", err
	}
	target, ok := strings.CutPrefix(line, prefix)
	if !ok || target == "" {
		return "", fmt.Errorf("%s does not name a git directory", quote.Line(file))
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return filepath.Clean(target), nil
}

// readLine reads one of git's one-line files, and does not hang on a FIFO in its place.
func readLine(file string) (string, error) {
	info, err := os.Stat(file)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", quote.Line(file))
	}
	content, err := os.ReadFile(file)
	return strings.TrimRight(string(content), "\r\n"), err
}
