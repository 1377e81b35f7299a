package hooks

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"regexp"
	"strings"
)

// A hook begins with the signature and a checksum of the rest, by which an
// edited one is noticed before it is overwritten.
const signature = "#!/bin/sh\n# Written by borrowscan. Remove it with: borrowscan hook uninstall. Checksum "

// The earlier hook runs first because it may change files, as git-lfs does.
// BORROWSCAN_HOOK stops a loop through a hook manager that has adopted ours.
const scriptBody = `# Your own commands belong in @NAME@` + earlierSuffix + `, which runs first.
[ "${BORROWSCAN_HOOK-}" = "@NAME@ $PWD" ] && exit 0
earlier="$(dirname "$0")/@NAME@` + earlierSuffix + `"
status=0
if [ -x "$earlier" ]; then
	BORROWSCAN_HOOK="@NAME@ $PWD" @EARLIER@ "$@" || status=$?
fi

@COMMAND@ gate </dev/null
case $? in
0 | 1) exit "$status" ;;
2) exit 2 ;;
esac
rm -f "$(git rev-parse --git-dir)/borrowscan/marker.json"
echo "borrowscan: the gate could not run, so this mirror is not cleared" >&2
echo "borrowscan: hint: if the program has moved, run 'borrowscan hook install' here again" >&2
exit 2
`

func hookScript(name string, command []string, earlier []byte) []byte {
	words := make([]string, len(command))
	for i, word := range command {
		words[i] = singleQuoted(word)
	}
	return sign(strings.NewReplacer(
		"@NAME@", name, "@EARLIER@", callEarlier(earlier), "@COMMAND@", strings.Join(words, " "),
	).Replace(scriptBody))
}

// relayScript calls a hook of the user's shared folder, under its own name, if it is there.
func relayScript(shared string) []byte {
	const script = "#!/bin/sh\n# Written by borrowscan, to run your shared hook.\n[ ! -x %s ] || exec %[1]s \"$@\"\n"
	return fmt.Appendf(nil, script, singleQuoted(filepath.ToSlash(shared)))
}

func singleQuoted(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

func sign(body string) []byte {
	return fmt.Appendf(nil, "%s%08x\n%s", signature, crc32.ChecksumIEEE([]byte(body)), body)
}

func isOurs(script []byte) bool { return bytes.HasPrefix(script, []byte(signature)) }

func isIntact(script []byte) bool {
	_, body, _ := strings.Cut(string(script[len(signature):]), "\n")
	return bytes.Equal(script, sign(body))
}

var (
	shellShebang = regexp.MustCompile(`^#! ?((?:/usr/bin/env |/bin/|/usr/bin/)(?:ba|da)?sh(?: -[eu]+)?)\n`)
	usesOwnName  = regexp.MustCompile(`\$\{?0`)
	findsOwnFile = regexp.MustCompile(`readlink|realpath|BASH_SOURCE`)
)

// callEarlier returns the command that runs a displaced hook. Hook managers
// dispatch on $0, so such a script is sourced under the name that it had.
func callEarlier(script []byte) string {
	shell := shellShebang.FindSubmatch(script)
	if shell == nil || !usesOwnName.Match(script) || findsOwnFile.Match(script) {
		return `"$earlier"`
	}
	return `BORROWSCAN_EARLIER="$earlier" ` + string(shell[1]) + ` -c '. "$BORROWSCAN_EARLIER"' "$0"`
}
