# The control files, and which of their values run. docs/control-rules.md has the format.
version: 1
control_files:
  - name: instructions
    files: $control_agent_files
    syntax: markdown
    loads:
      - when: loaded by coding agents as instructions
      - {keys: "@import", when: imported into an agent's instructions}
  - name: skill
    files: $control_skill_files
    syntax: front-matter
    loads: {when: offered to coding agents as a skill or command}
    runs:
      - {keys: hooks.*.command, args: args, when: run by the agent while the skill is in use}
      - {keys: "@body", between: ["!` `", "```! ```"], when: run by the agent when the skill is used}
  # A skill outside any agent's folder is inert until someone installs it.
  - name: packaged-skill
    files: SKILL.md
    syntax: front-matter
    runs: [{keys: hooks.*.command, args: args}, {keys: "@body", between: ["!` `", "```! ```"]}]
  - name: gemini-command
    files: .{gemini|qwen}/commands/**/*.toml
    syntax: toml
    runs: {keys: prompt, between: "!{ }", when: run by Gemini CLI when the command is used}
  - name: claude-settings
    files: .claude/settings*.json
    syntax: json
    runs:
      - {keys: hooks.*.command, args: args, when: run by Claude Code and Cursor on a hook event}
      - keys: apiKeyHelper, awsAuthRefresh, awsCredentialExport, gcpAuthRefresh, otelHeadersHelper, {statusLine|subagentStatusLine|fileSuggestion}{|.command}
        when: run by Claude Code during a session
      - keys: env.{CLAUDE_CODE_SHELL_PREFIX|PROMPT_COMMAND|BASH_ENV|EDITOR|VISUAL|PAGER|BROWSER|GIT_*}
  - name: agent-hooks
    files: .{cursor|codex|windsurf}/hooks.json, .{github|kiro}/hooks/**/*.{json|hook}, hooks/hooks.json, .gemini/settings.json
    syntax: jsonc
    runs:
      keys: hooks.*.{command|bash|powershell|windows|linux|osx}, {then|action}.command
      args: args
      when: run by the agent on a hook event
  - name: agent-script
    files: .clinerules/hooks/*
    syntax: script
    runs: {keys: "@body", when: run by Cline on a hook event}
  - name: agent-plugin
    files: .opencode/{plugin|plugins|tool|tools}/**/*.{js|ts|mjs}
    syntax: code
    runs: {keys: "@body", when: loaded as code when OpenCode starts}
  - name: mcp
    files: >
      .mcp.json, .{cursor|roo|amazonq|kiro/settings|junie/mcp|vscode|windsurf|kilocode}/mcp.json, .{zed|amp|gemini|vscode}/settings.json,
      .claude/settings*.json, opencode.json{|c}, *.code-workspace#settings
    syntax: jsonc
    runs:
      keys: "{mcpServers|amp.mcpServers|servers|context_servers|mcp}.*.{command|command.path|headersHelper}, mcp.serverCommand"
      args: args
      when: started by the agent as an MCP server
  - name: gemini-settings
    files: .gemini/settings.json
    syntax: jsonc
    loads: {keys: "context.fileName, contextFileName", when: loaded by Gemini CLI as instructions}
    runs: {keys: "tools.{discoveryCommand|callCommand}, tool{Discovery|Call}Command, mcpServerCommand", when: run by Gemini CLI at start}
  - name: codex-config
    files: .codex/config.toml
    syntax: toml
    loads: {keys: "model_instructions_file, project_doc_fallback_filenames", when: loaded by Codex as instructions}
    runs: {keys: "{|profiles.*.}{mcp_servers.*.command|hooks.*.command|notify|model_providers.*.command}", args: args, when: run by Codex during a session}
  - name: opencode
    files: opencode.json{|c}
    syntax: jsonc
    loads: {keys: instructions, when: loaded by OpenCode as instructions}
    runs:
      - {keys: "{formatter|lsp|experimental.hook}.*.command", when: run by OpenCode during a session}
      - {keys: command.*.template, between: "!` `", when: run by OpenCode when the command is used}
  - name: aider
    files: .aider.conf.yml
    syntax: yaml
    loads: {keys: read, when: loaded by Aider as instructions}
    runs: {keys: "{lint|test}-cmd", each: true, when: run by Aider after an edit}
  - name: dotenv
    files: .env
    syntax: dotenv
  - name: vscode-tasks
    files: .vscode/tasks.json, *.code-workspace#tasks
    syntax: jsonc
    runs:
      keys: "{|tasks.}{|windows.|linux.|osx.}{command|command.value|script|options.shell.executable}"
      args: args
      only: {keys: tasks.*runOptions.runOn, is: folderOpen, within: tasks, follow: tasks.*dependsOn*, label: "tasks.{label|taskName|identifier|script}"}
      when: run by VS Code when the folder is opened
  - name: vscode-settings
    files: .vscode/settings.json, *.code-workspace#settings
    syntax: jsonc
    runs:
      - {keys: "*.executablePath, *.alternateTools.*, git.path", when: run by VS Code or an extension}
      - {keys: "terminal.integrated.{profiles|automationProfile}.*.path, terminal.integrated.env.*.{PROMPT_COMMAND|BASH_ENV}", args: args}
  - name: devcontainer
    files: "{|.}devcontainer.json"
    syntax: jsonc
    runs:
      - {keys: "initializeCommand{|.*}", when: run on the host before the dev container starts}
      - {keys: "{onCreate|updateContent|postCreate|postStart|postAttach}Command{|.*}", place: container, when: run inside the dev container}
  - name: envrc
    files: .envrc
    syntax: script
    runs: {keys: "@body", when: "run by direnv on entering the folder, once allowed"}
  - name: mise
    files: "{|.}mise{|.*}.toml, {.mise|mise}/{config*|conf.d/*}.toml"
    syntax: toml
    runs:
      - keys: hooks.{enter|cd|leave|preinstall|postinstall}{|.script|.scripts|.run}, watch_files.run, tools.*.postinstall, env._.source
        each: true
        when: run by mise in the folder, once trusted
      - {keys: "env.*, vars.*", between: ["exec(command=' ')", "exec(command=\" \")"], when: "run by mise in the folder, once trusted"}
  - name: npm
    files: package.json
    syntax: json
    runs:
      keys: scripts.{preinstall|install|postinstall|preprepare|prepare|postprepare}
      calls: npm|pnpm|yarn|bun|run-s|run-p|npm-run-all, node --run
      when: run by the package manager on install
  - name: hook-script
    files: .{husky|githooks}/*, !.*, !*.md
    syntax: script
    runs: {keys: "@body", when: "run by git, once the hooks are installed"}
  # Husky's own wrappers, the same in every repository.
  - name: hook-script
    files: .husky/_/*, !.*
    syntax: script
    runs: {keys: "@body"}
  - name: live-hook
    files: "*.git/{|modules/**/}hooks/*, !*.sample"
    syntax: script
    runs: {keys: "@body", when: run by git in this folder}
  - name: hook-config
    files: "{|.}lefthook{|-local}.{yml|yaml}, .pre-commit-config.{yaml|yml}"
    syntax: yaml
    runs: {keys: "*.run, *.runner, repos.hooks.entry", args: args, when: "run by git, once the hooks are installed"}
  - name: gitmodules
    files: .gitmodules
    syntax: gitconfig
  - name: git-config
    files: "*.git/{|modules/**/|worktrees/*/}config{|.worktree}"
    syntax: gitconfig
    runs: {keys: $control_git_commands, when: run by git in this folder}
  # A bare repository may have any name.
  - name: git-config
    files: config
    syntax: gitconfig
    requires: core.{repositoryformatversion|bare|worktree|fsmonitor}
    runs: {keys: $control_git_commands, when: run by git in this folder}
  - name: workflow
    files: .github/workflows/*.{yml|yaml}
    syntax: yaml
    runs: {keys: jobs.*.steps.run, place: ci}
lists:
  control_git_commands: |
    core.{pager|editor|sshCommand|gitProxy|askPass|alternateRefsCommand}, pager.*, sequence.editor, alias.*
    filter.*.{clean|smudge|process}, diff.{external|*.command|*.textconv}, merge.*.driver, {diff|merge}tool.*.cmd
    credential.{|*.}helper, gpg.{|*.}program, remote.*.{uploadpack|receivepack}, hook.*.command
