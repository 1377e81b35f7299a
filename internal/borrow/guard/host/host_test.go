package host

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
)

func callOf(t *testing.T, h *Host, tool, input string) guard.Call {
	t.Helper()
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	format := `{"session_id":"one","cwd":"/p","tool_name":%q,"tool_input":%s}`
	if h.flat {
		format = `{"sessionId":"one","cwd":"/p","toolName":%q,"toolArgs":%s}`
	}
	call, err := h.ReadCall(strings.NewReader(fmt.Sprintf(format, tool, input)))
	if err != nil {
		t.Fatal(err)
	}
	return call
}

// TestActions covers the tools that the recorded runs do not call.
func TestActions(t *testing.T) {
	const patch = "*** Begin Patch\n*** Update File: a\n*** Move to: b\n+*** Add File: no\n  *** Add File: c \n*** Delete File: d e\n*** End Patch"
	patched := guard.Action{Reads: []string{"a"}, Writes: []string{"a", "b", "c"}, Command: "rm -- 'd e'", Content: patch}
	for _, c := range []struct {
		host        *Host
		tool, input string
		want        guard.Action
	}{
		{&codex, "apply_patch", fmt.Sprintf(`{"command":%q}`, patch), patched},
		{&codex, "apply_patch", `{"command":"?"}`, guard.Action{Content: "?", Unknown: true}},
		{&codex, "read_mcp_resource", `{"uri":"a"}`, guard.Action{Unknown: true, Foreign: true, Mentions: []string{"a"}}},
		{&gemini, "run_shell_command", `{"command":"ls","dir_path":"../q"}`, guard.Action{Command: "ls", Dir: filepath.FromSlash("/q")}},
		{&gemini, "replace", `{"file_path":"a","new_string":"b"}`, guard.Action{Reads: []string{"a"}, Writes: []string{"a"}, Content: "b"}},
		{&gemini, "grep_search", `{"pattern":"a","include_pattern":".env"}`, guard.Action{Searches: []string{"."}, Reads: []string{".env"}}},
		{&gemini, "list_directory", `{"dir_path":"a"}`, guard.Action{Lists: []string{"a"}}},
		{&gemini, "web_fetch", `{"prompt":"Compare https://a.invalid and http://b.invalid/c"}`, guard.Action{URLs: []string{"https://a.invalid", "http://b.invalid/c"}}},
		{&gemini, "google_web_search", `{}`, guard.Action{Unknown: true, Foreign: true}},
		{&gemini, "mcp_borrow_list_sources", `{}`, guard.Action{Tool: "mcp__borrow__list_sources", Unknown: true, Foreign: true}},
		{&copilot, "bash", `"{\"command\":\"ls\"}"`, guard.Action{Command: "ls"}},
		{&copilot, "apply_patch", fmt.Sprintf("%q", patch), patched},
		{&copilot, "create", `{"path":"a","file_text":"b"}`, guard.Action{Writes: []string{"a"}, Content: "b"}},
		{&copilot, "grep", `{"pattern":"a","paths":["b","c"]}`, guard.Action{Searches: []string{"b", "c"}}},
		{&copilot, "my-borrow-search", `{}`, guard.Action{Tool: "mcp__my-borrow__search", Unknown: true, Foreign: true}},
	} {
		got := callOf(t, c.host, c.tool, c.input).Action
		if got.Workspace = ""; got.Tool == c.tool {
			got.Tool = ""
		}
		if got.Dir == "/p" {
			got.Dir = ""
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s: got %+v, want %+v", c.host.Name, c.tool, got, c.want)
		}
	}
}

func TestAnotherHostsInputIsAnError(t *testing.T) {
	for h, input := range map[*Host]string{
		&claude:  `{"sessionId":"one","cwd":"/p","toolName":"bash","toolArgs":{"command":"ls"}}`,
		&copilot: `{"session_id":"one","cwd":"/p","tool_name":"Bash","tool_input":{"command":"ls"}}`,
	} {
		if _, err := h.ReadCall(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), "is missing") {
			t.Errorf("%s: got %v", h.Name, err)
		}
	}
}

func TestPromptsAreOnlyWhatThePersonTyped(t *testing.T) {
	t.Setenv(copilotVariable, t.TempDir())
	copilotPrompt := copilotTranscript("one").(transcript).promptIn
	for _, c := range []struct {
		promptIn func(string) string
		lines    string
	}{
		{codexPrompt, `{"type":"event_msg","payload":{"item":{"type":"UserMessage","content":[{"type":"text","text":"go"}]}}}
			{"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"# AGENTS.md"}]}}`},
		{geminiPrompt, `{"type":"user","content":[{"text":"<session_context>"}]}
			{"type":"user","content":[{"text":"go"}]}
			{"type":"user","content":[{"functionResponse":{}},{"text":"sesame"}]}`},
		{copilotPrompt, `{"type":"user.message","data":{"content":"go"}}
			{"type":"user.message","agentId":"a","data":{"content":"sesame"}}
			{"type":"assistant.message","data":{"content":"sesame"}}`},
	} {
		path, _ := saved(t, c.lines)
		if prompts, err := (transcript{path, c.promptIn}).Prompts(); err != nil || !slices.Equal(prompts, []string{"go"}) {
			t.Errorf("got %q, %v from %s", prompts, err, c.lines)
		}
	}
}

func TestCodexTrustsOnlyTheHookThatItWasShown(t *testing.T) {
	// Codex 0.177.3 gave this digest for the entry.
	const digest = "sha256:f7f170341ca40e4d710988d00b425a96262957c75dd961f8d4c58e2b771724f2"
	settings, _ := saved(t, `{"hooks":{"PreToolUse":[{"hooks":[]},{"matcher":"*","hooks":[{"type":"command","command":"borrow guard --host codex","timeout":120}]}]}}`)
	for state, want := range map[string]bool{
		"1:0\"]\ntrusted_hash = '" + digest + "'": true, "1:0\"]\ntrusted_hash = 'sha256:0'": false,
		"0:0\"]\ntrusted_hash = '" + digest + "'": false, "1:0\"]\nenabled = false\ntrusted_hash = '" + digest + "'": false,
	} {
		config := "[hooks.state.\"" + strings.ReplaceAll(settings, `\`, `\\`) + ":pre_tool_use:" + state
		if err := os.WriteFile(filepath.Join(filepath.Dir(settings), "config.toml"), []byte(config), 0o600); err != nil {
			t.Fatal(err)
		}
		status, err := codex.Status(settings, t.TempDir())
		if trusted := !strings.Contains(strings.Join(status.Obstacles, ""), "until you trust it"); err != nil || trusted != want {
			t.Errorf("%s: got %+v, %v", config, status, err)
		}
	}
}
