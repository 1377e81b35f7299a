package audit

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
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

const plantedCause = "it is a git directory with files that git did not write; those were scanned, but not git's own data"

// listGitDir lists what git would obey in a git directory, and what someone has put there to be passed over.
func (a *Audit) listGitDir(ctx context.Context, t *target, root *tree.Root, dir string) []tree.Entry {
	hasPlanted := false
	// The context's error is met again when the entries are read.
	entries, _ := root.List(ctx, dir, func(entry tree.Entry) bool {
		inside, name := entry.Path[len(dir)+1:], path.Base(entry.Path)
		if entry.Kind == tree.Dir {
			return slices.Contains(toolFolders, inside)
		}
		_, isControl := gitControlName(entry.Path)
		// As links, these can lead git anywhere.
		leadsToControl := name == "hooks" || name == "modules" || name == "worktrees"
		isObeyed := isControl && !isRef(root, entry.Path) || leadsToControl && entry.Kind == tree.Link
		if isObeyed {
			return false
		}
		isGits := gitData().MatchString(inside) && !isNamedForAgents(t.scanner, name)
		hasPlanted = hasPlanted || !isGits
		return isGits
	})
	// The operator's own tools write to the git directory at the top.
	if hasPlanted && dir != ".git" {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.report.Findings = append(a.report.Findings, a.notFullyScanned(join(t.typed, dir), plantedCause, rules.Glance))
	}
	return entries
}

func isNamedForAgents(s *scanner.Scanner, name string) bool {
	return path.Ext(name) != "" && s.Role(name) == scanner.RoleAgent
}

// toolFolders hold large files, or our own marker.
var toolFolders = []string{"lfs", "annex", "borrowscan"}

// inRepository leads to the git directory of a submodule or a worktree, or is empty.
const inRepository = `^(?:(?:modules|worktrees)/.+/)?`

// gitData matches the paths that git itself writes, from the top of a git directory.
var gitData = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(inRepository + `(?:` +
		`(?:[A-Z_]*HEAD|[A-Z_]+MSG|MERGE_[A-Z]+|AUTO_MERGE|BISECT_[A-Z_]+|EDIT_DESCRIPTION|index|sharedindex\.[0-9a-f]+|packed-refs|shallow|` +
		`description|commondir|gitdir|locked|config|gc\.(?:log|pid)|git-daemon-export-ok|gitk\.cache|fsmonitor--daemon\.ipc)(?:\.lock)?|` +
		`(?:refs|logs|reftable|rr-cache|rebase-merge|rebase-apply|sequencer|lost-found)/.+|hooks/[a-z0-9-]+\.sample|` +
		`info/(?:exclude|attributes|sparse-checkout|refs|grafts)|` +
		`objects/(?:[0-9a-f]{2}/(?:[0-9a-f]{38,62}|tmp_obj_\w+)|maintenance\.lock|info/(?:packs|alternates|commit-graph(?:s/[^/]+)?)|` +
		`pack/(?:[\w.-]+\.(?:pack|idx|rev|keep|promisor|bitmap|mtimes)|multi-pack-index|tmp_\w+))` +
		`)$`)
})

// isRef is true for a branch or its log, which may be called "config".
func isRef(root *tree.Root, file string) bool {
	for dir := path.Dir(file); path.Base(dir) != ".git" && dir != "."; dir = path.Dir(dir) {
		if entries, err := root.ReadDir(dir); err != nil || holdsRepository(entries) {
			return false
		}
		if path.Base(dir) == "refs" {
			return true
		}
	}
	return false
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
