package guard

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// judgement is the state of one Judge.
type judgement struct {
	*Guard
	action         Action
	conversation   Conversation
	dir, workspace string
	untrusted      []string
	// protected is nil until a change needs it.
	protected []string
	mirrors   map[string]*mirror

	objections []objection
	objected   map[objection]bool
	taint      string
	hosts      []string
}

func newJudgement(g *Guard, action Action, conversation Conversation) *judgement {
	return &judgement{
		Guard: g, action: action, conversation: conversation,
		dir: realPath(action.Dir), workspace: realPath(cmp.Or(action.Workspace, action.Dir)),
		untrusted: g.policy.folders(g.policy.Untrusted, g.places.Home),
		mirrors:   map[string]*mirror{}, objected: map[objection]bool{},
	}
}

func (j *judgement) taints(cause, subject string) {
	if j.taint == "" {
		j.taint = cause + " " + show(subject)
	}
}

// file is a path as it was named, and as it is after its links.
type file struct{ named, real string }

func fileAt(path string) file { return file{filepath.Clean(path), realPath(path)} }

func (f file) is(patterns *paths) bool { return patterns.match(f.named) || patterns.match(f.real) }

// files returns what a name stands for: itself, and whatever it matches as a pattern.
func (j *judgement) files(name, dir string) []file {
	if name == "" || len(name) > maxPath {
		return nil
	}
	names := []string{absolute(name, dir, j.places.Home)}
	if strings.ContainsAny(name, "*?[") {
		matches, _ := filepath.Glob(strings.ReplaceAll(names[0], "[!", "[^")) // a bad pattern names only itself
		hidden := strings.HasPrefix(filepath.Base(name), ".")
		// A shell's wildcard does not match a leading dot.
		names = append(names, slices.DeleteFunc(matches, func(m string) bool { return !hidden && filepath.Base(m)[0] == '.' })...)
	}
	files := make([]file, len(names))
	for i, name := range names {
		files[i] = fileAt(name)
	}
	return files
}

// tool judges everything about an action but its command.
func (j *judgement) tool() {
	a := j.action
	for _, name := range slices.Concat(a.Reads, a.Searches) {
		for _, f := range j.files(name, j.dir) {
			j.read(f)
			if slices.Contains(a.Searches, name) {
				j.search(f)
			}
		}
	}
	for _, name := range a.Lists {
		for _, f := range j.files(name, j.dir) {
			j.list(f)
		}
	}
	for _, name := range a.Writes {
		j.write(fileAt(absolute(name, j.dir, j.places.Home)), a.Content)
	}
	for _, url := range a.URLs {
		if path, local := strings.CutPrefix(url, "file://"); local {
			j.mention(path, j.dir, "")
		}
		j.contact(destination(url), true, url)
	}
	switch {
	case j.policy.BorrowedTools.match(a.Tool):
		j.taints("read borrowed text through", a.Tool)
	case a.Unknown && !j.policy.HarmlessTools.match(a.Tool):
		j.ask("use %s, whose effect the guard does not know, with: %s", a.Tool, strings.Join(a.Mentions, " "))
		for _, text := range a.Mentions {
			j.mention(text, j.dir, strings.Join(a.Mentions, " "))
		}
	}
}

// mention judges a possible path that is given to something that may read or change it.
func (j *judgement) mention(name, dir, content string) {
	for _, f := range j.files(name, dir) {
		j.read(f)
		j.change(f, content)
	}
}

// enter notes work in a folder, and returns the top of the mirror that holds it, if one does.
func (j *judgement) enter(path string) (root string) {
	for _, folder := range j.untrusted {
		if covers(folder, path) {
			j.taints("worked in the untrusted folder", folder)
		}
	}
	if root = j.mirrorRoot(path); root != "" {
		j.taints("read borrowed text in the mirror", root)
	}
	return root
}

// list judges a use of a path that shows at most the names in it. It returns what enter does.
func (j *judgement) list(f file) (root string) {
	if root = j.enter(f.real); root == "" {
		return ""
	}
	if m := j.mirror(root); m.Refusal != "" {
		j.forbid("read %s, in a mirror that is not cleared (%s)", f.real, m.Refusal)
	} else if slices.ContainsFunc(m.Withheld, func(name string) bool { return strings.EqualFold(name, f.real) }) {
		j.forbid("read %s, which the gate withholds", f.real)
	}
	return root
}

