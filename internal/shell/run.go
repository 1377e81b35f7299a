package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// run lists a command line, and whatever it starts in turn. It returns the source of its output.
func (w *walker) run(c *Command, words []Word) *Command {
	w.depth++
	defer func() { w.depth-- }()
	if !w.spend(len(words) * 16) {
		return nil
	}
	c.Program, c.Name, c.Args = words[0], programName(words[0].Text), words[1:]
	p, subcommand := lookup(c.Name, c.Args)
	c.Options, c.Operands = p.parseArgs(c.Args[subcommand:])
	c.Evaluates = append(c.Evaluates, c.Program.From)
	if NamesFile(c.Program.Text) || strings.Contains(c.Program.Text, "$") {
		c.Evaluates = append(c.Evaluates, w.writerOf(c.Program))
	}
	if p.Does == "cd" || p.Does == "return" {
		w.emit(c)
		w.changeDir(c.Operands)
		w.dir.Open = w.dir.Open || p.Does == "return"
		return c
	}
	dir, moves := c.option(p.Chdir)
	if moves || p.Does != "eval" && p.Does != "wrap" {
		// Only the shell's own commands change its directory for good.
		defer func(before Word) { w.dir = before }(w.dir)
	}
	if moves {
		w.changeDir([]Word{dir})
	}
	written := p.written(c)
	// A compressor reads the very file whose name gives that of its output.
	if c.Writes = append(slices.Clip(c.Writes), written...); p.Writes != "stem" {
		c.Targets = written
	}
	if subcommand > 0 {
		// Patterns find a subcommand among the operands, where the code below would mistake it.
		defer func() { c.Operands = slices.Concat(c.Args[:subcommand], c.Operands) }()
	}
	switch p.Does {
	case "wrap", "feed":
		return w.wrap(c, p)
	case "shell", "windows", "code":
		return w.interpret(c, p)
	case "eval", "eval-windows", "eval-code":
		return w.evaluate(c, strings.TrimPrefix(p.Does, "eval-"), w.operandsOrInput(c))
	case "eval-each":
		return w.evaluate(c, "shell", w.joinWith(c.Operands, "\n"))
	}
	if script, ok := c.option(p.Script); ok && IsStdin(script.Text) {
		c.Evaluates, c.Opaque = append(c.Evaluates, c.stdin), true
	}
	w.predict(c, p)
	w.emit(c)
	if p.Unpacks && len(c.Writes) == 0 {
		w.files[byOrigin(w.fileKey("."), w.dir)] = c
	}
	if p.Does == "quote" && len(c.Operands) > 0 {
		return w.spawned(c, c.Operands[0].Text)
	}
	if code, ok := c.option(p.Inline); ok {
		return w.merge(c, w.nested(code.Text, c.stdin, w.source))
	}
	return w.merge(append(w.executed(c, p), c)...)
}

func (w *walker) changeDir(operands []Word) {
	to, ok := w.variables["HOME"]
	if len(operands) > 0 {
		to = operands[0]
	} else if !ok {
		to.Text = "~"
	}
	w.dir = Word{Text: w.fileKey(to.Text), Open: to.Open || to.Text == "-" || w.dir.Open && !path.IsAbs(to.Text), From: cmp.Or(to.From, w.dir.From)}
}

func (w *walker) wrap(c *Command, p *program) *Command {
	if c.hasOption(p.Module...) {
		w.predict(c, &program{Does: "locate"})
		return w.emit(c)
	}
	words := c.Operands[min(p.Skip, len(c.Operands)):]
	if code, ok := c.option(p.Inline); ok {
		return w.evaluate(c, "shell", w.join(append([]Word{code}, words...)))
	}
	if len(words) > 1 && p.Inline.has(words[0].Text) {
		return w.evaluate(c, "shell", words[1])
	}
	// The "start" of Windows takes a window's title first, which scripts leave empty.
	if c.Name == "start" && len(words) > 1 && words[0].Text == "" {
		words = words[1:]
	}
	if c.Name == "uv" && len(words) > 0 && words[0].Text == "-" {
		words = append([]Word{{Text: "python"}}, words...)
	}
	for len(words) > 0 {
		name, value, ok := strings.Cut(words[0].Text, "=")
		if !ok || !syntax.ValidName(name) {
			break
		}
		c.Assigns = append(c.Assigns, Option{name, Word{Text: value, Open: words[0].Open, From: words[0].From}})
		words = words[1:]
	}
	// Given an address in place of a program, the wrapper itself fetches and runs it.
	if len(words) == 0 || strings.Contains(words[0].Text, "://") && words[0].From == nil {
		return w.emit(c)
	}
	inner := &Command{Reads: c.Reads, Writes: c.Writes, stdin: c.stdin}
	c.Args, c.Operands = c.Args[:len(c.Args)-len(words)], nil
	c.Reads, c.Writes, c.Delegates = nil, nil, true
	w.emit(c)
	if p.Does == "feed" {
		placeholder, _ := c.option(names{"-I"})
		words, inner.stdin = substitute(words, placeholder.Text, printed(c.stdin)), nil
	}
	return w.run(inner, words)
}

