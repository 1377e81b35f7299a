package audit

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/tree"
)

const gitDirReason = "git's own data; only its config and hooks are scanned"

// isGitDir wants more than the name, which alone excuses nothing.
func isGitDir(root *tree.Root, dir string) bool {
	if path.Base(dir) != ".git" {
		return false
	}
	entries, err := root.ReadDir(dir)
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry tree.Entry) bool { return entry.Path == dir+"/"+name })
	}
	return err == nil && has("HEAD") && (has("objects") || has("commondir"))
}

// gitControlFiles lists what git would obey in a git directory, and in those of
// its submodules and worktrees.
func gitControlFiles(ctx context.Context, root *tree.Root, dir string) []tree.Entry {
	// The caller checks the context.
	entries, _ := root.List(ctx, dir, func(entry tree.Entry) bool {
		below := strings.TrimPrefix(entry.Path, dir+"/")
		top, _, _ := strings.Cut(below, "/")
		switch {
		case entry.Kind == tree.Dir:
			return top != "hooks" && top != "modules" && top != "worktrees"
		// A link in the place of the hooks folder can lead git anywhere.
		case entry.Kind == tree.Link && path.Base(below) == "hooks":
			return false
		}
		_, obeyed := gitControlName(entry.Path)
		return !obeyed
	})
	return entries
}

// gitControlName returns the name by which the rules know a config file or a
// live hook anywhere inside a git directory.
func gitControlName(file string) (string, bool) {
	if !strings.HasPrefix(file, ".git/") && !strings.Contains(file, "/.git/") {
		return "", false
	}
	switch dir, name := path.Split(file); {
	case strings.HasSuffix(dir, "/hooks/"):
		return ".git/hooks/" + name, !strings.HasSuffix(name, ".sample")
	case name == "config" || name == "config.worktree":
		return ".git/config", true
	}
	return "", false
}
