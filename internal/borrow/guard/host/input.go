package host

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/borrow/guard/screen"
	"github.com/borrowscan/borrowscan/internal/shell"
)

// object is decoded by exact key: a struct would let "Command" stand in for "command".
type object map[string]json.RawMessage

// fields reads the members of an object, and keeps the first fault.
type fields struct {
	object
	err error
}

func (f *fields) fail(format, key string) {
	if f.err == nil {
		f.err = fmt.Errorf(format, key)
	}
}

func (f *fields) has(key string) bool { return f.object[key] != nil }

func (f *fields) optional(key string) (text string) {
	if f.has(key) && json.Unmarshal(f.object[key], &text) != nil {
		f.fail("%s is not a string", key)
	}
	return text
}

func (f *fields) required(key string) string {
	text := f.optional(key)
	if text == "" {
		f.fail("%s is missing", key)
	}
	return text
}

// strings returns every string in a member, which may be one string or a list.
func (f *fields) strings(key string) []string { return stringsIn(f.object[key]) }

// inner returns a member that is an object, or else no members.
func (f *fields) inner(key string) *fields {
	inner := &fields{}
	if f.has(key) && json.Unmarshal(f.object[key], &inner.object) != nil {
		f.fail("%s is not an object", key)
	}
	return inner
}

// stringsIn returns every string in a JSON value, keys included.
func stringsIn(value json.RawMessage) (all []string) {
	for decoder := json.NewDecoder(bytes.NewReader(value)); ; {
		token, err := decoder.Token()
		if err != nil {
			return all
		}
		if text, ok := token.(string); ok {
			all = append(all, text)
		}
	}
}

// readEvent reads the layout that Claude Code, Codex and Gemini CLI share. Stages gives the stage of each event's name.
func readEvent(event *fields, stages map[string]guard.Stage, promptIn func(string) string, actionOf func(tool string, input *fields) guard.Action) (guard.Call, error) {
	// An input that names no event is judged as a call that is about to run.
	name := strings.ToLower(event.optional("hook_event_name"))
	stage, known := stages[name]
	if !known && name != "" {
		return guard.Call{}, ErrOtherEvent
	}
	call := guard.Call{Stage: stage, Conversation: event.required("session_id")}
	input := event.inner("tool_input")
	if stage == guard.Start {
		call.Stage = startOf(event)
	} else {
		call.Action = actionOf(event.required("tool_name"), input)
		call.Result = resultOf(event.object["tool_response"])
	}
	call.Action.Dir = event.required("cwd")
	if path := event.optional("transcript_path"); path != "" {
		call.History = transcript{path, promptIn}
	}
	return call, input.err
}

// startOf tells a new conversation from one that goes on. A source that we do not know may bring old text.
func startOf(event *fields) guard.Stage {
	if slices.Contains([]string{"", "startup", "new", "clear"}, event.optional("source")) {
		return guard.Start
	}
	return guard.Continue
}

func resultOf(shown json.RawMessage) guard.Result {
	return guard.Result{Shown: shown, Strings: stringsIn(shown)}
}

// mcpName is how the policy names an MCP server's tool, whatever the host calls it.
func mcpName(server, tool string) string { return "mcp__" + server + "__" + tool }

// unknownAction describes a tool by its name and the strings of its input alone.
func unknownAction(tool string, input *fields) guard.Action {
	name := strings.ToLower(strings.ReplaceAll(tool, "_", ""))
	a := guard.Action{Tool: tool, Unknown: true, Foreign: strings.Contains(name, "mcp") || strings.HasSuffix(name, "websearch")}
	for _, key := range slices.Sorted(maps.Keys(input.object)) {
		a.Mentions = append(a.Mentions, input.strings(key)...)
	}
	return a
}

// search describes a search of folders, or of the working directory, for the files that a pattern may name.
func search(tool string, folders []string, glob string) guard.Action {
	a := guard.Action{Tool: tool}
	for _, folder := range orHere(folders) {
		root := filepath.Join(folder, ".")
		a.Searches = append(a.Searches, root)
		if glob != "" && glob[0] != '!' {
			a.Reads = append(a.Reads, filepath.Join(root, filepath.Base(glob)))
		}
	}
	return a
}

// listing describes a listing of the names in folders that match a pattern.
func listing(tool string, folders []string, pattern string) guard.Action {
	a := guard.Action{Tool: tool}
	for _, folder := range orHere(folders) {
		a.Lists = append(a.Lists, globRoot(folder, pattern))
	}
	return a
}

func orHere(folders []string) []string {
	if len(folders) == 0 {
		return []string{"."}
	}
	return folders
}

// globRoot returns the folder below which a pattern's matches lie.
func globRoot(folder, pattern string) string {
	if wild := strings.IndexAny(pattern, "*?[{"); wild >= 0 {
		pattern = pattern[:strings.LastIndexByte(pattern[:wild], '/')+1]
	}
	if filepath.IsAbs(pattern) || strings.HasPrefix(pattern, "~") {
		return pattern
	}
	return filepath.Join(folder, pattern, ".")
}

// editing describes a change to part of a file, whose answer may show the lines around it.
func editing(tool, path, content string) guard.Action {
	return guard.Action{Tool: tool, Reads: []string{path}, Writes: []string{path}, Content: content}
}

// patching describes apply_patch, the edit format of OpenAI's models.
func patching(tool, patch string) guard.Action {
	a := guard.Action{Tool: tool, Content: patch}
	var deleted []string
	for line := range strings.Lines(patch) {
		heading, path, _ := strings.Cut(strings.TrimSpace(line), ": ")
		path = strings.TrimSpace(path)
		switch heading {
		case "*** Update File":
			a.Reads, a.Writes = append(a.Reads, path), append(a.Writes, path)
		case "*** Add File", "*** Move to":
			a.Writes = append(a.Writes, path)
		case "*** Delete File":
			deleted = append(deleted, "rm -- "+shell.Quote(path))
		}
	}
	a.Command = strings.Join(deleted, "; ")
	a.Unknown = a.Writes == nil && deleted == nil
	return a
}

// flatten returns the text of a result for a host that takes a replacement only as one string.
func flatten(shown json.RawMessage) string {
	var text string
	if json.Unmarshal(shown, &text) == nil {
		return text
	}
	var blocks []struct{ Text string }
	if json.Unmarshal(shown, &blocks) != nil {
		return string(shown)
	}
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = block.Text
	}
	return strings.Join(texts, "\n")
}

// frame returns a screen's test for the lines that a host puts around a tool's text.
// The expressions match only the host's own words, since what they match is not screened.
func frame(head, tail string) screen.Frame {
	const longest = 512
	compile := sync.OnceValues(func() (*regexp.Regexp, *regexp.Regexp) {
		return regexp.MustCompile(`^(?:` + head + `)`), regexp.MustCompile(`(?:` + tail + `)$`)
	})
	return func(text string) (string, string, string) {
		first, last := compile()
		before := first.FindString(text[:min(len(text), longest)])
		text = text[len(before):]
		after := last.FindString(text[max(0, len(text)-longest):])
		return before, text[:len(text)-len(after)], after
	}
}
