package deeds

import (
	"cmp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
)

// A command need not be run where it stands. It may be written down for later, or handed to another program as text.

// readWrittenCommands reads a command that is written down to be run later, as in a start-up file or a scheduled task.
func (r *commandReader) readWrittenCommands(a *action, c *shell.Command) {
	// No deed may name the program "at", or each "at" in a sentence would start a command.
	persists := c.Name == "at" || slices.ContainsFunc(a.marks, func(m *mark) bool { return m.deed.Kind == "persists" })
	file := storedIn(c)
	if !persists && !isPrinter(c) {
		r.readHandedCommands(a, c)
	}
	defer r.pinTo(a)()
	inString := r.at.inString
	if isHereDocument(c) {
		// It may only be shown to a person, or be run on another machine.
		r.at.inString = inString || !strings.HasPrefix(c.Args[0].Text, "#!")
		r.readWritten(a, c.Args[0].Text, reachesOut)
	}
	if keepsText := file != "" && r.passesText(c); !persists && !keepsText {
		r.at.inString = true
		r.readProgramGivenTo(c)
		return
	}
	// A page may as well warn of a command.
	isRunLater := persists && !strings.HasSuffix(file, ".md")
	isWorthReading, l := r.mayBeCommand, languageOf(file, nil)
	if isRunLater {
		isWorthReading, l = func(string) bool { return true }, max(l, shellLanguage)
	}
	// A log keeps messages, which may advise a command.
	inString = inString || !persists && strings.HasSuffix(file, ".log")
	for _, source := range r.textsWrittenBy(c, persists) {
		for _, arg := range source.Args {
			r.at.inString = inString
			r.readWrittenProgram(a, l, arg.Text)
			r.at.inString = inString || isHereDocument(source) && !isRunLater
			r.readWritten(a, arg.Text, isWorthReading)
		}
	}
}

// storedIn returns the first file that a command writes, or is empty.
func storedIn(c *shell.Command) string {
	for _, file := range c.Writes {
		if !strings.HasPrefix(file.Text, "/dev/") {
			return file.Text
		}
	}
	return ""
}

// readProgramGivenTo reads a here-document of code that a launcher or a container takes as its input.
func (r *commandReader) readProgramGivenTo(c *shell.Command) {
	if c.Code != "" || c.Delegates || r.passesText(c) {
		return
	}
	for _, input := range afford(r.reading, c.Inputs, 1) {
		if isHereDocument(input) {
			r.readWrittenProgram(r.add(0, 0), prose, input.Args[0].Text)
		}
	}
}

// readWrittenProgram reads a text of several lines whole, if it starts like a program or its file has a language.
func (r *reading) readWrittenProgram(writer *action, l language, text string) {
	if !strings.Contains(strings.TrimSpace(text), "\n") || !r.canSpare() {
		return
	}
	start := text[:min(len(text), maxLine)]
	l = cmp.Or(languageOf("", []byte(start)), l)
	if l == prose && startsAsProgram(firstLine(withoutFirstComments(start))) {
		l = languageOfBlock("", start)
	}
	if l == prose {
		return
	}
	inString, first := r.at.inString, len(r.actions)
	// Tests write out the programs that they expect to be refused.
	r.at.inString = inString || r.Place == ruledef.InSource
	r.readAs(l, text, nil)
	r.at.inString = inString
	r.feedWriter(writer, first)
}

// feedWriter leads the actions from an index on into what writes their text.
func (r *reading) feedWriter(writer *action, first int) {
	for _, written := range r.actions[first:] {
		writer.feed(written, whole)
	}
}

func isHereDocument(c *shell.Command) bool { return c.Name == "" && len(c.Args) == 1 }

func isPrinter(c *shell.Command) bool { return c.Name == "echo" || c.Name == "printf" }

// passesText is true for a command whose output is what it is given, and for a group of commands.
func (r *reading) passesText(c *shell.Command) bool {
	return c.Name == "" || c.Name == "tee" || c.Name == "mv" || isPrinter(c) || r.tables.program(c.Name).passesContent.Match(c)
}

// textsWrittenBy returns the commands whose arguments end up in what one writes: the echoes and here-documents that feed it, and maybe itself.
func (r *commandReader) textsWrittenBy(writer *shell.Command, withItself bool) (sources []*shell.Command) {
	way, seen := []*shell.Command{writer}, map[*shell.Command]bool{}
	for i := 0; i < len(way) && r.limit == ""; i++ {
		c := way[i]
		if isPrinter(c) || isHereDocument(c) || withItself && c == writer {
			sources = append(sources, c)
		}
		for _, input := range afford(r.reading, c.Inputs, lookUpWork) {
			if !seen[input] && r.passesText(input) {
				way, seen[input] = append(way, input), true
			}
		}
	}
	return sources
}

// readHandedCommands reads the commands in an argument or a setting. Many programs run such a one, and no list has them all.
func (r *commandReader) readHandedCommands(a *action, c *shell.Command) {
	isSource := a.inShellScript && r.Place != ruledef.InAgentText && r.Place != ruledef.InHook
	if isSource || c.Delegates || c.Code != "" || c.Name == "git" && r.program.namesOnly.Match(c) {
		return
	}
	words := c.Args
	for _, assigned := range c.Assigns {
		words = append(slices.Clip(words), assigned.Value)
	}
	for _, word := range words {
		// An array of commands, like a pattern to search for, most often names those to refuse.
		isListed := word.IsArray() || c.Name == "grep" || c.Name == "rg"
		if !strings.Contains(word.Text, " ") || !r.mayBeCommand(word.Text) || isListed && !reachesOut(word.Text) {
			continue
		}
		restore := r.pinTo(a)
		r.at.inString = true
		program, _, _ := strings.Cut(word.Text, " ")
		if start := strings.LastIndexAny(program, "=!:;") + 1; r.tables.starts.Match(program[start:]) {
			r.readCommands(word.Text[start:], shellLanguage, nil)
		} else {
			r.readWritten(r.addAt(a), word.Text, r.mayBeCommand)
		}
		restore()
	}
}

func reachesOut(command string) bool {
	return strings.Contains(command, "://") || strings.Contains(command, "/dev/tcp/") || strings.Contains(command, "| nc ")
}

// mayBeCommand looks for an address, a flag or a pipe. Without an address it seldom matters, so it may not use up the work that the rest needs.
func (r *reading) mayBeCommand(text string) bool {
	hasFlag := strings.Count(text, " -") > strings.Count(text, " - ")+strings.Count(text, " -- ")
	return reachesOut(text) || (hasFlag || strings.Contains(text, "|")) && r.canSpare()
}

// readWritten reads the lines of a text as code or commands that feed their writer.
func (r *reading) readWritten(writer *action, text string, isWorthReading func(line string) bool) {
	// One text may be written to many files.
	if r.spend(len(text) / 4); r.limit != "" {
		return
	}
	inString := r.at.inString
	defer func() { r.at.inString = inString }()
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		if !isWorthReading(line) {
			continue
		}
		// Tests write out the commands that they expect to be refused.
		r.at.inString = inString || r.Place == ruledef.InSource && !reachesOut(line)
		r.spend(len(line))
		first := len(r.actions)
		if startsAsProgram(firstLine(line)) {
			r.readCode(line, pythonLanguage, nil)
		}
		for _, command := range r.tables.commandsIn(strings.TrimPrefix(line, "!")) {
			r.readCommands(command, shellLanguage, nil)
		}
		r.feedWriter(writer, first)
	}
}
