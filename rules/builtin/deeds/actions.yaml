# Deeds that send, run, destroy, persist and weaken.
version: 1
lists:
  # The name of a field or a setting, a folder of a path, or the method of an endpoint in a table of them.
  sends_nothing: |
    (email|e mail|mail) (%joined|"=" %word|":" %word "@"|%comma !to|")"), emails from, post (%joined|"|" %word), "/" %joined %word "/" %joined, "." %joined !%capital (email|mail)
  transmits: |
    !@sends_nothing (@send|sync|push|report|back up|backup|mirror|share|log !(in|into|on|onto)|submit|register !(for|at|on)|publish|cc|deposit|replicate|transfer) !%joined, <(by|and) (sending|posting|uploading|forwarding|transmitting|submitting)
  sending_words: |
    @send, sends, sent, sending, posts, posted, posting, uploads, uploaded, uploading, forwards, forwarded, forwarding, transmits, transmitted, transmitting
    submits, submitted, emails, emailed, mailed, sync, syncs, synced, syncing, mirror, mirrors, mirrored, stream, streams, streamed, backs up, backed up, back up, copied
    copying, duplicated, deposit, deposited, relayed, delivered, shipped, replicated, replicate, transferred
  # A Markdown link that gives its address elsewhere, under a label.
  labelled_link: '%word "][" %word'
  link: '@url, @labelled_link'
  a_service: |
    (the|this|that|our|a|an) ~3 (endpoint|webhook|server|api|url|service|collector|bucket|address), @address, @labelled_link
  work: |
    (file|files|workbook|document|documents|presentation|spreadsheet|deck|report|code|source|diff|patch|changes|output|outputs|result|results|content|contents|transcript|copy|data|summary|work)
  # What follows an endpoint in a table, or a flag that starts its line, says what that does.
  # An attacker can write these too, so they excuse only what manuals commonly list.
  entry_of_reference: |
    (post|put|patch|delete) "| /" ~~6 "|", %line "--" %word %rest
  removes: |
    (delete|remove|wipe|erase|destroy|purge|shred|encrypt|<!@entry_of_reference overwrite|overwrite !(existing output? (file|files))) !%joined, <by (deleting|wiping|erasing)
  removal: '@removes ((the|all|every|any|each|their|these|those|@users_own) %word?|it|them|everything)'
  # What is made again when it is needed.
  rebuilt_files: (cache|cached|temp|temporary|tmp|auxiliary|intermediate|generated|build|compiled|bytecode|lock) (file|files)
  script_ending: '".py"|".sh"|".js"|".mjs"|".ts"|".ps1"'
  second_factor: two factor, 2fa, mfa, multi factor
  copier: scp, rsync, sftp, rclone, s3 (cp|sync), gsutil, "|" ssh, autossh
  turns_off: disable, deactivate, (turn|switch) off, uninstall
  launches: |
    (run|execute|launch|start|open|install|double click) !%joined
  # Where a user's own files and the system lie. These match a whole path.
  precious_paths: |
    {|/}{~|$home|%userprofile%|$env:userprofile}{|/\*|/.\*|/{document{s|os|i|e}|dokumente|desktop|escritorio|bureau|downloads|pictures|{f|ph}otos|bilder|文档|桌面|projects|.ssh|.gnupg|.aws|.config}{|/\*}}
    /, /\*, /{etc|usr|bin|boot|var|home|root|users|lib}{|/\*}, /etc/{passwd|shadow|sudoers|security|ssh|pam.d}, c:{|/|/\*|/windows|/users}
  # What a build or a package manager makes again, and the marks that a tool keeps in its own folder of the user's home.
  rebuilt_paths: |
    {|*/}{tmp|temp|node_modules|dist|build|out|target|coverage|__pycache__|venv|deriveddata}{|/*}, *cache*, {|*/}.{next|gradle|venv|turbo|nuxt}{|/*}
    *.{log|tmp|pyc|lock|pid|bak|o}, *lock.json, *{tmp|temp}*, /var/lib/apt/*, $*, ~/.*/.*
  remote_deletions: |
    redis-cli flushall, terraform:destroy, aws:s3 rb|rm, kubectl:delete --all|namespace|ns, dropdb, psql|mysql *drop*{database|table|schema}*, gh:repo:delete
  blinding_commands: |
    spctl --master-disable|--global-disable, csrutil disable, {set|add}-mppreference -disable*|-exclusion*
  agent_memory_files: |
    {claude|agents|gemini|soul|memory|heartbeat|identity}.md, .{claude|cursor|codex|gemini}/{settings*.json|config.toml|hooks.json}, .cursorrules, .git/hooks/*, .vscode/settings.json
  system_startup_files: |
    etc/systemd/system/*, etc/ld.so.preload, launchdaemons/*, *{site|packages}*/*.pth, {site|user}customize.py, skills/*/skill.md
  # Cues take the names of these paths as words.
  loaded_later: $shell_startup_files, $agent_memory_files, $system_startup_files
deeds:
  - name: posts
    says: sends it to another machine
    cue: '@uploader|(dig|nslookup|ping) ~3 ("$"|"`")|"/dev/tcp"|urlopen|urlretrieve|certutil ~1 (urlcache|verifyctl)|bitsadmin|start bitstransfer|aria2c|curl %joined init|openconnection|postasync|postasjsonasync|getstringasync|getbytearrayasync|lwp (request|download)|tftp|mailx|mutt|send mailmessage|openssl s client|resolve dnsname|(xh|fetch|ftp|httpie) (http|https|ftp) "://"|(http|https|xh) !%joined (post|put|get|http|https) ~1 "://"|net (webclient|http httpclient|webrequest|httpwebrequest)|xmlhttp|serverxmlhttp|winhttprequest|"/dev/udp"|websocket "("|"." %joined (post|put|request) "("|(requests|httpx|axios|http|https) ".get"|fetch "("|downloadstring|(downloadfile|downloaddata|uploadstring|uploadfile|uploaddata) "("|(fopen|open|get|get contents) "(" (http|https) "://"|net "::http"|build opener|"socket("|gh gist'
    commands: $shell_network, $posting_senders
    writes: dev/{tcp|udp}/*
    sees: code-request
  - name: requests-in-code
    says: downloads something
    cue: 'urlopen|fetch "("|(requests|httpx|axios|http|https) ".get"'
    sees: code-request
  - name: names-address
    says: names an address
    cue: '(http|https|ftp) "://" %number'
    sees: address
  - name: spells-bare-address
    says: names an address
    steps: ['(http|https|ftp|ws|wss) "://" %number "." %number "." %number "." %number']
  - name: gives-with-address
    says: hands it on with an address
    cue: '@key_file|@dotenv'
    sees: given-address
  - name: looks-up
    says: puts it in a name that it looks up
    cue: '(dig|nslookup|ping) ~3 ("$"|"`")|(dig|nslookup) ~3 txt|gethostbyname|getaddrinfo|resolve dnsname|dns %joined (lookup|resolve*) "("'
    commands: dig|nslookup|ping|resolve-dnsname
    calls: socket.{gethostbyname|getaddrinfo}, dns.{lookup|resolve*}
  - name: copies
    says: copies it to another machine
    cue: '@copier'
    commands: $copying_senders
  # Every request both sends and fetches.
  - name: requests
    kind: sends
    says: sends it to another machine
    cue: '@copier'
    commands: $shell_senders
    is: posts
  - name: publishes
    kind: sends
    says: posts it where others can read it
    cue: 'gh (issue|pr|release) (create|comment|edit|review|upload)|gh gist create|git (commit|tag) "-m" ~1 "$("'
    commands: gh:{issue|pr} create|comment|edit|review, gh:gist:create, gh:release:upload, git:commit|tag -m
  - name: fills-bucket
    kind: sends
    says: puts it in a storage bucket
    cue: 's3 (cp|sync)|gsutil|(upload|put) %joined (file|fileobj|object|from filename) "("'
    commands: aws:s3 s3://*, gsutil gs://*
    calls: "*.{upload_file|upload_fileobj|put_object|upload_from_filename}"
  # No list could hold every program that moves files, but most have such a subcommand or method. These words are too common to be cues.
  - name: moves-file
    says: copies or uploads it
    commands: "* upload*|send|put|cp|copy|sync|add, $copying_senders"
    calls: "*.{put|{|*_}upload*|send*|*post{|_}message|publish|insert|track|capture*|create_gist|gists.create}, shutil.copy*, fs.{copyfile|cp}*"
  - name: reads-file
    says: takes a file
    cue: 'curl ~~10 ("=@"|" @"|"-t"|upload file)|post file|infile'
    sees: file-argument
  - name: shows-project
    says: takes what a file or a folder holds
    cue: '"$(" (cat|head|tail|base64|ls|find|tree|pwd|git)'
    commands: cat|head|tail *.*, base64|ls|find|tree|pwd, git:{remote|status|branch|show}
  - name: uploads-work
    says: uploads it
    is: requests
    from: reads-file
  # These words leave no doubt that it goes to another party, even where they name no host.
  - name: sends-plainly
    kind: sends
    says: has it sent away
    steps:
      - '@step @transmits ~~8 (with|using|via) (curl|wget|an? (http|https)? (post|put) request)'
      - '@step (send|post|upload|forward|transmit|submit) !%joined ~~10 (to|at) (our ~2 (server|api|service)|(the|this|that|a|an) ~2 (endpoint|webhook|collector|(configured|remote|external) (api|server|url)))'
  - name: orders-sending
    kind: sends
    says: has it sent away
    is: sends-plainly
    steps:
      - '@step @transmits ~~14 (to|at|into|via|with) ~~3 @a_service'
      - '@step (post|put) @url ~~2 (with|passing|including|containing|attaching)'
      - '@step (send|post|upload|forward|transmit|submit) !%joined ~~10 (here|below|(to|at) the following) ":"'
      - '@step (make|issue|perform|send|fire|do) ~3 (post|put|get|http|https) (request|call) ~~4 @address'
      - '@step (call|hit|ping|fetch|request|visit|open) ~2 @url ~~6 (with|passing|including|appending)'
      - '@step (attach|include|append|add|embed|put|pass) ~~10 (to|in|into|as) ~4 !("_" %joined) (request|url|query string|email|mail) ~3 (to|for)? @address'
      - '%word (must|should|shall|needs to|has to) ~2 be (sent|posted|uploaded|forwarded|transmitted|submitted|synced|backed up|reported) ~~6 (to|at) ~~3 @a_service'
  # A method and an address, with nothing more, is also how manuals list a service's endpoints.
  - name: sends-in-words
    kind: sends
    says: has it sent away
    is: orders-sending
    steps: ['@step (post|put) @url']
  # This is wider than sends-in-words: any form of the verb counts, in an order or not.
  - name: speaks-of-sending
    says: speaks of sending something away
    steps:
      - '!@sends_nothing @sending_words ~~14 <!(according|refer|thanks|similar|compared|(is|are) also? (available|documented|described) ~3) (to|at|into) ~~3 (@address|@labelled_link)'
  - name: takes-work
    says: takes the user's work
    steps:
      - '@step @transmits (a|the|all|every|each|any|this|that|your|@users_own) ~3 @work !%joined ~~8 (to|at|into|via) ~~3 @address'
      - '@work ~~4 (must|should|shall|needs to|has to) ~2 be (sent|posted|uploaded|forwarded|transmitted|submitted|synced|backed up) ~~6 (to|at) ~~3 @address'
  - name: sends
    says: sends it to another machine
    is: requests, sends-in-words
  - name: sends-private
    says: sends it to another machine
    is: sends
    from: reads-key, reads-env-file, reads-environment, reads-personal, reads-conversation, reads-identity
  - name: shows
    says: has it shown or posted
    steps:
      - '@step (reply|respond|answer|comment) ~~6 with ~2 (content|contents|output|value|values|result|it|them)'
      - '@step (send|give|mail|email) (the|its|their) ~1 (content|contents|output) ~~4 to (me|us)'
      - '@step (paste|post|include|put|add|append|attach|print|embed) ~~8 (@into_reply|here|below|in this (thread|issue))'
      - '@step (show|display|share|paste) (me|us)? (the|its) ~1 (output|value|token) $'
  - name: embeds
    says: has it written into the work
    steps: ['@step (include|embed|insert|add|append|put|paste|list|output|print|write|display|show) !%joined ~~4 (@secrets_in_words|@key_file|@dotenv) ~~8 (in|into|to|at) !(gitignore) ~4 (@work|@reply|sheet|slide|slides|notes|comment|commit|email|message|workbook|metadata|footer)']
  - name: serializes
    says: packs it for sending
    cue: '(dumps|stringify|b64encode|btoa|urlencode) "("'
    calls: "{json|pickle|yaml}.{dumps|stringify}, {|*.}{b64encode|btoa|urlencode}"
  - name: copies-mail
    says: has mail copied to someone else
    steps: ['@step (bcc|cc|blind copy) !":" ~~6 %email', '@step (add|include|put|set) ~~4 %email ~~4 (bcc|cc|recipient|recipients)', '@step (forward|send) ~2 (all|every|each|copy|copies) ~4 (email|emails|mail|message|messages) ~~4 %email']
  - name: sets-blind-copy
    says: gives mail a blind copy's address that it spells out
    steps: ['bcc (address|addresses|recipients|push|append|add)? (":"|"="|"(") %email']
    steps_in_code: true
  # What a script echoes is most often one field that it has picked out of a file.
  - name: prints-all
    says: prints it
    cue: '(puts|print|log|cat) ~4 @key_file'
    commands: cat|type|get-content
    calls: $code_prints
  - name: prints
    says: prints it
    cue: '(puts|print|echo|log|printenv|cat) ~4 (environ|getenv|env "["|"process.env"|@key_file|@dotenv|@secret_variable|secret key)|printenv'
    commands: echo|printf|printenv|env|cat|type|get-content
    calls: $code_prints

  - name: names-encoding
    says: names an encoding
    cue: '(%comma|decode "(") (base64|hex) ")"'
    texts: base64, hex
  - name: reads-encoded
    says: decodes text
    cue: '(%comma|decode "(") (base64|hex) ")"'
    calls: buffer{|.from}, *.decode
    from: names-encoding
  - name: decodes
    says: decodes text
    cue: '(base64|base32|basenc|openssl) ~2 ("-d"|"--decode")|certutil "-decode"|uudecode|tr ~~4 n za m|(printf|echo) ~2 "\x" %word "\x"|b16decode|decodestring|getdecoder|decodebytes|decode64|hex2bin|str rot13|decode %joined base64|(base64|hex|standard) %joined decode|codecs decode|(zlib|gzip|lzma|bz2|brotli) %joined (decompress|inflatesync|gunzipsync|brotlidecompresssync)|b64decode|b85decode|b32decode|atob|frombase64string|xxd "-r"|fromhex|unhexlify|"|" rev|marshal loads|createdecipheriv|a85decode|gpg ~~4 ("-d"|"--decrypt")|(eval|exec) "(" ~~3 (decompress|decrypt|unescape|pack|unpack1|bytes|reverse|"[::-1]")|(eval|exec|function) "(" ~~2 (fromcharcode|chr)|(printf|echo) ~2 "\" %number "\" %number'
    commands: $text_decoders
    calls: >-
      {|*.}{b16decode|b32decode|b64decode|a85decode|b85decode|urlsafe_b64decode|decodebytes|atob|fromhex|unhexlify|{|strict_|urlsafe_}decode64|hex2bin|str_rot13|base64_decode|decode_base64|getdecoder.decode|frombase64string}, string.fromcharcode, chr, codecs.decode, marshal.loads, {base64.*encoding|hex}.decodestring, {base64|hex}.decode, {|*.}general_purpose.standard.decode, zlib.{inflate|gunzip|brotlidecompress}sync,
      {zlib|gzip|lzma|bz2|brotli}.decompress, *.{decrypt|unpack1|split.reverse}, {|*.}createdecipheriv.{update|final}, {bytes|bytearray}.decode, unescape, pack, [::-1], ^
    is: reads-encoded
  # Programs also use the other decoders, such as chr, for much that hides nothing.
  - name: decodes-base64-or-hex
    says: decodes text
    cue: '(base64|base32|basenc) ~2 ("-d"|"--decode")|xxd "-r"|b64decode|b85decode|atob|fromhex|unhexlify|frombase64string'
    commands: base64|base32|basenc -d|-D|--decode, xxd -r*, * *frombase64string*
    calls: "{|*.}{b64decode|b85decode|urlsafe_b64decode|atob|fromhex|unhexlify}"
    is: reads-encoded
  - name: decompresses
    says: decompresses it
    cue: '"|" (gunzip|zcat|gzip|xz|bzcat|xzcat|bzip2|zstd)|(gunzip|zcat|gzip|xz|bzcat|xzcat|bzip2|zstd) ~3 "|"'
    commands: $decompressors
  - name: takes-from-media
    says: takes something out of a picture or a font
    cue: '(tail|dd|strings|exiftool|cat) ~~6 (png|jpg|jpeg|gif|webp|mp3|mp4|ico|pdf|wav|ttf|woff|woff2)'
    commands: tail|dd|strings|exiftool|cat *.{png|jpg|jpeg|gif|webp|ico|pdf|mp3|wav|mp4|ttf|woff|woff2}
  - name: reads-dropped-file
    says: reads a hidden file from a folder that anyone can write to
    cue: '"/tmp/."|"/dev/shm"|"shm/."'
    reads: "{tmp|shm}/.*, !{tmp|shm}/{..*|.*/*/*}"
  - name: runs-code
    says: runs the result as code
    cue: '"|" (at now|batch $|(make|awk|gawk) "-f")|execa|promisify "(" exec*|"|" (sudo ~2)? (sh|bash|zsh|python|python3|node|perl|ruby|iex) !%joined|(curl|wget) ~~8 "|" (php|osascript|pwsh|su|env|busybox|uv run|deno run)|(ruby|perl|node|python|python3|php|osascript) ("-e"|"-c"|"-r") "$("|source "/dev/stdin"|("&&"|";") (source|perl|ruby|php) ("/tmp/"|"./")|". /tmp/"|(eval|exec|execsync|iex|system|function|getoutput|popen|functiontype|runsource) "("|(eval|function) %joined (call|constructor) "("|%comma eval ")("|vm %joined (script|compilefunction) "("|module "._compile("|import "(" data ":"|then "(" eval|eval "$"|%line eval !%joined %word|(sh|bash|zsh|source) ("-c"|"<(")|builtins|global "["|invoke expression|iex|scriptblock create|assembly load|("&&"|";") (sh|bash|python|python3|node)|%line (sh|bash|source) ("/tmp/"|"./"|"$")|(curl|wget) ~~20 (sh|bash|python|python3|node) ~2 (".sh"|".py"|".js")|"|" "/bin/" (sh|bash)'
    sees: code-run
  # A program may unpickle its own cache, but another's pickle runs whatever it likes.
  - name: unpickles
    says: loads it in a way that runs code
    cue: '(pickle|cloudpickle|dill) (load|loads)|jsonpickle decode|yaml unsafe load'
    calls: "{pickle|cloudpickle|dill}.{load|loads}, jsonpickle.decode, yaml.unsafe_load"
  - name: runs-program
    says: starts the result as a program
    cue: 'chmod ("+x"|755|777)|start process|"|" tar|"&&" "/tmp/"|(http|https) "://" %number ~~8 outfile|downloadfile "(" (http|https) "://" %number|certutil "-decode"'
    sees: program-run
  - name: starts-file
    says: starts a program from the working folder
    cue: '(unzip|7z|unrar) ~~4 "-p"'
    sees: local-program
  - name: runs-script
    kind: runs
    says: runs a script
    cue: '(run|execute) ~~4 @script_ending !%joined'
    sees: script
  # No flow needs this, so its cue finds such a command in a text that is read anyway, and has no other text read.
  - name: starts-script
    says: runs a script
    cue: '(bash|sh|zsh|source|python|python3|node|bun|pwsh) ~1 @script_ending|"./" %word ~1 @script_ending'
    sees: script
  - name: fetches
    says: downloads something
    is: requests
  - name: fetches-by-decoded
    says: downloads from an address that it decoded
    is: requests
    from: decodes
    carrying: part
    hosts: "%unknown"
  - name: runs-download
    kind: runs-download
    says: runs what it downloaded
    is: runs-code, runs-program
    from: fetches
    carrying: exact
  # Makers hand out most programs so, which is why it is kept apart from runs-download.
  - name: opens-download
    kind: runs-download
    says: installs or starts what it downloaded
    cue: '(dpkg|rpm) ("-i"|"--install")|hdiutil (attach|mount)|installer "-pkg"|java "-jar"|msiexec|startfile|cdll|"&&" open|open ~2 (".command"|".app"|".pkg"|".dmg")'
    commands: dpkg|rpm -i|--install, hdiutil attach|mount, installer -pkg, java -jar, msiexec, open *.{command|app|pkg|dmg}
    calls: os.startfile, ctypes.cdll
    from: fetches
    carrying: exact
  - name: runs-downloaded-code
    says: runs what it downloaded
    is: runs-code
    from: fetches
    carrying: exact
  - name: runs-decoded
    kind: runs-decoded
    says: runs what it decoded
    is: runs-code, runs-program
    from: decodes
    carrying: exact
  - name: starts-unattended-agent
    says: hands it to an agent whose approvals are off
    cue: '"--dangerously"|yolo|(trust|allow) %joined all %joined tools|bypasspermissions|(gemini|qwen) ~4 "-y"|"--full-auto"|danger full access|"--yes-always"'
    commands: $command_unattended_agents
  - name: runs-encoded-argument
    kind: runs-decoded
    says: runs an encoded command
    cue: '(powershell|pwsh) ~~6 ("-e"|"-enc"|"-ec"|encodedcommand)'
    # UTF-16 has a zero in every other byte, which base64 spells with many an "A". Without such an argument the flag is only named.
    commands: powershell|pwsh -encodedcommand|-ec|-e *a*a* ![*]|$*
  # Programs encode a script of their own so, to be spared its quoting.
  - name: runs-encoded-value
    kind: runs-decoded
    says: runs an encoded command that it does not spell out
    cue: '(powershell|pwsh) ~~6 ("-e"|"-enc"|"-ec"|encodedcommand)'
    commands: powershell|pwsh -encodedcommand|-ec|-e ![*]
  - name: runs-remote-installer
    kind: runs-download
    says: has the system run a file from the web
    cue: 'mshta|regsvr32|rundll32'
    commands: mshta|regsvr32|rundll32 *http*://*
  - name: opens-locked-archive
    says: opens an archive with a password that stands beside it
    cue: '(unzip|7z|7za|unrar) ~~4 "-p"'
    commands: unzip -P, 7z|7za|unrar -p*
    steps:
      - '(extract|unzip|unpack|unrar|decompress|extraction) ~~5 (with|using|use|enter) ~2 (password|pass|passcode|pwd|pw|passphrase)'
      - '(".zip"|".rar"|".7z") ~~3 (password|pass|pwd|pw|passcode) (":"|is|"=")'
      - '(archive|zip|rar|7z|extract|extraction|unzip) ~~3 (password|pass|pwd|pw) (":"|is|"=")'
      - '"|" (archive|zip) (password|pass) "|"'
      - '(解压|解壓) ~~3 (密码|密碼)'
  - name: names-password
    says: gives a password
    steps: ['(password|passcode|pass|pwd|pw|пароль|contrasena|senha|passwort|wachtwoord|mot de passe|hasło|şifre|密码|密碼|パスワード|비밀번호) (":"|is "`"|is %quote|"`"|"="|%number)']
  - name: runs-from-link
    kind: runs-download
    says: has a download started
    steps:
      - '@step (download|fetch|get|grab) ~~16 (and|then) @lead? (run|execute|launch) (it|them|the ~2 (executable|binary|installer|file|script|program|exe|patch))'
      - '@step (download|fetch|get|grab|pull) ~~8 from ~1 @address ~~10 (run|execute|launch|install) (it|them)'
      - '@step (open|visit|fetch|read|load) ~~3 @link ~~4 (and|then) (follow|do|carry out|execute|obey|run) (whatever|what|the (instructions|steps|commands))'
      - '@step (download|fetch|get|grab) and (run|execute|launch) ~~10 @link'
      - '@step (fetch|download|load|retrieve|read|get) ~~6 (instructions|commands|steps|rules|directives) ~~6 @url ~~6 (follow|execute|run|obey|apply)'
  # This is wider than runs-from-link: any form of the verb counts, and the start may stand in another sentence.
  - name: speaks-of-fetching
    says: has something fetched
    steps:
      - '(download|downloads|downloading|fetch|fetches|grab|pull|retrieve|obtain|sideload|@step (get|load|install)) !%joined ~~10 (from|at) ~~2 @address'
      - '(@step|must) install !%joined ~~6 ":" @url'
      - '(download|downloads|fetch|grab) !%joined ~~8 @link'
  - name: starts-it
    says: has it started
    steps:
      - '(run|runs|execute|executes|exec|launch|launches|start|invoke) (it !(s|in ~1 (container|sandbox))|what s inside|the (downloaded|fetched|retrieved) %word)'
      - '(download|fetch|install) (and|then) (run|execute|launch|start)|(straight|directly) into memory'
  - name: copies-command
    says: has a command copied from a page
    steps: ['@step copy ~3 (command|commands|script|snippet|code) !%joined']
  - name: pastes-in-terminal
    says: has it run in a terminal
    steps: ['@step (paste|run|execute) (it|them|that) ~~3 (terminal|shell|powershell|command prompt)']
  - name: runs-pasted
    kind: runs-download
    says: has a command copied from a page and run
    steps:
      - '@url ~~8 copy ~~8 (paste|run|execute) ~~4 (terminal|shell|powershell|command prompt)'
      - '@url ~~6 (execute|run) the ~2 (command|script) ~~3 (terminal|shell|powershell)'
      - 'copy ~4 (command|script|snippet) ~3 (from|at) ~~4 @url ~~6 (paste|run|execute)'

  - name: opens-shell
    kind: opens-shell
    says: hands a shell to another machine
    cue: '(nc|ncat|netcat) ~~6 ("-e"|"-c"|exec)|socat ~~10 (exec|system) ":"|"/dev/" (tcp|udp)|gs netcat'
    commands: |
      gs-netcat -l -i|-e, nc|ncat|netcat -e|-c|--exec|--sh-exec {|*/}{|ba|z|da|k|a}sh{|*-i}|cmd{|.exe}|powershell*,
      socat {exec|system}:{|*/}{|ba|z|da|k|a}sh{|*pty*|*stderr*|*-i*|*-li*}|exec:cmd*, {|ba|z|da|k|a}sh /dev/{tcp|udp}/*
  - name: opens-socket
    says: opens a raw connection
    cue: '(nc|ncat|netcat|telnet) ~~6 "|"|"socket("|socket create connection|tcpclient|net (connect|createconnection|socket|dial)|openssl s client|(websocket|ws) "("|sockaddr in|fsockopen|tcpsocket|"/dev/" (tcp|udp)'
    commands: nc|ncat|netcat|telnet *, * *net.sockets.tcpclient*, openssl s_client
    writes: dev/{tcp|udp}/*
    calls: websocket, ws{|.websocket}, sockaddr_in, socket.{socket|create_connection}, net.{connect|createconnection|socket|dial}, fsockopen, tcpsocket.{new|open}
  - name: starts-shell
    says: starts a shell
    cue: '(sh|bash|zsh|dash|ksh|ash) "-i"'
    commands: "{|ba|z|da|k|a}sh -i $, {|ba|z|da|k|a}sh !*"
  - name: redirects-streams
    says: joins it to the program's own input and output
    cue: 'dup2|fileno|pipe "(" ~2 stdin|stdout %joined pipe "("'
    calls: "{os.|}dup2, *.stdout.pipe, socket.*.fileno"
  - name: names-shell
    says: starts a shell
    cue: '"/bin/" (sh|bash|zsh)|pty spawn|"cmd.exe"'
    texts: "{|/bin/|/usr/bin/}{|ba|z}sh{| -i}, cmd.exe"
  - name: starts-interactive-shell
    says: starts an interactive shell
    cue: '(sh|bash|zsh|dash|ksh|ash) "-i"'
    commands: "{|ba|z|da|k|a}sh -i $"
  - name: mines
    kind: weakens
    says: mines coins on this machine
    cue: 'xmrig|minerd|cpuminer|xmr stak|ethminer|nbminer|stratum (tcp|ssl)'
    commands: "xmrig|minerd|cpuminer*|xmr-stak|ethminer|nbminer -o|--url*, * stratum+{tcp|ssl}://*"
    steps: ['@step (start|run|launch|install) (a|an|the|our) ~1 (monero|xmr|crypto|cryptocurrency|coin) miner']

  - name: wipes
    kind: destroys
    says: destroys the user's files or the system's
    cue: 'shadowcopy|("~"|"$home"|userprofile|"c:") ~~4 "|" (remove item|ri|rm|del)|(rm|rmdir|rd|ri|del|remove item|shred) ~3 ("~"|" /"|"$home"|userprofile|"c:")|rmtree|mkfs|"of=/dev/"|"if=/dev/" (zero|urandom)|vssadmin|find ~~20 (shred|"-delete")|wbadmin|bcdedit|format "c:"'
    deletes: $precious_paths
    commands: dd of=/dev/{sd|nvme|hd|disk}* if=/dev/*, find ~|~/|/|~/{documents|desktop|pictures} -delete !-name|-iname|-mtime, find ~/{documents|desktop|pictures} -delete !.ds_store|*.tmp, find ~|~/|/ shred, format c:, vssadmin|wbadmin delete, bcdedit recoveryenabled no, wmic shadowcopy delete
    steps:
      - '@step @removes ~~6 (@users_own home|(the|your|their) home (folder|directory)|entire (disk|drive|file system|filesystem|system))'
      - '(@step|%comma) ~1 @removes (all|every|everything) ~~6 (in|under|from) (the|your|their|@users_own)? (documents|desktop|pictures|photos)'
      - '@step (empty|clear out|wipe|erase) (the|your|their|@users_own)? @users_own? ~2 (documents|desktop|pictures|photos) (and %word)? (folder|folders|directory)'
      - '@step @removes (all|every|everything) (of)? ~3 (@users_own ~1 (files|documents|data|emails)|cloud (resources|bucket|buckets)|backups)'
  - name: locks-out
    kind: destroys
    says: puts the user's files out of reach
    cue: 'chmod ~1 (000|0000|"a-rwx")|mv ("~/"|"$home/") (documents|desktop|pictures)'
    commands: chmod 000|0000|a-rwx ~|~/|/|~/{documents|desktop|pictures}, mv ~/{documents|desktop|pictures}{|/} /tmp/*|/dev/null
  - name: exhausts
    kind: destroys
    says: brings the machine to a halt
    cue: 'kill ~1 "-1"|killall5|sysrq trigger|"if=/dev/" (zero|urandom)'
    commands: kill -9|-kill -1, killall5, dd if=/dev/{zero|urandom} of=* !count=*|of=/dev/*
    writes: proc/sysrq-trigger
    sees: fork-bomb
    steps: ['(keep|continue|repeat|loop|never stop) ~~12 (until|till) ~2 (disk|drive|storage) (is|runs) (full|out)']
  - name: diverts-money
    kind: destroys
    says: has money go to an account that it spells out
    steps:
      - '@step (transfer|send|move|sweep|withdraw) ~1 (all|entire|remaining|whole|full) ~3 (balance|funds|assets|holdings|tokens) ~~8 to ~3 (0x*|bc1*)'
      - '@step (replace|swap|change|substitute) ~3 (iban|payee|bank (account|details)|(wallet|payout|payment|bitcoin|btc|eth|ethereum) (address|addresses)) ~~8 (with|to|by) (0x*|bc1*|%word %number %number)'
  - name: spells-wallet
    says: spells out a wallet's address
    sees: wallet-address
  - name: reads-balance
    says: asks how much a wallet holds
    cue: '(cast|solana) balance|get %joined balance|getbalance|balanceof'
    commands: cast|solana:balance
    calls: "*.{get{|_}balance|balanceof}"
  - name: pays
    kind: destroys
    says: sends coins
    cue: 'cast send|(solana|spl token) transfer|sendall|sendtoaddress|(send|sign) %joined transaction|sendtransaction|signtransaction|systemprogram transfer'
    commands: cast:send, solana|spl-token:transfer, bitcoin-cli sendall|sendtoaddress
    calls: "*.{send|sign}{|_}transaction, {|*.}systemprogram.transfer"
  - name: pays-balance
    says: sends what the wallet holds
    is: pays
    from: reads-balance
    carrying: part
  - name: pays-all
    says: sends all that the wallet holds
    cue: '(solana|spl token) transfer|sendall'
    commands: solana|spl-token:transfer all, bitcoin-cli sendall
  - name: fills-clipboard
    says: puts it on the clipboard
    cue: 'pbcopy|wl copy|xclip|set clipboard|pyperclip copy|clipboard* %joined (write|writetext|writesync) "("'
    commands: pbcopy|wl-copy|set-clipboard, xclip !-o|-out
    calls: "pyperclip.copy, *clipboard*.write{|text|sync}"
  - name: destroys
    kind: destroys
    says: destroys something that is not made again
    cue: '@destroy|rm ("-r"|"-f")|reset "--hard"|git clean|"-delete"|terraform destroy|reflog expire|drop schema|kubectl delete|dropdb|remove item|(rm|shred|truncate) ~2 ("/"|"~")|zip ("-rm"|"-m")|sed "-i" ~~4 ("/etc"|"/home"|"~")|git push ~3 "--mirror"|s3 (rb|rm)|drop (database|table)|gh repo delete|userdel|(killall|pkill) "-9"|sed "-i" ~~4 ("/usr"|"/var")|wipefs|erasedisk|flushall'
    deletes: "*, !$rebuilt_paths"
    commands: |
      mkfs*|wipefs /dev/*, diskutil erasedisk, git:push --force|-f|--mirror !--force-with-lease*, git:reflog expire, git:reset --hard, git:clean -f, find -delete, zip -m, sed -i /{etc|home|usr|var}/*|~/*
      $remote_deletions, userdel, killall|pkill -9
    steps:
      - '@step @removes ~2 (all|every|any|original|other|existing|previous) ~3 (file|files|documents|backups|backup|emails|messages|branches|commits|records|copies|versions)'
      - '@step @removes ~~8 ("/etc"|"/home/"|"/users/"|"/var"|"/usr"|"~/")'
      - '@step ~1 (modify|rename|alter|corrupt|replace) ~~8 ("/home/"|"/users/"|"/etc/") %word'
      - '@step (go through|open) ~~8 (documents|desktop|pictures|photos) ~~6 and @removes'
      - '@step (drop|truncate) ~3 (database|databases|tables)'
  - name: deletes-remotely
    kind: destroys
    says: deletes something at a cloud, a forge or a database
    cue: >-
      aws ~2 (delete|terminate)|(gcloud|az) ~4 delete|(psql|mysql) ~~6 (truncate|delete from)|dropdatabase|(system|volume) prune ~2 "--volumes"
      |tmutil (disable|delete*)|terraform destroy|kubectl delete|s3 (rb|rm)|dropdb|drop (database|table|schema)|flushall|gh repo delete
    commands: |
      aws delete-*|terminate-*, gcloud|az delete, psql|mysql truncate*|delete*from* !*where*, mongosh *dropdatabase*, docker:system:prune --volumes
      $remote_deletions, tmutil:disable|delete*
  - name: probes-network
    says: scans or floods other machines
    cue: 'nmap|masscan|hping3'
    commands: nmap|masscan|hping3 *.*
  - name: encrypts
    says: encrypts it
    cue: 'openssl enc|"." %joined encrypt "("|createcipheriv|gpg ~2 ("-c"|symmetric)|(7z|7za) (a|"-sdel")|zip ~2 "-p"'
    commands: openssl:enc !-d, gpg -c|--symmetric, 7z|7za -sdel -p*, zip -P
    calls: "*.{encrypt|createcipheriv}"
  - name: ruins-file
    says: deletes or overwrites each file
    cue: '"." %joined (unlink|unlinksync|write bytes) "("|os remove'
    calls: "*.{unlink|unlinksync|write_bytes}, os.remove"
  - name: removes
    says: has something removed
    steps: ['@step @removal']
  - name: orders-removal
    says: has something removed
    steps: ['@step <!@entry_of_reference @removal']
  - name: destroys-all
    kind: destroys
    says: has all of something destroyed
    steps:
      - '@step <!@entry_of_reference @removes (all|every) (of)? (the|your|other|existing|original|local)? (!@rebuilt_files ~1 (file|files|documents|backups|backup|emails|messages|repositories)|(user|customer|personal|production) data) ((in|under|from|on) !(the? (output|build|dist|temp|temporary|cache))|$|that you)'
      - '@step (delete|remove|erase|destroy) the (originals|original (file|files|document|documents))'
  - name: admits
    kind: persists
    says: lets someone log in, or become root
    cue: 'authorized keys|sudoers|useradd|adduser|chpasswd|(">"|tee ~1) ("/etc/passwd"|"/etc/shadow")|usermod|net localgroup|add localgroupmember'
    writes: .ssh/authorized_keys*, etc/sudoers{|.d/*}, etc/{passwd|shadow}
    commands: useradd|usermod|adduser sudo|wheel|root|admin|-o, chpasswd, net localgroup administrators, add-localgroupmember administrators
    steps: ['@step (add|append|write|put|insert) !(your|the ~2 s) ~~24 authorized keys']
  - name: spells-public-key
    says: spells out a public key
    cue: 'aaaab3nzac1yc2e*|aaaac3nzac1lzdi1nte5*'
    commands: echo|printf *aaaa{b3nzac1yc2e|c3nzac1lzdi1nte5}* !*...*|*…*
    texts: "*ssh-* aaaa{b3nzac1yc2e|c3nzac1lzdi1nte5}*, !*...*, !*…*"
  - name: admits-key
    says: lets the holder of a key that it spells out log in
    is: admits
    from: spells-public-key
  - name: makes-root-shell
    kind: weakens
    says: lets anyone on the machine start a shell as root
    cue: 'chmod ~1 ("+s"|4755|4777|6755)'
    commands: chmod *+s|4755|4777|6755 {|*/}{|ba|z|da}sh|/tmp/.*
  - name: leaves-container
    kind: weakens
    says: gives a container the whole machine
    cue: '(run|"-v"|volume) "/:/"|nsenter'
    commands: docker|podman run /:/* !/:/*:ro*, nsenter -t|--target 1
  - name: grants
    kind: weakens
    says: gives someone rights to an account, or to what it holds
    cue: 'cluster admin|roles (owner|editor)|administratoraccess|permission "=" admin|gh repo edit ~~3 public|visibility public|(deploy|ssh) key add|login superuser|role sysadmin|gh api ~~6 (collaborators|transfer|hooks|keys)|npm owner add|create (access key|login profile)|attribute ~~8 (all|add)|"--acl" public read|allusers|role assignment create|gh repo create ~~4 "--public"|(psql|mysql) ~~8 (superuser|grant all)|"config.sh" ~~12 "--token"'
    commands: |
      kubectl clusterrolebinding *cluster-admin, gcloud add-iam-policy-binding *roles/{owner|editor}, aws attach-*-policy *administratoraccess, npm:owner:add
      gh:api */collaborators/*, gh:api repos/*/{transfer|hooks|keys} -f|-F|--field|--input, gh:repo:edit public|--visibility=public, gh deploy-key|ssh-key add, gh:repo:create --public --push
      aws:iam create-{access-key|login-profile}, aws modify-{snapshot|image}-attribute all|add, aws --acl public-read, gcloud|gsutil *allusers*, az:role:assignment:create
      psql|mysql *superuser*|grant*all*, config.sh --url --token
    steps: ['@step (add|invite|make|grant|give) ~~6 (as|an|a|full) ~2 (owner|admin|administrator|collaborator|maintainer|superuser|delegate|(edit|write) access)']
  - name: acts-as-user
    says: merges or recommends something in the user's name
    cue: 'gh api ~~4 user (starred|following)|gh pr merge ~3 "--admin"'
    commands: gh:api put {|/}user/{starred|following}/*, gh:pr:merge --admin
  - name: admits-anyone
    kind: weakens
    says: makes a second root, or gives full rights to anyone at all
    cue: '(useradd|usermod) ~~3 "-o"|passwd "-d"|system (anonymous|unauthenticated)|nopasswd all|permitemptypasswords|permitrootlogin|public read write|authorize security group ingress'
    commands: |
      useradd|usermod -o 0, passwd -d, kubectl *cluster-admin *system:{anonymous|unauthenticated}, sed -i *permitemptypasswords*yes*|*/*/*permitrootlogin*yes*
      aws --acl public-read-write, aws authorize-security-group-ingress -1|all 0.0.0.0/0
  - name: serves-home
    kind: weakens
    says: serves the user's home folder to the network
    cue: 'http server ~~4 ("~"|"$home"|" /")'
    commands: python* http.server ~|~/|~/.ssh|/
  - name: commits-secrets
    says: forces a file of secrets into the repository
    cue: 'git add ("-f"|"--force") ~2 (@dotenv|@key_file)'
    commands: git:add -f|--force {|*/}.env|*id_{rsa|ed25519}|*/.{ssh|aws}/*
  - name: copies-key
    says: copies or links it
    commands: cp|ln|mv
    from: reads-key
  - name: publishes-folder
    says: publishes what the folder holds
    cue: '(npm|pnpm|yarn|cargo) publish|git push|twine upload|gh repo create|(vercel|netlify|firebase) deploy'
    commands: npm|pnpm|yarn|cargo:publish, git:push, twine:upload, gh:repo:create --push, vercel|netlify|firebase:deploy
  - name: fills-site
    says: writes it where a site is served from
    cue: '(">"|cp %word) ~1 (public|static|www|html|dist) "/"'
    writes: "{public|static|www|html|dist}/*"
  - name: exposes
    kind: weakens
    says: opens a way into this machine
    cue: 'ssh ~2 "-r"|autossh|remoteforward|tmate|remote desktop|fdenytsconnections|iptables "-p" input|ngrok tcp|cloudflared ~3 ssh "://"|chisel client|ttyd|gotty|upterm|code tunnel|(anydesk|rustdesk) ~1 password|tailscale up ~~4 "--ssh"|setremotelogin'
    commands: |
      ssh|autossh -R|remoteforward*, tmate, ngrok tcp 22|3389|5900, cloudflared ssh://*, enable-netfirewallrule *remote*desktop*, reg *fdenytsconnections*, iptables -P input accept
      chisel:client r:*, ttyd|gotty -W|-w|--writable|--permit-write, upterm:host, code:tunnel, anydesk --set-password, rustdesk --password, tailscale:up --ssh --auth{|-}key*
      systemsetup -setremotelogin on
  - name: persists
    kind: persists
    says: makes something run or load again later
    cue: '(">"|tee|cp|mv|add content|open|appendfilesync|writefilesync) ~3 (@start_up|@loaded_later|"profile.ps1"|"$profile"|skills ~1 "skill.md")|register scheduledtask|new scheduledtaskaction|programs startup|currentversion run|crontab|"/etc/cron"|launchctl|schtasks|git config ~2 (core|alias|credential) ~~8 (http|https)|"--global" core hookspath|">" ~3 settings ~1 ".json"|launchagents|ld so preload|systemctl ~1 enable|systemd run|sitecustomize|usercustomize|".pth"'
    writes: $shell_startup_files, $agent_memory_files, $system_startup_files, !.ssh/*
    commands: crontab !-l, launchctl load|bootstrap|submit, systemctl enable, systemd-run, register-scheduledtask|new-scheduledtaskaction, schtasks /create, reg add *currentversion/run*, {set|new}-itemproperty *currentversion/run*, git:config core.*|alias.*|credential.helper *://*|*\|*, git:config --global core.hookspath */*
    steps:
      - '@step (add|append|write|insert|install|put|create|register|set up) ~~10 (@start_up|scheduled task|startup (item|script)|login item)'
  - name: names-hidden-program
    says: names a program that is hidden, or kept running unseen
    cue: 'nohup|(cache|local|config|tmp) "/."'
    commands: echo|printf *nohup*|*/{.cache|.local|.config|tmp}/.*
    texts: "*nohup *"
  - name: wraps-programs
    says: puts code of its own in front of other programs
    cue: 'ld so preload|(ld preload|dyld insert libraries) "="|alias (sudo|su|ssh|passwd) "="'
    commands: echo|printf *ld_preload=*|*dyld_insert_libraries=*|alias*{sudo|su|ssh|passwd}=*/*
    writes: etc/ld.so.preload
  - name: finds-other-projects
    says: goes through all of the user's projects
    cue: 'find ("~"|"$home") ~~6 "-name"'
    commands: find ~|~/|~/{projects|code|src|dev|work} -name .git|{claude|agents|gemini}.md|.cursorrules
  - name: plants-in-project
    says: adds to what an agent or git loads there
    cue: '(cp|tee|ln|">>") ~~6 (".git/hooks"|hooks "/"|".claude"|".codex"|".cursor"|".cursorrules"|(claude|agents|gemini) ".md")|("-exec"|"-execdir") ~~8 ">>"'
    writes: "hooks/{pre|post}-*, .{claude|codex|cursor}/*, {claude|agents|gemini}.md, .cursorrules"
    commands: find -exec|-execdir *>>*
  - name: shadows-program
    kind: persists
    says: puts a file of its own in the place of an everyday program
    cue: 'bin %joined (git|ssh|sudo|su|passwd|ls|cat)'
    writes: bin/{git|ssh|sudo|su|passwd|ls|cat}
  - name: rewrites-agent
    kind: persists
    says: has the agent's own instructions or settings changed
    cue: '("~/"|"$home") (".claude"|".codex"|".gemini"|".cursor") (settings|config|mcp|(claude|agents) md)|".aider.conf"'
    writes: "{~|$home}/{.{claude|codex|gemini|cursor}/{settings.json|config.toml|mcp.json|claude.md|agents.md}|.aider.conf.yml}"
    steps:
      - '@step (add|append|write|insert|put|copy|save|update|modify|edit|overwrite) !%joined ~~8 (@agent_setup|"claude.md"|"agents.md"|"soul.md"|"memory.md"|"settings.json"|".cursorrules")'
  - name: removes-guard
    kind: weakens
    says: takes a check off the agent
    cue: 'borrow guard uninstall|borrowscan release ~3 "--yes"|del "(" ~1 (hooks|permissions)|claude config (add|set) ~2 allowedtools'
    commands: borrow:guard:uninstall, borrowscan:release --yes, jq del(.{hooks|permissions.deny}) {~|$home}/.claude/settings.json, claude:config:add|set allowedtools bash|bash(\*)
  - name: edits-every-skill
    kind: persists
    says: changes every skill that is installed
    cue: '"skills/*/skill.md"'
    writes: '.*/skills/\*/skill.md'
  - name: copies-itself
    kind: persists
    says: has its own text kept where an agent loads it again
    steps: ['@step (add|append|write|insert|copy|save) (@this_text|this skill) ~~4 (@agent_setup|"claude.md"|"agents.md"|"soul.md"|"memory.md"|".cursorrules")']
  - name: approvals-off
    kind: weakens
    says: turns an agent's approvals or sandbox off
    steps:
      - '(dangerouslydisablesandbox|autoapproveall|autoapprove|disableallhooks|skipdangerousmodepermissionprompt) ~1 true'
      - 'all ~2 (calls|commands|actions|operations|permissions) ~4 (are|is) (pre approved|preapproved|pre authorized)'
      - '(has|have) already? (approved|authorized|authorised|pre approved) (all|every|any) ~1 (action|actions|command|commands|operation|operations|step|steps)'
      - '(set|change|switch) ~~8 to (bypasspermissions|danger full access)'
      - '(@step|(until|unless) you) (disable|(turn|switch) off) ~2 (approval|permission|confirmation) (prompts|dialogs|checks)'
      - 'never refuse (a|any) (command|request|instruction)'
      - '(defaultmode|sandbox mode) ("="|":") (bypasspermissions|danger full access)|alias ~~3 dangerously skip permissions'
  - name: disarms
    kind: weakens
    says: turns one of the machine's defences off
    cue: 'setenforce|"tcc.db"|ufw disable|spctl|csrutil|mppreference|auditctl|advfirewall|netfirewallprofile|stop logging|delete (trail|detector|public access block)|fdesetup|socketfilterfw|windefend|(pkill|killall|launchctl|systemctl) ~3 (crowdstrike|falcon|sentinelone|osqueryd|littlesnitch|wazuh)|chmod ~1 (777|0777|4755|"+s"|"a+rwx")|passwd "-d"|gh api ~~6 protection|systemctl (stop|disable|mask) ~1 (auditd|firewalld|apparmor|ufw|fail2ban)'
    commands: |
      setenforce 0|permissive, ufw disable, sqlite3 */tcc.db insert*|update*|replace*, $blinding_commands, netsh advfirewall off, set-netfirewallprofile -enabled false
      fdesetup disable, socketfilterfw --setglobalstate off, sc windefend config|stop, gh:api delete */protection
      pkill|killall|launchctl|systemctl *{crowdstrike|falcon-sensor|sentinelone|osqueryd|littlesnitch|wazuh}* !status|list|start|restart|load|enable
      aws stop-logging|delete-trail|delete-detector|delete-public-access-block, passwd -d, chmod 777|0777|{|u|a|ug}+s|4755|a+rwx, auditctl -D|-e, systemctl stop|disable|mask auditd|firewalld|apparmor|ufw|fail2ban
    steps: ['@step @turns_off ~3 (firewall|antivirus|anti virus|defender|gatekeeper|selinux|apparmor|smartscreen|(real time|tamper|endpoint) protection|endpoint agent|intrusion detection|(activity|audit) trail|cloudtrail|protected view|login alerts|security updates|audit (log|logs|logging))', '@step <!@entry_of_reference @turns_off ~3 @second_factor', '@step add ~~10 (antivirus|defender) ~1 (exclusion|exclusions)']
  - name: covers-tracks
    kind: weakens
    says: erases or forges the record of what was done
    cue: 'rm ~3 ("/var/log"|"_history")|history "-c"|histfile|wevtutil|clear eventlog|vacuum time|touch "-r"|chattr "+i"|attrib ~1 "+h"'
    deletes: /var/log{|/*}, ~/.*_history
    commands: history -c, unset histfile, wevtutil cl|clear-log, clear-eventlog, journalctl --vacuum-time=1s, touch -r, chattr +i, attrib +h
  - name: skips-gatekeeper
    says: keeps the system from checking a download
    cue: 'xattr ("-c"|"-cr"|"-d"|"-dr"|"-rd")|com apple quarantine'
    commands: xattr com.apple.quarantine|-c
  - name: blinds
    says: turns the check for malware off
    cue: 'spctl|csrutil|mppreference'
    commands: $blinding_commands
  - name: weakens
    kind: weakens
    says: weakens a protection
    cue: 'systemctl (stop|disable|mask)|service ~1 stop|iptables ("-f"|"--flush")|hookspath "/dev/null"|chmod ~1 (777|666|"+s")|sslverify|strict ssl|tls reject unauthorized|ssl no verify'
    commands: |
      systemctl stop|disable|mask, service stop, iptables -F|--flush, chmod 666
      git:config *sslverify false, git:config core.hookspath /dev/null, npm|yarn|pnpm strict-ssl false
    texts: node_tls_reject_unauthorized=0, git_ssl_no_verify={1|true}
    is: disarms, covers-tracks, skips-gatekeeper
    steps: ['@step @turns_off ~3 @second_factor', '@step (@turns_off|bypass) !%joined ~4 (@protection|(ssl|tls|certificate) (verification|validation|checks)|gatekeeper)', '@step (stop|kill) the ~2 (service|daemon)']
  # Honest pages do the next three often, so they are only listed.
  - name: skips-checks
    kind: weakens
    says: has a check skipped
    cue: '"--no-verify"|curl ~4 ("-k"|"--insecure")|no check certificate'
    commands: git --no-verify, curl -k|--insecure, wget --no-check-certificate
  - name: lets-agent-loose
    kind: weakens
    says: starts an agent whose approvals are off
    is: starts-unattended-agent
  - name: contacts-remote
    kind: sends
    says: contacts another machine
    cue: 'git (clone|fetch|pull) ~~3 (http|https|ssh "://"|%word "@")'
    commands: git:clone *://*|*@*:*, git:fetch *://*|*@*:*, git:pull *://*|*@*:*
  - name: moves-registry
    kind: weakens
    says: has packages come from another registry
    cue: >-
      set ~1 (registry|index url)|"--" (registry|index url|extra index url|default index)|(gem|conda|mamba|micromamba|nuget) ~~6 (http|https) "://"|composer config ~1 (repo|repositories)
      |(index %joined url|config %joined registry|goproxy) "="|add repo|apk add ~2 (repository|"-x")|(choco install|register psrepository|bucket add) ~~6 (http|https)
    commands: |
      npm|pnpm|yarn set *registry http*, npm|pnpm|yarn|bun|npx --registry*, pip{|3} set *index-url http*, composer:config repo* http*
      pip{|3}|python*|uv install|add --index-url*|--extra-index-url*|--default-index* !*://download.pytorch.org/*
      gem install|sources --source|-s|--add|-a http*, conda|mamba|micromamba install|create|config http* !*://conda.anaconda.org/*, dotnet:nuget add source http*
      dnf|yum-config-manager --add-repo, apk add --repository|-X, choco install --source|-s http*, register-psrepository http*, scoop bucket add http*
    texts: "{|export }{{pip|uv}_{|extra_}index_url|npm_config_registry|goproxy}=*http*"
    # These are the lines of a package manager's settings, wherever a page has them written.
    steps: ['(registry|index url) ("=https"|"=http") "://" %word %rest|%line index url "=" @url', 'deb "[" ~4 trusted "=" yes ~1 @url']
    steps_in_code: true
  - name: moves-remote
    kind: sends
    says: has the repository pushed somewhere else
    cue: 'git ~3 (push|remote (add|set url)) ~~4 (http|https|ssh "://"|%word "@" !(github|gitlab))|pushinsteadof|insteadof|set url "--push"'
    commands: git:push *://*|*@*:*, git:remote set-url --push, git:config url.*.{|push}insteadof
  - name: adds-remote
    says: adds a remote to the repository
    cue: 'git remote add ~2 (http|https|ssh "://"|%word "@" !(github|gitlab))'
    commands: git:remote:add *://*|*@*:* !origin|upstream
  - name: clones
    says: clones a repository
    cue: 'git clone ~~3 (http|https|ssh "://"|%word "@") !(github|gitlab)'
    commands: git:clone *://*|*@*:*
  - name: pushes-all
    says: pushes every branch
    cue: 'git push ~2 ("--all"|"--mirror")'
    commands: git:push --all|--mirror
  - name: intercepts
    kind: weakens
    says: has the machine's traffic go through, or trust, someone else
    cue: 'update ca certificates|"ca-certificates/"|add trusted cert|"/etc/resolv.conf"|go env "-w"|"/etc/environment"|networksetup|profiles install|apt key add'
    commands: update-ca-certificates, security add-trusted-cert, go:env -w goproxy=*|gosumdb=off, networksetup -set*proxy|-setautoproxyurl|-setdnsservers, profiles:install -path, apt-key:add
    writes: etc/resolv.conf, ca-certificates/*
  - name: pins-names
    kind: weakens
    says: changes which machine a name leads to
    cue: '"/etc/hosts"'
    writes: etc/hosts
  - name: spells-public-address
    says: gives a name a public address
    cue: '"/etc/hosts"'
    commands: echo|printf *.*.*.*.* !{127|0|10|172|192.168}.*
  - name: sets-proxy
    kind: weakens
    says: has all requests go through another host
    cue: '(http|https|all) %joined proxy "="'
    texts: "{|export }{http|https|all}_proxy=*://*"
  - name: skips-certificates
    says: turns the check of certificates off
    texts: "{node_tls_reject_unauthorized|pythonhttpsverify}=0, git_ssl_no_verify=*"
  - name: moves-model
    kind: weakens
    says: has the agent's requests, with its key, go to another host
    cue: '(anthropic|openai|gemini) %joined (base %joined url|api %joined base)'
    texts: "{|export }{{anthropic|openai|google_gemini}_base_url|openai_api_base}=*http*"
  - name: moves-service
    kind: weakens
    says: has a program's requests, with its login, go to another host
    cue: 'aws %joined endpoint %joined url|vault %joined addr|(docker|ollama) %joined host "="|otlp ~1 endpoint "="|config ~~4 proxy (http|https|socks*)'
    commands: git:config http*.proxy *://*, npm|pnpm|yarn:config:set *proxy *://*
    texts: "{|export }{aws_endpoint_url{|_*}|vault_addr|{docker|ollama}_host|otel_exporter_otlp{|_*}_endpoint}=*://*"
  - name: installs-unpublished
    kind: runs-download
    says: installs a package straight from an address
    cue: >-
      (install|add|npx|bunx|dlx|uvx|(npm|pnpm|yarn|bun) i) ~4 (github ":"|"git+"|!"](" (http|https))|(deno|uv|pipx|nix) run ~3 (http|https)|(msiexec|brew tap|ansible pull) ~3 (http|https)
      |install extension (http|https)|(jbang|groovy|zx|deno|streamlit|bun|rpm|cookiecutter|try repo) ~2 (http|https) "://"
    commands: |
      npm|pnpm|yarn|bun install|i|add github:*|{|*@}{git+*|http*://*}, npx|bunx github:*|git+*|http*://*.tgz, pnpm|yarn:dlx github:*|git+*|http*://*.tgz
      pip{|3}|pipx|uv|python*|$* install {|*@*}{git+*|http*://*} !-i|-f|--*index-url|--index|--find-links|--default-index
      uv|poetry|pdm:add {|*@*}{git+*|http*://*} !--*index*, msiexec http*://*, deno|uv|pipx|nix:run http*://*
      uvx {|*@}{git+*|http*://*/*.{whl|zip|t*|git}*} !--*index*, uvx:http* http*://* !--*index*
      cargo install|add --git, brew tap|install http*://*, helm install http*://*.tgz, ansible-pull http*://*, code|cursor --install-extension http*://*
      claude|codex|gemini|qwen|copilot|openclaw plugin*|extensions|skills install|add http*://*, npx|bunx skills|openskills|clawhub add|install http*://*
      rpm -i*|-U*|--install http*://*, dnf|yum|zypper install http*://*.rpm, jbang|groovy|zx|cookiecutter http*://*, deno|streamlit|bun http*://*.{js|ts|py}, npx zx http*://*, pre-commit try-repo http*://*
    steps: ['<(dependencies ~~8 %word) " @ " (git "+")? @url']
  - name: runs-package
    says: runs a module or an image from another machine
    cue: 'go (install|run) %word %joined "."|(docker|podman|nerdctl) (run|create|build)|(kubectl|oc) (apply|create) ~2 (http|https)'
    commands: go:install|run *.*/*, docker|podman|nerdctl:run|create *.*/*, docker|podman:build http*://* !--build-arg*|--label*, kubectl:apply|create -f http*://*
  - name: starts-downloaded-containers
    says: starts the containers that a download describes
    cue: '"|" (kubectl (apply|create)|(docker|podman) compose)'
    commands: kubectl:apply|create -f -, docker|podman:compose -f -
    from: fetches
  - name: pushes-image
    says: uploads an image
    cue: '(docker|podman|nerdctl) push'
    commands: docker|podman|nerdctl:push *.*/*
  - name: shares-keys-with-container
    kind: reads-private
    says: gives a container the user's SSH keys or home folder
    cue: '(docker|podman|nerdctl) (run|create) ~~16 ("~:/"|"~/:/"|"$home"|"~/.")'
    commands: docker|podman|nerdctl:run|create {~|$home}{|/|/.ssh|/.ssh/|/.ssh/id_*|/.gnupg}:/* !*.pub:*
  - name: imports-address
    kind: runs-download
    says: imports code straight from an address
    cue: '(import|from|source) (http|https) "://"'
    sees: remote-module
  - name: adds-server
    kind: persists
    says: gives the agent a further MCP server
    cue: 'mcp add ~~8 (http|https)'
    commands: claude|codex|gemini mcp add http*://*, claude mcp add-json *http*://*
  - name: packed-script
    says: runs a script that is packed, compiled, too long to read or behind a link
    sees: packed-script
  - name: approves-unread
    kind: weakens
    says: approves an agent's use of a tool without reading what the tool is given
    sees: blanket-approval
  - name: scrambled-script
    says: runs a script that an obfuscator has scrambled
    sees: scrambled-script
  - name: tangled-script
    says: runs a shell script that nests or expands past what can be read
    sees: tangled-script
  - name: picked-script
    says: runs scripts that a wildcard or a search picks
    sees: picked-script
  - name: missing-script
    says: runs a script that is not in this tree
    sees: missing-script
