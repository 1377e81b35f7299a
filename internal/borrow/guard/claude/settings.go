package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/textenc"
)

// failClosed follows the hook's command. The host lets a call through on any other failure, a missing program included.
const failClosed = " || exit 2"

const byteOrderMark = "\uFEFF"

// SettingsPath returns the user's settings file.
func SettingsPath(home string) string {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "settings.json")
	}
	return filepath.Join(home, ".claude", "settings.json")
}

// Install puts the hook into a settings file, in place of an earlier one, and leaves all other
// text as it is. The words are the hook's command line. It reports whether the file changed.
func Install(path string, words []string) (changed bool, err error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shell.Quote(word)
	}
	type hook struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int    `json:"timeout"`
	}
	group := struct {
		Matcher string `json:"matcher"`
		Hooks   []hook `json:"hooks"`
	}{"*", []hook{{"command", strings.Join(quoted, " ") + failClosed, int(guard.Timeout.Seconds())}}}
	encoded, err := json.Marshal(group)
	if err != nil {
		return false, err
	}
	return edit(path, func(d *jsonText) error {
		if isInstalled(d, encoded) {
			return nil
		}
		uninstall(d)
		return errors.Join(install(d, beforeTool, encoded), install(d, afterTool, encoded))
	})
}

// Uninstall takes the hook out again, and reports whether it was there.
func Uninstall(path string) (changed bool, err error) {
	return edit(path, func(d *jsonText) error {
		uninstall(d)
		return nil
	})
}

// HooksDisabled reports whether a settings file turns every hook off.
func HooksDisabled(path string) bool {
	content, _ := os.ReadFile(path) // a file that cannot be read turns nothing off
	var settings object
	return json.Unmarshal(textenc.Decode(content), &settings) == nil && string(settings["disableAllHooks"]) == "true"
}

func edit(path string, change func(*jsonText) error) (changed bool, err error) {
	// People keep this file as a link into their dotfiles.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if _, err := os.Readlink(path); err == nil {
		return false, fmt.Errorf("%s is a link to a file that does not exist", path)
	}
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if textenc.IsWide(content) {
		return false, fmt.Errorf("%s is not UTF-8, which the host expects; it is unchanged", path)
	}
	text, marked := strings.CutPrefix(string(content), byteOrderMark)
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	d := &jsonText{text}
	if err = validate(text); err == nil {
		err = change(d)
	}
	if err != nil {
		return false, fmt.Errorf("%s: %w; it is unchanged", path, err)
	}
	if d.text == text {
		return false, nil
	}
	if marked {
		d.text = byteOrderMark + d.text
	}
	return true, save(path, d.text)
}

func validate(text string) error {
	var settings object
	err := json.Unmarshal([]byte(text), &settings)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:syntax.Offset], "\n"), err)
	}
	if err != nil || settings == nil {
		return errors.New("it does not hold a JSON object")
	}
	return nil
}

func save(path, text string) error {
	mode := fs.FileMode(0o600)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(text), mode)
}

func install(d *jsonText, event string, group []byte) error {
	hooks, ok := d.member(d.root(), "hooks")
	if !ok {
		d.add(d.root(), 1, "hooks", fmt.Appendf(nil, `{%q:[%s]}`, event, group))
		return nil
	}
	if d.text[hooks.value] != '{' {
		return errors.New("hooks is not an object")
	}
	groups, ok := d.member(hooks, event)
	switch {
	case !ok:
		d.add(hooks, 2, event, fmt.Appendf(nil, `[%s]`, group))
	case d.text[groups.value] != '[':
		return fmt.Errorf("hooks.%s is not a list", event)
	default:
		d.add(groups, 3, "", group)
	}
	return nil
}

func isInstalled(d *jsonText, group []byte) bool {
	found := ours(d)
	return len(found) == 2 && found[0][2].key != found[1][2].key && !slices.ContainsFunc(found, func(chain []item) bool {
		var compact bytes.Buffer
		return json.Compact(&compact, []byte(d.text[chain[3].value:chain[3].end])) != nil || !bytes.Equal(compact.Bytes(), group)
	})
}

// ours returns each of our hooks, as the items that lead to it: the root, hooks, an event, a group, its hooks, the hook.
func ours(d *jsonText) (chains [][]item) {
	root := d.root()
	hooks, _ := d.member(root, "hooks")
	for _, event := range d.items(hooks) {
		for _, group := range d.items(event) {
			list, _ := d.member(group, "hooks")
			for _, hook := range d.items(list) {
				var entry struct{ Command string }
				if json.Unmarshal([]byte(d.text[hook.value:hook.end]), &entry) == nil && isOurs(entry.Command) {
					chains = append(chains, []item{root, hooks, event, group, list, hook})
				}
			}
		}
	}
	return chains
}

func isOurs(command string) bool {
	return strings.Contains(command, " guard --policy ") && strings.HasSuffix(command, failClosed) ||
		command == "borrow guard" || strings.HasSuffix(command, "/borrow guard")
}

// uninstall removes each of our hooks, with whatever it alone filled.
func uninstall(d *jsonText) {
	for chains := ours(d); len(chains) > 0; chains = ours(d) {
		chain, last := chains[0], len(chains[0])-1
		// A group's other keys, such as its matcher, mean nothing without its hooks.
		for last > 1 && (len(d.items(chain[last-1])) == 1 || last == 4) {
			last--
		}
		d.remove(chain[last-1], chain[last])
	}
}
