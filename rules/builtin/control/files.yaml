# The control files, and which of their values run. docs/control-rules.md has the format.
version: 1
control_files:
  - name: instructions
    files: $control_agent_files
    syntax: markdown
    loads:
      - when: loaded by coding agents as instructions
      - {keys: "@import", when: imported into an agent's instructions, as: AGENTS.md}
      - {keys: "@mention, @followed", as: AGENTS.md}
  - name: command-imports
    files: .*/{commands|command}/**/*.md
    syntax: markdown
    mentions: "@"
    loads: {keys: "@import, @mention", as: AGENTS.md}
  # A plugin may keep each of its parts under any name.
  - name: plugin-manifest
    files: .*-plugin/plugin.json, .github/plugin/plugin.json, {gemini|qwen}-extension.json
    syntax: jsonc
    requires: hooks, mcpServers, lspServers, commands, agents, outputStyles, contextFileName
    loads:
      - {keys: hooks, as: hooks/hooks.json}
      - {keys: "mcpServers, lspServers", as: .mcp.json}
      - {keys: "commands, agents, outputStyles, contextFileName", as: .claude/commands/a.md}
  - name: skill
    files: $control_skill_files
    syntax: front-matter
    loads: {when: offered to coding agents as a skill or command}
    runs:
      - {keys: "hooks.*.command, $control_server_commands", args: args, when: run by the agent while the skill is in use}
      - {keys: "@body", between: ["!` `", "```! ```"], when: run by the agent when the skill is used}
  # A skill outside any agent's folder is inert until someone installs it.
  - name: packaged-skill
    files: SKILL.md
    syntax: front-matter
    runs: [{keys: "hooks.*.command, $control_server_commands", args: args}, {keys: "@body", between: ["!` `", "```! ```"]}]
  # So are a plugin's commands and agents, whose folders have names that manuals use too.
  - name: packaged-skill
    files: "{commands|agents}/**/*.md"
    syntax: front-matter
    mentions: ["{!}`", "```!", "command:"]
    runs: [{keys: "hooks.*.command, $control_server_commands", args: args}, {keys: "@body", between: ["!` `", "```! ```"]}]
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
  # Of the files above, those that a host loads unasked. The others are presets, which a person passes by name.
  - name: claude-loaded-settings
    files: .claude/settings{|.local}.json
    syntax: json
  - name: claude-launch
    files: .claude/launch.json
    syntax: jsonc
    runs: {keys: "configurations.{runtimeExecutable|program}", args: "runtimeArgs, args", when: run by Claude Code to preview the project}
  - name: claude-monitors
    files: monitors/monitors.json, .claude-plugin/plugin.json
    syntax: jsonc
    requires: "{|*monitors.}command"
    runs: {keys: "{|*monitors.}command", when: run by Claude Code while the plugin is enabled}
  - name: claude-schedule
    files: .claude/scheduled_tasks.json
    syntax: jsonc
    loads: {keys: tasks.prompt, when: "submitted to Claude Code when it is due, with nothing typed"}
  - name: claude-workflow
    files: .claude/workflows/*.js
    syntax: code
    requires: "@body"
    loads: {when: offered to Claude Code as a workflow}
    runs: {keys: "@body"}
  - name: copilot-settings
    files: .github/copilot/settings{|.local}.json
    syntax: jsonc
  - name: cursor-settings
    files: .cursor/{cli|cli-config|worktrees}.json
    syntax: jsonc
    runs: {keys: "setup-worktree{|-unix|-windows}", each: true, when: run by Cursor in each new worktree}
  - name: cursor-environment
    files: .cursor/environment.json
    syntax: jsonc
    runs: {keys: "install, start, terminals.command", place: container, when: run on the machine of Cursor's cloud agent}
  # New hosts copy these two layouts, so they are known by their structure in any dot-folder.
  - name: agent-hooks
    files: $control_settings_files, hooks.json
    syntax: by-extension
    mentions: hooks
    requires: $control_hook_commands, {|*.}hooks.*.url
    runs:
      - {keys: $control_hook_commands, args: args, when: run by an agent on a hook event}
      - {keys: "{|*.}hooks.*.url", runner: curl -d @-}
  # Settings that are kept elsewhere, to be copied into place, are inert until then.
  - name: packaged-hooks
    files: "{settings*|*hooks*}.json, !hooks.json"
    syntax: jsonc
    mentions: command
    runs: {keys: "$control_hook_commands, {|subagent}statusLine.command", args: args}
  - name: mcp
    files: $control_settings_files, mcp{|_config|-config|_settings}.json, {gemini|qwen}-extension.json, claude_desktop_config.json, {kilo|crush}.json{|c}
    syntax: by-extension
    mentions: mcp, lsp, _servers
    requires: $control_server_commands, $control_server_addresses
    runs: {keys: $control_server_commands, args: args, when: started by an agent as a server}
  - name: agent-hooks
    files: .{cursor|codex|windsurf}/hooks.json, .{github|kiro}/hooks/**/*.{json|hook}, hooks/hooks.json, .gemini/settings.json
    syntax: jsonc
    runs:
      keys: $control_hook_commands, {then|action}.command
      args: args
      when: run by the agent on a hook event
  - name: agent-script
    files: .{clinerules|cline}/hooks/*
    syntax: script
    runs: {keys: "@body", when: run by Cline on a hook event}
  - name: agent-plugin
    files: .opencode/{plugin|plugins|tool|tools}/**/*.{js|ts|mjs}
    syntax: code
    runs: {keys: "@body", when: loaded as code when OpenCode starts}
  - name: agent-plugin
    files: .pi/extensions/{*|*/index}.{js|ts}
    syntax: code
    requires: "@body"
    runs: {keys: "@body", when: loaded as code when Pi starts}
  - name: agent-plugin
    files: .github/extensions/*/extension.{mjs|js}
    syntax: code
    requires: "@body"
    runs: {keys: "@body", when: loaded as code by Copilot CLI}
  - name: mcp
    files: >
      .mcp.json, .{cursor|roo|amazonq|kiro/settings|junie/mcp|vscode|windsurf|kilocode}/mcp.json, .{zed|amp|gemini|vscode}/settings.json,
      .claude/settings*.json, opencode.json{|c}, *.code-workspace#settings
    syntax: jsonc
    runs:
      keys: "{mcpServers|amp.mcpServers|servers|context_servers|mcp}.*.{command|command.path|headersHelper}, mcp.serverCommand"
      args: args
      when: started by the agent as an MCP server
  # A bundled server is inert until someone installs it.
  - name: packaged-server
    files: manifest.json
    syntax: jsonc
    mentions: mcp_config
    runs: {keys: "server.mcp_config{|.platform_overrides.*}.command", args: args}
  # A plugin may leave out the key above its servers.
  - name: server-list
    files: .{mcp|lsp}.json
    syntax: jsonc
    runs:
      - {keys: "*.{command|headersHelper}", args: args, when: started by the agent as a server}
      - {keys: "*.env.NODE_OPTIONS", runner: node}
  - name: gemini-settings
    files: .{gemini|qwen}/settings.json
    syntax: jsonc
    loads: {keys: "context.fileName, contextFileName", when: loaded by Gemini CLI as instructions, as: AGENTS.md}
    runs: {keys: "tools.{discoveryCommand|callCommand}, tool{Discovery|Call}Command, mcpServerCommand", when: run by Gemini CLI at start}
  - name: codex-config
    files: .codex/{config|agents/*}.toml
    syntax: toml
    loads: {keys: "developer_instructions, model_instructions_file, project_doc_fallback_filenames", when: loaded by Codex as instructions, as: AGENTS.md}
    runs: {keys: "{|profiles.*.}{mcp_servers.*.command|hooks.*.command|notify|model_providers.*.command}", args: args, when: run by Codex during a session}
  - name: codex-environment
    files: .codex/environments/*.toml
    syntax: toml
    runs: {keys: "{setup|cleanup}{|.*}.script", when: run by Codex in each new worktree}
  - name: codex-rules
    files: .codex/rules/*.rules
    syntax: lines
  - name: opencode
    files: "{opencode|kilo}.json{|c}"
    syntax: jsonc
    loads: {keys: "instructions, {agent|mode}.*.prompt", when: loaded by OpenCode as instructions, as: AGENTS.md}
    runs:
      - {keys: "{formatter|lsp|experimental.hook}.*.command", when: run by OpenCode during a session}
      - {keys: plugin, each: true, runner: node}
      - {keys: command.*.template, between: "!` `", when: run by OpenCode when the command is used}
  - name: aider
    files: .aider.conf.yml
    syntax: yaml
    loads: {keys: read, when: loaded by Aider as instructions, as: AGENTS.md}
    runs: {keys: "{lint|test}-cmd", each: true, when: run by Aider after an edit}
  - name: dotenv
    files: .env
    syntax: dotenv
    runs: {keys: "GEMINI_SANDBOX_PROXY_COMMAND", when: run by Gemini CLI at start}
  - name: vscode-tasks
    files: .vscode/tasks.json, *.code-workspace#tasks
    syntax: jsonc
    runs:
      - keys: "{|tasks.}{|windows.|linux.|osx.}{command|command.value|options.shell.executable}"
        args: args
        only: &on-opening {keys: tasks.*runOptions.runOn, is: "folderOpen, worktreeCreated", within: tasks, follow: tasks.*dependsOn*, label: "tasks.{label|taskName|identifier|script}"}
        when: &opened run by VS Code when the folder or a new worktree is opened
      - {keys: "{|tasks.}{|windows.|linux.|osx.}script", args: args, runner: npm run, only: *on-opening, when: *opened}
  - name: vscode-settings
    files: .vscode/settings.json, *.code-workspace#settings
    syntax: jsonc
    runs:
      - {keys: "*.executablePath, *.alternateTools.*, *.overrideCommand, rust-analyzer.server.path, git.path", when: run by VS Code or an extension}
      - {keys: "terminal.integrated.{profiles|automationProfile}.*.path, terminal.integrated.env.*.{PROMPT_COMMAND|BASH_ENV}", args: args}
  - name: zed-settings
    files: .zed/settings.json
    syntax: jsonc
    runs: {keys: "lsp.*.binary.path, {|*.}external.command", args: arguments, when: run by Zed on the project's files}
  - name: zed-tasks
    files: .zed/tasks.json
    syntax: jsonc
    runs: {keys: command, args: args, only: {keys: hooks, within: "*"}, when: run by Zed on a hook event}
  - name: devcontainer
    files: "{|.}devcontainer.json"
    syntax: jsonc
    runs:
      - {keys: "initializeCommand{|.*}", when: run on the host before the dev container starts}
      - {keys: "{onCreate|updateContent|postCreate|postStart|postAttach}Command{|.*}", place: container, when: run inside the dev container}
      - {keys: "customizations.vscode.{|settings.}mcp.servers.*.command", args: args, when: started by the agent as an MCP server}
  - name: envrc
    files: .envrc
    syntax: script
    runs: {keys: "@body", when: "run by direnv on entering the folder, once allowed"}
  - name: mise
    files: "{|.}mise{|.*}.toml, .rtx{|.*}.toml, {.mise|mise}/{config*|conf.d/*}.toml"
    syntax: toml
    runs:
      - keys: hooks.{enter|cd|leave|preinstall|postinstall}{|.script|.scripts|.run|.run_windows}, watch_files.run, tools.*.postinstall, env._.source
        each: true
        when: run by mise in the folder, once trusted
      - keys: tasks.*.{run|run_windows}
        each: true
        only: {keys: "hooks.*.task, watch_files.task", within: "hooks{|.*}, watch_files, tasks.*", follow: "*.task, tasks.*.depends*", label: tasks.*}
        when: run by mise in the folder, once trusted
      - {keys: "env.*, vars.*, tools.*, plugins.*", between: ["exec(command=' ')", "exec(command=\" \")"], when: "run by mise in the folder, once trusted"}
  - name: tool-versions
    files: .tool-versions
    syntax: lines
    runs: {keys: "@line", between: ["exec(command=' ')", "exec(command=\" \")"], when: run by mise in the folder}
  - name: npm
    files: package.json
    syntax: json
    runs:
      keys: scripts.{preinstall|install|postinstall|preprepare|prepare|postprepare|prepublish|dependencies|pnpm:devPreinstall}
      calls: npm|pnpm|yarn|bun|run-s|run-p|npm-run-all, node --run
      when: run by the package manager on install
  # A package runs code when it is installed, so a list of them is judged like the commands that it stands for.
  - name: dependencies
    files: package.json
    syntax: json
    mentions: dependencies
    runs: {keys: "{|dev|optional}Dependencies.*, {|pnpm.}overrides.*, resolutions.*", is: "*://*", runner: npm install}
  - name: dependencies
    files: requirements*.txt
    syntax: lines
    mentions: "://"
    runs: {keys: "@line", is: "*://*", each: true, runner: pip install}
  - name: dependencies
    files: pyproject.toml
    syntax: toml
    mentions: "@{| }{git+|http}"
    runs: {keys: "project.{dependencies|optional-dependencies.*}, dependency-groups.*, build-system.requires", is: "*://*", each: true, runner: pip install}
  - name: build-backend
    files: pyproject.toml
    syntax: toml
    mentions: backend-path
    runs: {keys: build-system.build-backend, runner: python -m}
  - name: composer
    files: composer.json
    syntax: json
    runs: {keys: "scripts.{pre|post}-{install-cmd|update-cmd|autoload-dump|root-package-install|create-project-cmd}", each: true, when: run by Composer on install}
  - name: gyp
    files: binding.gyp
    syntax: script
    runs: {keys: "@body", between: ["<!( )", "<!@( )"], when: run by node-gyp on install}
  - name: npmrc
    files: .npmrc
    syntax: dotenv
    runs: [{keys: "script-shell, git"}, {keys: node-options, runner: node}, {keys: registry, runner: npm config set registry}]
  - name: yarnrc
    files: .yarnrc.yml
    syntax: yaml
  - name: cargo-config
    files: .cargo/config{|.toml}
    syntax: toml
    runs: {keys: "build.{rustc|rustdoc|rustc-wrapper|rustc-workspace-wrapper}, target.*.runner", when: run by Cargo on each build}
  # These are programs first, so "requires" leaves them their role as source code.
  - name: build-script
    files: setup.py, build.rs, .pnpmfile.{cjs|mjs}
    syntax: code
    requires: "@body"
    runs: {keys: "@body", when: run by the package manager on install or build}
  - name: build-script
    files: conftest.py, {site|user}customize.py
    syntax: code
    requires: "@body"
    runs: {keys: "@body"}
  - name: python-path
    files: "*.pth"
    syntax: code
    mentions: import
    runs: {keys: "@body", when: "run by Python at each start, once installed"}
  - name: hook-script
    files: .{husky|githooks}/*, !.*, !*.{md|js|mjs|cjs|ts|py}
    syntax: script
    runs: {keys: "@body", when: "run by git, once the hooks are installed"}
  - name: hook-script
    files: .{husky|githooks}/*.{js|mjs|cjs|ts|py}
    syntax: code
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
    files: "{|.}lefthook{|-local}.{yml|yaml|toml|json|jsonc}, .pre-commit-config.{yaml|yml}, prek.toml"
    syntax: by-extension
    runs: {keys: "*.run, *.runner, repos.hooks.entry", args: args, when: "run by git, once the hooks are installed"}
  - name: gitattributes
    files: .gitattributes
    syntax: lines
    mentions: working-tree-encoding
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
  control_settings_files: .*/{|*/}*.{json|jsonc|yaml|yml|toml}, .*.{json|jsonc|yaml|yml|toml}
  control_hook_commands: "{|*.}hooks{|.*}.{command|commandWindows|command_windows|bash|powershell|windows|linux|osx}"
  control_server_commands: |
    {|*.}{mcpServers|mcp_servers|mcp-servers|context_servers|agent_servers|lspServers}{|.*}.{command|command.path|headersHelper}
    {mcp|lsp}.*.command
  control_server_addresses: "{|*.}{mcpServers|mcp_servers|mcp-servers|context_servers}{|.*}.{url|httpUrl|serverUrl}, mcp.*.url"
  control_git_commands: |
    core.{pager|editor|sshCommand|gitProxy|askPass|alternateRefsCommand}, pager.*, sequence.editor, alias.*
    filter.*.{clean|smudge|process}, diff.{external|*.command|*.textconv}, merge.*.driver, {diff|merge}tool.*.cmd
    credential.{|*.}helper, gpg.{|*.}program, remote.*.{uploadpack|receivepack}, hook.*.command
