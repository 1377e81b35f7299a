package hooks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
)

// hookNames are the hooks that git fires after it has changed a work tree.
var hookNames = []string{"post-merge", "post-checkout", "post-rewrite"}

// earlierSuffix is added to the name of a hook that held the slot before ours.
const earlierSuffix = ".before-borrowscan"

// Install adds the gate's hooks to the repository at root, for all its work
// trees. Each runs "program args... gate" at the top of the work tree, so program
// is the absolute path of borrowscan, or of another program with that command. If
// it goes missing, the hooks say so, remove the marker and fail.
//
// A hook that is there already keeps running, before the gate. Installing again
// changes only what differs, and runs no git if core.hooksPath is set locally.
//
// If core.hooksPath is the absolute path of a folder outside the repository, those
// hooks keep running too: the repository's own config then names a folder in its git
// directory, whose hooks call them. Any other path out of the git directory is an error.
func Install(ctx context.Context, root, program string, args ...string) error {
	if !filepath.IsAbs(program) {
		return fmt.Errorf("hooks need the absolute path of a program, not %s", quote.Line(program))
	}
	repo, err := git.Open(root)
	if err != nil {
		return err
	}
	paths, err := hooksPaths(ctx, repo)
	if err != nil {
		return err
	}
	command := append([]string{filepath.ToSlash(program)}, args...)
	paths = slices.DeleteFunc(paths, isRelay)
	if len(paths) > 0 && isShared(repo, paths[len(paths)-1]) {
		return installRelay(ctx, repo, paths[len(paths)-1], command)
	}
	dir, err := activeFolder(repo, paths)
	if err == nil {
		err = installInto(dir, command)
	}
	if err == nil {
		// The shared folder that it called may be out of use.
		_, err = removeRelay(ctx, repo)
	}
	return err
}

func installInto(dir string, command []string) error {
	slots, err := readSlots(dir)
	if err != nil {
		return err
	}
	for _, slot := range slots {
		if slot.foreign() && slot.earlier.exists && !bytes.Equal(slot.hook.content, slot.earlier.content) {
			return fmt.Errorf("%s has replaced our hook, and %s holds the one before that: merge the two and install again",
				slot.path, filepath.Base(slot.path)+earlierSuffix)
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, slot := range slots {
		if err := slot.install(command); err != nil {
			return err
		}
	}
	return nil
}

// Uninstall removes the gate's hooks and puts back those that they displaced. It
// reports whether there were any. The marker and the releases stay.
func Uninstall(ctx context.Context, root string) (removed bool, err error) {
	repo, err := git.Open(root)
	if err != nil {
		return false, err
	}
	if removed, err = removeRelay(ctx, repo); err != nil {
		return false, err
	}
	// core.hooksPath may have changed since the hooks were installed.
	dirs := []string{defaultFolder(repo)}
	paths, _ := hooksPaths(ctx, repo)
	if active, err := activeFolder(repo, paths); err == nil {
		dirs = append(dirs, active)
	}
	for _, dir := range dirs {
		slots, err := readSlots(dir)
		if err != nil {
			return removed, err
		}
		for _, slot := range slots {
			switch {
			case slot.foreign():
			case slot.earlier.exists:
				removed, err = true, os.Rename(slot.path+earlierSuffix, slot.path)
			case slot.hook.exists:
				removed, err = true, os.Remove(slot.path)
			}
			if err != nil {
				return false, err
			}
		}
	}
	return removed, nil
}

// slot is one hook's place, with what is in it.
type slot struct {
	path          string
	hook, earlier hookFile
}

type hookFile struct {
	exists  bool
	mode    fs.FileMode
	content []byte
}

func readSlots(dir string) (slots []slot, err error) {
	for _, name := range hookNames {
		s := slot{path: filepath.Join(dir, name)}
		if s.hook, err = readHook(s.path); err != nil {
			return nil, err
		}
		if s.earlier, err = readHook(s.path + earlierSuffix); err != nil {
			return nil, err
		}
		if isOurs(s.hook.content) && !isIntact(s.hook.content) {
			return nil, fmt.Errorf("%s was edited: move your lines to %s, delete it and try again", s.path, name+earlierSuffix)
		}
		slots = append(slots, s)
	}
	return slots, nil
}

func readHook(path string) (hookFile, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return hookFile{}, nil
	} else if err != nil {
		return hookFile{}, err
	}
	file := hookFile{exists: true, mode: info.Mode()}
	if target, statErr := os.Stat(path); statErr == nil && target.Mode().IsRegular() {
		file.content, err = os.ReadFile(path)
	}
	return file, err
}

func (s slot) foreign() bool { return s.hook.exists && !isOurs(s.hook.content) }

func (s slot) install(command []string) error {
	if s.foreign() {
		s.earlier = s.hook
	}
	script := hookScript(filepath.Base(s.path), command, s.earlier.content)
	if bytes.Equal(script, s.hook.content) && s.hook.mode&0o100 != 0 {
		return nil
	}
	if s.foreign() {
		if err := os.Rename(s.path, s.path+earlierSuffix); err != nil {
			return err
		}
	}
	err := atomicfile.Write(s.path, script, 0o755)
	if err != nil && s.foreign() {
		err = errors.Join(err, os.Rename(s.path+earlierSuffix, s.path))
	}
	return err
}

func defaultFolder(repo *git.Repo) string { return filepath.Join(repo.CommonDir, "hooks") }

// activeFolder returns where git looks for this work tree's hooks. Outside the
// git directory that folder is shared with other repositories, or upstream's to write.
func activeFolder(repo *git.Repo, hooksPaths []string) (string, error) {
	dir, configured := defaultFolder(repo), len(hooksPaths) > 0
	if configured {
		dir = hooksPaths[len(hooksPaths)-1]
	}
	resolved := dir
	if !filepath.IsAbs(dir) {
		resolved = filepath.Join(repo.Root, dir)
	}
	switch {
	case holds(repo.CommonDir, resolved):
		return resolved, nil
	case !configured:
		return "", fmt.Errorf("%s is a link out of the git directory: replace it with a folder of this repository's own", dir)
	}
	return "", fmt.Errorf("core.hooksPath is %q, so git would not run hooks installed in this repository\n"+
		"to use this repository's own hooks, and no longer those, run:\n  git -C %s config core.hooksPath %s",
		dir, quote.Shell(repo.Root), quote.Shell(defaultFolder(repo)))
}

// hooksPaths returns the values of core.hooksPath. The last is in force.
func hooksPaths(ctx context.Context, repo *git.Repo) ([]string, error) {
	config, err := repo.Config()
	if err != nil {
		return nil, err
	}
	if path := config.Get("core.hookspath"); filepath.IsAbs(path) && !isRelay(path) {
		return []string{path}, nil
	}
	out, err := repo.Run(ctx, "config", "--null", "--path", "--get-all", "core.hooksPath")
	if err != nil {
		return nil, err
	}
	// The last value is the one by which our runner turns hooks off.
	values := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
	return values[:len(values)-1], nil
}

// holds reports whether path is dir or lies below it.
func holds(dir, path string) bool {
	inside, err := filepath.Rel(tree.RealPath(dir), tree.RealPath(path))
	return err == nil && filepath.IsLocal(inside)
}
