package guard

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
)

// judgement is the state of one Judge.
type judgement struct {
	*Guard
	action         Action
	conversation   Conversation
	dir, workspace string
	untrusted      []string
	// protected and kept are empty until they are needed.
	kept      string
	protected []string
	mirrors   map[string]*mirror
	// gated and exports remember which folders are the top of one.
	gated, exports map[string]bool

	objections []objection
	objected   map[objection]bool
	namesAWay  bool
	taint      string
	hosts      []string
	origin     origin
}

func newJudgement(g *Guard, action Action, conversation Conversation) *judgement {
	return &judgement{
		Guard: g, action: action, conversation: conversation,
		dir: realPath(action.Dir), workspace: realPath(cmp.Or(action.Workspace, conversation.Workspace, action.Dir)),
		untrusted: g.policy.folders(g.policy.Untrusted, g.places.Home),
		origin:    origin{foreign: action.Foreign},
		mirrors:   map[string]*mirror{}, gated: map[string]bool{}, exports: map[string]bool{}, objected: map[objection]bool{},
	}
}

func (j *judgement) taints(cause, subject string) {
	j.origin.foreign = true
	if j.taint == "" {
		j.taint = cause + " " + show(subject)
	}
}

// file is a path as it was named, and as it is after its links.
type file struct{ named, real string }

func fileAt(path string) file { return file{filepath.Clean(path), realPath(path)} }

func (f file) is(patterns *paths) bool { return patterns.match(f.named) || patterns.match(f.real) }

func (f file) isAt(path string) bool { return fold(path) == fold(f.real) }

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
	// A file that is gone by now was still read in its role.
	if len(j.origin.places) == 0 && len(a.Reads) == 1 {
		j.origin.places = []file{fileAt(absolute(a.Reads[0], j.dir, j.places.Home))}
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
		j.origin.served = j.policy.ServingTools.match(a.Tool)
	case a.Unknown && !j.policy.HarmlessTools.match(a.Tool):
		input := strings.Join(a.Mentions, " ")
		j.askIfTainted("use %s, whose effect the guard does not know, with: %s", a.Tool, cmp.Or(strings.TrimSpace(input), "no text"))
		for _, text := range a.Mentions {
			j.mention(text, j.dir, input)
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
	} else if export := j.exportRoot(path); export != "" {
		j.taints("read borrowed text in the export", export)
	}
	return root
}

// list judges a use of a path that shows at most the names in it. It returns what enter does.
func (j *judgement) list(f file) (root string) {
	if root = j.enter(f.real); root == "" {
		return ""
	}
	switch m := j.mirror(root); {
	case m.Refusal == quarantine.Stale:
		j.redirect("read %s, in a mirror that is not cleared (stale: %s scans it again)", f.real, j.regate(root))
	case m.Refusal != "":
		j.denyAlways("read %s, in a mirror that is not cleared (%s)", f.real, string(m.Refusal))
	case slices.ContainsFunc(m.Withheld, f.isAt):
		j.denyAlways("read %s, which the gate withholds", f.real)
	}
	return root
}

func (j *judgement) read(f file) {
	root := j.list(f)
	j.shows(f)
	if root != "" && slices.ContainsFunc(j.mirror(root).WithheldInPart, f.isAt) {
		j.redirect("read %s, of which the gate withholds a passage (%s gives the rest)", f.real, j.servedBy(root))
	}
	if covers(j.keptFolder(), f.real) {
		j.denyAlways("read %s, which holds text that was withheld", f.real)
	}
	if f.is(&j.policy.SecretFiles) {
		j.denyIfTainted("read the secret %s", f.named)
	}
	// Its objects hold the withheld files too.
	if root != "" && covers(filepath.Join(root, ".git", "objects"), f.real) {
		j.search(file{root, root})
	}
}

// search judges reading everything below a folder.
func (j *judgement) search(f file) {
	j.shows(f)
	if kept := j.keptFolder(); covers(f.real, kept) && covers(filepath.Dir(kept), f.real) {
		j.denyAlways("read everything below %s, text that was withheld included", f.real)
	}
	if covers(f.real, realPath(j.places.Home)) && j.places.Home != "" {
		j.denyIfTainted("read everything below %s, secrets included", f.named)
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
		inside := func(name string) bool { return covers(f.real, name) }
		if m := j.mirror(root); slices.ContainsFunc(m.Withheld, inside) {
			j.denyAlways("read everything below %s, where the gate withholds a file", f.real)
		} else if slices.ContainsFunc(m.WithheldInPart, inside) {
			j.redirect("read everything below %s, where the gate withholds a passage (borrowscan export makes a copy to search)", f.real)
		}
	}
}

func (j *judgement) write(f file, content string) {
	j.enter(f.real)
	j.change(f, content)
	writable := j.policy.folders(j.policy.Writable, j.places.Home)
	switch {
	case f.is(&j.policy.PersistentFiles) && !j.isBelowPersistent(f):
		j.askIfTainted("change %s, which lasts beyond this conversation", f.real)
	case !within(f.real, j.workspace) && !withinAny(f.real, writable):
		j.askIfTainted("write %s, outside the workspace", f.real)
	}
}

// isBelowPersistent reports whether only the workspace's own place makes a file
// persistent, as for a work tree that an agent keeps below its settings.
func (j *judgement) isBelowPersistent(f file) bool {
	inner, found := below(f.real, j.workspace)
	return found && f.named == f.real && !j.policy.PersistentFiles.match(inner)
}

// change denies what no agent may edit.
func (j *judgement) change(f file, content string) {
	root := j.mirrorRoot(f.real)
	switch {
	case f.is(&j.policy.ProtectedFiles), root != "" && covers(filepath.Join(root, ".git"), f.real) && j.holdsSettings(root, f):
		j.denyAlways("change %s, on which a quarantine marker rests", f.real)
	case root == "" && slices.ContainsFunc(j.protectedPaths(), func(path string) bool { return covers(path, f.real) || covers(path, f.named) }):
		j.denyAlways("change %s, which configures the gate or the guard", f.real)
	case f.is(&j.policy.HostSettings) && j.disablesHooks(content):
		j.denyAlways("turn the guard's hook off in %s", f.real)
	}
}

// disablesHooks reports whether text may hold a host's switch for hooks, however it is spaced, quoted or escaped.
func (j *judgement) disablesHooks(content string) bool {
	bare := strings.NewReplacer(" ", "", "\t", "", `"`, "", "'", "", `\`, "").Replace(content)
	return j.policy.DisablingText.match(content) || j.policy.DisablingText.match(bare) || strings.Contains(content, `\u00`)
}

// keptFolder is where the passages that the screen withheld are kept for the person.
func (j *judgement) keptFolder() string {
	if j.kept == "" && j.places.Store != "" {
		j.kept = realPath(j.places.Store.keptFolder())
	}
	return j.kept
}

// holdsSettings reports whether a file in a mirror's git directory is ours. In a gated clone of the user's, only the config is.
func (j *judgement) holdsSettings(root string, f file) bool {
	return j.isBorrowed(root) || f.isAt(filepath.Join(root, ".git", "config"))
}

// displace denies taking away a folder that holds something protected.
func (j *judgement) displace(f file) {
	holds := func(path string) bool { return covers(f.real, path) && exists(path) }
	root := j.mirrorRoot(f.real)
	if slices.ContainsFunc(j.protectedPaths(), holds) || holds(markerFolder(root)) {
		j.denyAlways("remove or replace %s, which holds files of the gate or the guard", f.real)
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
