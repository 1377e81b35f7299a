package cliutil

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// commandLine sorts arguments into the strict order that urfave/cli needs.
type commandLine struct {
	chain    []*cli.Command // the app, then each command named
	fallback *cli.Command   // the app's default command, or nil
	flags    []givenFlag
	operands []string
	// guessed is the first operand, if it stands where a command could.
	guessed string
	help    bool
}

type givenFlag struct {
	name  string
	word  string // "--name" or "--name=value"
	owner *cli.Command
}

func (l *commandLine) command() *cli.Command { return l.chain[len(l.chain)-1] }

func (l *commandLine) name() string {
	var names []string
	for _, command := range l.chain {
		names = append(names, command.Name)
	}
	return strings.Join(names, " ")
}

func (l *commandLine) parse(args []string) error {
	if err := l.split(args); err != nil {
		return err
	}
	if l.help {
		return nil
	}
	if len(l.chain) == 1 && slices.ContainsFunc(l.flags, func(f givenFlag) bool { return f.word == "--"+versionFlagName }) {
		l.operands = nil
		return l.assignFlags()
	}
	if len(l.chain) == 1 && l.fallback != nil && len(args) > 0 {
		if meant := l.meantCommand(); meant != "" && !exists(l.guessed) {
			return fmt.Errorf("%s: no such file or command; did you mean '%s'?", quote.Line(l.guessed), meant)
		}
		l.chain = append(l.chain, l.fallback)
	}
	if l.command().Action == nil {
		// The value of a mistyped flag looks like a command.
		if err := l.assignFlags(); err != nil && l.guessed != "" && l.meantCommand() == "" {
			return err
		}
		return l.missingCommand()
	}
	return l.assignFlags()
}

func (l *commandLine) split(args []string) error {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case !isFlag(arg):
			l.addWord(arg)
		// A shell's * and pre-commit pass file names bare, so a stranger's file could set a flag.
		case exists(arg) && (arg != "--" || !slices.Contains(args, arg)):
			name := quote.Line(arg)
			return WithHint(fmt.Errorf("%s is both a flag and an existing file", name),
				fmt.Sprintf("put -- before the file names, or write ./%s", name))
		case arg == "--":
			l.operands = append(l.operands, args...)
			return nil
		default:
			name, value, hasValue := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
			if !hasValue && l.takesValue(name) {
				if len(args) == 0 {
					return fmt.Errorf("--%s needs a value", name)
				}
				value, hasValue, args = args[0], true, args[1:]
			}
			word := "--" + name
			if hasValue {
				word += "=" + value
			}
			l.help = l.help || name == "help" || name == "h"
			l.flags = append(l.flags, givenFlag{name: name, word: word})
		}
	}
	return nil
}

func (l *commandLine) addWord(word string) {
	if len(l.operands) == 0 {
		if sub := l.command().Command(word); sub != nil {
			l.chain = append(l.chain, sub)
			return
		}
		l.guessed = word
	}
	l.operands = append(l.operands, word)
}

// takesValue also looks below the command, since a flag may come before its command's name.
func (l *commandLine) takesValue(name string) bool {
	_, flag := l.owner(name)
	if flag == nil && len(l.chain) == 1 && l.fallback != nil {
		flag = findFlag(l.fallback, name)
	}
	for queue := slices.Clone(l.command().Subcommands); flag == nil && len(queue) > 0; queue = queue[1:] {
		flag = findFlag(queue[0], name)
		queue = append(queue, queue[0].Subcommands...)
	}
	documented, ok := flag.(cli.DocGenerationFlag)
	return ok && documented.TakesValue()
}

func (l *commandLine) owner(name string) (*cli.Command, cli.Flag) {
	for _, command := range slices.Backward(l.chain) {
		if flag := findFlag(command, name); flag != nil {
			return command, flag
		}
	}
	return nil, nil
}

func (l *commandLine) assignFlags() error {
	for i, given := range l.flags {
		if l.flags[i].owner, _ = l.owner(given.name); l.flags[i].owner != nil {
			continue
		}
		typed := "--" + quote.Line(given.name)
		if len(given.name) == 1 {
			typed = typed[1:]
		}
		if meant := Nearest("--"+given.name, flagNames(l.chain)); meant != "" {
			return fmt.Errorf("unknown flag %s; did you mean '%s'?", typed, meant)
		}
		return fmt.Errorf("unknown flag %s", typed)
	}
	// The library would answer a missing flag with its help, on stdout.
	for _, flag := range l.command().Flags {
		given := slices.ContainsFunc(l.flags, func(f givenFlag) bool { return slices.Contains(flag.Names(), f.name) })
		if required, ok := flag.(cli.RequiredFlag); ok && required.IsRequired() && !given {
			return fmt.Errorf("--%s is required", flag.Names()[0])
		}
	}
	return nil
}

func (l *commandLine) meantCommand() string {
	if l.guessed == "help" || l.guessed == versionFlagName && findFlag(l.command(), versionFlagName) != nil {
		return "--" + l.guessed
	}
	return Nearest(l.guessed, commandNames(l.command()))
}

func (l *commandLine) missingCommand() error {
	choices := strings.Join(commandNames(l.command()), ", ")
	switch meant := l.meantCommand(); {
	case meant != "":
		return fmt.Errorf("unknown command '%s'; did you mean '%s'?", quote.Line(l.guessed), meant)
	case l.guessed != "":
		return fmt.Errorf("unknown command '%s'; the commands are: %s", quote.Line(l.guessed), choices)
	case len(l.chain) == 1 && l.fallback != nil:
		return errors.New("name a path or a command: " + choices)
	}
	return errors.New("name a command: " + choices)
}

// ordered returns each command followed by its own flags, then the operands.
func (l *commandLine) ordered() []string {
	var args []string
	for _, command := range l.chain {
		args = append(args, command.Name)
		for _, given := range l.flags {
			if given.owner == command {
				args = append(args, given.word)
			}
		}
	}
	if l.help {
		return append(args, "--help")
	}
	return append(append(args, "--"), l.operands...)
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func findFlag(command *cli.Command, name string) cli.Flag {
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

func flagNames(commands []*cli.Command) []string {
	names := []string{"--help"}
	for _, command := range commands {
		for _, flag := range command.VisibleFlags() {
			names = append(names, "--"+flag.Names()[0])
		}
	}
	return names
}

func commandNames(parent *cli.Command) []string {
	var names []string
	for _, command := range parent.VisibleCommands() {
		names = append(names, command.Name)
	}
	return names
}
