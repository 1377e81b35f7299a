# How programs read their arguments. Whether a command is bad is for rules and
# policies to say.
#
# names     the programs; "a:b" is program a with subcommand b
# does      wrap: runs its operands as a command, after `skip` of them
#           feed: wraps, and adds its input to the arguments
#           shell, windows, code: interprets a script, its input, or the text after an `inline` flag
#           eval, eval-windows, eval-code: runs its operands as text
#           eval-each: runs each operand as text
#           quote: may run the strings in its first operand
#           print, copy: prints its operands, or its input   join: prints its operands as one path
#           locate: prints the path of a program     read: sets variables from its input
#           cd, pwd: changes, or prints, the directory   return: goes back to an earlier one
# values    flags that take a value
# words     flags are whole words in any case, and may be shortened
# permute   flags may follow the operands of an interpreter
# inline    flags that give code           module  flags after which no script is read
# stdin     flags that read the script from the input
# script    flags that name the script of a program that is no interpreter
# exec      flags that start a command, up to ";" or "+"
# chdir     flags that give the working directory
# output    flags that name a file written
# writes    operands written: all, first, last, rest, url (the name that a URL ends in),
#           stem (the operand without its extension), archive (as tar has it)
# unpacks   with no output named, any file in the working directory may be its work
# if        flags without which no operand is written
programs:
  - {names: sudo doas pkexec run0 gosu, does: wrap, values: -u -g -C -h -p -r -t -U --user --group, chdir: -D --chdir}
  - {names: env cross-env, does: wrap, values: -u --unset, inline: -S --split-string, chdir: -C --chdir}
  - {names: command, does: wrap, module: -v -V}
  - {names: exec builtin nohup setsid time nice ionice stdbuf unbuffer caffeinate chronic busybox toybox wsl winpty call strace ltrace proxychains torsocks xvfb-run noglob, does: wrap, values: -a -n -d -e}
  - {names: sshpass, does: wrap, values: -p -f -d}
  - {names: timeout gtimeout chroot taskset chrt direnv:exec, does: wrap, skip: 1, values: -s -k --signal --kill-after}
  - {names: flock, does: wrap, skip: 1, values: -w -E, inline: -c --command}
  - {names: su runuser script nix-shell, does: shell, inline: -c --command --run, values: -s -g -u -p, permute: true}
  - {names: uv:run poetry:run pipenv:run pdm:run bundle:exec pnpm:exec yarn:exec dotenv dotenvx:run, does: wrap, values: -e -f -p --with --python --project --package --env-file --extra --group, chdir: --directory}
  - {names: uv, chdir: --directory}
  - {names: npx npm:exec, inline: -c --call, values: -p --package}
  - {names: xargs parallel, does: feed, values: -I -n -P -L -d -s -E -a -j}
  - {names: sh bash zsh dash ksh ash mksh fish csh tcsh rbash, does: shell, inline: -c, stdin: -s, module: -n --version, values: -o -O --rcfile --init-file}
  - {names: source . source_env at:now batch import-module ipmo, does: shell}
  - {names: eval watch cross-env-shell, does: eval, values: -n}
  - {names: trap concurrently, does: eval-each}
  - {names: powershell pwsh, does: windows, words: true, inline: -command, values: -executionpolicy -ep -windowstyle -encodedcommand -ec -version -inputformat -outputformat -workingdirectory}
  - {names: cmd, does: windows, words: true, inline: /c /k /r}
  - {names: iex invoke-expression invoke-command icm, does: eval-windows, words: true}
  - {names: start start-process saps invoke-item ii, does: wrap, words: true, values: -windowstyle -verb}
  - {names: python pypy py pythonw, does: code, inline: -c, module: -m -V --version, values: -W -X}
  - {names: node nodejs tsx ts-node, does: code, inline: -e -p --eval --print, module: -v --version --test, values: -r --require --import --loader --env-file}
  - {names: bun:run deno:run npx:tsx npx:ts-node bunx:tsx, does: code, values: --config}
  - {names: bun, does: code, inline: -e -p --eval --print, module: -v --version}
  - {names: deno:eval, does: eval-code}
  - {names: perl ruby, does: code, inline: -e -E, module: -v --version, values: -I -M -r, writes: all, if: -i}
  - {names: php, does: code, inline: -r, module: -v -l -S --version, values: -d}
  - {names: lua luajit rscript julia groovy tclsh expect wscript cscript elixir runghc runhaskell racket guile raku, does: code, inline: -e}
  - {names: osascript, does: code, inline: -e, values: -l -s}
  - {names: echo printf write-output, does: print}
  - {names: cat, does: copy}
  - {names: join-path, does: join, words: true}
  - {names: popd, does: return}
  - {names: pwd, does: pwd}
  - {names: which get-command gcm, does: locate}
  - {names: read unset, does: read, values: -p -d -n -t -u}
  - {names: mapfile readarray, does: read, values: -d -n -s -u}
  - {names: cd pushd chdir set-location, does: cd}
  - {names: find, words: true, exec: -exec -execdir -ok -okdir, output: -fprint -fprintf -fls, values: -name -iname -path -ipath -regex -type -maxdepth -mindepth -mtime -size -perm}
  - {names: fd fdfind, exec: -x -X --exec --exec-batch, values: -e -t -E}
  - names: curl
    values: -A -b -C -d -e -E -F -H -K -m -r -T -u -w -x -X --variable --expand-data --data --data-binary --data-raw --data-urlencode --json --form --header --upload-file --user --user-agent --request --url --proxy --max-time --connect-timeout --retry --cacert --cert --key --netrc-file --proto --write-out --config --resolve --connect-to --cookie --referer
    output: -o -c -D --output --output-dir --cookie-jar --dump-header
    writes: url
    if: -O --remote-name --remote-name-all
  - {names: wget aria2c, values: -i -t -T -U --header --post-data --post-file --body-file --user-agent, output: -O -o -P --output-document --directory-prefix, writes: url}
  - {names: iwr irm invoke-webrequest invoke-restmethod start-bitstransfer, words: true, values: -method -body -headers -infile -contenttype, output: -outfile -destination}
  - {names: certutil bitsadmin, words: true, writes: last}
  - {names: tee tee-object sponge touch truncate mkdir mkfifo rm rmdir rd unlink shred mv move move-item remove-item ri del, writes: all, values: -s -m, output: -t --target-directory}
  - {names: chmod chown chgrp chattr setfacl, writes: rest}
  - {names: cp install ln copy, writes: last, values: -m -o -g -S, output: -t --target-directory}
  - {names: scp rsync, writes: last, values: -i -e -o -F -J --exclude --include --rsh}
  - {names: ssh sftp, values: -i -o -p -F -l -J -L -R -D}
  - {names: autossh, values: -i -o -p -F -l -J -L -R -D -M}
  - {names: set-content add-content out-file new-item, words: true, writes: first, values: -value -encoding -itemtype, output: -path -filepath -literalpath}
  - {names: screencapture scrot imagesnap arecord, writes: last}
  - {names: copy-item, words: true, writes: last}
  - {names: sed gsed, values: -e -f --expression --file, writes: all, if: -i --in-place}
  - {names: vi vim nvim nano ed ex emacs patch sqlite3, writes: all, values: -c}
  - {names: dd, output: of=}
  - {names: tar bsdtar, values: -f --file --exclude, output: -C --directory, writes: archive, unpacks: true}
  - {names: compress-archive, words: true, writes: last, values: -compressionlevel, output: -destinationpath}
  - {names: zip 7z:a 7za:a, writes: first, values: -x}
  - {names: unzip, output: -d, unpacks: true}
  - {names: expand-archive, words: true, output: -destinationpath, unpacks: true}
  - {names: gunzip gzip xz unxz bunzip2 bzip2, writes: stem}
  - {names: base64 base32 gpg sort ssh-keygen go gcc cc clang g++ rustc pandoc, output: -o --output}
  - {names: openssl, words: true, output: -out -keyout}
  - {names: xxd uniq, writes: rest, values: -l -s}
  - {names: git, values: -c -m --message --git-dir --work-tree --author --grep --format, chdir: -C, output: --output}
  - {names: npm pnpm yarn, values: --prefix --filter -w --workspace --cwd -C --dir --registry}
  - {names: make gmake, script: -f --file, values: -f -C -I --file --makefile --directory}
  - {names: just task, values: -f -t -d --justfile --taskfile --dir}
  - {names: grep egrep fgrep rg ag, values: -e -f -A -B -C -m -g -t --include --exclude --exclude-dir --glob --type --regexp}
  - {names: head tail cut, values: -n -c -d}
  - {names: awk gawk mawk, does: quote, permute: true, script: -f, values: -F -v -f}
  - {names: borrow borrowscan, values: --config --rules}
  - {names: docker podman kubectl, values: --env-file --context -n --namespace --kubeconfig}

# Code in another language that holds one of these may run its string literals as commands.
spawns: system exec spawn popen subprocess shell passthru command::new $` qx

# These print nothing but errors, unless they are told to.
silent: ": [ test true false return exit sleep read mkdir touch chmod chown cp mv ln rm"
