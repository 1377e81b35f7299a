package host

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

// Status is the state of the guard in one host. Its sentences are safe to print.
type Status struct {
	Installed, Screens bool
	// Obstacles say why an installed guard does not run, or cannot work.
	Obstacles []string
	// Unhooked are the events that an older entry lacks, though it runs.
	Unhooked []string
}

// place is an installed guard, and the project that a host is about to run in.
type place struct {
	// settings is the file that holds the entries, and folder the host's own.
	settings, folder string
	entries          []entry
	// project holds the folders from the top of the repository down to the working directory.
	project []string
}

// Status says whether a settings file holds the guard, and whether it would run in a folder.
// It reads the user's and the project's settings, not those that an administrator manages.
func (h *Host) Status(settings, dir string) (Status, error) {
	d, err := openDocument(settings)
	if err != nil {
		return Status{}, err
	}
	p := place{settings, h.folderOf(settings), entries(d), projectFolders(dir)}
	if len(p.entries) == 0 {
		return Status{}, nil
	}
	s := Status{Installed: true, Unhooked: h.unhooked(p.entries)}
	if slices.Contains(s.Unhooked, h.events[0]) {
		s.Obstacles = append(s.Obstacles, "no entry runs before every tool")
	}
	if !h.takesComments && !d.root.IsStandard() {
		s.Obstacles = append(s.Obstacles, fmt.Sprintf("%s has comments, and %s reads only plain JSON", quote.Line(settings), h.Title))
	}
	for _, e := range p.entries {
		words := wordsOf(e.line())
		s.Screens = s.Screens || e.event == h.events[1] && slices.Contains(words, "--screen")
		if e.event == h.events[0] {
			s.Obstacles = append(s.Obstacles, h.faultsOf(words)...)
		}
	}
	s.Obstacles = append(s.Obstacles, h.obstacles(p)...)
	return s, nil
}

// wordsOf returns the program and the arguments of an entry's command.
func wordsOf(line string) []string {
	commands := shell.Parse(line, nil).Commands
	if len(commands) == 0 {
		return []string{line}
	}
	words := []string{commands[0].Program.Text}
	for _, arg := range commands[0].Args {
		words = append(words, arg.Text)
	}
	return words
}

// faultsOf says what is wrong with the command of an entry.
func (h *Host) faultsOf(words []string) (faults []string) {
	value := func(flag, otherwise string) string {
		if i := slices.Index(words, flag); i >= 0 && i+1 < len(words) {
			return words[i+1]
		}
		return otherwise
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		faults = append(faults, "the program "+quote.Line(words[0])+" is gone: install the guard again")
	}
	if _, err := os.Stat(value("--policy", ".")); err != nil {
		faults = append(faults, "the policy "+quote.Line(value("--policy", ""))+" is gone, so every call is denied: install the guard again")
	}
	if value("--host", claude.Name) != h.Name {
		faults = append(faults, "its entry is for another host: install the guard again")
	}
	return faults
}

func projectFolders(dir string) []string {
	for folders := []string{dir}; ; {
		top := folders[0]
		if git.IsWorkTreeTop(top) {
			return folders
		} else if top == filepath.Dir(top) {
			return []string{dir}
		}
		folders = slices.Insert(folders, 0, filepath.Dir(top))
	}
}

// inProject returns where a project may hold files of these names, the one that counts most last.
func (p place) inProject(names ...string) (paths []string) {
	for _, folder := range p.project {
		for _, name := range names {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// switchedOff names the file that gives a key the value off, unless a later one gives it another.
func switchedOff(key, off, user string, project []string) []string {
	for _, path := range slices.Backward(append([]string{user}, project...)) {
		if value := setting(path, key); string(value) == off {
			return []string{fmt.Sprintf("%s sets %s to %s", quote.Line(path), key, off)}
		} else if value != nil {
			break
		}
	}
	return nil
}

// setting returns the value of a dotted key in a JSON file. A file that cannot be read sets nothing.
func setting(path, key string) json.RawMessage {
	content, _ := readSettings(path)
	root, err := hujson.Parse(textenc.Decode(content))
	if err != nil {
		return nil
	}
	value := &root
	for name := range strings.SplitSeq(key, ".") {
		value = member(value, name)
	}
	return plain(value)
}

const maxSettings = 4 << 20

// readSettings reads a file that may be a stranger's, and so a link to a device or of any size.
func readSettings(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	return yamlfile.Read(path, maxSettings)
}
