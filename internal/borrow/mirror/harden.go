package mirror

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	gitconfig "github.com/go-git/go-git/v5/plumbing/format/config"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/prose"
	"github.com/borrowscan/borrowscan/internal/git"
)

// attributes outranks upstream's .gitattributes, which changes bytes and names
// filters even when it is not checked out.
const attributes = "* -text -eol -ident -filter -working-tree-encoding\n"

// settings are stored in the mirror, so that they bind git commands typed by hand too.
func settings(repo *git.Repo, remote config.Remote) [][2]string {
	return [][2]string{
		{"core.symlinks", "false"},
		{"core.protectHFS", "true"},
		{"core.protectNTFS", "true"},
		{"core.fsmonitor", "false"},
		{"core.longpaths", "true"},
		// An absolute local value outranks a global one, which might lead into the work tree.
		{"core.hooksPath", filepath.ToSlash(hooksFolder(repo))},
		{"core.sparseCheckout", "true"},
		{"core.sparseCheckoutCone", "false"},
		{"index.sparse", "false"},
		{"submodule.recurse", "false"},
		{"fetch.recurseSubmodules", "false"},
		{"gc.auto", "0"},
		{"maintenance.auto", "false"},
		{"remote.origin.url", remote.PublicURL()},
	}
}

func hooksFolder(repo *git.Repo) string { return filepath.Join(repo.GitDir, "hooks") }

func infoFiles(repo *git.Repo, remote config.Remote) map[string]string {
	return map[string]string{
		filepath.Join(repo.GitDir, "info", "attributes"):      attributes,
		filepath.Join(repo.GitDir, "info", "sparse-checkout"): strings.Join(sparsePatterns(remote.Paths), "\n") + "\n",
	}
}

func (c clone) isHardened(remote config.Remote) bool {
	for name, want := range infoFiles(c.repo, remote) {
		if got, err := os.ReadFile(name); err != nil || string(got) != want {
			return false
		}
	}
	return !slices.ContainsFunc(settings(c.repo, remote), func(s [2]string) bool { return c.config.Get(strings.ToLower(s[0])) != s[1] })
}

// harden must come before a checkout.
func harden(ctx context.Context, repo *git.Repo, remote config.Remote) error {
	if err := os.MkdirAll(filepath.Join(repo.GitDir, "info"), 0o755); err != nil {
		return err
	}
	for name, content := range infoFiles(repo, remote) {
		if err := replaceFile(name, []byte(content)); err != nil {
			return err
		}
	}
	if err := configure(repo, settings(repo, remote)); err != nil {
		return err
	}
	// By name, since turning off an event could turn off the gate's hook too.
	var hooksOff [][2]string
	for _, name := range offline(repo.Root).ConfiguredHooks(ctx) {
		hooksOff = append(hooksOff, [2]string{"hook." + name + ".enabled", "false"})
	}
	return configure(repo, hooksOff)
}

// configure sets keys in one step, where git would take a process for each.
func configure(repo *git.Repo, values [][2]string) error {
	if err := editConfig(filepath.Join(repo.GitDir, "config"), func(file *gitconfig.Config) {
		for _, value := range values {
			section, subsection, key := splitKey(value[0])
			file.SetOption(section, subsection, key, value[1])
		}
	}); err != nil {
		return err
	}
	// "git sparse-checkout" keeps its settings in a second file, which outranks the first.
	err := editConfig(filepath.Join(repo.GitDir, "config.worktree"), func(file *gitconfig.Config) {
		for _, value := range values {
			section, _, key := splitKey(value[0])
			file.Section(section).RemoveOption(key)
		}
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func splitKey(name string) (section, subsection, key string) {
	first, last := strings.IndexByte(name, '.'), strings.LastIndexByte(name, '.')
	return name[:first], name[min(first+1, last):last], name[last+1:]
}

func editConfig(name string, edit func(*gitconfig.Config)) error {
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	file := gitconfig.New()
	if err := gitconfig.NewDecoder(bytes.NewReader(content)).Decode(file); err != nil {
		return fmt.Errorf("%s does not parse", name) // the parser's message could quote a token
	}
	edit(file)
	var edited bytes.Buffer
	if err := gitconfig.NewEncoder(&edited).Encode(file); err != nil {
		return err
	}
	return replaceFile(name, edited.Bytes())
}

// replaceFile spares the disk a write that would change nothing.
func replaceFile(name string, content []byte) error {
	if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return atomicfile.Write(name, content, 0o644)
}

// setHooksAside keeps the hooks of an adopted clone from ever running again.
func setHooksAside(repo *git.Repo) error {
	aside := hooksFolder(repo) + ".before-borrow"
	if _, err := os.Lstat(aside); err == nil {
		return os.RemoveAll(hooksFolder(repo))
	}
	if err := os.Rename(hooksFolder(repo), aside); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// byExtension matches a pattern such as "docs/*.md".
var byExtension = regexp.MustCompile(`^(.*\*\.)(\w+)$`)

// sparsePatterns mends two surprises of git's: "*.md" misses UP.MD, and takes all below a folder named d.md.
func sparsePatterns(paths []string) []string {
	var patterns []string
	if len(paths) == 0 {
		for _, pattern := range prose.Patterns() {
			patterns = append(patterns, inAnyCase(pattern))
		}
		return append(patterns, "!*/")
	}
	for _, pattern := range paths {
		parts := byExtension.FindStringSubmatch(pattern)
		if parts != nil {
			pattern = parts[1] + inAnyCase(parts[2])
		}
		if patterns = append(patterns, pattern); parts != nil && pattern[0] != '!' {
			patterns = append(patterns, "!"+pattern+"/")
		}
	}
	return patterns
}

func inAnyCase(pattern string) string {
	var out strings.Builder
	for _, r := range strings.ToLower(pattern) {
		if r >= 'a' && r <= 'z' {
			fmt.Fprintf(&out, "[%c%c]", r, r-'a'+'A')
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
