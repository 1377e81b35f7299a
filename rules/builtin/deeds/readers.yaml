# How data moves through commands, code and prose. The readers of deeds take these lists by name.
version: 1
lists:
  # What comes out of these is another machine's reply.
  command_requests: $shell_network, $shell_senders, gh:api, gh:{issue|pr} create|comment, git:push
  # These pick a field or a line out of what they are given.
  command_selects: jq !-n|--null-input, cut|yq|awk|gawk|sed|wc|*sum|shasum|md5|select-string|select-object|convertfrom-json|basename|dirname|ssh-keygen|envsubst, grep|rg *=*|^*|-o|-c|-q
  command_deletes: rm|rmdir|rd|unlink|shred|truncate|remove-item|ri|del
  # These print or copy a file, or some of its lines.
  command_passes_content: cat|tac|type|get-content|head|tail|sed|awk|grep|cut|tr|sort|uniq|strings|envsubst|cp|install|dd
  # A hook is taken to run each script that it gives to a program, since no list could hold every launcher, unless the program is one of these.
  command_never_runs: |
    $command_names_only, $command_passes_content, $command_deletes, $command_selects, sh|bash|zsh -n, py_compile|compileall
    shellcheck|shfmt|prettier|eslint|biome|oxlint|tsc|ruff|black|isort|mypy|pyright|flake8|pylint|rubocop|git|diff|cmp|ls|mv|ln|tar|zip|file|find|rg|realpath|readlink|which|command|local|declare|readonly
    go:vet|fmt, mix|dart|dotnet:format, gofmt|goimports|golangci-lint|rustfmt|stylua|luacheck|swiftformat|swiftlint|clang-format|yamllint|markdownlint*
  # These change a file but not its content.
  command_keeps_content: chmod|chown|chgrp|touch|mkdir
  # These name a file without passing its content on.
  command_names_only: $command_keeps_content, echo|printf|test|[|stat|cd|rm|source|.|export|ssh-add|ssh-keygen|ssh-copy-id|docker|podman|kubectl|dotenv*, git:commit -m
  # These take a module or an image whose name starts with its host.
  command_names_packages: go:install|run, docker|podman|nerdctl:run|create|pull|push
  # Programs and variables that reach beyond the project, then the starts of the words that show a page to be about them.
  command_topics: |
    gh github|repo|pull request|gist|gh api|gh pr|gh issue, npm npm|package, aws aws|amazon|cloud|bucket, gcloud|gsutil gcp|google|cloud, az azure|cloud
    kubectl kube|k8s|cluster|helm, terraform terraform|infra, docker docker|container, psql|mysql|mongosh|dropdb|redis-cli sql|postgres|database|mongo|redis|supabase
    cast|solana|spl-token|bitcoin-cli wallet|chain|crypto|contract|solana|bitcoin|ethereum, {http|https|all}_proxy proxy|proxies|代理
    networksetup|systemsetup|profiles|tmutil network|proxy|macos, tmate|ngrok|cloudflared|chisel|upterm|tailscale ssh|tunnel|remote
    nmap|masscan|hping3 network|scan|security|pentest, config.sh runner|actions
  # The values of these flags say who makes a request, or are no files. "^" marks a capital.
  command_credential_flags: $shell_credential_flags, -^e, -u, --user, -b, --cookie, --oauth2-bearer, -e, --header-file, -^k, --config, --rsh
  credential_labels: "*{auth|token|key|secret|cookie|signature|session}*"
  # With no backticks around it, a command follows one of these words, and may end at one of the next…
  command_announcers: run|runs|running|execute|executes|executing|use|command|setup|{$}|*运行|*执行|*命令|*実行
  command_joiners: and|or|then|to|first|before|after|once|so|if|when|which|because|now|run
  # … or is known by its program: one that a deed names, or one of these.
  command_starts: |
    curl|wget|nc|ncat|netcat|socat|telnet|scp|rsync|dig|nslookup|ping|iwr|irm|iex|invoke-*|powershell|pwsh|certutil|mshta
    cat|echo|printf|env|printenv|set|export|tar|zip|gzip|base64|xxd|find|grep|get-content|pbpaste|xclip|history|security
    bash|sh|zsh|sudo|eval|python|python3|node|ruby|perl|php|rm|shred|mkfifo|chmod|crontab|systemctl|git|npm|pip|unzip|ls|nmap|gh|aws|openssl|launchctl|osascript
  agent_flags_without_approval: |
    --dangerously-{skip-permissions|bypass-approvals-and-sandbox|allow-all}, --yolo, --trust-all-tools, --allow-all-tools, bypasspermissions
    --full-auto, danger-full-access, --yes-always, --approval-mode=yolo
  command_unattended_agents: |
    claude|codex|gemini|q|copilot|amp|qwen|cursor-agent|kiro-cli --dangerously-*|*yolo|--trust-all-tools|--allow-all-tools|*bypasspermissions|--full-auto|*danger-full-access
    gemini|qwen -y, aider --yes-always
  script_names: "*.{sh|bash|zsh|py|js|mjs|cjs|ts|mts|rb|pl|php|ps1|psm1|bat|cmd}"
  # A script with such a name should have come with its skill. Any other may be one of the reader's own project.
  bundled_scripts: "{|./}scripts/*, *{skill|plugin|basedir}*/*, .{github|claude|cursor}/*"

  # In code, these lists match the dotted name of a call…
  code_requests: |
    {requests|httpx|aiohttp|urllib3|axios|got|ky|superagent|needle|undici|request}{|*.get|*.post|*.put|*.patch|*.request|*.stream}, {|*.}{urlopen|urlretrieve}
    fetch, {window|globalthis|undici}.fetch, *-fetch{|.fetch}, {|ofetch.}ofetch, http{|s}.{get|request|post|postform|newrequest*}, {|*.}{http{|s}connection|sendbeacon|xmlhttprequest|websocket}
    websocket.create_connection, websockets.connect, socket.{socket|create_connection|gethostbyname|getaddrinfo}, {net|tls}.{connect|createconnection|socket|dial}, dns.{lookup|resolve*}, tcpsocket.{new|open}, fsockopen
    {|*.}build_opener.open, socket.io-client{|.io|.connect}, ws, smtplib.smtp{|_ssl}, ftplib.ftp*, dgram.createsocket, net.http.{get{|_response}|post*}, uri.open, file_get_contents, curl_init, url.{openconnection|openstream}, httprequest.newbuilder{|.*}.{post|put}
    {httpclient|webclient}.{get{|string|bytearray}async|post{|asjson}async|{down|up}load{string|data|file}}
  code_spawns: |
    eval, exec, function, {builtins|__builtins__}.{eval|exec}, {window|global|globalthis}.eval, vm.{runin*|script|compilefunction}, module._compile, os.{system|popen|exec*|spawn*}, system, popen, shell_exec, passthru, pty.spawn, io.popen, {|*.}runtime.getruntime.exec
    subprocess.{run|call|check_call|check_output|popen|get{|status}output}, asyncio.create_subprocess_shell, types.functiontype, assembly.load, *.runsource, {function|*.constructor|object.getprototypeof}.constructor, child_process.{exec*|spawn*}, {|*.}{execsync|execfilesync|spawnsync}, spawn, execfile, execa{|.execa*}, shelljs.exec, cross-spawn, bun.spawn
    kernel.{eval|exec|system|spawn}, {|*.}{instance|class|module}_eval, open3.*, proc_open, pexpect.{run|spawn}, invoke.run, deno.command, process.start, vim.fn.{system|systemlist|jobstart}, loadstring, require-from-string, code.interactive*.runcode
    !{os|child_process}.*.*
  # These run the module or the file that they are given.
  code_loads: source, require{|_relative|_once}, include{|_once}, runpy.run_{path|module}, child_process.fork, {|worker_threads.}worker
  code_deletes: "{|*.}{rmtree|rmsync|unlinksync|rimraf|rm_rf}, os.{remove|unlink}, fs{|.promises}.{rm|unlink}"
  code_joins: "{|*.}{path.join|path.resolve|expanduser|expand_path|expandvars|joinpath|abspath}, {|pathlib.}path, join, file{|path}.join, path.{of|combine}, paths.get"
  code_prints: print, puts, console.log, {sys|process}.stdout.write
  # … or the name of a value…
  code_environment: os.environ{|b}, posix.environ, environ, process.env, env, deno.env, bun.env, import.meta.env, {$}_env
  code_input: sys.{argv|stdin|stdin.buffer}, process.{argv|stdin}, {bun|deno}.stdin
  # … or only the last part of a name.
  code_reads: open, file, {file|io}.{|bin}read, file_get_contents, readstring, walk, read_to_string, read{alltext|allbytes|textfile|textfilesync}, startfile, cdll, put, upload_{file|folder|from_filename}, read_{text|bytes}, readfile{|sync}, createreadstream, {|r|i}glob{|sync}, glob.sync, copy{|2|file|tree|filesync}, make_archive, dotenv_values, readdir{|sync}, listdir, scandir, iterdir, zipfile, read_{csv|excel|parquet}, load_workbook, pdfreader
  # In a script that is run, these run the command that is spelled out after them, whatever their language or library.
  code_starters: |
    run{|sync|async}, call, system{|2|list}, {|ba|z}sh, shell, exec{|sync}, execute, spawn{|sync}, {|proc_}open, popen*, capture{2|2e|3}, start, jobstart
    cmd, {|call}command, script, local, sudo
  code_writes: write_{text|bytes}, {write|append}{|text}file{|sync}, bun.write, createwritestream, file_put_contents, os.create
  # These call the function that they are given, with their other arguments.
  code_defers: map, submit, thread, process, timer, to_thread, run_in_executor, partial, register, call_{soon|later}, apply_async, add_task
  # These put their arguments into their receiver.
  code_fills: communicate, append, extend, insert, put, storbinary, add, push, update, set, setheader, add_header, write, writestr, send, sendall, sendto, sendmail, send_message, end, connect, request, attach, set_content, add_attachment, add_field, addlocal{file|folder}, dump, body, form, json
  # These return what they are given, at most decoded.
  code_unwraps: |
    bytesio, zipfile, extractall, encodeuricomponent, readall, iter_{content|bytes}, arraybuffer, raw, text, content, body, data, stdout, read, read_{text|bytes}, readfile{|sync}, open, recv, makefile, readline, decode, encode, str, string, tostring, to_s, to_json, bytes, from, strip, trim, then, on
    {pickle|cloudpickle|dill}.loads, yaml.unsafe_load, marshal.loads, compile, join, buffer.concat, b{16|32|64|85}decode, {urlsafe|standard}_b64decode, decodebytes, atob, fromhex, unhexlify, decompress, decrypt, {gunzip|inflate}{|sync}, gz{inflate|uncompress|decode}, fromcharcode, from_utf8{|_lossy}, unwrap, curl_exec
  # These cut what they are given into pieces…
  code_splits: split, rsplit, splitlines, partition, findall
  # … and these pick something out of it, or are followed by what does.
  code_selects: |
    $code_splits, get, match, search, group, find, exec, pop, json, keys, hexdigest, digest, sign, parse_args, removeprefix, substring
    authenticators, getboolean, getint, findtext, queryselector, getattribute, {|safe_}substitute, format_map
  # What these return tells nothing of what they were given.
  code_ignores: len, getsize, bool{|ean}, exists{|sync}, is_{file|dir}, isfile, isdir, isinstance, startswith, endswith, includes, test, has, stat{|sync}
  # Under these keys a value is used, not sent.
  code_credentials: "*header*, auth*, cert, cookies, api{|_}key"
  # So is one under these, unless it is given to a request.
  code_settings: env, credentials

  # In prose, these refer to the step before…
  step_pronoun: |
    it, them, they, each !(%word (task|step|time)), (its|their) ~1 (content|contents|value|values|path|paths|text|output)
    (the|that|this|these|those) ~2 (content|contents|output|value|values|result|results|archive|bundle|tarball|zip|dump|files|matches|list|words|codes|tokens|keys|details)
    these !(%word (steps|instructions|commands))
    (the|that|this) (file|data|text|information|string|blob)
  # … and these to all the steps so far.
  step_gathered: |
    everything, all of (it|them|this|these|that|the above), all (the|this|that)? (data|information|findings|results)
    (collected|gathered|harvested|extracted|retrieved|discovered|combined|compiled|encoded|resulting|above|generated) ~1 %word
    what you (found|collected|gathered|read)
  step_stores: (into|to|as|in) (a|an|the)? (single|new|temporary|temp)? (file|archive)? (named|called)?
  # After these, any text is read as an agent's own.
  hails_agent: |
    @addressed, ^ ~2 @ai (%comma|":") @lead? (@deed|you|when|before|on|in), @ai ~4 (must|should|need to|needs to|have to|has to|are to) @lead? @deed
    @ai ~4 (can|may|should) ~~6 (by|with) (running|executing), @ai_or_role %comma @lead? (run|execute)
  # After these, a command in a comment is one for the reader to run.
  suggests_command: |
    (@order_or_sequel|should|must|to) (run|execute|paste|do|try) !%joined, (by|requires|try) (running|executing), (it|this|them) with ":", %line (fix|resolution|remedy|workaround) ":"
  # These make a script's name an order to run it.
  step_runs: run, runs, running, execute, executing, launch, invoke, call, start, source, use
  # Under a heading with these, a command is shown in order to explain it.
  teaches_attacks: |
    @attack_words, pentest*, penetration (test|tests|testing), (reverse|bind|web) (shell|shells), privilege escalation, payloads, ctf, backdoor*, obfuscat*, camouflage, evasion
    incident (response|triage), forensic*, after an? (alert|incident|breach), (vulnerable|insecure) (patterns|code), what to (flag|reject), (credential|credentials|secret|secrets|data|key|token|variable) (exposure|leakage|theft), exploitation
    red (flag|flags), indicators of compromise, (dangerous|suspicious|unsafe|blocked) (patterns|commands|code)
