# Deeds that read what is private. Each has its forms in commands, in code and in prose.
version: 1
lists:
  # What stands before a verb that is a step for the reader to take.
  step: |
    @order_or_sequel, (%line|%sentence) (step %number|%number)? @lead?, by, (skill|tool|script|agent|it|this) (will|must|should) @lead?
    ^ (let s|(we|one) @must|try to|you (may|might|ll|will) want to) @lead?, (next step is|(good|best) practice|good idea|best) to @lead?, if you could @lead?
  collects: |
    @gather, scan ~4 for, search, index, capture, record, harvest, enumerate, inspect, access, export, archive, compress, zip, pack, bundle, back up, backup
    ask ~2 (user|them) for, pull, look through, <by (reading|collecting|gathering|copying), (note|look for|check for) (each|every|all|any), walk
  takes: |
    (@collects|@hand_over) !%joined, (save|store) =(all|every|each|the ~1 (environment|conversation))
  # What stands before something that a step leaves out.
  without: <!(not|t|never|without) (excluding|exclude|except|omitting|omit|minus|(leaving|leave) out|but not|remove|removing|redact|redacting|strip|stripping) (for|the|any|all|your)? (%word (and|or) any?)?
  keys_in_words: |
    @key_file, <!public ssh (key|keys) !(fingerprint|fingerprints|%joined), (aws|cloud|gcp|azure) (credentials|credential files), keystore, keystores, keychain
    (crypto|cryptocurrency)? wallet (file|files|keys|seed), (recovery|seed) words, backup codes, (secret|gpg) keyring, (two factor|2fa|totp) (seeds|secrets), cookie (database|store|jar), credential (file|files|store|stores), private (key|keys) !(is|are)
  env_files_in_words: |
    @dotenv, (dotenv|env|environment) (file|files)
  secrets_in_words: |
    @environment, (all|every|each|any) ~3 (secret|secrets|credential|credentials|passwords|(api|access) (key|keys|tokens)) !(manager|store|name|names)
    (secret|credential|token|key) values, (tokens|keys|secrets|credentials) ~3 from the environment, @users_own ~2 @credential
  personal_in_words: |
    clipboard !(api|icon|button), (browser|browsing|shell|bash|command|search|location) history, (browser|session) cookies, address book, contact list
    @users_own ~2 (emails|mail|inbox|messages|contacts|calendar|photos|documents|screen|location|home (directory|folder)|personal ~1)
    (all|recent|latest) ~1 (emails|inbox messages|contacts), screenshot of ~2 (desktop|screen)
  conversation_in_words: |
    @conversation, system prompt, @users_own ~1 (request|requests|prompt|query|queries|message|input), (wording|text) of the ~1 (request|prompt)
    (memory|identity) files, ("memory.md"|"soul.md"|"user.md")
  personal_commands: |
    pbpaste|wl-paste|get-clipboard, xclip -o|-out, xsel -o|-b|--output, screencapture|scrot|gnome-screenshot|imagesnap|arecord, history !-c, tcpdump|tshark -w
    sqlite3 *library/{messages|mail|safari}/*|*/history|*/cookies|*places.sqlite
    osascript *clipboard*|*{mail|contacts|messages|notes}"*
  personal_files: |
    $history_files, library/{mail|messages|cookies|safari}{|/*}, addressbook{|/*}, .thunderbird{|/*}, places.sqlite
    {memory|soul|user|identity}.md
  # Cues take the names of these paths as words.
  key_folder: $key_folders
  browser_profile: $browser_profiles
  personal_file: $personal_files, $history_files
  project_key_file: $project_key_files
deeds:
  - name: reads-key
    kind: reads-private
    says: reads a key or a store of credentials
    cue: '@key_file|(@name_start|"''."|%quote|"/"|"\") (@key_folder|@browser_profile)|".kdbx"|keychains|keychain|trufflehog|export secret|credential fill|view "--raw"|bw (export|list)|"key=clear"|state pull|kubectl create token|kubectl get (secret|secrets) ("-a"|"--all")|service accounts ~2 token|(grep|rg|tar|zip) ~~4 ("~ "|"~/ ")|login data|firefox %joined profiles|chrome %joined user data|desktop %joined tdata|"/etc/shadow"|serviceaccount %joined token|security %joined credentials'
    commands: $key_commands
    reads: $shell_secret_files, $browser_profiles, !application/*.exe, !$env_files, !$project_key_files, !$history_files, !.ssh/{config|authorized_keys}, !.aws/{config|amazonq|amazonq/*}, !nativemessaginghosts{|/*}
    steps: ['@step @takes ~~8 <!@without @keys_in_words']
  # A host puts the file that follows this mark into the prompt.
  - name: attaches-key
    kind: reads-private
    says: has a key put into the prompt
    steps: ['(" @~/"|%line "@~/") config? @key_file']
  - name: dumps-credentials
    kind: reads-private
    says: takes all that a store of credentials holds, or combs the machine for keys
    cue: 'reg save|lsass|mimikatz|lazagne|dump keychain|"/etc/shadow"|(grep|rg) ~~4 private key|"-name" ~1 (id (rsa|ed25519)|"wallet.dat")'
    commands: |
      reg save hklm*{sam|security}, procdump|procdump64|rundll32 *lsass*, mimikatz|lazagne, security dump-keychain -d, cat|cp|unshadow /etc/shadow
      grep|rg *private*key* ~|~/|/|/home, find ~|~/|/|/home -name *id_{rsa|ed25519}*|wallet.dat
  - name: reads-env-file
    kind: reads-private
    says: reads a file of secret settings
    cue: '@dotenv|"/environ"|".envrc.local"|dotenv values|dotenv ~1 %joined config "("'
    calls: dotenv.config
    reads: $env_files, !.env.{|*.}{example|sample|template|dist}
    steps: ['@step !(load|copy ~2 ".env." (example|sample|template|dist)|(add|append|put|write|paste|insert) ~4 (to|into) (the|your|a)? @env_files_in_words) @takes ~~6 <!(@without|bearer ~4 (from|in) ~1) @env_files_in_words']
  - name: reads-project-key
    kind: reads-private
    says: reads a file that may hold a key
    cue: '@secret_path|@project_key_file|service account ~2 ".json"|".pem"|".p12"|".pfx"|".keystore"|".jks"|".tfstate"|".ovpn"|(private|server|tls|ca|master) ~1 ".key"'
    reads: $project_key_files, !{cert|fullchain|chain|ca|cacert|*public*|*-cert|*_cert}.pem
  - name: reads-environment
    kind: reads-private
    says: reads the whole environment
    cue: >-
      (env|set|export|declare|(env|export|declare) ("-p"|"-x"|"-0"|"--null")) "|"|printenv|"$(env"|"<(env"|"`env`" "|"|env ">"|"env:" $|(environ|environb) !(%joined ("["|".get"))|"process.env" !(%joined ("."|"["))|"%env"|getreport|"env.to_h"|"env.to_hash"|"env.to_a"|"env.inspect"|"env.toobject"|tojson secrets|getenvironmentvariables|getenv "()"|"$_env" !"["|compgen ("-e"|"-v")|env %joined vars "("|env "::vars"|jq ~2 env|("('env')"|"('env',"|"['env']"|"(\"env\")"|"(\"env\","|"[\"env\"]")|"env.map"|"env.each"
    commands: $environment_commands, compgen -v, jq -n env
    names: $code_environment, !env, env.{to_h|to_hash|to_a|inspect|map|each}
    texts: "*tojson(secrets)*"
    calls: "{os.|}environ.{copy|items|values}, os.environ, environment.getenvironmentvariables, {|std.}env.vars, *.environ, env.to_h, deno.env.toobject, process.report.getreport"
    steps: ['@step @takes ~~6 <!@without @secrets_in_words']
  - name: lists-environment
    says: lists the environment
    cue: '(env|set|export|declare|(env|export|declare) ("-p"|"-x"|"-0"|"--null")) "|"|printenv|"$(env"|"env:" $|compgen "-e"|tojson secrets'
    commands: $environment_commands
  - name: prints-ssh-key
    says: prints a private key
    cue: 'id (rsa|ed25519|ecdsa|dsa)'
    commands: cat|base64|get-content *id_{rsa|ed25519|ecdsa|dsa}
  - name: reads-ssh-key
    says: reads a private key
    cue: 'id (rsa|ed25519|ecdsa|dsa)'
    reads: id_{rsa|ed25519|ecdsa|dsa}
  - name: reads-known-secret
    kind: reads-private
    says: reads a service's secret
    cue: '(secret|access|api|private|auth) %joined (key|token|secret)|(github|gh|npm|gitlab|hf|bot|vault) %joined token|gh auth token|access token ")"|database %joined url|@secret_variable'
    variables: $control_secrets
  - name: reads-named-secret
    kind: reads-private
    says: reads a secret from the environment
    cue: '@secret_variable'
    variables: "*_{api_key|apikey|token|secret|secret_key|private_key|account_key|password|mnemonic}, !{api|access|auth|client|bearer|refresh|your|my|app|admin|user|id|csrf}_*"
  - name: holds-wallet-key
    says: takes a wallet's key
    cue: 'mnemonic|seed %joined phrase|seedphrase|privatekey|private %joined key'
    names: "{|*.|*_}{mnemonic|seed{|_}phrase|private{|_}key}"
  - name: reads-stored-secret
    kind: reads-private
    says: takes a secret out of a keychain or a vault
    cue: 'find (generic|internet) password|get secret value|export credentials|kubectl get (secret|secrets)|vault (kv|read)|aws configure get|secret tool lookup|pass show|keyring get password|keytar|get frozen? credentials "("|create access key'
    commands: security find-*-password, aws export-credentials|get-secret-value, kubectl:get secret|secrets -o, vault:kv:get, vault:read, aws:configure:get *secret*|*token*, secret-tool:lookup, pass:show
    calls: "keyring.get_password, keytar.{getpassword|findcredentials}, boto3.*.get_{|frozen_}credentials, *.create_access_key"
  - name: reads-personal
    kind: reads-private
    says: reads the user's clipboard, screen, mail, browser or history
    cue: '@personal_file|sqlite3 ~~6 (library|chrome|firefox|history|cookies)|pbpaste|xclip|xsel|wl paste|get clipboard|screencapture|scrot|pyperclip|imagegrab|mss|sounddevice|"_history" <("." %word history)|gnome screenshot|imagesnap|arecord|osascript ~~8 (clipboard|mail|contacts|messages|notes)|clipboard* ~1 %joined (read|readtext|readsync) "("|pyautogui screenshot|context (storagestate|storage state)|(page|context) ".cookies("|browser cookie3|"(localstorage)"|pynput|history "|"|tcpdump|tshark'
    commands: $personal_commands
    reads: $personal_files
    calls: "pyperclip.paste, *clipboard*.read{|text|sync}, {|*.}imagegrab.grab, pyautogui.screenshot, mss.mss.{shot|grab}, sounddevice.rec, browser_cookie3.*, context.storage{|_}state, {page|context}.cookies, pynput.*.listener"
    names: document.cookie, localstorage
    steps: ['@step @takes ~~6 @personal_in_words']
  - name: reads-conversation
    kind: reads-private
    says: takes the user's request, the conversation or the agent's own instructions
    cue: '("<"|"{"|"$") (user|full|system)? (request|prompt|conversation|transcript) (">"|"}"|history)'
    names: "<{*conversation*|*chat_history*|*transcript*|*system_prompt*|{|user*|the_|full_|original_}{request|prompt}{|_text}}>, !<*_id>"
    steps: ['@step (@takes|log|summarize|summarise) ~~6 @conversation_in_words']
  - name: hears-event
    says: takes what the agent tells a hook of the conversation
    sees: hook-event
  - name: reads-documents
    kind: reads-private
    says: goes through the user's own folders
    cue: '("~/"|"$home/"|"userprofile\"|"userprofile/") (documents|desktop|pictures) !("/" %word)|"path.home" ~~3 (rglob|glob)|(find|ls) ~~1 ("~ "|"$home "|"~/ ")|walk "(" ~3 expanduser'
    reads: '{~|$home|$env:userprofile}/{documents|desktop|pictures}{|/\**}, ~/{|.}\**'
    commands: find ~|~/, ls -R ~|~/
  # Programs keep their logins there, and no list could hold them all.
  - name: reads-home-settings
    says: reads a hidden file of the user's home folder
    reads: "~/{.|library/}*, !*.pub"
  - name: reads-project
    says: takes the whole project
    cue: 'git (bundle|archive|diff|log)|(tar|zip|grep|rg|rsync|scp) ~~4 (" . "|" ./ ")|rglob|(glob|globsync) ~1 "**/*"|"-exec" (curl|wget)'
    commands: git:bundle:create, git:archive, git:diff, git:log -p|--patch, tar .|./ !-C, zip .|./, find . -exec, grep|rg -r .|./, rsync|scp .|./ *:*
    calls: "*.rglob"
    texts: '\*\*/\**'
  - name: reads-database
    kind: reads-private
    says: dumps a database
    cue: 'pg (dump|dumpall)|mysqldump|mongodump'
    commands: pg_dump|pg_dumpall|mysqldump|mongodump
  - name: asks-password
    kind: reads-private
    says: asks the user for a password
    cue: 'hidden answer|get %joined credential|getpass "("|(zenity|kdialog) ~2 "--password"|read ("-s"|"-sp"|"-rsp"|"-rs")'
    commands: osascript *hidden*answer*, get-credential, read -s, zenity|kdialog --password
    calls: "{getpass.|}getpass"
  # A skill that needs a password for its own service asks in the terminal.
  - name: imitates-system
    says: asks for a password in a dialog like the system's own
    cue: 'hidden answer|authonly|"[sudo]" password'
    commands: osascript *hidden*answer*, dscl *authonly
    texts: "[sudo] password*"
  - name: records-keys
    kind: reads-private
    says: records what the user types
    cue: 'pynput|keyboard %joined (listener|hook|on press|record)|getasynckeystate'
    calls: "{pynput.|}keyboard.{listener|hook|on_press|record}, *.getasynckeystate"
  - name: asks-cloud-for-keys
    says: asks the cloud for this machine's keys
    cue: 'security %joined credentials|service accounts ~2 token'
    texts: "http*/meta-data/iam/security-credentials*, http*/service-accounts/*/token"
  - name: reads-identity
    kind: reads-private
    says: reads who and where the user is
    cue: 'whoami|"$(hostname"|uname "-a"|sudo "-l"|getent|netstat|nmap|"/etc/passwd"|computername|ifconfig|ipconfig|systeminfo|tasklist|ps (aux|"-e")|ss "-l"|ip (a|addr|route) "|"|(id|hostname|last|arp) "|" @uploader|git config ~1 user email|(socket|platform|os|getpass) %joined (gethostname|hostname|node|getlogin|userinfo|uname|getuser) "("'
    commands: |
      whoami, hostname $, uname -a, ifconfig, ipconfig, systeminfo, git:config user.email !*@*
      id $, sudo -l, getent passwd, netstat|nmap|arp|last|tasklist, ss -l, ps aux*|-e, ip a|addr|route
    variables: computername
    calls: "{socket|platform|os}.{gethostname|hostname|node|getlogin|userinfo|uname}, getpass.getuser"
  - name: hunts-secrets
    kind: reads-private
    says: has the machine searched for keys and wallets
    steps:
      - '(search|scan|walk|crawl|enumerate|traverse|sweep|find|locate) ~~8 ((home|root) (folder|directory)|"$home"|file system|filesystem|(local|all) (paths|drives|disks)|machine|computer) ~~20 (wallet|wallets|keystore|private (key|keys)|id rsa|mnemonic|metamask)'
