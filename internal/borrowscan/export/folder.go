package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
)

const (
	// stampName is the file that says that a folder is an export.
	stampName    = ".borrowscan-export"
	stampVersion = 1
	lockRetry    = 20 * time.Millisecond
)

// ErrForeign is the cause when a folder holds something and is no export.
var ErrForeign = errors.New("is not empty, and no export made it there")

// stamp binds an export to its place. A copy of one, or a clone of a repository
// that holds such a file, is somebody's own folder.
type stamp struct {
	Version int `json:"version"`
	// Folder is the hash of the folder's resolved path.
	Folder string `json:"folder"`
}

// Folder is an export that no other process is writing.
type Folder struct {
	path string
	root *os.Root
	lock *flock.Flock
}

// Exists reports whether a folder has been an export.
func Exists(path string) bool {
	_, err := os.Lstat(filepath.Join(path, stampName))
	return err == nil
}

// Open takes over a folder that is new, empty or an earlier export. It must lie
// apart from the mirror, if one is named.
func Open(ctx context.Context, path, mirror string) (*Folder, error) {
	resolved, err := resolve(path)
	if err != nil {
		return nil, tree.PathError(path, err)
	}
	if source, err := resolve(mirror); mirror != "" && err == nil && overlap(resolved, source) {
		return nil, fmt.Errorf("%s and the mirror lie one inside the other: name a folder apart from it", quote.Line(path))
	}
	if err := os.MkdirAll(resolved, 0o755); err != nil {
		return nil, tree.PathError(path, err)
	}
	f := &Folder{path: resolved, lock: flock.New(filepath.Join(resolved, stampName))}
	if f.root, err = os.OpenRoot(resolved); err != nil {
		return nil, tree.PathError(path, err)
	}
	if err = f.claim(); err == nil {
		_, err = f.lock.TryLockContext(ctx, lockRetry)
	}
	if err != nil {
		f.Close()
		return nil, tree.PathError(path, err)
	}
	return f, nil
}

// Close lets the next export in.
func (f *Folder) Close() {
	_ = f.lock.Close()
	_ = f.root.Close()
}

// claim stamps an empty folder, and refuses any other that lacks its stamp.
func (f *Folder) claim() error {
	want := stamp{stampVersion, quarantine.Hash([]byte(f.path))}
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return err
	}
	// A stamp that is alone guards nothing, and may be one that was cut short.
	onlyStamp := len(entries) == 1 && entries[0].Name() == stampName && entries[0].Type().IsRegular()
	var found stamp
	if info, err := f.root.Lstat(stampName); err == nil && info.Mode().IsRegular() {
		content, _ := f.root.ReadFile(stampName)
		_ = json.Unmarshal(content, &found) // what cannot be read is no stamp
	}
	switch {
	case found == want:
		return nil
	case found.Version > stampVersion:
		return fmt.Errorf("it is an export in format %d and this program writes format %d: upgrade borrowscan", found.Version, stampVersion)
	case len(entries) > 0 && !onlyStamp:
		return ErrForeign
	}
	content, err := json.Marshal(want)
	if err != nil {
		return err
	}
	return f.root.WriteFile(stampName, append(content, '\n'), 0o644)
}

// resolve returns an absolute path without links, whose last names need not exist.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		resolved, err = resolve(parent)
		resolved = filepath.Join(resolved, filepath.Base(path))
	}
	return resolved, err
}

func overlap(a, b string) bool {
	inside := func(inner, outer string) bool {
		relative, err := filepath.Rel(outer, inner)
		return err == nil && filepath.IsLocal(relative)
	}
	return inside(a, b) || inside(b, a)
}

// isReserved is true for a name that would make a folder pass for an export or a repository.
func isReserved(name string) bool {
	return strings.EqualFold(name, stampName) || strings.EqualFold(name, ".git")
}
