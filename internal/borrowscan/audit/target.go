package audit

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/borrowscan/borrowscan/scanner"
)

// target is one path that the operator named. Its paths use "/".
type target struct {
	// typed is the path as the report spells it, and "" for the working directory.
	typed string
	// absolute is where it lies, or "" if it is not on disk.
	absolute string
	scanner  *scanner.Scanner
	// tree holds the files around the target. Standard input has none.
	tree *beside
	// earlier is set if only what a change adds is reported.
	earlier *earlier
	// role, if set, is the path that stands for the target's in the roles of its files.
	role string
	// takesLink, if set, is offered each link below the target, and reports whether it has dealt with it.
	takesLink func(below string) bool
	// own is the repository that may steer the scan, or nil; inOwn is the target's path in it.
	own   *ownRepo
	inOwn string
}

func (a *Audit) newTarget(typed string, isDir bool) (*target, error) {
	absolute, err := locate(typed, isDir)
	if err != nil {
		return nil, err
	}
	t := &target{typed: slashed(typed), absolute: filepath.ToSlash(absolute)}
	if !a.options.TrustRepo {
		t.scanner, err = a.plain()
		return t, err
	}
	if t.own, err = a.ownRepoOf(absolute, isDir); err != nil {
		return nil, err
	}
	t.scanner = t.own.scanner
	t.inOwn, _ = relative(t.own.dir, absolute)
	return t, nil
}

// locate returns an absolute path whose folders are no links. It need not exist.
func locate(typed string, isDir bool) (string, error) {
	absolute, err := filepath.Abs(typed)
	if err != nil {
		return "", err
	}
	dir, rest := absolute, ""
	if !isDir {
		dir, rest = filepath.Dir(absolute), filepath.Base(absolute)
	}
	for ; dir != filepath.Dir(dir); dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			return filepath.Join(resolved, rest), nil
		}
	}
	return absolute, nil
}

// relative returns the way from dir down to file, if there is one.
func relative(dir, file string) (string, bool) {
	way, err := filepath.Rel(dir, file)
	return slashed(way), err == nil && filepath.IsLocal(way)
}

func slashed(typed string) string {
	if clean := filepath.ToSlash(filepath.Clean(typed)); clean != "." {
		return clean
	}
	return ""
}

// join does not clean, so that a name in a git tree is reported as it is.
func join(dir, name string) string {
	if dir == "" || name == "" {
		return dir + name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

// localName is as much of the typed path as lies below the working directory, or else its last name.
func (t *target) localName() string {
	if t.typed == "" || filepath.IsLocal(t.typed) {
		return t.typed
	}
	return path.Base(t.typed)
}

// rolePath lets the folders above the scanned root make a file a control file
// or an agent's, as ".claude" does for "settings.json". They never make it less.
func (it item) rolePath() string {
	if name, ok := gitControlName(it.inner); ok {
		return name
	}
	if it.role != "" || it.target.role != "" {
		return cmp.Or(it.role, join(it.target.role, it.below))
	}
	if it.target.absolute == "" {
		return it.inner
	}
	whole := strings.TrimPrefix(join(it.target.absolute, it.below), "/")
	if role := it.target.scanner.Role(whole); role == scanner.RoleControl || role == scanner.RoleAgent {
		return whole
	}
	return it.inner
}

func (it item) depth() int { return strings.Count(it.inner, "/") }

func (it item) isReadByAgents() bool {
	role := it.target.scanner.Role(it.rolePath())
	return role == scanner.RoleControl || role == scanner.RoleAgent || role == scanner.RoleDocument
}

const excludedReason = "excluded"

// whyNotTarget returns why the named path itself is left out, or "".
func (a *Audit) whyNotTarget(t *target, isDir bool) (string, error) {
	if name := t.localName(); name != "" && (!isDir || name == t.typed) && a.exclude.Match(name, isDir) {
		return excludedReason, nil
	}
	if t.own == nil || t.inOwn == "" {
		return "", nil
	}
	return firstReason(t.inOwn, isDir, t.own.whyNot)
}

// whyNot returns why a path below the target is left out, or "". The folders
// above it have been judged. The operator's patterns may start at the target,
// or spell the path as the report does.
func (a *Audit) whyNot(t *target, below string, isDir bool) (string, error) {
	ignored, matched := a.exclude.Judge(below, isDir)
	if t.typed != "" && (ignored || !matched) {
		if ignoredAsTyped, matched := a.exclude.Judge(strings.TrimPrefix(join(t.typed, below), "/"), isDir); matched {
			ignored = ignoredAsTyped
		}
	}
	switch {
	case ignored:
		return excludedReason, nil
	case t.own != nil:
		return t.own.whyNot(join(t.inOwn, below), isDir)
	}
	return "", nil
}

func (a *Audit) whyNotBelow(t *target) func(below string, isDir bool) (string, error) {
	return func(below string, isDir bool) (string, error) { return a.whyNot(t, below, isDir) }
}

// firstReason judges each folder above a path and then the path, and returns the first reason to leave it out.
func firstReason(path string, isDir bool, whyNot func(string, bool) (string, error)) (string, error) {
	for end := 1; end <= len(path); end++ {
		if end < len(path) && path[end] != '/' {
			continue
		}
		if reason, err := whyNot(path[:end], isDir || end < len(path)); reason != "" || err != nil {
			return reason, err
		}
	}
	return "", nil
}
