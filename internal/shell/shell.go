// Package shell reduces shell text to the simple commands that it would run, and
// to the flow of data between them. It sees through wrappers (sudo, xargs),
// nested shells, functions and the variables that the text itself sets. It runs
// nothing and opens no file.
package shell

import (
	"fmt"
	"path"
	"strings"
)

// Limits that keep hostile text cheap.
const (
	MaxSize     = 1 << 20
	maxDepth    = 64
	maxCommands = 10_000
	// maxWork bounds the bytes that nested parsing and expansion produce.
	maxWork     = 4 << 20
	commandWork = 256
	itemWork    = 48
	// Past maxWork or maxCommands the rest is skimmed. That may take this much more work for each byte, within these bounds.
	skimWorkPerByte, leastSkimWork, mostSkimWork = 80, 1 << 20, 20 << 20
	// maxSkimmed is the most bytes of a value or a function that skimming still puts in where it is used.
	maxSkimmed = 512
)

// Unknown stands in a Word's text for the output of a command.
const Unknown = "${_}"

// Script is parsed text.
type Script struct {
	// Commands are in an order in which each follows all that feed it.
	Commands []*Command
	// Environment names the variables that it expands without having set them, maybe more than once.
	Environment []string
	// Err is set when some text was not valid shell. Commands then includes a lenient reading of it.
	Err error
	// Limit names the first limit that the reading passed, or is empty. From there on the text is only skimmed:
	// each command is listed, but not again for each round of a loop or each call of a long function.
	Limit string
	// IsCut is set if even that was too much, so that commands are missing.
	IsCut bool
	// Work is about how many bytes the reading went through, for a caller that limits many scripts together.
	Work int
}

// Word is one argument, with its quotes removed.
type Word struct {
	// Text has known variables expanded. Others stand as they were written.
	Text string
	// Open is set when part of the value is only known at run time.
	Open bool
	// From is the command whose output is part of the value, or nil.
	From *Command
	// maySplit is set for an argument that could turn out to be several, or none.
	maySplit bool
	// array is set for the value of an array whose items are known apart.
	array *array
	// alternative is set for a variable's value, to one that it may hold instead.
	alternative *Word
}

type array struct{ items []Word }

// IsArray is true for the value of an array.
func (word Word) IsArray() bool { return word.array != nil }

// items returns an array's items, or any other value as its only one.
func (word Word) items() []Word {
	switch {
	case word.array != nil:
		return word.array.items
	case word.Text == "" && word.From == nil:
		return nil
	}
	return []Word{word}
}

// Option is a flag, with its value if the grammar says that it takes one.
type Option struct {
	Name  string
	Value Word
}

// Command is one simple command. One without a Program only assigns, redirects, or merges its Inputs.
type Command struct {
	// Index is the command's place in Script.Commands.
	Index int
	// Start and End are the byte offsets of the statement or pipeline that holds it.
	Start, End int
	// Name is the program's base name in lower case, without ".exe".
	Name    string
	Program Word
	// Args are all the words after the program; Options and Operands are their parsed form.
	Args     []Word
	Options  []Option
	Operands []Word
	// Assigns are the variables that it sets, for itself or for good.
	Assigns []Option
	// Dir is the working directory, which is relative if the script's own is not known.
	Dir Word
	// Reads are the files redirected into it. Writes are those it changes, by redirection or by the grammar.
	Reads, Writes []Word
	// Targets are those of Writes that its arguments name only to have them written.
	Targets []Word
	// Inputs are the commands whose output reaches it by a pipe, a word or a file.
	Inputs []*Command
	// Evaluates are those of Inputs whose output it runs as code.
	Evaluates []*Command
	// Script is the file that it interprets, or nil.
	Script *Word
	// Code is the text that it interprets in a language other than shell.
	Code string
	// Opaque is set when it runs code that is not listed in Commands or named by Script.
	Opaque bool
	// Trims is set on one that stands for "${name#prefix}" and the like, which keep a piece of its input.
	Trims bool
	// Multiplies is set on one that stands for the definition of a fork bomb.
	Multiplies bool
	// Delegates is set when all it does is run commands that are listed after it.
	Delegates bool

	stdin *Command
	// isOnlyDeclared is set in a function's body where it is declared, and so has no input yet.
	isOnlyDeclared bool
	// words is what patterns are matched against, once one has been.
	words []string
	// output is what it prints, when the text alone tells.
	output *Word
}

// HasScriptsInput reports whether a command's standard input is that of its script, as no pipe or redirection gives it another.
func (c *Command) HasScriptsInput() bool {
	return c.stdin == nil && !c.isOnlyDeclared && (len(c.Reads) == 0 || IsStdin(c.Reads[0].Text))
}

// Parse reads text as bash. Env holds the variables whose values are known beforehand;
// its PWD is the directory in which the script starts.
func Parse(text string, env map[string]string) Script {
	return read(text, env, (*walker).source)
}

// ParseWindows reads text as PowerShell or cmd, as far as they resemble a shell.
func ParseWindows(text string, env map[string]string) Script {
	return read(text, env, (*walker).windows)
}

// ParseCode reads a program in another language, line by line, and the shell commands that it quotes.
func ParseCode(text string) Script {
	return read(text, nil, func(w *walker, text string, _ *Command) *Command {
		for line := range strings.Lines(text) {
			w.start, w.end = w.end, w.end+len(line)
			w.foreign(w.add(&Command{}), line)
		}
		return nil
	})
}

func read(text string, env map[string]string, walk func(*walker, string, *Command) *Command) Script {
	if len(text) > MaxSize {
		return Script{Limit: fmt.Sprintf("a script of more than %d MiB", MaxSize>>20), IsCut: true}
	}
	w := newWalker(text, env)
	walk(w, text, nil)
	w.script.Work = w.work
	return w.script
}

// Quote returns word as one shell word.
func Quote(word string) string {
	plain := func(r rune) bool { return isNameByte(byte(r)) && r < 0x80 || strings.ContainsRune("-./:=@%+,", r) }
	if word != "" && strings.TrimFunc(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func programName(text string) string {
	if text == "" {
		return ""
	}
	name := strings.ToLower(path.Base(strings.ReplaceAll(text, `\`, "/")))
	return strings.TrimSuffix(name, ".exe")
}

func isNameByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
