package scanner

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
)

// skillFiles are the usual spellings of the file that makes its folder a skill.
var skillFiles = []string{"SKILL.md", "skill.md"}

// neighbours is the place of one file in its tree. It notes each path that it is asked about.
type neighbours struct {
	tree           Tree
	path, rolePath string
	asked          map[string]bool
}

func newNeighbours(tree Tree, path, rolePath string) *neighbours {
	return &neighbours{tree: tree, path: path, rolePath: rolePath}
}

func (n *neighbours) read(name string) ([]byte, error) {
	if n.tree == nil {
		return nil, fs.ErrNotExist
	}
	if n.asked == nil {
		n.asked = map[string]bool{}
	}
	n.asked[name] = true
	return n.tree.ReadFile(name)
}

func (n *neighbours) consulted() []string { return slices.Sorted(maps.Keys(n.asked)) }

// skillFolder returns the nearest folder above the file that holds a skill.
// Each call reads from the tree, so ask only when the answer matters.
func (n *neighbours) skillFolder() (folder string, ok bool) {
	folder = path.Dir(n.path)
	for range n.depth() + 1 {
		for _, name := range skillFiles {
			if _, err := n.read(path.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
				return folder, true
			}
		}
		folder = path.Join(folder, "..")
	}
	return "", false
}

// opener returns what finds the scripts that the file names, or nil if it has no tree.
func (n *neighbours) opener() deeds.Opener {
	if n.tree == nil {
		return nil
	}
	return n.openScript
}

// openScript looks for a script beside the file that names it, and then in each
// folder above, since hosts run commands from a skill's, a plugin's or the project's root.
func (n *neighbours) openScript(name, from string) (found string, text []byte, err error) {
	tails := tailsInTree(name)
	folder := path.Dir(cmp.Or(from, n.path))
	for range max(n.depth(), strings.Count(from, "/")) + 1 {
		for _, tail := range tails {
			candidate := path.Join(folder, tail)
			if text, err = n.read(candidate); !errors.Is(err, fs.ErrNotExist) {
				return candidate, textenc.Decode(text), err
			}
			found = cmp.Or(found, candidate)
		}
		folder = path.Join(folder, "..")
	}
	return found, nil, fs.ErrNotExist
}

// tailsInTree returns the paths within a tree that a script's name may stand for. Of
// "$ROOT/bin/a.sh" or "~/.claude/skills/x/bin/a.sh", only the end tells where it lies here.
func tailsInTree(name string) (tails []string) {
	const longest = 4
	segments := strings.Split(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/")
	isUnknown := func(segment string) bool { return segment == "" || strings.ContainsAny(segment, "$~{}<>%*") }
	known := len(segments)
	for known > 0 && !isUnknown(segments[known-1]) {
		known--
	}
	if known == 0 && !strings.Contains(name, "skills/") {
		return []string{path.Join(segments...)}
	}
	for i := max(known, len(segments)-longest); i < len(segments); i++ {
		tails = append(tails, path.Join(segments[i:]...))
	}
	return tails
}

// depth is how many folders are known to lie above the file.
func (n *neighbours) depth() int {
	const deepest = 16
	return min(deepest, max(strings.Count(n.path, "/"), strings.Count(n.rolePath, "/")))
}
