package deeds

import (
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// These read the programs that code starts.

// spawn reads the command that a call starts, or the code that it evaluates.
func (r *codeReader) spawn(a *action, arguments []value) {
	if len(arguments) == 0 {
		return
	}
	// Python takes the command under this keyword too, in any place.
	if i := slices.IndexFunc(arguments, func(v value) bool { return v.label == "args" }); i > 0 && arguments[0].label != "" {
		arguments = slices.Concat(arguments[i:i+1], arguments[:i], arguments[i+1:])
	}
	command := arguments[0].text
	if len(arguments) > 1 {
		// Deno takes the list of arguments among its options.
		if i := r.indexOfField(arguments[1], "args"); i >= 0 && arguments[1].items[i].label == "args" {
			arguments = []value{arguments[0], {items: arguments[1].items[i].items}, arguments[1]}
		}
	}
	if len(arguments[0].items) > 1 || len(arguments) > 1 && len(arguments[1].items) > 0 && arguments[1].items[0].label == "" && arguments[1].label == "" {
		command = r.commandLineOf(arguments)
	}
	r.exportSettings(arguments[1:], 2)
	defer r.pinTo(a)()
	input := r.add(0, 0)
	input.inputs, a.inputs = a.inputs, nil
	if i := slices.IndexFunc(arguments, func(v value) bool { return v.label == "input" || v.label == "stdin" && v.from != nil }); i >= 0 {
		command = `echo "` + placeholder(arguments[i].from) + `" | ` + command
	}
	if readsCodeFromInput(command) {
		// Whatever is later written to the process is run.
		r.markSeen(a, seesCodeRun, command)
	}
	r.readStarted(a, command)
	r.spawnChoices(a, arguments[0], command)
	// A prompt that is a constant stands in the command as its text, with no link back to where it is written.
	if slices.ContainsFunc(r.actions[input.index:], func(started *action) bool { return started.isUnattended }) {
		r.loadPrompts(input)
	}
}

// wordsApart returns the program and its arguments, for a call that takes them otherwise than as one line or one list. It is nil for any other.
func wordsApart(c *callee, arguments []value) []value {
	switch isSystemCall := strings.HasPrefix(c.name, "os.exec") && c.name != "os.execute" || strings.HasPrefix(c.name, "os.posix_spawn"); {
	case c.name == "exec.command" || c.name == "processbuilder" || c.name == "asyncio.create_subprocess_exec":
		return arguments
	case len(arguments) < 2:
		return nil
	case c.name == "exec.commandcontext":
		return arguments[1:]
	case isSystemCall && len(arguments[1].items) > 0:
		// The list starts with the program's name once more.
		return slices.Concat(arguments[:1], arguments[1].items[1:])
	case isSystemCall:
		return slices.Concat(arguments[:1], arguments[2:])
	case c.last == "worker" && slices.ContainsFunc(arguments[1].items, func(option value) bool { return option.label == "eval" && option.word == "true" }):
		return []value{{text: "node"}, {text: "-e"}, arguments[0]}
	}
	return nil
}

// exportSettings looks for a child's environment among some arguments, and in the options that they hold.
func (r *codeReader) exportSettings(arguments []value, depth int) {
	for _, argument := range afford(r.reading, arguments, 1) {
		if argument.label == "env" {
			for _, setting := range afford(r.reading, argument.items, 1) {
				r.export(setting.label, setting.from)
			}
		} else if depth > 1 {
			r.exportSettings(argument.items, depth-1)
		}
	}
}

// readStarted leads what a command prints into the call that starts it.
func (r *codeReader) readStarted(a *action, command string) {
	for _, output := range r.readCommands(command, shellLanguage, nil) {
		a.feed(output, exact)
	}
}

// buildCommand follows Rust's "Command::new(a).arg(b).status()", and returns the words so far.
func (r *codeReader) buildCommand(a *action, method string, words, arguments []value) []value {
	switch {
	case method == "new" || method == "arg":
		return slices.Concat(afford(r.reading, words, 1), arguments)
	case method == "args" && len(arguments) > 0:
		return slices.Concat(afford(r.reading, words, 1), arguments[0].items)
	case len(words) > 0 && (method == "spawn" || method == "status" || method == "output"):
		r.spawn(a, []value{{text: words[0].text, items: words}})
		return nil
	}
	return words
}

// isAtBackticks is true if the next token is a command in backticks. The lexer knows no
// here-documents, in which backticks are Markdown's, so they count only where a value is expected.
func (r *codeReader) isAtBackticks() bool {
	return r.dialect.runsBackticks() && r.code[r.next.start:r.next.end] == "`"+r.next.text+"`" &&
		slices.Contains([]string{"", "\n", "=", "(", ";", "php", "return", "puts", "print", "echo", "eval"}, r.last.text)
}

// runTemplate reads a command in backticks, which for zx and Bun follow a "$".
func (r *codeReader) runTemplate(start int) value {
	command := r.stringValue(r.take())
	a := r.add(start, r.last.end)
	a.feed(command.from, whole)
	r.spawn(a, []value{{text: command.text}})
	r.noteActing()
	return value{text: placeholder(a), from: a}
}

// readsCodeFromInput is true for an interpreter that is given no script.
func readsCodeFromInput(command string) bool {
	program, rest, _ := strings.Cut(command, " ")
	return slices.Contains([]string{"", "-", "-s"}, rest) && languageOfProgram(path.Base(program)) != prose
}

// commandLineOf spells a program and its list of arguments as a shell would take them.
func (r *codeReader) commandLineOf(arguments []value) string {
	words := arguments[0].items
	if len(words) < 2 {
		words = append([]value{arguments[0]}, arguments[1].items...)
	}
	var line []string
	for _, word := range afford(r.reading, words, maxValue/8) {
		line = append(line, shell.Quote(word.text))
	}
	return strings.Join(line, " ")
}

// turnsApprovalsOff looks among the items of a list or a call for an agent program's flag or setting, or for options that hold one.
func (r *codeReader) turnsApprovalsOff(items []value) bool {
	return slices.ContainsFunc(items, func(item value) bool {
		isFlag := len(item.text) <= maxBlank && r.tables.unattendedFlags.Match(strings.ToLower(item.text))
		return isFlag || firstOf(item.label, item.word) == "options" && item.from != nil && item.from.isUnattended
	})
}
