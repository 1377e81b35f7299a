package host

import (
	"encoding/json"
	"os"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
)

var claude = Host{
	Name: "claude", Title: "Claude Code",
	folder: ".claude", variable: "CLAUDE_CONFIG_DIR", hooksFile: "settings.json",
	events:   []string{"PreToolUse", "PostToolUse", "PostToolUseFailure", "SessionStart"},
	timeUnit: time.Second,
	read:     readClaude, answer: answerClaude,
	obstacles: func(p place) []string {
		return switchedOff("disableAllHooks", "true", p.settings, p.inProject(".claude/settings.json", ".claude/settings.local.json"))
	},
}

var claudeStages = map[string]guard.Stage{"pretooluse": guard.Before, "posttooluse": guard.After, "posttoolusefailure": guard.After, "sessionstart": guard.Start}

func readClaude(event *fields) (guard.Call, error) {
	call, err := readEvent(event, claudeStages, claudePrompt, claudeAction)
	call.Action.Workspace = os.Getenv("CLAUDE_PROJECT_DIR")
	switch {
	case event.optional("hook_event_name") == "PostToolUseFailure":
		call.Result = resultOf(event.object["error"])
		call.Result.Fixed = true
	case call.Action.Writes != nil:
		// The hook gets the whole file, but the model only word that it was changed.
		call.Result.Shown = nil
	}
	return call, err
}

func claudeAction(tool string, input *fields) guard.Action {
	a := guard.Action{Tool: tool}
	watchesCommand := tool == "Monitor" && input.has("command")
	switch {
	case tool == "Bash" || tool == "PowerShell" || watchesCommand:
		a.Command, a.Windows = input.required("command"), tool == "PowerShell"
	case tool == "Read":
		a.Reads = []string{input.required("file_path")}
	case tool == "Write":
		a.Writes, a.Content = []string{input.required("file_path")}, input.optional("content")
	case tool == "Edit" || tool == "MultiEdit":
		return editing(tool, input.required("file_path"), input.optional("new_string")+strings.Join(input.strings("edits"), ""))
	case tool == "NotebookEdit":
		a.Writes = []string{input.required("notebook_path")}
	case tool == "Grep":
		return search(tool, input.strings("path"), input.optional("glob"))
	case tool == "Glob" || tool == "LS":
		return listing(tool, input.strings("path"), input.optional("pattern"))
	case tool == "WebFetch":
		a.URLs = []string{input.required("url")}
	default:
		return unknownAction(tool, input)
	}
	return a
}

func answerClaude(call guard.Call, d guard.Decision) answer {
	s := d.Screening
	if s == nil {
		return answer{Specific: &specific{Event: "PreToolUse", permission: permissionOf(d)}}
	}
	event := "PostToolUse"
	if call.Result.Fixed {
		event = "PostToolUseFailure"
	}
	return answer{SystemMessage: s.Message, Specific: &specific{Event: event, permission: permission{Note: s.Note}, UpdatedToolOutput: s.Shown}}
}

// claudePrompt passes over summaries, skills and a subagent's orders, which are filed as the user's and may hold borrowed text.
func claudePrompt(line string) string {
	var entry struct {
		Type                                  string
		IsMeta, IsSidechain, IsCompactSummary bool
		Message                               struct{ Content json.RawMessage }
	}
	if json.Unmarshal([]byte(line), &entry) != nil || entry.Type != "user" || entry.IsMeta || entry.IsSidechain || entry.IsCompactSummary {
		return ""
	}
	return typed(entry.Message.Content)
}
