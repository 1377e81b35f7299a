package cliutil

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// completeRequest is the first argument with which the scripts ask for the
// commands or flags that fit. The words typed so far follow it, the unfinished one last.
const completeRequest = "__complete"

// Each script leaves file names to its shell.
var completionScripts = map[string]string{
	"bash": `_PROGRAM() {
  local IFS=$'\n'
  # shellcheck disable=SC2207
  COMPREPLY=($(PROGRAM __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _PROGRAM PROGRAM
`,
	"zsh": `#compdef PROGRAM
_PROGRAM() {
  local -a choices
  choices=(${(f)"$(PROGRAM __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a choices || _files
}
if [[ $funcstack[1] == _PROGRAM ]]; then _PROGRAM "$@"; else compdef _PROGRAM PROGRAM; fi
`,
	"fish": `function __PROGRAM_choices
    set -l words (commandline -opc)
    set -e words[1]
    set -l unfinished (commandline -ct)
    PROGRAM __complete $words "$unfinished" 2>/dev/null
end
complete -c PROGRAM -a '(__PROGRAM_choices)'
`,
}

func completionCommand(program string) *cli.Command {
	return &cli.Command{
		Name:        "completion",
		Usage:       "print a shell's completion script",
		ArgsUsage:   "bash|zsh|fish",
		Description: fmt.Sprintf("Example:\n  source <(%s completion bash)", program),
		Action: func(c *cli.Context) error {
			script, ok := completionScripts[c.Args().First()]
			if !ok || c.NArg() != 1 {
				return Usagef(c, "name one shell: bash, zsh or fish")
			}
			fmt.Fprint(c.App.Writer, strings.ReplaceAll(script, "PROGRAM", program))
			return nil
		},
	}
}

func (l *commandLine) complete(w io.Writer, words []string) {
	if len(words) == 0 {
		return
	}
	typed, unfinished := words[:len(words)-1], words[len(words)-1]
	if slices.Contains(typed, "--") || l.split(typed) != nil {
		return
	}
	var choices []string
	switch {
	case strings.HasPrefix(unfinished, "-") && len(l.chain) == 1 && l.fallback != nil:
		choices = flagNames(append(l.chain, l.fallback))
	case strings.HasPrefix(unfinished, "-"):
		choices = flagNames(l.chain)
	case len(l.operands) == 0:
		choices = commandNames(l.command())
	}
	for _, choice := range choices {
		if strings.HasPrefix(choice, unfinished) {
			fmt.Fprintln(w, choice)
		}
	}
}
