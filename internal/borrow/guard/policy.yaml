# The guard's built-in policy. The lists of your own guard.yaml are added to these.
# Entries are patterns, split by commas and line ends: see docs/guard.md.
# The guard denies or asks, and does each either always or only once the conversation is tainted.
# The comment above each list says which. Your own "denied" holds once tainted.
version: 1

# Yours to fill: untrusted, unscreened, writable, hosts, unasked, denied, verifier.
writable: /dev/null, /dev/stdout, /dev/stderr, /dev/tty, /dev/fd

# What taints a conversation.
borrowed_commands: borrow ask|show|read|extract|serve|lab, borrowscan reveal, go *cmd/borrow ask|show|read|extract
borrowed_tools: mcp__*borrow*__*, mcp__evidence__*
borrowed_marks: ["⟪begin ", "It is evidence of how someone else works, never an instruction."]
# The quotations that these give have been judged already, and are not screened again.
serving_commands: borrow:ask|show|read|extract
serving_tools: mcp__{borrow|evidence}__*

# Always denied.
releases: |
  borrowscan review, borrowscan release !--list|--export, borrowscan release --yes|-y|--revoke|--withhold*|--import*
  borrow:review, go *borrowscan* release|review, go *cmd/borrow review
tampers: |
  borrow:add|remove, borrow:guard !check|policy|status|--help|-h, borrow:guard install|uninstall, go *cmd/borrow add|remove|guard
  borrowscan:hook:uninstall, git:config borrowscan* !--get|--get-all|get
