package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
)

// followRuns looks at what a command runs: its input, a file, code in another language or a script of the tree.
func (r *commandReader) followRuns(a *action, c *shell.Command) {
	mechanism, file := seesProgramRun, c.Program
	isValue := strings.HasPrefix(c.Program.Text, "${") && !strings.Contains(c.Program.Text, "/")
	if c.Script != nil {
		mechanism, file = seesCodeRun, *c.Script
	} else if c.Opaque || isValue || c.Code != "" {
		mechanism = seesCodeRun
	}
	if strings.HasPrefix(c.Program.Text, "./") {
		r.markSeen(a, seesLocalProgram, c.Program.Text)
	}
	run, code := r.evaluatedBy(a, c)
	for _, text := range []string{file.Text, c.Code} {
		if isOnlyVariables(text) {
			r.eachVariable(text, func(name string) { run = append(run, r.valueOf(name, a)) })
		}
	}
	if c.Script != nil || isValue || shell.NamesFile(file.Text) {
		run = append(run, r.writerOf(file.Text))
	}
	if run = slices.DeleteFunc(run, func(a *action) bool { return a == nil }); len(run) > 0 {
		running := r.addAspect(a)
		r.markSeen(running, mechanism, file.Text)
		for _, source := range run {
			running.feed(source, exact)
		}
		// Of `"$@"`, the program's name seems to come from whatever any argument does.
		if mechanism == seesCodeRun || shell.NamesFile(file.Text) {
			r.joinContents(a, running, languageOfProgram(c.Name))
		}
		a.feed(running, whole)
	}
	// A file that an earlier command touched, if only to make it executable, may still be the tree's own.
	if c.Script != nil || strings.Contains(file.Text, "/") {
		interpreter := ""
		if c.Script != nil {
			interpreter = c.Name
		}
		r.readScript(a, inFolder(c, file.Text), interpreter)
	}
	r.joinTasks(a, c)
	if r.Place == ruledef.InHook {
		r.followIndirectRuns(a, c)
	} else if r.Place == ruledef.InAgentText && c.Script == nil && !a.answers && !r.program.neverRuns.Match(c) {
		for _, name := range append(moduleRunBy(c), r.launchedBy(c)) {
			r.joinIfFound(a, inFolder(c, name), prose)
		}
	}
	if c.Code != "" {
		restore := r.pinTo(a)
		l := max(pythonLanguage, languageOfProgram(c.Name))
		// Code that has a pipe of its own gets a hook's event only through that.
		isOnEvent := r.isOnEvent
		r.isOnEvent = isOnEvent && c.HasScriptsInput()
		printed := r.readCode(code, l, a)
		r.isOnEvent = isOnEvent
		if c.Name == "osascript" {
			// AppleScript hands a string to a shell by words, not by a call.
			r.readWritten(a, c.Code, r.mayBeCommand)
		}
		restore()
		r.replaceOutput(c, printed)
	}
	r.readWrittenCommands(a, c)
}

// launchedBy returns the script that follows an interpreter's name, whatever starts that: "op run -- node a.js".
func (r *commandReader) launchedBy(c *shell.Command) string {
	previous := c.Program
	for _, word := range c.Operands {
		startsIt := languageOfProgram(previous.Text) != prose || previous == c.Program && isOnlyVariables(previous.Text)
		if startsIt && r.tables.scripts.Match(strings.ToLower(word.Text)) {
			return word.Text
		}
		previous = word
	}
	return ""
}

// isOnlyVariables is true for "${a}", and for code that is put together as "${a}${b}".
func isOnlyVariables(text string) bool {
	return strings.HasPrefix(text, "${") && strings.HasSuffix(text, "}") && strings.Count(text, "}") == 1+strings.Count(text, "}${")
}

// replaceOutput makes later commands take what a program prints, besides what went into it.
func (r *commandReader) replaceOutput(c *shell.Command, printed []*action) {
	output := r.addAt(r.of[c.Index])
	// Such a one-liner nearly always picks a field out of its input, if it has any.
	carried := part
	if len(r.of[c.Index].inputs)+len(c.Operands)+len(c.Reads) == 0 {
		carried = whole
	}
	output.feed(r.of[c.Index], carried)
	for _, a := range printed {
		output.feed(a, exact)
	}
	r.of[c.Index] = output
}

// loadPrompts notes that an agent program runs unattended, so that all the text that feeds it is an agent's instructions.
func (r *reading) loadPrompts(agent *action) {
	agent.isUnattended = true
	seen := map[*action]bool{agent: true}
	for pending := []*action{agent}; len(pending) > 0 && len(seen) < 100 && len(r.Loaded) < 1000; pending = pending[1:] {
		if a := pending[0]; a == agent || a.literal {
			r.Loaded = append(slices.Clip(r.Loaded), [2]int{a.start, a.end})
		}
		for _, in := range pending[0].inputs {
			if !seen[in.from] {
				seen[in.from], pending = true, append(pending, in.from)
			}
		}
	}
}
