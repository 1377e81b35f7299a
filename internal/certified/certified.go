// Package certified shows the scanner a work tree only as a marker describes it,
// so that what is judged with a file is the bytes whose hashes are in the marker.
package certified

import (
	"errors"
	"io/fs"
	"slices"
	"sync/atomic"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// Tree is a scanner.Tree. Call [Tree.Err] after the scans: the scanner cannot
// tell a file that has changed from one that it may not read.
type Tree struct {
	root    *tree.Root
	marker  *quarantine.Marker
	changed atomic.Pointer[string]
}

// New returns the part of root that files, which are sorted by path, describe.
func New(root *tree.Root, files []quarantine.File) *Tree {
	return &Tree{root: root, marker: &quarantine.Marker{Files: files}}
}

// ReadFile follows no link, and finds nothing that the marker lacks, such as the git directory.
func (t *Tree) ReadFile(path string) ([]byte, error) {
	content, err := t.root.ReadFile(path, scanner.MaxFileSize)
	file, listed := t.marker.File(path)
	isRegular := listed && !file.Link && file.SHA256 != ""
	switch {
	case errors.Is(err, fs.ErrInvalid) && !listed:
		return nil, fs.ErrNotExist
	case err != nil && !isRegular:
		return nil, err
	case !listed:
		return t.underAnotherName(content)
	case err == nil && t.holds(file, content):
		return content, nil
	}
	t.changed.CompareAndSwap(nil, &path)
	return nil, t.Err()
}

// holds lets a file past the size limit go unhashed: the scanner refuses it whatever it holds.
func (t *Tree) holds(file quarantine.File, content []byte) bool {
	if len(content) > scanner.MaxFileSize {
		return file.Skipped != ""
	}
	return !file.Link && quarantine.Hash(content) == file.SHA256
}

// underAnotherName is for a file system that ignores case, on which a hook that
// names SETUP.js runs setup.js.
func (t *Tree) underAnotherName(content []byte) ([]byte, error) {
	hash := quarantine.Hash(content)
	if slices.ContainsFunc(t.marker.Files, func(f quarantine.File) bool { return f.SHA256 == hash }) {
		return content, nil
	}
	return nil, fs.ErrNotExist
}

// Err reports a file that was read and is not as the marker says.
func (t *Tree) Err() error {
	if path := t.changed.Load(); path != nil {
		return Changed(*path)
	}
	return nil
}

// Changed is the error for a file that is not as the marker says.
func Changed(path string) error {
	return &quarantine.NotClearedError{Cause: quarantine.Stale, Detail: quote.Datamark(quote.Excerpt(path)) + " is no longer as it was scanned"}
}
