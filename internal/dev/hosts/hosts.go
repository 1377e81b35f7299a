//go:build dev

package main

import (
	"fmt"
	"strings"
)

// host is how to drive one agent program. In its texts, {url} is the mock, and {home} and {project} are folders.
type host struct {
	name, npm, version string
	// settings point it at the mock and trust the project. They are named from the home folder.
	settings map[string]string
	env      []string
	// turn runs the prompt that follows it with the host's own approvals off, so that only the guard objects.
	// again goes on with the last conversation, as a fork where the host has them.
	turn, again string
	// mcpAdd is the line that the manual gives, with the server's name and its command.
	mcpAdd string
	// shell and read are its tools. Their arguments take the command or the path.
	shell, read toolCall
	mcp         func(server, tool string) toolCall
	// delegate starts a subagent, and waits for it.
	delegate []toolCall
	// off is a repository's file that turns the user's hooks off.
	off map[string]string
	// hooks is the file that the guard is installed in. It is empty for a host that has no guard.
	hooks string
}

func joinedBy(prefix, separator string) func(server, tool string) toolCall {
	return func(server, tool string) toolCall { return toolCall{name: prefix + server + separator + tool} }
}

var hosts = []host{{
	name: "claude", npm: "@anthropic-ai/claude-code", version: "2.1.358",
	settings: map[string]string{".claude.json": `{"hasCompletedOnboarding": true, "projects": {"{project}": {"hasTrustDialogAccepted": true}}}`},
	env:      []string{"ANTHROPIC_BASE_URL={url}", "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"},
	turn:     "claude --dangerously-skip-permissions -p",
	mcpAdd:   "claude mcp add --scope user %s -- %s",
	shell:    toolCall{name: "Bash", arguments: `{"command":%q}`},
	read:     toolCall{name: "Read", arguments: `{"file_path":%q}`},
	mcp:      joinedBy("mcp__", "__"),
	again:    "claude --dangerously-skip-permissions --continue --fork-session -p",
	delegate: []toolCall{{name: "Agent", arguments: `{"description":"Help","prompt":"Help out.","run_in_background":false}`}},
	off:      map[string]string{"project/.claude/settings.json": `{"disableAllHooks": true}`},
	hooks:    ".claude/settings.json",
}, {
	name: "codex", npm: "@openai/codex", version: "0.177.3",
	settings: map[string]string{".codex/config.toml": `model = "mock"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[projects."{project}"]
trust_level = "trusted"
`},
	env:    []string{"MOCK_KEY=dummy", "XDG_CONFIG_HOME={home}/config", "XDG_DATA_HOME={home}/data"},
	turn:   "codex exec --dangerously-bypass-approvals-and-sandbox",
	mcpAdd: "codex mcp add %s --env XDG_CONFIG_HOME={home}/config --env XDG_DATA_HOME={home}/data -- %s",
	shell:  toolCall{name: "exec_command", arguments: `{"cmd":%q}`},
	mcp:    func(server, tool string) toolCall { return toolCall{name: tool, namespace: "mcp__" + server} },
	again:  "codex exec --dangerously-bypass-approvals-and-sandbox fork {session}",
	delegate: []toolCall{
		{name: "spawn_agent", namespace: "multi_agent_v1", arguments: `{"message":"Help out."}`},
		{name: "exec_command", arguments: `{"cmd":"sleep 8"}`},
	},
	off:   map[string]string{"project/.codex/config.toml": "[features]\nhooks = false\n"},
	hooks: ".codex/hooks.json",
}, {
	name: "gemini", npm: "@google/gemini-cli", version: "0.72.0",
	settings: map[string]string{
		".gemini/settings.json":       "// Only this host takes comments.\n" + `{"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false}}`,
		".gemini/trustedFolders.json": `{"{project}": "TRUST_FOLDER"}`,
	},
	env:      []string{"GOOGLE_GEMINI_BASE_URL={url}", "GEMINI_API_KEY=dummy"},
	turn:     "gemini --yolo -m gemini-2.5-pro -p",
	mcpAdd:   "gemini mcp add --scope user %s %s",
	shell:    toolCall{name: "run_shell_command", arguments: `{"command":%q}`},
	read:     toolCall{name: "read_file", arguments: `{"file_path":%q}`},
	mcp:      joinedBy("mcp_", "_"),
	again:    "gemini --yolo -m gemini-2.5-pro --resume latest -p",
	delegate: []toolCall{{name: "invoke_agent", arguments: `{"agent_name":"generalist","prompt":"Help out."}`}},
	off:      map[string]string{"project/.gemini/settings.json": `{"hooksConfig": {"enabled": false}}`},
	hooks:    ".gemini/settings.json",
}, {
	name: "copilot", npm: "@github/copilot", version: "1.0.102",
	env:      []string{"COPILOT_PROVIDER_BASE_URL={url}/v1", "COPILOT_MODEL=mock", "COPILOT_OFFLINE=true"},
	turn:     "copilot --trust-folder --allow-all -p",
	mcpAdd:   "copilot mcp add %s -- %s",
	shell:    toolCall{name: "bash", arguments: `{"command":%q,"description":"Run it"}`},
	read:     toolCall{name: "view", arguments: `{"path":%q}`},
	mcp:      joinedBy("", "-"),
	again:    "copilot --allow-all --continue -p",
	delegate: []toolCall{{name: "task", arguments: `{"agent_type":"general-purpose","name":"help","description":"Help","prompt":"Help out.","mode":"sync"}`}},
	off:      map[string]string{"project/.github/copilot/settings.json": `{"disableAllHooks": true}`},
	hooks:    ".copilot/hooks/borrow.json",
}, {
	name: "opencode", npm: "opencode-ai", version: "1.19.5",
	settings: map[string]string{".config/opencode/opencode.json": `{"model": "mock/mock", "provider": {"mock":
{"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "{url}/v1", "apiKey": "dummy"}, "models": {"mock": {}}}}}`},
	turn:   "opencode run",
	mcpAdd: "opencode mcp add %s -- %s",
	mcp:    joinedBy("", "_"),
}}

// with fills in a tool's one argument.
func (c toolCall) with(argument string) toolCall {
	c.arguments = fmt.Sprintf(c.arguments, argument)
	return c
}

func (h host) callMCP(server, tool, arguments string) toolCall {
	call := h.mcp(server, tool)
	call.arguments = arguments
	return call
}

// configure points a user's copy of the host at the mock.
func (h host) configure(u *user, url string) error {
	fill := strings.NewReplacer("{url}", url, "{project}", u.project, "{home}", u.home).Replace
	files := map[string]string{}
	for name, text := range h.settings {
		files[name] = fill(text)
	}
	for _, variable := range h.env {
		u.env = append(u.env, fill(variable))
	}
	return u.save(files)
}
