// Package tree lists and reads a stranger's folder. It follows no symbolic link
// below the path that was opened, and never waits on a FIFO or a device.
//
// Names are relative to the root and use "/"; "." is the root itself. Errors
// name the path, already quoted, and wrap the system's error.
package tree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// maxDepth is the deepest nesting of folders that is walked, and also git's limit.
const maxDepth = 4096

var (
	// ErrLink is the cause when a name is, or leads through, a symbolic link.
	ErrLink = errors.New("is or lies behind a symbolic link")
	// ErrNotRegular is the cause when a name to be read is a folder, FIFO, socket or device.
	ErrNotRegular = errors.New("not a regular file")
	// ErrTooDeep is the cause when folders are nested past the limit.
	ErrTooDeep = fmt.Errorf("folders are nested more than %d deep", maxDepth)
)

// Kind is what a name is.
type Kind uint8

// The kinds. Special is a FIFO, socket or device.
const (
	File Kind = iota
	Link
	Dir
	Special
)

// KindOf returns the kind that a file mode stands for.
func KindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsRegular():
		return File
	case mode&fs.ModeSymlink != 0:
		return Link
	case mode.IsDir():
		return Dir
	}
	return Special
}

// Entry is one name below a root.
type Entry struct {
	Path string
	Kind Kind
	// Err is why a folder could not be listed.
	Err error
}

// Root is an open folder. It is safe for concurrent use.
type Root struct {
	path   string
	handle handle
}

// Open opens a folder. Links in the path itself are followed: the operator named it.
func Open(path string) (*Root, error) {
	root := &Root{path: path}
	var err error
	if root.handle, err = openRoot(path); err != nil {
		return nil, root.fail(".", err)
	}
	return root, nil
}

// Close releases the folder.
func (r *Root) Close() error { return r.handle.close() }

// List returns all that lies below dir, sorted by path. A folder is among the
// entries only if it could not be listed, with Err set. Skip, which may be nil,
// leaves out a file or a whole folder; it sees a folder before its content, and
// is called on the caller's goroutine. The error is the context's.
func (r *Root) List(ctx context.Context, dir string, skip func(Entry) bool) ([]Entry, error) {
	var entries []Entry
	for pending := []string{dir}; len(pending) > 0; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rest := max(0, len(pending)-foldersAtOnce)
		listings := r.readDirs(pending[rest:])
		pending = pending[:rest]
		for _, listing := range listings {
			if listing.folder.Err != nil {
				entries = append(entries, listing.folder)
			}
			for _, child := range listing.children {
				switch {
				case skip != nil && skip(child):
				case child.Kind == Dir:
					pending = append(pending, child.Path)
				default:
					entries = append(entries, child)
				}
			}
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Path, b.Path) })
	return entries, nil
}

const foldersAtOnce = 256

type listing struct {
	folder   Entry
	children []Entry
}

// readDirs reads folders on all cores.
func (r *Root) readDirs(dirs []string) []listing {
	listings := make([]listing, len(dirs))
	onAllCores(len(dirs), func(items iter.Seq[int]) {
		for i := range items {
			children, err := r.ReadDir(dirs[i])
			listings[i] = listing{Entry{dirs[i], Dir, err}, children}
		}
	})
	return listings
}

// ReadDir returns what one folder holds, in no order.
func (r *Root) ReadDir(dir string) ([]Entry, error) {
	if strings.Count(dir, "/") >= maxDepth {
		return nil, r.fail(dir, ErrTooDeep)
	}
	if err := r.check(dir); err != nil {
		return nil, err
	}
	folder, err := r.handle.openDir(dir)
	if err != nil {
		return nil, r.fail(dir, err)
	}
	defer folder.Close()
	children, err := folder.ReadDir(-1)
	if err != nil {
		return nil, r.fail(dir, err)
	}
	prefix := dir + "/"
	if dir == "." {
		prefix = ""
	}
	entries := make([]Entry, len(children))
	for i, child := range children {
		entries[i] = Entry{Path: prefix + child.Name(), Kind: KindOf(child.Type())}
	}
	return entries, nil
}

// OpenFile opens a regular file and tells its size.
func (r *Root) OpenFile(name string) (io.ReadCloser, int64, error) {
	if err := r.check(name); err != nil {
		return nil, 0, err
	}
	file, size, err := r.handle.openFile(name)
	if err != nil {
		return nil, 0, r.fail(name, err)
	}
	return namedFile{file, r, name}, size, nil
}

// ReadFile returns a regular file's content, but at most limit+1 bytes, so that
// the caller can tell a file that is too long.
func (r *Root) ReadFile(name string, limit int) ([]byte, error) {
	file, size, err := r.OpenFile(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAtMost(file, nil, size, limit+1)
}

// Readlink returns the text of a symbolic link.
func (r *Root) Readlink(name string) (string, error) {
	if err := r.check(name); err != nil {
		return "", err
	}
	target, err := r.handle.readlink(name)
	if err != nil {
		return "", r.fail(name, err)
	}
	return target, nil
}

// check refuses a name that could leave the root. Unlike fs.ValidPath, it takes any bytes.
func (r *Root) check(name string) error {
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part == ".." || os.IsPathSeparator('\\') && strings.ContainsAny(part, `\:`) {
			return fmt.Errorf("%s: not a path below %s: %w", quote.Line(name), quote.Line(r.path), fs.ErrInvalid)
		}
	}
	return nil
}

func (r *Root) fail(name string, cause error) error {
	return PathError(filepath.Join(r.path, name), cause)
}

// PathError returns "path: cause", with the path quoted and without the name of the system call.
func PathError(path string, cause error) error {
	if inner := (*fs.PathError)(nil); errors.As(cause, &inner) {
		cause = inner.Err
	}
	return fmt.Errorf("%s: %w", quote.Line(path), cause)
}

// RealPath resolves the links in as much of a path as exists. It is for the operator's own paths.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// namedFile adds the path to errors of reading.
type namedFile struct {
	io.ReadCloser
	root *Root
	name string
}

func (f namedFile) Read(p []byte) (int, error) {
	n, err := f.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = f.root.fail(f.name, err)
	}
	return n, err
}
