package guard

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// history judges a command that can print any file of its repository. The gate scans
// only what is checked out, and a mirror fetches any other file when git asks for it.
func (v invocation) history() {
	for _, dir := range v.repositories() {
		root := v.mirrorRoot(dir)
		if root == "" {
			continue
		}
		v.search(file{root, root})
		if v.isBorrowed(root) && !v.keepsToCheckout(root) {
			v.denyAlways("read files of %s that are not checked out, and so were never scanned: %s", root, line(v.Command))
		}
	}
}

// repositories returns the folders in which git may look for its repository.
func (v invocation) repositories() []string {
	dirs := []string{v.dir}
	for _, setting := range slices.Concat(v.Options, v.Assigns) {
		if setting.Name == "--git-dir" || setting.Name == "GIT_DIR" {
			dirs = append(dirs, realPath(absolute(setting.Value.Text, v.dir, v.places.Home)))
		}
	}
	return dirs
}

// keepsToCheckout reports whether a command is a "git show HEAD:FILE" or a "git grep" of files that are there.
func (v invocation) keepsToCheckout(root string) bool {
	if v.Name != "git" || len(v.Operands) < 2 {
		return false
	}
	absent := func(name, dir string) bool { return !exists(absolute(name, dir, v.places.Home)) }
	switch v.Operands[0].Text {
	case "show":
		return !slices.ContainsFunc(v.Operands[1:], func(w shell.Word) bool {
			name, atHead := strings.CutPrefix(w.Text, "HEAD:")
			return !atHead || strings.HasPrefix(name, "./") || absent(name, root)
		})
	case "grep":
		// With one of these flags, the index is searched or the first operand is no pattern.
		otherwise := func(o shell.Option) bool { return slices.Contains([]string{"--cached", "-e", "-f"}, o.Name) }
		return !slices.ContainsFunc(v.Options, otherwise) &&
			!slices.ContainsFunc(v.Operands[2:], func(w shell.Word) bool { return absent(w.Text, v.dir) })
	}
	return false
}
