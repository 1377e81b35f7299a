package index

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/prose"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/tree"
)

// notOwnWriting are folders that tools fill with other people's text.
var notOwnWriting = []string{".git", "node_modules", "bower_components", "site-packages", ".venv", "vendor"}

func isNotOwnWriting(folder string) bool { return slices.Contains(notOwnWriting, folder) }

var errBorrowedRoot = errors.New("it lies in the mirrors folder or in a repository with a marker, so it is not your own writing")

// isBorrowed reports whether a folder is the mirrors folder or a repository with a marker, valid or not.
func isBorrowed(cfg *config.Config, dir string) bool {
	if info, err := os.Stat(dir); err == nil {
		if mirrors, err := os.Stat(cfg.Mirrors); err == nil && os.SameFile(info, mirrors) {
			return true
		}
	}
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err != nil {
		return false
	}
	_, err := quarantine.Read(dir)
	why, ok := errors.AsType[*quarantine.NotClearedError](err)
	unmarked := ok && why.Cause == quarantine.Missing || errors.Is(err, git.ErrNotRepository)
	return !unmarked
}

// liesInBorrowed is isBorrowed for a folder and all those above it.
func liesInBorrowed(cfg *config.Config, dir string) bool {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	for !isBorrowed(cfg, dir) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return false
		}
		dir = parent
	}
	return true
}

// isOwn reports whether a file below a root is, at this moment, outside all that is borrowed.
func isOwn(cfg *config.Config, root config.Root, name string) bool {
	return !liesInBorrowed(cfg, filepath.Dir(filepath.Join(root.Path, name)))
}

// listNotes returns a root's documents with their hashes, and what could not be read.
func listNotes(ctx context.Context, cfg *config.Config, root config.Root, folder *tree.Root) (files []file, unread []error, err error) {
	entries, err := folder.List(ctx, ".", func(e tree.Entry) bool {
		if e.Kind == tree.Dir {
			return isNotOwnWriting(path.Base(e.Path)) || isBorrowed(cfg, filepath.Join(root.Path, e.Path))
		}
		return e.Kind != tree.File || !prose.IsNote(e.Path)
	})
	if err != nil {
		return nil, nil, err
	}
	files, unread = make([]file, len(entries)), make([]error, len(entries))
	err = folder.ReadEach(ctx, entries, func(i int, content []byte, err error) {
		if unread[i] = err; err == nil {
			files[i] = file{entries[i].Path, quarantine.Hash(content)}
		}
	})
	files = slices.DeleteFunc(files, func(f file) bool { return f.path == "" })
	return files, slices.DeleteFunc(unread, func(err error) bool { return err == nil }), err
}
