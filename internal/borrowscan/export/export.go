// Package export keeps a folder that holds only what a mirror may serve, so that a
// program that knows nothing of markers respects the gate.
package export

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/certified"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/internal/withhold"
	"github.com/borrowscan/borrowscan/scanner"
)

// partName is where a file is written before it takes its name. No mirror's file is exported under it.
const partName = stampName + ".part"

// Tally is what an export holds, and what it took to bring it in line.
type Tally struct {
	Files, Passages  int
	Written, Removed int
}

// Fill brings the folder in line with what a current marker clears of a mirror.
// After an error it is empty, as far as that can be done.
func (f *Folder) Fill(ctx context.Context, mirror string, marker *quarantine.Marker) (Tally, error) {
	tally, err := f.fill(ctx, mirror, marker)
	if err != nil {
		_, emptyErr := f.Empty()
		return Tally{}, errors.Join(err, emptyErr)
	}
	return tally, nil
}

// Empty removes all but the stamp, and returns how many files that was.
func (f *Folder) Empty() (int, error) { return f.prune(".", nil) }

func (f *Folder) fill(ctx context.Context, mirror string, marker *quarantine.Marker) (tally Tally, err error) {
	source, err := tree.Open(mirror)
	if err != nil {
		return tally, err
	}
	defer source.Close()
	files := slices.DeleteFunc(slices.Clone(marker.Files), func(file quarantine.File) bool {
		return !marker.Clears(file.Path, file.SHA256) || hasReservedName(file.Path)
	})
	if tally.Removed, err = f.prune(".", kindsOf(files)); err != nil {
		return tally, err
	}
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return tally, err
		}
		content, err := source.ReadFile(file.Path, scanner.MaxFileSize)
		if err != nil {
			return tally, err
		}
		if quarantine.Hash(content) != file.SHA256 {
			return tally, certified.Changed(file.Path)
		}
		passages := withhold.Marked(marker, file.Path, content)
		written, err := f.put(filepath.FromSlash(file.Path), passages.Replace(content))
		if err != nil {
			return tally, tree.PathError(filepath.Join(f.path, file.Path), err)
		}
		tally.Files, tally.Passages = tally.Files+1, tally.Passages+len(passages)
		if written {
			tally.Written++
		}
	}
	return tally, nil
}

func hasReservedName(file string) bool {
	return strings.EqualFold(file, partName) || slices.ContainsFunc(strings.Split(file, "/"), isReserved)
}

// kindsOf returns what must be at each path of an export of these files.
func kindsOf(files []quarantine.File) map[string]tree.Kind {
	kinds := map[string]tree.Kind{}
	for _, file := range files {
		kinds[file.Path] = tree.File
		for dir := path.Dir(file.Path); dir != "."; dir = path.Dir(dir) {
			kinds[dir] = tree.Dir
		}
	}
	return kinds
}

// prune removes all below dir that is not wanted as the kind that it is, and follows
// no link. It spares the stamp, and a repository that the user keeps of the export.
func (f *Folder) prune(dir string, wanted map[string]tree.Kind) (removed int, err error) {
	entries, err := f.readDir(dir)
	failures := []error{err}
	for _, entry := range entries {
		name, kind := path.Join(dir, entry.Name()), tree.KindOf(entry.Type())
		if dir == "." && isReserved(name) {
			continue
		}
		if kind == tree.Dir {
			below, err := f.prune(name, wanted)
			removed, failures = removed+below, append(failures, err)
		}
		if wantedKind, ok := wanted[name]; ok && wantedKind == kind {
			continue
		}
		if err := f.root.Remove(filepath.FromSlash(name)); err != nil {
			failures = append(failures, tree.PathError(filepath.Join(f.path, name), err))
		} else if kind != tree.Dir {
			removed++
		}
	}
	return removed, errors.Join(failures...)
}

func (f *Folder) readDir(dir string) ([]fs.DirEntry, error) {
	folder, err := f.root.Open(filepath.FromSlash(dir))
	if err != nil {
		return nil, tree.PathError(filepath.Join(f.path, dir), err)
	}
	defer folder.Close()
	return folder.ReadDir(-1)
}

// put leaves a file that is right already, so that a loader which goes by times has
// nothing to do. A reader sees the old content or the new, and nothing is executable.
func (f *Folder) put(name string, content []byte) (written bool, err error) {
	if info, err := f.root.Lstat(name); err == nil && info.Size() == int64(len(content)) {
		if old, err := f.root.ReadFile(name); err == nil && bytes.Equal(old, content) {
			return false, nil
		}
	}
	if err := f.root.MkdirAll(filepath.Dir(name), os.ModePerm); err != nil {
		return false, err
	}
	if err := f.root.WriteFile(partName, content, 0o644); err != nil {
		return false, err
	}
	return true, f.root.Rename(partName, name)
}
