package evidence

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/scanner"
)

// ErrNotCleared is the cause when a quarantine marker stands in the way.
var ErrNotCleared = errors.New("the mirror is not cleared")

// gates knows which markers have a say over a snapshot. A folder may bring a forged
// one, so every file is scanned whatever it says, and only the marker of one of our
// own mirrors can do more than refuse.
type gates struct {
	// root and mirrors are absolute, with links resolved.
	root, mirrors string
	// repositories may have a marker: those around the root and those inside it.
	repositories map[string]bool
	// read holds the markers as the current call found them.
	read map[string]markerOrError
}

type markerOrError struct {
	marker *quarantine.Marker
	err    error
}

func newGates(root, mirrors string, inside []string) *gates {
	g := &gates{root: root, repositories: map[string]bool{}}
	if resolved, err := filepath.EvalSymlinks(mirrors); err == nil && mirrors != "" {
		g.mirrors = resolved
	}
	for _, dir := range slices.Concat([]string{root}, parents(root)) {
		g.repositories[dir] = true
	}
	for _, dir := range inside {
		g.repositories[filepath.Join(root, dir)] = true
	}
	return g
}

// refresh forgets the markers, since a hook may have quarantined a mirror after
// the last call, and reports whether the folder as a whole may be read.
func (g *gates) refresh() error {
	g.read = map[string]markerOrError{}
	for _, dir := range slices.Concat([]string{g.root}, parents(g.root)) {
		if _, err := g.marker(dir); err != nil {
			return err
		}
	}
	return nil
}

// check reports whether every marker above a file clears exactly its bytes.
func (g *gates) check(f *file) error {
	name := filepath.Join(g.root, f.Path)
	for _, dir := range parents(name) {
		marker, err := g.marker(dir)
		if err != nil {
			return err
		}
		if marker == nil {
			continue
		}
		relative, err := filepath.Rel(dir, name)
		if err != nil {
			return err
		}
		relative = filepath.ToSlash(relative)
		// What the gate skipped, such as a link, is refused later for its own reason.
		known, _ := marker.File(relative)
		if !marker.Clears(relative, f.hash) && (known.Status != quarantine.FileSkipped || known.SHA256 != f.hash) {
			return fmt.Errorf("%w for this file: it is withheld, or has changed since the gate ran", ErrNotCleared)
		}
	}
	return nil
}

// vouched is what the user has let through of one file in one of our mirrors.
type vouched struct {
	trusted  bool
	released []quarantine.Finding
}

// vouchedFor is for a file that has passed check, so the marker's lines are those of its bytes.
func (g *gates) vouchedFor(f *file, trustedMirrors []string) vouched {
	name := filepath.Join(g.root, f.Path)
	for _, dir := range parents(name) {
		marker := g.read[dir].marker
		relative, err := filepath.Rel(dir, name)
		if filepath.Dir(dir) != g.mirrors || marker == nil || err != nil {
			continue
		}
		v := vouched{trusted: marker.Settings.Trusted && slices.Contains(trustedMirrors, filepath.Base(dir))}
		for _, finding := range marker.FindingsIn(filepath.ToSlash(relative)) {
			restoredByRelease := finding.Restored && !marker.Settings.Trusted
			if finding.Released || restoredByRelease {
				v.released = append(v.released, finding)
			}
		}
		return v
	}
	return vouched{}
}

// covers compares places, because a fingerprint depends on which folder was opened.
func (v vouched) covers(finding scanner.Finding) bool {
	return v.trusted || slices.ContainsFunc(v.released, func(released quarantine.Finding) bool {
		return released.Rule == finding.Rule && released.Line == finding.Line && released.EndLine == finding.EndLine
	})
}

func (v vouched) reason() string {
	if v.trusted {
		return ", which is shown only because this source is trusted"
	}
	return ", and a person released it"
}

// marker returns the passing marker of a folder, or nil if it has none and needs none.
func (g *gates) marker(dir string) (*quarantine.Marker, error) {
	isMirror := filepath.Dir(dir) == g.mirrors
	if !isMirror && !g.repositories[dir] {
		return nil, nil
	}
	found, ok := g.read[dir]
	if !ok {
		if isMirror {
			found.marker, found.err = quarantine.Check(dir)
		} else {
			found.marker, found.err = optionalMarker(dir)
		}
		if found.err != nil {
			found.err = fmt.Errorf("%w: %w", ErrNotCleared, found.err)
		}
		g.read[dir] = found
	}
	return found.marker, found.err
}

// optionalMarker reads the marker of a folder that need not have been gated. It
// leaves out the commit, which can take git to find; each file's hash is checked.
func optionalMarker(dir string) (*quarantine.Marker, error) {
	// Opening a repository that another user owns asks git, so first see if there is cause to.
	if info, err := os.Stat(filepath.Join(dir, ".git")); err == nil && info.IsDir() {
		if _, err := os.Lstat(filepath.Join(dir, ".git", "borrowscan")); errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
	}
	marker, err := quarantine.Read(dir)
	notCleared, _ := errors.AsType[*quarantine.NotClearedError](err)
	switch {
	case errors.Is(err, git.ErrNotRepository), errors.Is(err, fs.ErrNotExist), notCleared != nil && notCleared.Cause == quarantine.Missing:
		return nil, nil
	case err != nil:
		return nil, err
	case marker.State != quarantine.Cleared && marker.State != quarantine.Released:
		return nil, fmt.Errorf("it is %s", marker.State)
	}
	return marker, nil
}

// parents returns the folders above a path, nearest first.
func parents(name string) []string {
	var dirs []string
	for dir := filepath.Dir(name); dir != name; name, dir = dir, filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}
