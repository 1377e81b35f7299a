package audit

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// packageMarks show that a folder is a skill, a plugin or a clone: someone else's, with their links.
var packageMarks = []string{"skill.md", ".git", ".claude-plugin", ".codex-plugin", ".cursor-plugin", "plugin.json", "gemini-extension.json", "package.json"}

// installed scans what the user's hosts load in every project.
func (a *Audit) installed(ctx context.Context) error {
	s, err := a.plain()
	if err != nil {
		return err
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return fmt.Errorf("finding your home folder: %w", err)
	}
	// Each of these folders stands for one below the home.
	bases := []place{{home, "."}}
	for _, variable := range placesIn(s, "installed_variables") {
		if dir := os.Getenv(variable.name); filepath.IsAbs(dir) && isFolder(dir) {
			bases = append(bases, place{dir, variable.as})
		}
	}
	entered := map[string]bool{}
	for _, base := range bases {
		walk := installedWalk{a.newLoader(&target{typed: slashed(base.name), absolute: slashed(base.name), scanner: s}, nil), entered}
		for _, place := range placesIn(s, "installed_places") {
			if name, ok := cutFolder(place.name, slashed(base.as)); ok && name != "" {
				if err := walk.visit(ctx, name, cmp.Or(place.as, place.name)); err != nil {
					return err
				}
			}
		}
		if err := walk.scanPending(ctx); err != nil {
			return err
		}
	}
	return nil
}

// installedWalk follows links through the user's own folders, down to each package.
type installedWalk struct {
	*loader
	// entered holds real paths, since one skill is often linked into several hosts.
	entered map[string]bool
}

func (w installedWalk) visit(ctx context.Context, name, role string) error {
	typed := join(w.target.typed, name)
	dir, _, err := w.view.resolve(name)
	switch {
	case !exists(typed) || w.entered[dir]:
		return ctx.Err()
	case os.IsNotExist(err):
		w.skip(typed, "symbolic link to nothing")
		return nil
	case err != nil:
		w.fail(typed, tree.PathError(typed, err))
		return nil
	case !isFolder(dir):
		w.add(name, role)
		return nil
	}
	w.entered[dir] = true
	entries, err := w.view.list(dir)
	if err != nil {
		w.fail(typed, tree.PathError(typed, err))
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(packageMarks, strings.ToLower(entry.Name())) }) {
		return w.scanPackage(ctx, name, role)
	}
	for _, entry := range entries {
		if err := w.visit(ctx, path.Join(name, entry.Name()), path.Join(role, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// scanPackage is a folder's scan, but for the links that the host follows to a file that it loads.
func (w installedWalk) scanPackage(ctx context.Context, name, role string) error {
	t := &target{typed: join(w.target.typed, name), scanner: w.target.scanner, role: role}
	t.takesLink = func(below string) bool {
		linkRole := t.scanner.Role(join(role, below))
		isLoaded := linkRole == scanner.RoleAgent || linkRole == scanner.RoleControl
		if !isLoaded || !isRegular(join(t.typed, below)) {
			return false
		}
		w.add(join(name, below), join(role, below))
		return true
	}
	if reason, err := firstReason(name, true, w.whyNotBelow(w.target)); reason != "" || err != nil {
		w.skip(t.typed, reason)
		return err
	}
	return w.scanFolder(ctx, t, t.typed)
}
