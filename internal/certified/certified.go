// Package certified shows the scanner a work tree only as a marker describes it,
// so that what is judged with a file is the bytes whose hashes are in the marker.
package certified

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// Tree is a scanner.Tree. Its answer for a path follows from the marker's entries
// for that path, in any case, and for the links above it. Call [Tree.Err] after the
// scans: the scanner cannot tell a file that has changed from one that it may not read.
type Tree struct {
	root *tree.Root
	// entries are keyed by their paths in lower case.
	entries map[string][]quarantine.File
	changed atomic.Pointer[string]
}

// New returns the part of root that files describe.
func New(root *tree.Root, files []quarantine.File) *Tree {
	t := &Tree{root: root, entries: make(map[string][]quarantine.File, len(files))}
	for _, file := range files {
		key := strings.ToLower(file.Path)
		t.entries[key] = append(t.entries[key], file)
	}
	return t
}

func (t *Tree) entry(name string) (quarantine.File, bool) {
	for _, file := range t.entries[strings.ToLower(name)] {
		if file.Path == name {
			return file, true
		}
	}
	return quarantine.File{}, false
}

// MayHold is false if ReadFile would say that nothing is at a path.
func (t *Tree) MayHold(name string) bool {
	return len(t.entries[strings.ToLower(name)]) > 0 || t.isBehindLink(name)
}

func (t *Tree) isBehindLink(name string) bool {
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		if file, _ := t.entry(dir); file.Link {
			return true
		}
	}
	return false
}

// ReadFile follows no link, and finds nothing that the marker lacks, such as a folder or the git directory.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	file, listed := t.entry(name)
	switch {
	case !t.MayHold(name):
		return nil, fs.ErrNotExist
	case file.Link || t.isBehindLink(name):
		return nil, tree.ErrLink
	case listed && file.SHA256 == "":
		return nil, tree.ErrNotRegular
	}
	content, err := t.root.ReadFile(name, scanner.MaxFileSize)
	isRead := func(file quarantine.File) bool { return err == nil && Holds(file, content) }
	if !listed {
		// Where the file system ignores case, a hook that names SETUP.js runs setup.js.
		if slices.ContainsFunc(t.entries[strings.ToLower(name)], isRead) {
			return content, nil
		}
		return nil, fs.ErrNotExist
	}
	if !isRead(file) {
		t.changed.CompareAndSwap(nil, &name)
		return nil, t.Err()
	}
	return content, nil
}

// Holds reports whether content is a marker's file. One past the size limit goes
// unhashed: the scanner refuses it whatever it holds.
func Holds(file quarantine.File, content []byte) bool {
	if len(content) > scanner.MaxFileSize {
		return file.Skipped != ""
	}
	return quarantine.Hash(content) == file.SHA256
}

// Err reports a file that was read and is not as the marker says.
func (t *Tree) Err() error {
	if name := t.changed.Load(); name != nil {
		return Changed(*name)
	}
	return nil
}

// Changed is the error for a file that is not as the marker says.
func Changed(name string) error {
	return &quarantine.NotClearedError{Cause: quarantine.Stale, Detail: quote.Datamark(quote.Excerpt(name)) + " is no longer as it was scanned"}
}
