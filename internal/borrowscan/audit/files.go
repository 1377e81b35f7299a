package audit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// StdinPath is the path that means standard input.
const StdinPath = "-"

// scanPaths reads files. It runs no program, git included.
func (a *Audit) scanPaths(ctx context.Context, paths []string) error {
	var files []item
	if slices.Contains(paths, StdinPath) {
		file, err := a.stdinItem()
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	for _, typed := range paths {
		if typed == StdinPath {
			continue
		}
		kind, err := a.kindOf(typed)
		if err != nil {
			a.fail(cmp.Or(slashed(typed), typed), tree.PathError(cmp.Or(typed, `""`), err))
			continue
		}
		t, err := a.newTarget(typed, kind == tree.Dir)
		if err != nil {
			return err
		}
		switch reason, err := a.whyNotTarget(t, kind == tree.Dir); {
		case err != nil:
			return err
		case !a.claim(t.typed):
		case reason != "":
			a.skip(t.typed, reason)
		case kind != tree.Dir:
			t.tree = a.besideFile(t)
			files = append(files, namedItem(t, typed, kind))
		default:
			if err := a.scanFolder(ctx, t, typed); err != nil {
				return err
			}
		}
	}
	dependents, err := a.dependentsOf(ctx, files)
	if err != nil {
		return err
	}
	files = append(files, dependents...)
	return a.scanEach(ctx, len(files), func(i int) item { return files[i] })
}

func (a *Audit) kindOf(typed string) (tree.Kind, error) {
	stat := os.Stat
	if a.options.NoFollow {
		stat = os.Lstat
	}
	info, err := stat(typed)
	if err != nil {
		return 0, err
	}
	// A shell's <(command) is a pipe that has a writer. Any other might never get one.
	if info.Mode()&fs.ModeNamedPipe != 0 && (typed == "/dev/stdin" || strings.HasPrefix(typed, "/dev/fd/") || strings.HasPrefix(typed, "/proc/self/fd/")) {
		return tree.File, nil
	}
	if kind := tree.KindOf(info.Mode()); kind != tree.Special {
		return kind, nil
	}
	return 0, tree.ErrNotRegular
}

func namedItem(t *target, typed string, kind tree.Kind) item {
	return item{target: t, path: t.typed, inner: t.localName(), kind: kind, isNamed: t.own == nil, open: func() (io.ReadCloser, int64, error) {
		source, size, err := openNamed(typed, kind)
		if err != nil {
			return nil, 0, tree.PathError(typed, err)
		}
		return source, size, nil
	}}
}

func openNamed(path string, kind tree.Kind) (io.ReadCloser, int64, error) {
	if kind == tree.Link {
		target, err := os.Readlink(path)
		return io.NopCloser(strings.NewReader(target)), int64(len(target)), err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

func (a *Audit) stdinItem() (item, error) {
	s, err := a.plain()
	if err != nil {
		return item{}, err
	}
	if _, err := os.Lstat(StdinPath); err == nil {
		return item{}, errors.New("- is both standard input and an existing file; write ./- for the file")
	}
	content, err := io.ReadAll(io.LimitReader(a.options.Stdin, scanner.MaxFileSize+1))
	if err != nil {
		return item{}, fmt.Errorf("reading standard input: %w", err)
	}
	// Without a name it is taken for a document, which is never skipped.
	name, unnamed := slashed(a.options.StdinName), "stdin.md"
	if scanner.IsContainer(name, content) && !textenc.IsText(content) {
		unnamed = "stdin"
	}
	return item{
		target: &target{scanner: s}, path: cmp.Or(name, StdinPath), inner: cmp.Or(name, unnamed), isNamed: true,
		open: func() (io.ReadCloser, int64, error) {
			return io.NopCloser(bytes.NewReader(content)), int64(len(content)), nil
		},
	}, nil
}

func (a *Audit) scanFolder(ctx context.Context, t *target, typed string) error {
	folder := &folderSource{dir: typed}
	root, err := folder.open()
	if err != nil {
		a.fail(cmp.Or(t.typed, "."), err)
		return nil
	}
	defer root.Close()
	t.tree = &beside{source: folder, typed: t.typed}
	entries, err := a.listFolder(ctx, t, root)
	if err != nil {
		return err
	}
	return a.scanEach(ctx, len(entries), func(i int) item { return folderItem(t, root, entries[i]) })
}

func (a *Audit) listFolder(ctx context.Context, t *target, root *tree.Root) ([]tree.Entry, error) {
	var gitDirs []string
	var fault error
	skip := func(entry tree.Entry) bool {
		isTaken := entry.Kind == tree.Link && t.takesLink != nil && t.takesLink(entry.Path)
		if fault != nil || isTaken || !a.claim(join(t.typed, entry.Path)) {
			return true
		}
		var reason string
		switch reason, fault = a.whyNot(t, entry.Path, entry.Kind == tree.Dir); {
		case reason != "":
			a.skip(join(t.typed, entry.Path), reason)
		case entry.Kind == tree.Dir && isGitDir(root, entry.Path):
			gitDirs = append(gitDirs, entry.Path)
			a.skip(join(t.typed, entry.Path), gitDirReason)
		default:
			return false
		}
		return true
	}
	entries, err := root.List(ctx, ".", skip)
	for _, dir := range gitDirs {
		entries = append(entries, a.listGitDir(ctx, t, root, dir)...)
	}
	return entries, cmp.Or(err, fault)
}