// substitute puts value where words have the placeholder, or else at their end.
func substitute(words []Word, placeholder string, value Word) []Word {
	if placeholder == "" {
		placeholder = "{}"
	}
	if len(value.Text) > maxBraced {
		value.Text, value.Open = Unknown, true
	}
	words, placed := slices.Clone(words), false
	for i, word := range words {
		if strings.Contains(word.Text, placeholder) {
			words[i] = Word{Text: strings.Replace(word.Text, placeholder, value.Text, maxUnrolled), Open: word.Open || value.Open, From: value.From}
			placed = true
		}
	}
	if !placed {
		words = append(words, value)
	}
	return words
}

// executed lists the commands that follow flags such as find's -exec.
func (w *walker) executed(c *Command, p *program) (outputs []*Command) {
	for args := c.Args; p.Exec != nil; {
		start := slices.IndexFunc(args, func(arg Word) bool { return p.Exec.has(arg.Text) })
		if start < 0 {
			break
		}
		args = args[start+1:]
		end := slices.IndexFunc(args, func(arg Word) bool { return arg.Text == ";" || arg.Text == "+" })
		if end < 0 {
			end = len(args)
		}
		if end > 0 {
			found := Word{Text: Unknown, Open: true, From: c}
			outputs = append(outputs, w.run(&Command{}, substitute(args[:end], "", found)))
		}
		args = args[end:]
	}
	return outputs
}

// interpret lists an interpreter, and the code that it is given.
func (w *walker) interpret(c *Command, p *program) *Command {
	code, inline := c.option(p.Inline)
	fromInput := len(c.Operands) == 0 || c.hasOption(p.Stdin...) || IsStdin(c.Operands[0].Text)
	switch {
	case inline && code.Text != "":
		return w.evaluate(c, p.Does, w.allCode(c, p))
	case inline && !fromInput && p.Does == "shell":
		defer w.bind(c.Operands[1:])()
		return w.evaluate(c, p.Does, c.Operands[0])
	case !fromInput && p.Does == "windows" && (inline || !c.hasOption("-file", "-f") && path.Ext(c.Operands[0].Text) != ".ps1"):
		return w.evaluate(c, p.Does, w.join(c.Operands))
	// Code that a line's end has cut off still takes the input as data.
	case c.hasOption(p.Module...), inline && fromInput && p.Does == "code":
		return w.emit(c)
	case fromInput:
		code := printed(c.stdin)
		c.Opaque, c.stdin = true, nil
		if code.From == nil {
			return w.emit(c)
		}
		return w.evaluate(c, p.Does, code)
	}
	c.Script = &c.Operands[0]
	writer := w.writerOf(*c.Script)
	if c.Script.Text == ProcessFile {
		writer = c.Script.From
	}
	if writer == nil {
		return w.emit(c)
	}
	return w.evaluate(c, p.Does, printed(writer))
}

// IsStdin reports whether a file's name stands for the standard input.
func IsStdin(file string) bool {
	return file == "-" || file == "/dev/stdin" || file == "/dev/fd/0" || file == "/proc/self/fd/0"
}

func (w *walker) allCode(c *Command, p *program) Word {
	var pieces []Word
	for _, option := range c.Options {
		if p.Inline.has(option.Name) {
			pieces = append(pieces, option.Value)
		}
	}
	return w.join(pieces)
}

func (w *walker) operandsOrInput(c *Command) Word {
	if len(c.Operands) == 0 {
		return printed(c.stdin)
	}
	return w.join(c.Operands)
}

// evaluate lists a command that runs text in a language, and the commands in that text.
func (w *walker) evaluate(c *Command, language string, code Word) *Command {
	c.Evaluates = append(c.Evaluates, code.From)
	c.Opaque = code.Open
	if language == "code" {
		return w.foreign(w.emit(c), code.Text)
	}
	// Its redirections apply to the output of the text, which is not listed yet.
	writes := c.Writes
	c.Delegates = !c.Opaque && c.Script == nil
	w.emit(c)
	walk := w.source
	if language == "windows" {
		walk = w.windows
	}
	return w.emit(&Command{Inputs: []*Command{c}, Writes: writes, stdin: w.nested(code.Text, c.stdin, walk)})
}

func (w *walker) nested(text string, stdin *Command, walk func(string, *Command) *Command) *Command {
	defer func(pinned bool) { w.pinned, w.branches = pinned, w.branches-1 }(w.pinned)
	defer w.withMode(false, false)()
	w.pinned = true
	w.branches++
	return walk(text, stdin)
}

// foreign records code in another language.
func (w *walker) foreign(c *Command, code string) *Command {
	c.Code, c.Opaque = code, true
	return w.spawned(c, code)
}

