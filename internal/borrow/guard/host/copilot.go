package host

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
)

const copilotFolder, copilotVariable = ".copilot", "COPILOT_HOME"

var copilot = Host{
	Name: "copilot", Title: "Copilot CLI",
	folder: copilotFolder, variable: copilotVariable, hooksFile: "hooks/borrow.json", protected: []string{"hooks", "settings.json", "config.json"},
	events:   []string{"preToolUse", "postToolUse", "postToolUseFailure", "sessionStart"},
	timeUnit: time.Second, flat: true,
	read: readCopilot, answer: answerCopilot,
	obstacles: func(p place) []string {
		project := p.inProject(".claude/settings.json", ".claude/settings.local.json", ".github/copilot/settings.json", ".github/copilot/settings.local.json")
		return slices.Concat(switchedOff("disableAllHooks", "true", p.settings, nil),
			switchedOff("disableAllHooks", "true", filepath.Join(p.folder, "settings.json"), project))
	},
}

var copilotFrame = frame(``, `\n?<shellId: \w{1,12} completed with exit code \d+>`)

type toolResult struct {
	Type string          `json:"resultType"`
	Text json.RawMessage `json:"textResultForLlm"`
}

// readCopilot tells the event by its keys, since the input does not name it.
func readCopilot(event *fields) (guard.Call, error) {
	call := guard.Call{Conversation: event.required("sessionId"), Parent: event.optional("parentAgentId")}
	input := &fields{}
	switch {
	case event.has("source") && !event.has("toolName"):
		call.Stage = startOf(event)
	case event.has("toolResult"):
		call.Stage, call.Result = guard.After, resultOf(event.inner("toolResult").object["textResultForLlm"])
	case event.has("error"):
		call.Stage, call.Result = guard.After, resultOf(event.object["error"])
		call.Result.Fixed = true
	}
	if call.Stage == guard.Before || call.Stage == guard.After {
		input = copilotArguments(event)
		call.Action = copilotAction(event.required("toolName"), input)
	}
	call.Action.Dir, call.Result.Frame = event.required("cwd"), copilotFrame
	call.History = copilotTranscript(cmp.Or(call.Parent, call.Conversation))
	return call, input.err
}

// copilotArguments takes them as an object, as an object in a string, or as the bare text of a patch.
func copilotArguments(event *fields) *fields {
	var text string
	if json.Unmarshal(event.object["toolArgs"], &text) != nil {
		return event.inner("toolArgs")
	}
	input := &fields{}
	if json.Unmarshal([]byte(text), &input.object) != nil {
		input.object = object{"input": event.object["toolArgs"]}
	}
	return input
}

func copilotAction(tool string, input *fields) guard.Action {
	a := guard.Action{Tool: tool}
	folders := append(input.strings("paths"), input.strings("path")...)
	switch tool {
	case "bash", "powershell":
		a.Command, a.Windows = input.required("command"), tool == "powershell"
	case "write_bash":
		a.Command = input.required("input")
	case "view":
		a.Reads = []string{input.required("path")}
	case "create":
		a.Writes, a.Content = []string{input.required("path")}, input.optional("file_text")
	case "edit":
		return editing(tool, input.required("path"), input.optional("new_str"))
	case "apply_patch":
		return patching(tool, input.optional("input")+input.optional("patch"))
	case "grep", "rg":
		return search(tool, folders, input.optional("glob"))
	case "glob":
		return listing(tool, folders, input.optional("pattern"))
	case "web_fetch":
		a.URLs = []string{input.required("url")}
	default:
		// Only an MCP server's tool has a hyphen in its name.
		if i := strings.LastIndexByte(tool, '-'); i > 0 {
			tool = mcpName(tool[:i], tool[i+1:])
		}
		return unknownAction(tool, input)
	}
	return a
}

func answerCopilot(call guard.Call, d guard.Decision) answer {
	s := d.Screening
	if s == nil {
		return answer{permission: permissionOf(d)}
	}
	a := answer{permission: permission{Note: s.Note}}
	if !call.Result.Fixed {
		a.ModifiedResult = &toolResult{"success", s.Shown}
	}
	return a
}

// copilotTranscript returns the record that the host keeps of a conversation, whose path it does not give.
func copilotTranscript(id string) guard.History {
	home, err := os.UserHomeDir()
	folder := filepath.Join(home, copilotFolder)
	if dir := os.Getenv(copilotVariable); filepath.IsAbs(dir) {
		folder = dir
	}
	if err != nil || !filepath.IsLocal(id) {
		return nil
	}
	return transcript{filepath.Join(folder, "session-state", id, "events.jsonl"), func(line string) string {
		var entry struct {
			Type, AgentID string
			Data          struct{ Content json.RawMessage }
		}
		if json.Unmarshal([]byte(line), &entry) != nil || entry.Type != "user.message" || entry.AgentID != "" {
			return ""
		}
		return typed(entry.Data.Content)
	}}
}