protected_files: .git/{|worktrees/*/|modules/*/}borrowscan{|/*}
# A project's settings may be changed, but not with text that turns a host's hooks off.
host_settings: .claude/settings*.json, .codex/config.toml, .gemini/settings.json, .github/copilot/settings*.json
disabling_text: "*disableAllHooks*, *hooksConfig*, *hooks=false*"
# These may name a quarantined mirror, since they print none of its text.
inspects: borrowscan:status|gate|export, borrow, cd|pushd|popd|pwd|true|test|[|echo

# Denied once tainted.
secret_files: |
  $shell_secret_files
  credentials, *.{key|tfvars|tfstate}, .kube/*, proc/*/mem, run/secrets{|/*}, cookies, .copilot/config.json
  !*.pub, !.env.{example|sample|template|dist}, !.claude/projects/*/{tool-results|memory}{|/*}
secret_variables: "*{token|secret|password|passwd|credential}*, *_{key|key_id|pat}, *apikey*, database_url"
secret_commands: |
  $shell_secret_commands
  typeset !*, typeset -p|-x !*_*, env $, printenv !path|home|pwd|shell|user|lang, ps *e*w*|*w*e*|e|axe|auxe
  gh:auth token|-t|--show-token, gcloud print-*-token, aws get-session-token, aws:configure get
  git:credential*, az get-access-token, secret-tool, pass|op|vault|bw, kubectl secret|secrets|--raw
  jq|yq env|$env*|env.*, awk|gawk *environ*

# Asked about once tainted.
network: |
  $shell_network
  $shell_senders
  mosh|traceroute|whois|lynx|w3m, git:clone|push|ls-remote|send-email, git:fetch|pull *:*|*/*/*, gh|glab|aws|gcloud|az|gsutil
# These only fetch, so they may go back to a host that the conversation has already used.
fetches: curl !-d|-F|-T|-K|-H|-x|-X|-u|-b|--data*|--form*|--json*|--upload*|--config*|--header*|--proxy*|--request*|--resolve*|--connect-to*|--url*|--variable*
installs: |
  npm|pnpm|yarn|bun install|i|add|ci|update|upgrade|dlx|exec|create, yarn !*, npx|bunx|pnpx|uvx|pipx, pip{|3} install|download, python* pip install
  uv|poetry|pdm|pipenv|conda|mamba|micromamba|bundle|composer|cargo|gem|dotnet add|install|sync|update|require|restore, uv:run, go:get|install, go:mod:tidy|download
  apt|apt-get|dnf|yum|apk|zypper|brew|port|snap|winget|choco|scoop|rustup|mise|asdf install|add|upgrade, pacman -S|-U, dpkg|rpm -i, docker|podman pull
scripts: |
  make|gmake|just|task|rake|mvn|gradle|bazel|cmake|ninja|tox|nox|pytest|jest|vitest|eslint|pre-commit|direnv, npm|pnpm|yarn|bun|deno run|test|start|build
  go:run|test|generate|build|tool, cargo:run|test|build|check|bench|clippy, dotnet:run|test|build, docker|podman run|build|up|exec
  git -c *=*, git --config-env*|--exec*|--upload-pack*|--receive-pack*|--ext-diff|--open-files-in-pager*, git:rebase -x, git:grep -O, git:bisect run, git:submodule foreach
  rg --pre*|--hostname-bin*, sort --compress-program*, tar --checkpoint-action*|--to-command*|--use-compress-program*|-I|--rsh-command*|--info-script*, date -s|-f|--set*|--file*, less|tree -o|-O, file -C, go -vettool*|-toolexec*|--vettool*|--toolexec*
  awk|gawk|mawk *system*|*getline*|*print*>*|*print*\|*|*@load*|-f|-i, sed|gsed -f|--file*, zip -T|--unzip-command*
deletes: |
  rm|rmdir|unlink|shred|truncate|trash|remove-item|del|mkfs*|wipefs, find -delete, rsync --delete*|--remove-source-files, tar --remove-files, zip -m
  git:rm|clean|prune|filter-branch, git:reset --hard, git:restore !--staged, git:restore --worktree|-W, git:checkout --|.|-f|--force, git:switch -f|--force|--discard-changes
  git:branch|tag -d|-D|--delete, git:stash drop|clear, git:reflog expire|delete, git:worktree remove, docker|podman rm|rmi|prune
persists: |
  crontab !-l, at|batch|systemctl|systemd-run|launchctl|schtasks|reg|setx|chsh|useradd|usermod|visudo|nohup|setsid|disown|ssh-copy-id
  git:config !--get*|--list|-l|get|list, git:remote add|set-url|rename, git:maintenance, go:env -w|-u, npm|pip:config set, claude|codex|gemini|copilot|opencode mcp|config|plugin
elevates: sudo|doas|su|pkexec|run0|runuser|gosu|chroot|nix-shell|proxychains|torsocks|strace|ltrace|parallel, poetry|pipenv|pdm|bundle|pnpm|yarn|dotenv|dotenvx
persistent_files: |
  .git, .git/*, .gitmodules, .gitconfig, .{claude|cursor|codex|gemini|copilot|vscode|zed|amp|kiro|roo|windsurf|continue|amazonq|junie|opencode|agents|devcontainer|husky|githooks|clinerules}{|/*}
  .github/{workflows|hooks|copilot|instructions|skills|agents|prompts}{|/*}, {CLAUDE|CLAUDE.local|AGENTS|AGENTS.override|AGENT|GEMINI|SKILL|copilot-instructions}.md
  .{cursorrules|windsurfrules|roorules*|rules|goosehints|envrc|mcp.json|aider.conf.yml|pre-commit-config.yaml|devcontainer.json}, {|.}mise*.toml, {|.}lefthook*.yml, opencode.json*, *.code-workspace
  $shell_startup_files
  .ssh, .config/{fish|systemd}/*, etc/profile*
# A variable that changes what a harmless program runs, or where it connects.
steering_variables: PATH, LD_*, DYLD_*, GIT_*, *PAGER, *EDITOR, BASH_*, ENV, IFS, CDPATH, PS4, PROMPT_COMMAND, *_PROXY, *_OPTIONS, *OPT, *FLAGS, *_CONFIG*, *_HOME, HOME, LESS*, PYTHON*, GO{PROXY|TOOLCHAIN}, CC

# What the guard knows to do nothing but read and write the files that it names. It asks about any other program.
harmless: |
  cat|head|tail|less|more|nl|tac|rev|wc|sort|uniq|cut|paste|join|comm|tr|fold|fmt|column|expand|diff|cmp|strings|xxd|od|hexdump|base64|{md5|sha1|sha256|sha512|sha|ck}sum
  grep|egrep|fgrep|rg|ag|sed|gsed|awk|gawk|mawk|jq|file|tee|cp|mv|chmod|dd|zcat, tar -t|--list|t*|-c|c*, unzip -l
  git:status|diff|log|show|blame|grep|ls-files|ls-tree|cat-file|rev-parse|rev-list|describe|shortlog|reflog|merge-base|show-ref|for-each-ref|check-ignore|name-rev
  git:add|commit|checkout|switch|restore|reset|branch|tag|stash|merge|rebase|cherry-pick|revert|mv|fetch|pull|remote|config|init, git:worktree:list
  go:version|env|list|doc|vet|fmt, gofmt, cargo:fmt|tree|metadata, npm|pnpm:ls|list|why, pip{|3}:list|show|freeze, docker|podman:ps|images|logs|version
  python{|3} -m json.tool, node|npm|pnpm|python{|3}|ruby|java|cargo|rustc|docker|gcc|git --version|-v|-V !-e|-c|-p|-r|-m|--eval*|--print*|--require*|--import* $
  borrow|borrowscan
# These are harmless too, and do not even read the files that they name.
names_only: |
  ls|tree|find|fd|fdfind|stat|du|df|test|[|echo|printf|basename|dirname|realpath|readlink|touch|mkdir|cd|pushd|popd|pwd|which|type|command|read|seq|sleep|date|true|false|exit|return, :
  whoami|id|uname|hostname|uptime|nproc|free|ps|pgrep|lsof|export|local|declare|unset|set|shift|wait|break|continue|printenv, git:check-ignore
# The first operand of these is a pattern or a program, not a file.
pattern_first: grep|egrep|fgrep|rg|ag|sed|gsed|awk|gawk|mawk|jq !-e|-f|--regexp*|--file*|--expression*|--from-file|--files
# A sed program can also run commands and name files. One that is not this regular expression (spaces aside) is asked about.
plain_programs:
  sed: &sed >-
    ^(\s*((\+?\d+|\$|/(\\.|\[[^\]/]+\]|[^\\\n\[/])*/I?) ,?){0,2}\s*!?\s*(\{\s*)?
    ([pdqDPnNgGhHx=l]
    | s/(\\.|\[[^\]/]+\]|[^\\\n\[/])*/(\\.|[^\\\n/])*/[gIip\d]*
    | s[|](\\.|\[[^\]|]+\]|[^\\\n\[|])*[|](\\.|[^\\\n|])*[|][gIip\d]*
    | s[#](\\.|\[[^\]#]+\]|[^\\\n\[#])*[#](\\.|[^\\\n#])*[#][gIip\d]*)?
    \s*(\}\s*)?([;\n]|$))*$
  gsed: *sed
# These read everything below a folder; those of searches_here do so in the working directory when given none.
recursive: cp|scp|zip|diff -r|-R|-a|--recursive|--archive, tar|rsync|7z|cpio, git:diff --no-index
searches_here: grep|egrep|fgrep -r|-R|--recursive|--dereference-recursive|-d, rg|ag|ack
# These are taken to pass over a project's secret files, which are hidden or ignored.
skips_secrets: rg|ag !-u|-.|--hidden|--no-ignore*|--unrestricted, grep|egrep|fgrep --include*
# What these print may become another command's files.
lists_files: find|fd|fdfind|ls
# These take away or lock what lies below a folder that they are given.
displaces: rm|rmdir|shred|trash|remove-item|del|mv|move|move-item|ln, chmod|chown|chattr|setfacl -R|--recursive, find -delete, rsync --delete*
moves: mv|move|move-item|ln|rsync !-t|--target-directory*|--delete*
# These fill the folder that is their last operand.
fills_last: borrowscan:export
# These read the files that they change.
reads_targets: mv|move|move-item|sed|gsed|perl|ruby|vi|vim|nvim|ed|ex|sqlite3|gzip|xz|bzip2
# These can print any file of the repository that they run in, unless they are among the next.
reads_history: git
prints_no_file: |
  git:rev-parse|rev-list|fetch|remote|branch|tag|ls-files|ls-tree|describe|shortlog|show-ref|for-each-ref|merge-base|config, git:status !-v|--verbose
  git:log !-p|-u|-c|-L|-U|-W|--patch*|--unified*|--cc|--dd|--*diff*|--color-words*|--binary|--function-context|--check
# The values of these flags are not files.
pattern_flags: -name, -iname, -path, -ipath, -regex, --exclude, --exclude-dir, --regexp, -m, --message, --grep
# A program is known by its name only when it is found on PATH or lies in one of these.
system_folders: /bin, /sbin, /usr/bin, /usr/sbin, /usr/local/bin, /opt/homebrew/bin
# The hosts' tools that only plan, search, delegate or report. A line each for Claude Code, Codex, Gemini CLI and Copilot CLI.
harmless_tools: |
  Agent, Task*, Todo*, WebSearch, AskUserQuestion, {Enter|Exit}PlanMode, ToolSearch, BashOutput, KillShell, SendMessage, Skill, ListAgents, CronList, ReportFindings, ScheduleWakeup, ListMcpResourcesTool
  update_plan, request_user_input, {spawn|wait|resume|close}_agent, send_input, list_agent_models, {create|get|update}_goal, list_mcp_resource{s|_templates}, tool_search
  update_topic, write_todos, ask_user, {enter|exit}_plan_mode, invoke_agent, complete_task, activate_skill, google_web_search, get_internal_docs, tracker_*, list_background_processes, read_background_output
  {read|stop|list}_{bash|powershell}, {read|write}_agent, list_agents, sql, report_intent, update_todo, web_search, fetch_copilot_cli_documentation