// spawned lists the shell commands that code in another language may start.
func (w *walker) spawned(c *Command, code string) *Command {
	lower := strings.ToLower(code)
	if !w.spend(len(code)) || !slices.ContainsFunc(loadGrammar().Spawns, func(s string) bool { return strings.Contains(lower, s) }) {
		return c
	}
	// Most literals are not commands, so their syntax errors are not the script's.
	defer func(err error) { w.script.Err = err }(w.script.Err)
	outputs := []*Command{c}
	for _, literal := range StringLiterals(code) {
		if strings.Contains(literal, " ") {
			outputs = append(outputs, w.nested(literal, nil, w.source))
		}
	}
	return w.merge(outputs...)
}

// StringLiterals returns the quoted strings in code of any language.
func StringLiterals(code string) (literals []string) {
	for i := 0; i < len(code); i++ {
		quote := code[i]
		if quote != '"' && quote != '\'' && quote != '`' {
			continue
		}
		var literal strings.Builder
		for i++; i < len(code) && code[i] != quote; i++ {
			if code[i] == '\\' && i+1 < len(code) && code[i+1] == quote {
				i++
			}
			literal.WriteByte(code[i])
		}
		literals = append(literals, literal.String())
	}
	return literals
}

// predict works out what a command prints or assigns, where its arguments tell.
func (w *walker) predict(c *Command, p *program) {
	switch {
	case p.Does == "print" && c.hasOption("-v") && len(c.Operands) > 0:
		c.Assigns = append(c.Assigns, Option{c.Operands[0].Text, Word{Text: Unknown, Open: true, From: c}})
		w.set(c.Assigns[len(c.Assigns)-1])
	case p.Does == "print":
		operands := c.Operands
		if len(operands) > 1 && strings.TrimSuffix(operands[0].Text, `\n`) == "%s" {
			operands = operands[1:]
		}
		text := w.join(operands)
		text.Open = text.Open || strings.ContainsAny(text.Text, `%\`)
		text.Text = unescapeC(text.Text)
		c.output = &text
	case p.Does == "join":
		c.output = new(w.joinWith(c.Operands, "/"))
	case p.Does == "copy" && len(c.Operands) == 0 && c.stdin != nil:
		c.output = c.stdin.output
	case p.Does == "locate" && len(c.Operands) == 1:
		c.output = &c.Operands[0]
	case p.Does == "pwd" && path.IsAbs(w.dir.Text):
		c.output = new(w.dir)
	case p.Does == "read":
		from := c.stdin
		if from == nil && c.Name != "unset" {
			// It takes what the user types or the script is given, so the command itself is where that comes from.
			from = c
		}
		for _, name := range append([]Word{{Text: "REPLY"}}, c.Operands...) {
			w.variables[name.Text], w.doubtedFunctions[name.Text] = Word{Text: Unknown, Open: true, From: from}, true
			c.Assigns = append(c.Assigns, Option{name.Text, w.variables[name.Text]})
		}
	}
}

// written returns the files that a command's arguments tell it to change.
func (p *program) written(c *Command) (files []Word) {
	if p.Writes == "archive" && createsArchive(c) {
		// The folder that it is given is then where it reads.
		return archiveOf(c)
	}
	for _, option := range c.Options {
		if p.Output.has(option.Name) {
			files = append(files, option.Value)
		}
	}
	if p.Writes == "archive" {
		return files
	}
	if len(c.Operands) > 0 && (p.If == nil && files == nil || p.Writes == "all" && p.If == nil || c.hasOption(p.If...)) {
		files = append(files, writtenOperands(p.Writes, c.Operands)...)
	}
	return slices.DeleteFunc(files, func(file Word) bool { return file.Text == "-" || file.Text == "" })
}

func writtenOperands(which string, operands []Word) (files []Word) {
	switch which {
	case "all":
		return operands
	case "first":
		return operands[:1]
	case "rest":
		return operands[1:]
	case "last":
		last := operands[len(operands)-1]
		files = append(files, last)
		// The target may be a folder, in which each source keeps its name.
		for _, source := range operands[:min(len(operands)-1, maxUnrolled)] {
			files = append(files, Word{Text: path.Join(last.Text, path.Base(source.Text)), Open: last.Open})
		}
	case "url", "stem":
		for _, operand := range operands {
			if which == "stem" {
				operand.Text = strings.TrimSuffix(operand.Text, path.Ext(operand.Text))
			} else {
				operand.Text, _, _ = strings.Cut(path.Base(operand.Text), "?")
			}
			files = append(files, operand)
		}
	}
	return files
}

// modeOf returns tar's flags, if they are given in the old style without a hyphen.
func modeOf(c *Command) string {
	if len(c.Operands) > 0 && c.Operands[0] == c.Args[0] {
		return c.Operands[0].Text
	}
	return ""
}

func createsArchive(c *Command) bool {
	return c.hasOption("-c", "-r", "-u", "--create", "--append") || strings.ContainsAny(modeOf(c), "cru")
}

// archiveOf returns the archive that tar creates, in either style of flags.
func archiveOf(c *Command) []Word {
	file, isNamed := c.option(names{"-f", "--file"})
	if !isNamed && len(c.Operands) > 1 && strings.Contains(modeOf(c), "f") {
		file = c.Operands[1]
	}
	if file.Text == "" || file.Text == "-" {
		return nil
	}
	return []Word{file}
}
