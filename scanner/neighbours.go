package scanner

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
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
	for folder = path.Dir(n.path); !strings.HasSuffix(folder, ".."); folder = path.Dir(folder) {
		for _, name := range skillFiles {
			if _, err := n.read(path.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
				return folder, true
			}
		}
		if folder == path.Dir(folder) {
			break
		}
	}
	return "", false
}
