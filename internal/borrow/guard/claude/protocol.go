// Package claude speaks Claude Code's side of the guard: the hook's input and
// answer, the transcript, and the entry in the user's settings. It holds no policy.
package claude

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
)

// The events that the guard hooks. After a tool has run it only takes notes.
const (
	beforeTool = "PreToolUse"
	afterTool  = "PostToolUse"
)

// maxInput is far above what a model writes in one call.
const maxInput = 64 << 20

// ErrOtherEvent is returned by ReadCall for an event that is not about a tool.
var ErrOtherEvent = errors.New("not an event of a tool")

// object is decoded by exact key: a struct would let "Command" stand in for "command".
type object map[string]json.RawMessage

// fields reads the strings of an object, and keeps the first fault.
type fields struct {
	object
	err error
}

func (f *fields) optional(key string) (text string) {
	if raw, ok := f.object[key]; ok && json.Unmarshal(raw, &text) != nil && f.err == nil {
		f.err = fmt.Errorf("%s is not a string", key)
	}
	return text
}

func (f *fields) required(key string) string {
	text := f.optional(key)
	if text == "" && f.err == nil {
		f.err = fmt.Errorf("%s is missing", key)
	}
	return text
}

// ReadCall reads a hook's input. Workspace is the project's folder, which the host gives in CLAUDE_PROJECT_DIR.
func ReadCall(input io.Reader, workspace string) (guard.Call, error) {
	content, err := io.ReadAll(io.LimitReader(input, maxInput))
	if err != nil {
		return guard.Call{}, fmt.Errorf("reading the hook's input: %w", err)
	}
	var event, arguments fields
	if json.Unmarshal(content, &event.object) != nil {
		return guard.Call{}, errors.New("the hook's input is not a JSON object")
	}
	name := event.optional("hook_event_name")
	if name != "" && !strings.EqualFold(name, beforeTool) && name != afterTool {
		return guard.Call{}, ErrOtherEvent
	}
	call := guard.Call{Conversation: event.required("session_id"), Done: name == afterTool}
	if raw, ok := event.object["tool_input"]; ok && json.Unmarshal(raw, &arguments.object) != nil {
		return guard.Call{}, errors.New("the hook's input: tool_input is not an object")
	}
	call.Action = actionOf(event.required("tool_name"), &arguments)
	call.Action.Dir, call.Action.Workspace = event.required("cwd"), workspace
	call.Result = strings.Join(stringsIn(event.object["tool_response"]), "\n")
	if path := event.optional("transcript_path"); path != "" {
		call.History = transcript(path)
	}
	if err := errors.Join(event.err, arguments.err); err != nil {
		return guard.Call{}, fmt.Errorf("the hook's input: %w", err)
	}
	return call, nil
}

func actionOf(tool string, input *fields) guard.Action {
	a := guard.Action{Tool: tool}
	switch {
	case tool == "Bash" || tool == "PowerShell" || tool == "Monitor" && input.object["command"] != nil:
		a.Command, a.Windows = input.required("command"), tool == "PowerShell"
	case tool == "Read":
		a.Reads = []string{input.required("file_path")}
	case tool == "Write":
		a.Writes, a.Content = []string{input.required("file_path")}, input.optional("content")
	case tool == "Edit" || tool == "MultiEdit":
		// An edit's answer shows the lines around it.
		a.Writes = []string{input.required("file_path")}
		a.Reads, a.Content = a.Writes, input.optional("new_string")+strings.Join(stringsIn(input.object["edits"]), "")
	case tool == "NotebookEdit":
		a.Writes = []string{input.required("notebook_path")}
	case tool == "Grep":
		root := filepath.Join(input.optional("path"), ".")
		a.Searches = []string{root}
		if glob := input.optional("glob"); glob != "" && glob[0] != '!' {
			a.Reads = []string{filepath.Join(root, filepath.Base(glob))}
		}
	case tool == "Glob" || tool == "LS":
		a.Lists = []string{globRoot(input.optional("path"), input.optional("pattern"))}
	case tool == "WebFetch":
		a.URLs = []string{input.required("url")}
	default:
		a.Unknown = true
		for _, key := range slices.Sorted(maps.Keys(input.object)) {
			a.Mentions = append(a.Mentions, stringsIn(input.object[key])...)
		}
	}
	return a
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

// stringsIn returns every string in a JSON value, keys included.
func stringsIn(value json.RawMessage) (all []string) {
	for decoder := json.NewDecoder(strings.NewReader(string(value))); ; {
		token, err := decoder.Token()
		if err != nil {
			return all
		}
		if text, ok := token.(string); ok {
			all = append(all, text)
		}
	}
}

// WriteDecision answers the hook. No objection is no output: "allow" would skip the person's own prompts.
func WriteDecision(out io.Writer, decision guard.Decision) error {
	if decision.Verdict == guard.None {
		return nil
	}
	return json.NewEncoder(out).Encode(map[string]map[string]string{"hookSpecificOutput": {
		"hookEventName":            beforeTool,
		"permissionDecision":       decision.Verdict.String(),
		"permissionDecisionReason": decision.Reason,
	}})
}
