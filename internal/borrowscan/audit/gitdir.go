package audit

import (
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
	return err == nil && holdsRepository(entries)
}

func holdsRepository(entries []tree.Entry) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry tree.Entry) bool { return path.Base(entry.Path) == name })
	}
	return has("HEAD") && (has("objects") || has("commondir"))
}

// gitControlFiles lists what git would obey in a git directory, and in those of
// its submodules and worktrees.
func gitControlFiles(root *tree.Root, dir string) []tree.Entry {
	entries, err := root.ReadDir(dir)
	if err != nil {
		return []tree.Entry{{Path: dir, Kind: tree.Dir, Err: err}}
	}
	isRepository := holdsRepository(entries)
	var obeyed []tree.Entry
	for _, entry := range entries {
		name := path.Base(entry.Path)
		_, isControl := gitControlName(entry.Path)
		// These may also be links, which can lead git anywhere.
		leadsToControl := name == "hooks" || name == "modules" || name == "worktrees"
		switch {
		case entry.Kind == tree.Dir && (leadsToControl || !isRepository):
			obeyed = append(obeyed, gitControlFiles(root, entry.Path)...)
		case entry.Kind != tree.Dir && (isControl || leadsToControl):
			obeyed = append(obeyed, entry)
		}
	}
	return obeyed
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
