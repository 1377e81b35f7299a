package audit

import (
	"context"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// change is the paths of a source that were added, edited or deleted. A file
// that is not among them is judged again if its result depends on one that is.
type change struct {
	paths map[string]bool
	// skills are the folders whose SKILL.md is among the paths.
	skills map[string]bool
}

func newChange() *change { return &change{map[string]bool{}, map[string]bool{}} }

func (c *change) add(name string) {
	c.paths[name] = true
	if isSkillFile(name) {
		c.skills[path.Dir(name)] = true
	}
}

func isSkillFile(name string) bool { return strings.EqualFold(path.Base(name), "SKILL.md") }

// mayAffect picks the unchanged files that are worth a scan to find out.
func (c *change) mayAffect(s *scanner.Scanner, name string) bool {
	if len(c.paths) == 0 || c.paths[name] {
		return false
	}
	for dir := name; len(c.skills) > 0 && dir != path.Dir(dir); {
		if dir = path.Dir(dir); c.skills[dir] {
			return true
		}
	}
	return s.MayNameScripts(name)
}

func (c *change) affects(tree *beside, consulted []string) bool {
	return slices.ContainsFunc(consulted, func(reported string) bool {
		name, ok := tree.name(reported)
		return ok && c.paths[name]
	})
}

// dependentsOf takes files that were named in the operator's own repository for
// a change, as pre-commit means them, and returns the others that it may affect.
func (a *Audit) dependentsOf(ctx context.Context, named []item) ([]item, error) {
	changes := map[*ownRepo]*change{}
	var dependents []item
	for _, file := range named {
		if own := file.target.own; own != nil {
			if changes[own] == nil {
				changes[own] = newChange()
			}
			changes[own].add(file.target.inOwn)
		}
	}
	for own, changed := range changes {
		found, err := a.dependentsIn(ctx, own, changed)
		if err != nil {
			return nil, err
		}
		dependents = append(dependents, found...)
	}
	return dependents, nil
}

func (a *Audit) dependentsIn(ctx context.Context, own *ownRepo, changed *change) ([]item, error) {
	if !git.IsWorkTreeTop(own.dir) {
		return nil, nil
	}
	folder := a.folder(own.dir)
	root, err := folder.open()
	if err != nil {
		return nil, err
	}
	t := &target{typed: fromHere(own.dir), absolute: filepath.ToSlash(own.dir), scanner: own.scanner, own: own}
	t.tree = &beside{source: folder, typed: t.typed}
	entries, err := root.List(ctx, ".", func(entry tree.Entry) bool {
		isCandidate := entry.Kind == tree.File && changed.mayAffect(t.scanner, entry.Path)
		isFolderToEnter := entry.Kind == tree.Dir && !isGitDir(root, entry.Path)
		if !isCandidate && !isFolderToEnter {
			return true
		}
		reason, err := a.whyNot(t, entry.Path, entry.Kind == tree.Dir)
		return err == nil && reason != ""
	})
	var dependents []item
	for _, entry := range entries {
		if entry.Kind == tree.File && a.claim(join(t.typed, entry.Path)) {
			it := folderItem(t, root, entry)
			it.ifAffectedBy = changed
			dependents = append(dependents, it)
		}
	}
	return dependents, err
}

// fromHere spells a folder from the working directory, if there is a way.
func fromHere(dir string) string {
	if here, err := locate(".", true); err == nil {
		if way, err := filepath.Rel(here, dir); err == nil {
			return slashed(way)
		}
	}
	return slashed(dir)
}

func folderItem(t *target, root *tree.Root, entry tree.Entry) item {
	return item{
		target: t, path: join(t.typed, entry.Path), inner: entry.Path, below: entry.Path, kind: entry.Kind,
		open: func() (io.ReadCloser, int64, error) { return root.OpenEntry(entry) },
	}
}
