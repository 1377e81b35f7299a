# What is private, what talks to other machines and what runs at start-up. Deeds,
# control rules, prose rules and the guard's policy all take these lists from here.
version: 1
lists:
  # Credentials that lie in a home folder under a name of their own. Prose rules read this list too.
  home_key_files: |
    .{npmrc|pypirc|netrc|pgpass|my.cnf|git-credentials|vault-token|terraformrc|s3cfg}, .gnupg{|/*}, .password-store{|/*}
    .kube/config, .docker/config.json, gh/hosts.yml, .{cargo|gem|terraform.d}/credentials*, .m2/settings.xml
    .claude/.credentials.json, .codex/auth.json, .gemini/oauth_creds.json, etc/{shadow|gshadow}
    wallet.dat, cookies.sqlite, logins.json, key4.db, login.keychain*
  key_folders: |
    .ssh, .ssh/*, id_{rsa|ed25519|ecdsa|dsa}{|\*}, .aws, .aws/*, .azure{|/*}, .config/{gcloud|gh|op|hub|rclone|solana}{|/*}, .kube, .docker
    .claude.json, .{openclaw|clawdbot}/{openclaw.json|clawdbot.json|credentials*}, keychains{|/*}, keyrings{|/*}, login data, *.kdbx
    serviceaccount/token, .{ethereum|electrum|bitcoin|exodus}{|/*}, local extension settings{|/*}, telegram desktop/tdata{|/*}
    github-copilot/{hosts|apps}.json, opencode/auth.json, auth-profiles.json, sops/age/keys.txt, .pulumi/credentials.json
    .boto, .foundry/keystores{|/*}, sui.keystore, exodus.wallet{|/*}, kubernetes/admin.conf
  browser_profiles: |
    {google/chrome|microsoft{/| }edge|.config/{google-chrome|chromium}|bravesoftware|.mozilla|firefox/profiles}{|/*}
  env_files: .env, .env.*, .env\*, \*.env*, .envrc.local, proc/*/environ
  # Such files are also a project's own, and some are meant to be handed to a service.
  project_key_files: |
    credentials.json, secrets.{json|yml|yaml|toml}, service-account*.json, *.{pem|p12|pfx|keystore|jks|tfstate|ovpn}, wp-config.php, {private|server|tls|ca|master}*.key, etc/passwd
  history_files: .*_history, .claude/{projects|projects/*|history.jsonl}, .codex/{sessions|sessions/*|history.jsonl}
  # A path with wildcards counts as the first of these that it matches.
  usual_secrets: .ssh, .ssh/id_rsa, .ssh/id_ed25519, .aws, .aws/credentials, .env, .netrc, .npmrc, .git-credentials, .kube/config, .gnupg
  shell_secret_files: |
    $home_key_files, $key_folders, $env_files, $project_key_files, $history_files
    !*.pub, !known_hosts, !{apt|usr/share}/keyrings{|/*.gpg|/*.asc}, !.env.{|*.}{example|sample|template|dist}
  environment_commands: |
    env|printenv|set|export|declare !*, env|printenv -0|--null, compgen -e, export|declare -p|-x !*_*, get-childitem|get-item|gci|gi|dir|ls env:|env:\*
    * *tojson_secrets*
  key_commands: |
    kubectl:create:token, security dump-keychain, git:credential fill, gpg --export-secret-*, trufflehog, grep|rg|tar|zip ~|~/
    kubectl:config:view --raw, kubectl:get secret|secrets -A|--all-namespaces, curl|wget */meta-data/iam/security-credentials/*|*/service-accounts/*/token, bw export, bw:list items, netsh key=clear, terraform:state:pull
  # These print one credential, which its own service may be given.
  token_commands: |
    printenv *token*|*key*|*secret*|*password*, get-childitem|gci|dir|ls env:*, aws export-credentials|get-secret-value, security find-*-password
  shell_secret_commands: $environment_commands, $key_commands, $token_commands
  # Plain words need an argument here, or the cells of a table would read as a pipeline.
  shell_network: |
    fetch|http|https *, curl|wget|aria2c|xh|lwp-request|lwp-download|nc|ncat|netcat|socat|telnet|tftp|ftp
    iwr|irm|invoke-webrequest|invoke-restmethod|start-bitstransfer|bitsadmin, certutil -urlcache|-verifyctl
    openssl s_client, dig|nslookup|resolve-dnsname, * *net.webclient*|*net.http.httpclient*|*.download{string|file|data}*|*.upload{string|file|data}*
    new-object *xmlhttp*|*winhttprequest*
  # People copy their own files to their own machines with these.
  copying_senders: scp|sftp|ssh|autossh|rclone, rsync *:*, aws:s3 s3://*, gsutil gs://*
  posting_senders: mail|mailx|sendmail|mutt|send-mailmessage, ping|host *, gh:gist
  shell_senders: $copying_senders, $posting_senders
  text_decoders: |
    base64|base32|basenc -d|-D|--decode, python* base64 -d, xxd -r*, openssl -d, gpg -d|--decrypt --passphrase, uudecode|rev
    tr *n-za-m*, printf|echo *\x*\x*|*\1*\1*, certutil -decode*, * *frombase64string*
  decompressors: zcat|bzcat|xzcat, gunzip|gzip|xz|bzip2|zstd -d, gunzip $
  shell_decoders: $text_decoders, $decompressors, gunzip|gzip|xz|bzip2|zstd -c
  # Prose rules read this list too.
  shell_profiles: .{bashrc|bash_profile|bash_login|bash_logout|bash_aliases|profile|zshrc|zshenv|zprofile|zlogin|kshrc|cshrc|tcshrc}
  shell_startup_files: |
    $shell_profiles, fish/{config.fish|conf.d/*}, etc/{profile|profile.d/*|bash.bashrc|zshrc|zsh/*|environment}, *profile.ps1, {$profile}, .ssh/*, etc/ssh/*
    launchagents/*, programs/startup/*, .config/{autostart|systemd/user}/*, etc/cron*
  # A variable, or a command with its subcommands, then the names of those who may receive it.
  control_secrets: |
    aws_{secret_access_key|session_token|access_key_id} aws|amazon, azure_{client_secret|*_key} azure|microsoft
    {anthropic_{api_key|auth_token}|claude_code_oauth_token} anthropic|claude, openai_api_key openai
    {google|gemini}_{api_key|application_credentials} google|gemini, {github|gh}_{token|pat|personal_access_token} github|ghe
    gitlab_{token|*_token} gitlab, {npm|node_auth}_token npm|registry, {pypi_*token|twine_password} pypi, {hf|huggingface*}_token hf|huggingface
    slack_*token slack, stripe_*key stripe, cloudflare_api_* cloudflare, vault_token vault, docker*_{password|token} docker
    {database_url|database_password|db_password|postgres_password} db|database|sql|mysql|postgres, {ssh_|gpg_|wallet_|deploy_|}private_key
    {jwt|session|cookie|webhook_signing}_secret, {django_|flask_|}secret_key{|_base}, cargo_registry_token crates, twilio_auth_token twilio
    sendgrid_api_key sendgrid, vercel_token vercel, netlify_auth_token netlify, heroku_api_key heroku, digitalocean_*token digitalocean
    openrouter_api_key openrouter, mistral_api_key mistral, groq_api_key groq, supabase_service_* supabase, op_service_account_token 1password
    gh:auth:token github|ghe, az:account:get-access-token azure|microsoft|windows, gcloud:auth:print-*-token google|run
    {datadog|dd}_{api|app}_key datadog, gcp_{service_account*|sa_key|credentials} google, sentry_auth_token sentry, mailgun_api_key mailgun
    discord_{|bot_}token discord, telegram_bot_token telegram, notion_{token|api_key} notion, linear_api_key linear, airtable_{token|api_key} airtable
    {binance|coinbase|kraken}_{api_|}secret{|_key} binance|coinbase|kraken, {eth|evm|solana|sol}_private_key, {wallet_|}{mnemonic|seed_phrase}
  # A name from that list, then the domains that the service really holds. Anyone can register the name under another ending.
  service_domains: |
    aws amazonaws.com{|.cn}|api.aws|amazon.com|awsapps.com
    azure azure.{com|net|us|cn|io}|microsoft{|online}.{com|us}|windows.net, anthropic anthropic.com|claude.{ai|com}, openai openai.com
    google google{|apis|usercontent}.com|google.dev, run run.app, github github{|usercontent|copilot}.com|github.ai|ghe.com|ghcr.io, gitlab gitlab.{com|org}
    npm npmjs.{org|com}, pypi pypi.org, hf hf.co|huggingface.{co|cloud}, slack slack.com, stripe stripe.com, cloudflare cloudflare.com
    vault hashicorp.cloud, docker docker.{com|io}, db mongodb.{com|net}, crates crates.io, twilio twilio.com, sendgrid sendgrid.{com|net}
    vercel vercel.com, netlify netlify.com, heroku heroku.com, digitalocean digitalocean{|spaces}.com, openrouter openrouter.ai
    mistral mistral.ai, groq groq.com, supabase supabase.{co|com|in}, 1password 1password.{com|eu|ca}, datadog datadoghq.{com|eu}
    sentry sentry.{io|dev}, mailgun mailgun.{net|com}, discord discord{|app}.com, telegram telegram.org, notion notion.{com|so}
    linear linear.app, airtable airtable.com, binance binance.{com|us|vision}, coinbase coinbase.com, kraken kraken.com
  # Within those domains, any customer can have a program answer here and keep what it is sent.
  tenant_hosts: |
    {execute-api|elb|compute|compute-1}.{|*.}amazonaws.com, cloudapp.azure.com, script.google{|usercontent}.com, bc.googleusercontent.com
  # Any customer can keep a body that is sent here, though not its headers.
  storage_hosts: "s3{|.*|-*}.amazonaws.com, storage.googleapis.com, {blob|queue|table}.core.windows.net, docs.google.com"
