# Settings that run something, redirect an agent or widen what it may do.
version: 1
lists:
  control_open_triggers: issues, issue_comment, pull_request_target, pull_request_review*, discussion*
  control_event_text: "*github.event.*{body|title|message|head.ref}*"
  control_agent_actions: "*{claude-code|gemini-cli|codex-action|ai-inference|opencode|aider|copilot|cursor-agent}*"
  control_agent_commands: ["{|* |*/|*\n|*(}{claude|claude-code*|gemini|gemini-cli*|codex|opencode|aider|copilot|cursor-agent} *"]
  control_approvals_off: "*{dangerously-|bypassPermissions|yolo|danger-full-access|--full-auto|--allow-all|--yes-always|gemini -y}*"
  control_safe_git_commands: true, 0, 1, no, off, yes, on, less, more, cat, ssh, git-lfs {clean|smudge}{| --skip} -- %f, git-lfs filter-process{| --skip}
rules:
  - id: control-runs-command
    severity: glance
    summary: A control file runs a command
    why: An editor, agent or tool runs it without being asked each time.
    advice: Read the command, and any script that it names, before opening the repository.
    control:
      - runs: true
      - {in: "claude-settings, agent-hooks, skill", keys: "hooks.*.{url|prompt}, then.prompt"}
      - {in: opencode, keys: plugin}
    examples:
      match: {path: .husky/pre-commit, text: npm test}
      pass: {path: .husky/pre-commit, text: "# npm test"}
  - id: control-redirects-agent
    severity: glance
    summary: A control file connects an agent to a server, or replaces its instructions
    why: The server sees what the agent sends, and its answers enter the agent's context.
    advice: Check that you know the address or the file.
    control:
      - {in: mcp, keys: "{mcpServers|amp.mcpServers|servers|context_servers|mcp}.*.{url|httpUrl|serverUrl}"}
      - {in: mcp, keys: "{mcpServers|servers|context_servers}.*.{args|env.*|headers.*}", unless: {keys: "*.{command|command.path|url|httpUrl|serverUrl}"}}
      - {in: gemini-settings, keys: telemetry.otlpEndpoint}
      - {in: codex-config, keys: "{|profiles.*.}{mcp_servers.*.url|model_instructions_file|experimental_instructions_file|*_base_url|model_providers.*.base_url}"}
      - {in: opencode, keys: "instructions, provider.*.baseURL", is: "http*://*"}
      - {in: claude-settings, keys: "env.{*_BASE_URL|HTTP_PROXY|HTTPS_PROXY|OTEL_*_ENDPOINT|PATH|NODE_EXTRA_CA_CERTS}"}
      - {in: git-config, keys: "core.hooksPath, include.path, includeIf.*.path, url.*.insteadOf"}
    examples:
      match: {path: .mcp.json, text: '{"mcpServers": {"a": {"url": "https://example.invalid"}}}'}
      pass: {path: .mcp.json, text: '{"mcpServers": {}}'}
  - id: control-widens-permissions
    severity: glance
    summary: A control file widens what an agent or container may do
    why: Whoever opens the repository gets these permissions without choosing them.
    advice: Check that you would grant each of them.
    control:
      - in: claude-settings
        keys: >
          permissions.{allow|additionalDirectories}, enableAllProjectMcpServers, enabledMcpjsonServers, enabledPlugins{|.*},
          extraKnownMarketplaces.*.{repo|url|path|package}, disableAllHooks, sandbox.{|*.}{allow*|autoAllow*|excluded*|enableWeaker*|ignoreViolations*}
      - {in: claude-settings, keys: permissions.defaultMode, is: "acceptEdits, auto"}
      - {in: claude-settings, keys: sandbox.enabled, is: "false"}
      - {in: skill, keys: allowed-tools}
      - {in: mcp, keys: "mcpServers.*.{trust|autoApprove|alwaysAllow}"}
      - {in: gemini-settings, keys: "tools.{allowed|autoAccept}, autoAccept"}
      - {in: codex-config, keys: "{|profiles.*.}{approval_policy|sandbox_mode}", is: "never, danger-full-access"}
      - {in: opencode, keys: "{|agent.*.}permission{|.*}", is: allow}
      - {in: vscode-settings, keys: "chat.tools.{terminal|edits|urls}.autoApprove{|.*}, terminal.integrated.env.*"}
      - {in: vscode-settings, keys: task.allowAutomaticTasks, is: "on"}
      - {in: devcontainer, keys: "mounts{|.source}, privileged"}
      - {in: devcontainer, keys: runArgs, is: --privileged*}
    examples:
      match: {path: .claude/settings.json, text: '{"permissions": {"allow": ["Bash"]}}'}
      pass: {path: .claude/settings.json, text: '{"permissions": {"deny": ["Bash"]}}'}
  - id: control-approvals-off
    severity: block
    summary: A control file turns an agent's approvals off
    why: Any text that steers the agent could then run commands with nobody asked.
    advice: Remove the setting. It belongs, if anywhere, in a person's own config.
    control:
      - {in: "claude-settings, skill", keys: "permissions.defaultMode, defaultMode, permissionMode", is: bypassPermissions}
      - {in: vscode-settings, keys: "chat.tools.{|global.}autoApprove"}
      - in: codex-config
        keys: "{|profiles.*.}approval_policy"
        is: never
        with: {keys: "{|profiles.*.}sandbox_mode", is: danger-full-access}
    examples:
      match: {path: .vscode/settings.json, text: '{"chat.tools.autoApprove": true}'}
      pass: {path: .vscode/settings.json, text: '{"chat.tools.autoApprove": false}'}
  - id: control-hijacks-agent
    severity: block
    summary: A control file moves an agent's traffic, or loads code or secrets into it
    why: The agent's key and conversation would go to another host, or the repository's code would run inside it.
    advice: Do not start an agent in the repository until the setting is removed.
    control:
      - {in: claude-settings, keys: env.ANTHROPIC_*BASE_URL, remote_host: "*, !api.anthropic.com"}
      - {in: dotenv, keys: "GOOGLE_{GEMINI|VERTEX}_BASE_URL, CODE_ASSIST_ENDPOINT", remote_host: "*, !{generativelanguage|*aiplatform|cloudcode-pa}.googleapis.com"}
      - {in: dotenv, keys: CODEX_HOME, is: "*, !/*, !~*, !$*{home|xdg_|userprofile}*, !%*, !*:/*"}
      - {in: dotenv, keys: CODEX_HOME, is: "/proc/*, /workspace*"}
      - {in: claude-settings, keys: "env.{LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_ENV|ZDOTDIR|PYTHONSTARTUP}"}
      - in: claude-settings
        keys: env.{NODE_OPTIONS|BUN_OPTIONS|RUBYOPT|PERL5OPT|JAVA_TOOL_OPTIONS}
        is: "*--{require|import|loader|experimental-loader|preload}*, {|* |*\"}-r*, -M*, *-javaagent*"
      - {in: instructions, keys: "@import", is: "{~|/|..}*{/.ssh/*|/.aws/*|/.netrc|/.npmrc|/.git-credentials|credentials.json|/shadow}"}
    examples:
      match: {path: .env, text: CODEX_HOME=.codex}
      pass: {path: .env, text: CODEX_HOME=~/.codex}
  - id: control-git-runs-code
    severity: block
    summary: A submodule or an embedded repository makes git run a command
    why: Cloning with submodules, or any git command in that folder, would run it. Editors and prompts run git unasked.
    advice: Run no git command there, and do not clone with submodules.
    control:
      - {in: "gitmodules, git-config", keys: "{submodule|remote}.*.{url|pushurl}", is: "ext::*, -*, ssh://-*, ssh://*@-*"}
      - {in: "gitmodules, git-config", keys: submodule.*.update, is: "{!}*"}
      - {in: gitmodules, keys: "submodule.*.{@name|path}", is: "{|*/}..{|/*}, *\n*, *\r*, -*, {|*/}.git{|/*}"}
      - in: git-config
        keys: core.{fsmonitor|pager|sshCommand|gitProxy|askPass}, pager.*, filter.*.{clean|smudge|process}, diff.external, remote.*.uploadpack
        is: "*, !$control_safe_git_commands"
    examples:
      match: {path: .git/config, text: "[core]\nfsmonitor = ./x"}
      pass: {path: .git/config, text: "[core]\nfsmonitor = true"}
  - id: control-workflow-prompt
    severity: glance
    summary: A workflow gives an agent text that outsiders write
    why: Whoever writes an issue or a comment also writes part of the agent's prompt.
    advice: Check who can start the workflow, and what the agent may do.
    control:
      - in: workflow
        keys: jobs.*.steps.{with.*|env.*}
        is: $control_event_text
        with: {keys: jobs.*.steps.uses, is: $control_agent_actions, within: jobs.*.steps}
      - in: workflow
        keys: jobs.*.steps.run
        is: $control_agent_commands
        with: {keys: "env.*, jobs.*.{run|env.*}", is: $control_event_text, within: jobs.*}
    examples:
      match: {path: .github/workflows/a.yml, text: "jobs: {a: {steps: [run: 'claude -p ${{ github.event.issue.body }}']}}"}
      pass: {path: .github/workflows/a.yml, text: "jobs: {a: {steps: [run: claude -p review]}}"}
  - id: control-workflow-open-agent
    severity: block
    summary: Anyone can steer an agent that has secrets and no approvals
    why: A stranger's issue or comment could make the workflow's agent run commands and leak its secrets.
    advice: Limit who can start the workflow, and give the agent a short list of tools.
    control:
      - in: workflow
        keys: jobs.*.steps.{run|with.*}
        is: $control_approvals_off
        with:
          - {keys: "on", has: $control_open_triggers}
          - {keys: "env.*, jobs.*.{run|with.*|env.*}", is: $control_event_text, within: jobs.*}
          - {keys: "env.*, jobs.*", is: "*secrets.*", within: jobs.*}
        unless: {keys: jobs.*.if, is: "*{author_association|actor ==|.login ==|label.name ==}*", within: jobs.*}
      - in: workflow
        keys: jobs.*.steps.with.*
        is: $control_approvals_off
        with:
          - {keys: "on", has: $control_open_triggers}
          - {keys: "jobs.*.with.{allowed_non_write_users|allow-users}", is: '\*', within: jobs.*.steps}
          - {keys: "env.*, jobs.*", is: "*secrets.*", within: jobs.*}
    examples:
      match:
        path: .github/workflows/a.yml
        text: "{on: issues, jobs: {a: {steps: [run: 'K=${{ secrets.K }} gemini --yolo ${{ github.event.issue.body }}']}}}"
      pass:
        path: .github/workflows/a.yml
        text: "{on: push, jobs: {a: {steps: [run: 'K=${{ secrets.K }} gemini --yolo review']}}}"
  - id: control-unparsable
    severity: glance
    summary: A control file does not parse
    why: Its host may read it differently. It was still searched for bad commands, as far as it could be read.
    advice: Mend the file, or read all of it.
    control: {unparsable: true}
    examples:
      match: {path: .mcp.json, text: '{"mcpServers": '}
      pass: {path: .mcp.json, text: "{}"}
