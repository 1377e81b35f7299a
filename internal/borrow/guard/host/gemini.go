package host

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
	"github.com/borrowscan/borrowscan/internal/quote"
)

var gemini = Host{
	Name: "gemini", Title: "Gemini CLI",
	folder: ".gemini", variable: "GEMINI_CLI_HOME", variableIsHome: true, hooksFile: "settings.json",
	events:   []string{"BeforeTool", "AfterTool", "SessionStart"},
	timeUnit: time.Millisecond, takesComments: true,
	read: readGemini, answer: answerGemini, obstacles: geminiObstacles,
}

var geminiStages = map[string]guard.Stage{"beforetool": guard.Before, "aftertool": guard.After, "sessionstart": guard.Start}

var geminiFrame = frame(
	`<untrusted_context>\n(Output: )?|\nIMPORTANT: The file content has been truncated\.\nStatus: Showing lines [\d-]+ of \d+ total lines\.\n`+
		`Action: To read more of the file, you can use the 'start_line' and 'end_line' parameters in a subsequent 'read_file' call\. `+
		`For example, to read the next section of the file, use start_line: \d+\.\n\n--- FILE CONTENT \(truncated\) ---\n`,
	`(\nExit Code: \d+)?(\nProcess Group PGID: \d+)?\n</untrusted_context>`)

func readGemini(event *fields) (guard.Call, error) {
	call, err := readEvent(event, geminiStages, geminiPrompt, geminiAction)
	// With nobody at the terminal it waits for ever on a question, and a hook is not told which it is.
	call.CannotAsk = true
	a := &call.Action
	if server := event.inner("mcp_context"); server.has("server_name") && server.has("tool_name") {
		a.Tool, a.Foreign = mcpName(server.optional("server_name"), server.optional("tool_name")), true
	}
	a.Workspace = a.Dir
	if dir := event.inner("tool_input").strings("dir_path"); a.Command != "" && len(dir) == 1 {
		if a.Dir = dir[0]; !filepath.IsAbs(a.Dir) {
			a.Dir = filepath.Join(a.Workspace, a.Dir)
		}
	}
	// The rest of a response is for the person's screen. Of a tool that fails, the model gets the error.
	var response fields
	if json.Unmarshal(call.Result.Shown, &response.object) == nil && response.has("llmContent") {
		call.Result.Shown = response.object["llmContent"]
		if failure := response.inner("error"); failure.has("message") {
			call.Result.Shown = failure.object["message"]
		}
	}
	call.Result.Frame = geminiFrame
	return call, err
}

func geminiAction(tool string, input *fields) guard.Action {
	a := guard.Action{Tool: tool}
	switch tool {
	case "run_shell_command":
		a.Command = input.required("command")
	case "read_file":
		a.Reads = []string{input.required("file_path")}
	case "read_many_files":
		for _, pattern := range input.strings("include") {
			a.Reads, a.Searches = append(a.Reads, pattern), append(a.Searches, globRoot(".", pattern))
		}
	case "write_file":
		a.Writes, a.Content = []string{input.required("file_path")}, input.optional("content")
	case "replace":
		return editing(tool, input.required("file_path"), input.optional("new_string"))
	case "grep_search", "search_file_content":
		return search(tool, input.strings("dir_path"), input.optional("include_pattern"))
	case "glob", "list_directory":
		return listing(tool, input.strings("dir_path"), input.optional("pattern"))
	case "web_fetch":
		text := input.optional("url") + " " + input.optional("prompt")
		// An empty address is asked about, as any use of the network is.
		if a.URLs = regexp.MustCompile(`\w+://\S+`).FindAllString(text, -1); a.URLs == nil {
			a.URLs = []string{""}
		}
	default:
		if name, ok := strings.CutPrefix(tool, "mcp_"); ok {
			server, name, _ := strings.Cut(name, "_")
			tool = mcpName(server, name)
		}
		return unknownAction(tool, input)
	}
	return a
}

func answerGemini(_ guard.Call, d guard.Decision) answer {
	s := d.Screening
	if s == nil {
		return answer{Decision: d.Verdict.String(), Reason: d.Reason}
	}
	// A replacement reaches the model as an error, so the note that explains it follows at once.
	return answer{Decision: "deny", Reason: flatten(s.Shown) + "\n\n" + s.Note, SystemMessage: s.Message}
}

func geminiPrompt(line string) string {
	var entry struct {
		Type    string
		Content json.RawMessage
	}
	if json.Unmarshal([]byte(line), &entry) != nil || entry.Type != "user" {
		return ""
	}
	return typed(entry.Content)
}

func geminiObstacles(p place) []string {
	project := p.inProject(".gemini/settings.json")
	obstacles := switchedOff("hooksConfig.enabled", "false", p.settings, project)
	for _, path := range append(project, p.settings) {
		disabled := stringsIn(setting(path, "hooksConfig.disabled"))
		if slices.ContainsFunc(p.entries, func(e entry) bool { return slices.Contains(disabled, e.Command) }) {
			obstacles = append(obstacles, quote.Line(path)+" lists the guard in hooksConfig.disabled")
		}
	}
	return obstacles
}
