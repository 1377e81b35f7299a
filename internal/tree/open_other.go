//go:build !unix

package tree

import (
	"io"
	"io/fs"
	"os"
	"path"
)

// handle adds to os.Root, which stops escapes but follows a link that stays inside.
type handle struct{ root *os.Root }

func openRoot(path string) (handle, error) {
	root, err := os.OpenRoot(path)
	return handle{root}, err
}

func (h handle) close() error { return h.root.Close() }

// lstat refuses a name with a link or a junction among its components.
func (h handle) lstat(name string) (fs.FileInfo, error) {
	if parent := path.Dir(name); parent != "." {
		if _, err := h.lstat(parent); err != nil {
			return nil, err
		}
	}
	info, err := h.root.Lstat(name)
	if err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if _, notLink := h.root.Readlink(name); notLink == nil {
			return nil, ErrLink
		}
	}
	return info, err
}

func (h handle) openDir(name string) (*os.File, error) {
	if _, err := h.lstat(name); err != nil {
		return nil, err
	}
	return h.root.Open(name)
}

func (h handle) openFile(name string) (io.ReadCloser, int64, error) {
	checked, err := h.lstat(name)
	if err != nil {
		return nil, 0, err
	}
	if !checked.Mode().IsRegular() {
		return nil, 0, ErrNotRegular
	}
	file, err := h.root.Open(name)
	if err != nil {
		return nil, 0, err
	}
	opened, err := file.Stat()
	if err == nil && !os.SameFile(checked, opened) {
		err = ErrLink
	}
	if err != nil {
		_ = file.Close()
		return nil, 0, err
	}
	return file, opened.Size(), nil
}

func (h handle) readlink(name string) (string, error) {
	if _, err := h.lstat(path.Dir(name)); err != nil {
		return "", err
	}
	return h.root.Readlink(name)
}
