package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// A few small trees that name each other can stand for billions of files.
const (
	maxTreeEntries = 2_000_000
	maxPathBytes   = 256 << 20
)

var errTreeTooLarge = fmt.Errorf("the tree is past the limit of %d entries or %d MiB of paths", maxTreeEntries, maxPathBytes>>20)

// File is one entry of a tree or of the index.
type File struct {
	// Path is relative to the top of the repository, and is a stranger's text.
	Path string
	ID   string
	Mode filemode.FileMode
	// Unmerged is set for a path of the index that is in conflict.
	Unmerged bool
}

// IsLink reports whether the blob is the target of a symbolic link.
func (f File) IsLink() bool { return f.Mode == filemode.Symlink }

// IsSubmodule reports whether ID names another repository's commit.
func (f File) IsSubmodule() bool { return f.Mode == filemode.Submodule }

// listing gathers files within the limits.
type listing struct {
	files              []File
	entries, pathBytes int
}

func (l *listing) add(file File) error {
	l.entries, l.pathBytes = l.entries+1, l.pathBytes+len(file.Path)
	if l.entries > maxTreeEntries || l.pathBytes > maxPathBytes {
		return errTreeTooLarge
	}
	if file.Mode != filemode.Dir {
		l.files = append(l.files, file)
	}
	return nil
}

// Files returns every file of a revision.
func (o *Objects) Files(ctx context.Context, revision string) ([]File, error) {
	tree, err := o.TreeOf(ctx, revision)
	if err != nil {
		return nil, err
	}
	if o.store != nil {
		var found listing
		if err := o.walk(ctx, plumbing.NewHash(tree), "", &found); err == nil || errors.Is(err, errTreeTooLarge) {
			return found.files, err
		}
	}
	return listThroughGit(ctx, o.runner, "ls-tree", "-r", "-t", "-z", "--full-tree", tree)
}

// walk recurses by itself: go-git's walker refuses some names, and ends quietly at a missing subtree.
func (o *Objects) walk(ctx context.Context, hash plumbing.Hash, prefix string, found *listing) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	tree, err := object.GetTree(o.store, hash)
	if err != nil {
		return err
	}
	for _, entry := range tree.Entries {
		err := found.add(File{Path: prefix + entry.Name, ID: entry.Hash.String(), Mode: entry.Mode})
		if err == nil && entry.Mode == filemode.Dir {
			err = o.walk(ctx, entry.Hash, prefix+entry.Name+"/", found)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// IndexFiles returns every file of the index.
func (o *Objects) IndexFiles(ctx context.Context) ([]File, error) {
	if o.repo.Root == o.repo.GitDir {
		return nil, errors.New("a bare repository has nothing staged")
	}
	path, err := o.indexPath()
	if err != nil {
		return nil, err
	}
	if files, ok := readIndex(path); ok && o.store != nil {
		return files, nil
	}
	runner := o.runner
	runner.Env = append(slices.Clone(runner.Env), "GIT_INDEX_FILE="+path)
	files, err := listThroughGit(ctx, runner, "ls-files", "--stage", "-z")
	return slices.CompactFunc(files, func(a, b File) bool { return a.Unmerged && a.Path == b.Path }), err
}

// indexPath honours GIT_INDEX_FILE, which holds what `commit -a` is about to
// commit, but only for the repository that the calling hook runs in.
func (o *Objects) indexPath() (string, error) {
	if path := os.Getenv("GIT_INDEX_FILE"); path != "" {
		if here, err := Find("."); err == nil && here.GitDir == o.repo.GitDir {
			if !filepath.IsAbs(path) {
				path = filepath.Join(o.repo.Root, path)
			}
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && exists(o.repo.GitDir, "index") {
				return "", fmt.Errorf("GIT_INDEX_FILE: %w", err)
			}
			return path, nil
		}
	}
	return filepath.Join(o.repo.GitDir, "index"), nil
}

// readIndex is the way through go-git, which cannot read a split, sparse or unhashed index.
func readIndex(path string) ([]File, bool) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Is(err, fs.ErrNotExist)
	}
	defer file.Close()
	var decoded index.Index
	if index.NewDecoder(file).Decode(&decoded) != nil {
		return nil, false
	}
	files := make([]File, 0, len(decoded.Entries))
	for _, entry := range decoded.Entries {
		if entry.Mode == filemode.Dir || entry.Stage != 0 {
			return nil, false
		}
		if !entry.IntentToAdd {
			files = append(files, File{Path: entry.Name, ID: entry.Hash.String(), Mode: entry.Mode})
		}
	}
	return files, true
}

// listThroughGit reads the records of ls-tree ("mode type id") or ls-files ("mode id stage").
func listThroughGit(ctx context.Context, runner Runner, args ...string) ([]File, error) {
	var found listing
	err := runner.EachRecord(ctx, 0, func(record string) error {
		about, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about)
		if len(fields) != 3 {
			return NewError(args, "", errors.New("unexpected output"))
		}
		mode, err := filemode.New(fields[0])
		if err != nil {
			return NewError(args, "", err)
		}
		file := File{Path: path, ID: fields[2], Mode: mode}
		if IsObjectID(fields[1]) {
			file.ID, file.Unmerged = fields[1], fields[2] != "0"
		}
		return found.add(file)
	}, args...)
	return found.files, err
}

// Changed returns the files of now that before lacks, or holds with other content or of another kind.
func Changed(before, now []File) []File {
	known := make(map[string]File, len(before))
	for _, file := range before {
		known[file.Path] = file
	}
	var changed []File
	for _, file := range now {
		if old := known[file.Path]; old.ID != file.ID || old.IsLink() != file.IsLink() || file.Unmerged {
			changed = append(changed, file)
		}
	}
	return changed
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}
