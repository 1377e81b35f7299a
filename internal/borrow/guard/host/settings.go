package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/shell"
)

// failClosed follows the hook's command. Most hosts let a call through on any other failure, a missing program included.
const failClosed = " || exit 2"

// hook is a command in a host's settings. Copilot CLI has its own names for the keys.
type hook struct {
	Type       string `json:"type"`
	Command    string `json:"command,omitempty"`
	Bash       string `json:"bash,omitempty"`
	Timeout    int64  `json:"timeout,omitempty"`
	TimeoutSec int64  `json:"timeoutSec,omitempty"`
}

func (h hook) line() string { return h.Command + h.Bash }

// entry is one of the guard's hooks, and where it stands.
type entry struct {
	hook
	event, matcher string
	// group is its place in the event's list, and index its place in that group.
	group, index int
	// chain leads from the root to the hook.
	chain []*hujson.Value
}

// Install puts the hook into a settings file, in place of an earlier one, and leaves all other
// text as it is. The words are the hook's command line. It reports whether the file changed.
func (h *Host) Install(path string, words []string) (changed bool, err error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shell.Quote(word)
	}
	return edit(path, func(d *document) error { return h.install(d, strings.Join(quoted, " ")+failClosed) })
}

// Uninstall takes the hook out again, and reports whether it was there.
func (h *Host) Uninstall(path string) (changed bool, err error) {
	var left json.RawMessage
	changed, err = edit(path, func(d *document) error {
		uninstall(d)
		left = plain(&d.root)
		return nil
	})
	// The file was the guard's alone.
	if changed && err == nil && h.flat && string(left) == `{"version":1}` {
		err = os.Remove(path)
	}
	return changed, err
}

func edit(path string, change func(*document) error) (changed bool, err error) {
	d, err := openDocument(path)
	if err != nil {
		return false, fmt.Errorf("%w; it is unchanged", err)
	}
	before := d.String()
	if err := change(d); err != nil {
		return false, fmt.Errorf("%s: %w; it is unchanged", path, err)
	}
	if d.String() == before {
		return false, nil
	}
	return true, d.save()
}

// item returns the hook that runs a command, and the JSON that an event's list holds for it.
func (h *Host) item(command string) (hook, []byte, error) {
	limit := int64(guard.Timeout / h.timeUnit)
	if h.flat {
		wanted := hook{Type: "command", Bash: command, TimeoutSec: limit}
		text, err := json.Marshal(wanted)
		return wanted, text, err
	}
	wanted := hook{Type: "command", Command: command, Timeout: limit}
	text, err := json.Marshal(struct {
		Matcher string `json:"matcher"`
		Hooks   []hook `json:"hooks"`
	}{"*", []hook{wanted}})
	return wanted, text, err
}

func (h *Host) install(d *document, command string) error {
	wanted, item, err := h.item(command)
	if err != nil {
		return err
	}
	found := entries(d)
	differs := func(e entry) bool { return e.hook != wanted || !e.matchesAll() }
	if len(found) == len(h.events) && len(h.unhooked(found)) == 0 && !slices.ContainsFunc(found, differs) {
		return nil
	}
	uninstall(d)
	if h.flat && member(&d.root, "version") == nil {
		d.add(&d.root, 1, "version", []byte("1"))
	}
	hooks := member(&d.root, "hooks")
	if hooks == nil {
		hooks = d.add(&d.root, 1, "hooks", []byte("{}"))
	}
	if hooks.Value.Kind() != '{' {
		return errors.New("hooks is not an object")
	}
	for _, event := range h.events {
		list := member(hooks, event)
		if list == nil {
			list = d.add(hooks, 2, event, []byte("[]"))
		}
		if list.Value.Kind() != '[' {
			return fmt.Errorf("hooks.%s is not a list", event)
		}
		d.add(list, 3, "", item)
	}
	return nil
}

func (e entry) matchesAll() bool { return slices.Contains([]string{"", "*", ".*"}, e.matcher) }

// unhooked returns the events that no entry covers in full.
func (h *Host) unhooked(found []entry) []string {
	return slices.DeleteFunc(slices.Clone(h.events), func(event string) bool {
		return slices.ContainsFunc(found, func(e entry) bool { return e.event == event && e.matchesAll() })
	})
}

// entries returns the guard's hooks, whether they stand in groups or in the event's own list.
func entries(d *document) (found []entry) {
	hooks := member(&d.root, "hooks")
	for i, list := range items(hooks) {
		for g, group := range items(list) {
			chain := []*hujson.Value{&d.root, hooks, list}
			candidates := []*hujson.Value{group}
			if inner := member(group, "hooks"); inner != nil {
				chain, candidates = append(chain, group, inner), items(inner)
			}
			for index, candidate := range candidates {
				e := entry{event: keyOf(hooks, i), group: g, index: index, chain: append(slices.Clone(chain), candidate)}
				// A key of another type leaves the others read.
				_, _ = json.Unmarshal(plain(candidate), &e.hook), json.Unmarshal(plain(member(group, "matcher")), &e.matcher)
				if isOurs(e.line()) {
					found = append(found, e)
				}
			}
		}
	}
	return found
}

func isOurs(command string) bool {
	installed := strings.Contains(command, " guard --policy ") && strings.HasSuffix(command, failClosed)
	program, flags, _ := strings.Cut(command, " guard")
	named := program == "borrow" || strings.HasSuffix(program, "/borrow")
	hooks := flags == "" || strings.HasPrefix(flags, " --host") || strings.HasPrefix(flags, " --screen")
	return installed || named && hooks && program != command
}

// uninstall removes each of our hooks, with whatever it alone filled.
func uninstall(d *document) {
	// In a chain through a group, this is the group's list. Its other keys, such as its matcher, mean nothing without it.
	const groupHooks = 4
	for found := entries(d); len(found) > 0; found = entries(d) {
		chain := found[0].chain
		last := len(chain) - 1
		for last > 1 && (last == groupHooks || isOnlyItem(chain[last-1])) {
			last--
		}
		remove(chain[last-1], chain[last])
	}
}

// isOnlyItem reports whether a container holds one item and no comment.
func isOnlyItem(container *hujson.Value) bool {
	return len(items(container)) == 1 && len(bytes.TrimSpace(slices.Concat(*gap(container, 0), *gap(container, 1)))) == 0
}