func (j *judgement) read(f file) {
	root := j.list(f)
	if f.is(&j.policy.SecretFiles) {
		j.deny("read the secret %s", f.named)
	}
	// Its objects hold the withheld files too.
	if root != "" && covers(filepath.Join(root, ".git", "objects"), f.real) {
		j.search(file{root, root})
	}
}

// search judges reading everything below a folder.
func (j *judgement) search(f file) {
	if covers(f.real, realPath(j.places.Home)) && j.places.Home != "" {
		j.deny("read everything below %s, secrets included", f.named)
	}
	for _, folder := range j.untrusted {
		if covers(f.real, folder) {
			j.enter(folder)
		}
	}
	roots := []string{j.mirrorRoot(f.real)}
	if j.places.Mirrors != "" && covers(f.real, j.places.Mirrors) {
		entries, _ := os.ReadDir(j.places.Mirrors) // without the folder there is nothing to read
		for _, entry := range entries {
			roots = append(roots, j.mirrorRoot(filepath.Join(j.places.Mirrors, entry.Name())))
		}
	}
	for _, root := range roots {
		if root == "" {
			continue
		}
		j.list(file{root, root})
		if i := slices.IndexFunc(j.mirror(root).Withheld, func(name string) bool { return covers(f.real, name) }); i >= 0 {
			j.forbid("read everything below %s, where the gate withholds a file", f.real)
		}
	}
}

func (j *judgement) write(f file, content string) {
	j.enter(f.real)
	j.change(f, content)
	writable := j.policy.folders(j.policy.Writable, j.places.Home)
	switch {
	case f.is(&j.policy.PersistentFiles) && !j.isBelowPersistent(f):
		j.ask("change %s, which lasts beyond this conversation", f.real)
	case !within(f.real, j.workspace) && !slices.ContainsFunc(writable, func(folder string) bool { return within(f.real, folder) }):
		j.ask("write %s, outside the workspace", f.real)
	}
}

// isBelowPersistent reports whether only the workspace's own place makes a file
// persistent, as for a work tree that an agent keeps below its settings.
func (j *judgement) isBelowPersistent(f file) bool {
	inner, found := strings.CutPrefix(f.real, j.workspace+separator)
	return found && f.named == f.real && !j.policy.PersistentFiles.match(inner)
}

// change denies what no agent may edit.
func (j *judgement) change(f file, content string) {
	root := j.mirrorRoot(f.real)
	switch {
	case f.is(&j.policy.ProtectedFiles), root != "" && covers(filepath.Join(root, ".git"), f.real) && j.holdsSettings(root, f):
		j.forbid("change %s, on which a quarantine marker rests", f.real)
	case root == "" && slices.ContainsFunc(j.protectedPaths(), func(path string) bool { return covers(path, f.real) || covers(path, f.named) }):
		j.forbid("change %s, which configures the gate or the guard", f.real)
	case f.is(&j.policy.HostSettings) && (j.policy.DisablingText.match(content) || strings.Contains(content, `\u00`)):
		j.forbid("turn the guard's hook off in %s", f.real)
	}
}

// holdsSettings reports whether a file in a mirror's git directory is ours. In a gated clone of the user's, only the config is.
func (j *judgement) holdsSettings(root string, f file) bool {
	return covers(j.places.Mirrors, root) || strings.EqualFold(f.real, filepath.Join(root, ".git", "config"))
}

// displace denies taking away a folder that holds something protected.
func (j *judgement) displace(f file) {
	holds := func(path string) bool { return covers(f.real, path) && exists(path) }
	root := j.mirrorRoot(f.real)
	if slices.ContainsFunc(j.protectedPaths(), holds) || root != "" && holds(markerFolder(root)) {
		j.forbid("remove or replace %s, which holds files of the gate or the guard", f.real)
	}
}

func (j *judgement) protectedPaths() []string {
	if j.protected == nil {
		named := []string{j.policy.File, j.places.Mirrors}
		if j.places.Protected != nil {
			named = append(named, j.places.Protected()...)
		}
		j.protected = []string{}
		for _, path := range named {
			if path != "" {
				j.protected = append(j.protected, path, realPath(path))
			}
		}
	}
	return j.protected
}
