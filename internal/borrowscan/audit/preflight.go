package audit

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"

	"github.com/borrowscan/borrowscan/internal/tree"
)

// preflight scans what a host would load or run on opening a folder. Hosts also
// look in each folder above it, up to the top of its repository.
func (a *Audit) preflight(ctx context.Context, typed string) error {
	if info, err := os.Stat(typed); err != nil {
		return tree.PathError(typed, err)
	} else if !info.IsDir() {
		return tree.PathError(typed, errors.New("--preflight takes the folder that an agent would open"))
	}
	opened, err := locate(typed, true)
	if err != nil {
		return err
	}
	top, isRepository := workTreeOf(opened)
	switch {
	case !isRepository || top == opened:
		top = opened
	case filepath.IsAbs(typed):
		typed = top
	default:
		typed = fromHere(top)
	}
	t, err := a.newTarget(typed, true)
	if err != nil {
		return err
	}
	root, err := a.folder(top).open()
	if err != nil {
		return err
	}
	l, places := a.newLoader(t, root), placesIn(t.scanner, "preflight_places")
	below, _ := relative(top, opened)
	for dir := path.Clean(below); ; dir = path.Dir(dir) {
		for _, place := range places {
			l.addMatches(dir, place.name, place.as)
		}
		if dir == "." {
			return l.scanPending(ctx)
		}
	}
}
