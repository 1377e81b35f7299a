package scanner

import (
	"bytes"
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
var skillFiles = []string{"SKILL.md", "skill.md", "Skill.md"}

// neighbours is the place of one file in its tree. It notes each path that it is asked about.
type neighbours struct {
	tree           Tree
	path, rolePath string
	asked          map[string]bool
	scripts        map[string]deeds.File
	// skill is nil until it has been looked for.
	skill *skillAbove
}

// skillAbove is the nearest skill above a file.
type skillAbove struct {
	isFound bool
	// page is nil if it could not be read. Levels counts the folders between it and the file.
	page   []byte
	levels int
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

// isInSkill reports whether some folder above the file holds a skill.
// That reads from the tree, so ask only when the answer matters.
func (n *neighbours) isInSkill() bool { return n.nearestSkill().isFound }

// isInPlugins is true for a file right in one of some folders of a plugin.
func (n *neighbours) isInPlugins(folders ...string) bool {
	if !slices.Contains(folders, path.Base(path.Dir(n.rolePath))) {
		return false
	}
	_, err := n.read(path.Join(n.path, "../../.claude-plugin/plugin.json"))
	return !errors.Is(err, fs.ErrNotExist)
}

// isAtHandInSkill is true for a file that lies where skills keep their programs, or that its skill's page names.
// Any other is more likely what a build left behind, or a part of the project that the skill stands at the top of.
func (n *neighbours) isAtHandInSkill() bool {
	skill := n.nearestSkill()
	outermost, _, _ := strings.Cut(n.path, memberSeparator)
	isNamed := bytes.Contains(skill.page, []byte(path.Base(n.path))) || bytes.Contains(skill.page, []byte(path.Base(outermost)))
	// A page that could not be read may name anything.
	return skill.isFound && (skill.levels <= 1 || isNamed || skill.page == nil)
}

// skillPage returns the text of the nearest skill above the file, or nil.
func (n *neighbours) skillPage() []byte { return textenc.Decode(n.nearestSkill().page) }

func (n *neighbours) nearestSkill() *skillAbove {
	if n.skill != nil {
		return n.skill
	}
	n.skill = &skillAbove{}
	folder := path.Dir(n.path)
	for levels := range n.depth() + 1 {
		for _, name := range skillFiles {
			if page, err := n.read(path.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
				*n.skill = skillAbove{true, page, levels}
				return n.skill
			}
		}
		folder = path.Join(folder, "..")
	}
	return n.skill
}

// openScripts returns every file that a script's name may stand for, since a harmless one could be a decoy.
// Hosts run commands from a skill's, a plugin's or the project's root, so each folder above the naming file is tried.
func (n *neighbours) openScripts(name, from string) (found []deeds.File) {
	tails := tailsInTree(name)
	folder := path.Dir(cmp.Or(from, n.path))
	for range max(n.depth(), strings.Count(from, "/")) + 1 {
		for _, tail := range tails {
			candidate := path.Join(folder, tail)
			isKnown := slices.ContainsFunc(found, func(f deeds.File) bool { return f.Path == candidate })
			if file := n.script(candidate); !isKnown && candidate != n.path && !errors.Is(file.Err, fs.ErrNotExist) {
				found = append(found, file)
			}
		}
		folder = path.Join(folder, "..")
	}
	return found
}

// script reads a file once, however often it is named.
func (n *neighbours) script(name string) deeds.File {
	if file, ok := n.scripts[name]; ok {
		return file
	}
	content, err := n.read(name)
	if n.scripts == nil {
		n.scripts = map[string]deeds.File{}
	}
	n.scripts[name] = deeds.NewFile(name, textenc.Decode(content), err)
	return n.scripts[name]
}

// tailsInTree returns the paths within a tree that a script's name may stand for. Of
// "$ROOT/bin/a.sh" or "~/.claude/skills/x/bin/a.sh", only the end tells where it lies here.
func tailsInTree(name string) (tails []string) {
	segments := strings.Split(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/")
	isUnknown := func(segment string) bool {
		isVariable := strings.Contains(segment, "_") && segment == strings.ToUpper(segment)
		return segment == "" || segment == "skills" || isVariable || strings.ContainsAny(segment, "$~{}[]<>%*")
	}
	known := len(segments) - 1
	for known > 0 && !isUnknown(segments[known-1]) {
		known--
	}
	tails = append(tails, path.Join(segments[known:]...))
	if known > 0 && segments[known-1] == "skills" {
		// The skill may lie under that very path, or be the tree itself.
		tails = append(tails, path.Join(segments[max(0, known-2):]...), path.Join(segments[known-1:]...), path.Join(segments[min(known+1, len(segments)-1):]...))
	}
	if whole := path.Join(segments...); known > 0 && !strings.ContainsAny(whole, "$~{}[]<>%*") && segments[0] != "" {
		tails = append(tails, whole)
	}
	return tails
}

// depth is how many folders are known to lie above the file.
func (n *neighbours) depth() int {
	const deepest = 16
	return min(deepest, max(strings.Count(n.path, "/"), strings.Count(n.rolePath, "/")))
}
