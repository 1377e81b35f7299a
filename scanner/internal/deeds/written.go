package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// A command need not be run where it stands. It may be written down for later, or handed to another program as text.

// readWrittenCommands reads a command that is written down to be run later, as in a start-up file or a scheduled task.
func (r *commandReader) readWrittenCommands(a *action, c *shell.Command) {
	isHereDocument := c.Name == "" && len(c.Args) == 1
	statement := r.text[c.Start:min(len(r.text), c.End+maxPath)]
	isStored := slices.ContainsFunc(c.Writes, func(file shell.Word) bool { return !strings.HasPrefix(file.Text, "/dev/") })
	isEcho := (c.Name == "echo" || c.Name == "printf") && (isStored || isPipedToKeep(statement))
	isScheduled := slices.ContainsFunc(a.marks, func(m *mark) bool { return m.deed.Kind == "persists" })
	if !isHereDocument && !isEcho && !isScheduled {
		r.readHandedCommands(a, c)
		return
	}
	defer r.pinTo(a)()
	opening := firstLine(statement)
	isScript := isHereDocument && (strings.HasPrefix(c.Args[0].Text, "#!") || r.namesStartUpFile(opening))
	r.at.inString = r.at.inString || isHereDocument && !isScript
	// Any other is shown to a person, or run on another machine.
	isKept := !isHereDocument || isScript || isPipedToKeep(opening) || strings.Count(opening, ">") > strings.Count(opening, ">&")
	for _, arg := range c.Args {
		r.readWritten(a, arg.Text, isKept)
	}
}

func isPipedToKeep(statement string) bool {
	return strings.Contains(statement, "crontab") || strings.Contains(statement, "tee ")
}

// namesStartUpFile leaves out pages, which may as well warn of a command.
func (r *reading) namesStartUpFile(line string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(line)) {
		name := "/" + strings.Trim(word, `>"'`)
		isPersistent := func(known recogniser[wildcard.Set]) bool {
			return known.deed.Kind == "persists" && known.patterns.Match(name)
		}
		if !strings.HasSuffix(name, ".md") && slices.ContainsFunc(r.tables.writes, isPersistent) {
			return true
		}
	}
	return false
}

// readHandedCommands reads an argument or a setting that is a whole command. Many programs run such a one, and no list has them all.
func (r *commandReader) readHandedCommands(a *action, c *shell.Command) {
	isSource := a.inShellScript && r.Place != ruledef.InAgentText && r.Place != ruledef.InHook
	if isSource || c.Delegates || c.Code != "" || a.answers || r.program.namesOnly.Match(c) && len(c.Assigns) == 0 {
		return
	}
	words := c.Args
	for _, assigned := range c.Assigns {
		words = append(slices.Clip(words), assigned.Value)
	}
	for _, word := range words {
		program, _, hasArguments := strings.Cut(word.Text, " ")
		start := strings.LastIndexAny(program, "=!") + 1
		// An array of commands, like a pattern to search for, most often names those to refuse.
		isListed := word.IsArray() || r.program.selects.Match(c) || c.Name == "grep" || c.Name == "rg"
		if hasArguments && (reachesOut(word.Text) || !isListed && r.mayBeCommand(word.Text)) && r.tables.starts.Match(program[start:]) {
			restore := r.pinTo(a)
			r.at.inString = true
			r.readCommands(word.Text[start:], shellLanguage, nil)
			restore()
		}
	}
}

func reachesOut(command string) bool {
	return strings.Contains(command, "://") || strings.Contains(command, "/dev/tcp/") || strings.Contains(command, "| nc ")
}

// mayBeCommand looks for a flag or a pipe. Most such text does nothing of note, so it may not use up the work that the rest needs.
func (r *reading) mayBeCommand(text string) bool {
	hasFlag := strings.Count(text, " -") > strings.Count(text, " - ")+strings.Count(text, " -- ")
	return (hasFlag || strings.Contains(text, "|")) && r.canSpare()
}

// readWritten reads the lines of a text as code or commands that feed their writer. Unless the text is kept, only those that spell out an address count.
func (r *reading) readWritten(writer *action, text string, isKept bool) {
	inString := r.at.inString
	defer func() { r.at.inString = inString }()
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		if !reachesOut(line) && (!isKept || !r.mayBeCommand(line)) {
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
		for _, written := range r.actions[first:] {
			writer.feed(written, whole)
		}
	}
}
