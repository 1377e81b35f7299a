package deeds

import (
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/scanner/internal/control/document"
	"github.com/borrowscan/borrowscan/scanner/internal/tasks"
)

// A hook runs unasked, so the ways in which it starts a script without giving its path to an interpreter are followed too.
// Pages name files in these ways all the time, so they are followed only into modules and tasks.

var (
	preloadFlags = []string{"-r", "--require", "--import"}
	// preloadSettings name code that any shell, or any node, runs before its own.
	preloadSettings = []string{"BASH_ENV", "ENV", "NODE_OPTIONS"}
)

func (r *commandReader) followIndirectRuns(a *action, c *shell.Command) {
	if a.inString {
		return
	}
	for _, name := range afford(r.reading, r.filesRunBy(a, c), lookUpWork) {
		r.joinIfFound(a, inFolder(c, name), languageOfProgram(c.Name))
	}
	for _, file := range r.filesGivenTo(a, c) {
		if languageOf(file.Text, nil) != prose && !slices.Contains(c.Writes, file) {
			r.joinIfFound(a, inFolder(c, file.Text), prose)
		} else if c.Script == nil && c.Code == "" { // What an interpreter is given after its script is data.
			r.joinUnread(a, inFolder(c, file.Text))
		}
	}
	if pattern, isPicked := pickedScripts(c); isPicked {
		r.markSeen(a, seesPickedScript, pattern)
	}
}

// filesRunBy returns the files that a program finds by the name of a module or a folder, by a flag or by a setting.
func (r *commandReader) filesRunBy(a *action, c *shell.Command) (names []string) {
	l := languageOfProgram(c.Name)
	if c.Script != nil && path.Ext(strings.TrimRight(c.Script.Text, ".")) == "" {
		names = r.entriesOf(a, c, l)
	}
	for _, option := range c.Options {
		if l == scriptLanguage && slices.Contains(preloadFlags, option.Name) || option.Name == "-f" && strings.HasSuffix(c.Name, "awk") {
			names = append(names, option.Value.Text)
		}
	}
	names = append(names, moduleRunBy(c)...)
	for _, setting := range c.Assigns {
		if slices.Contains(preloadSettings, setting.Name) {
			for word := range strings.FieldsSeq(setting.Value.Text) {
				names = append(names, shell.FileIn(word))
			}
		}
	}
	// These compile a source file and run it in one go.
	if c.Name == "java" || c.Name == "go" && len(c.Operands) > 1 && c.Operands[0].Text == "run" {
		for _, operand := range c.Operands {
			if languageOf(operand.Text, nil) != prose {
				names = append(names, operand.Text)
			} else if c.Name == "go" && strings.HasPrefix(operand.Text, ".") {
				names = append(names, operand.Text+"/main.go")
			}
		}
	}
	return names
}

// moduleRunBy returns the files that "python -m a" may stand for.
func moduleRunBy(c *shell.Command) []string {
	isModule := func(option shell.Option) bool { return option.Name == "-m" }
	if languageOfProgram(c.Name) != pythonLanguage || len(c.Operands) == 0 || !slices.ContainsFunc(c.Options, isModule) {
		return nil
	}
	module := strings.ReplaceAll(c.Operands[0].Text, ".", "/")
	return []string{module + ".py", module + "/__main__.py", "src/" + module + ".py", "src/" + module + "/__main__.py"}
}

// filesGivenTo returns the files among a command's arguments, unless it is known not to run them.
func (r *commandReader) filesGivenTo(a *action, c *shell.Command) (files []shell.Word) {
	if a.answers || c.Name == "" || r.program.neverRuns.Match(c) {
		return nil
	}
	for _, word := range c.Args {
		// A package runner or a module's name may stand for such a program: "npx prettier a.js".
		if c.Script == nil && r.tables.program(word.Text).neverRuns.Match(&shell.Command{Name: word.Text}) {
			break
		}
		if isPath(word.Text) && path.Ext(word.Text) != "" && (c.Script == nil || word.Text != c.Script.Text) {
			files = append(files, word)
		}
	}
	return files
}

// entriesOf returns the files that an interpreter may start when it is given a folder, or a name without its extension.
func (r *commandReader) entriesOf(a *action, c *shell.Command, l language) (names []string) {
	given := c.Script.Text
	if l == pythonLanguage {
		return []string{given + "/__main__.py"}
	} else if l != scriptLanguage {
		return nil
	}
	for _, manifest := range r.guess(a, inFolder(c, given+"/package.json")) {
		if !r.mayParse(manifest) {
			break
		}
		for _, node := range document.Parse("jsonc", string(manifest.text)).Nodes {
			if node.Key == "main" {
				names = append(names, given+"/"+node.Value, given+"/"+node.Value+".js")
			}
		}
	}
	return append(names, given+".js", given+"/index.js")
}

// pickedScripts reports whether a command runs files that only a listing of the tree could name.
func pickedScripts(c *shell.Command) (pattern string, isPicked bool) {
	if c.Name == "run-parts" && len(c.Operands) > 0 {
		return c.Operands[0].Text, true
	}
	for _, file := range []*shell.Word{c.Script, &c.Program} {
		if file != nil && (file == c.Script || strings.Contains(file.Text, "/")) && hasWildcard(file.Text) {
			return file.Text, true
		}
		if file != nil && file.From != nil && file.Text == shell.Unknown && (file.From.Name == "find" || file.From.Name == "ls") {
			return commandLine(file.From), true
		}
	}
	return "", false
}

// hasWildcard is false for what only stands in a variable's braces, as in "${a%/*}/b.sh".
func hasWildcard(name string) bool {
	return strings.ContainsAny(name[strings.LastIndexByte(name, '}')+1:], "*?")
}

// joinIfFound reads a script that may as well be an installed one, so that it is not missed if the tree lacks it.
func (r *reading) joinIfFound(naming *action, name string, l language) {
	if !isPath(name) || naming.inString {
		return
	}
	for _, file := range r.guess(naming, name) {
		if l == prose && languageOf(file.Path, file.text) == prose {
			r.joinScript(naming, file, languageOfBlock("", string(file.text)))
		} else {
			r.joinScript(naming, file, l)
		}
	}
}

// joinTasks reads what a task runner would run of each file that it may find.
func (r *reading) joinTasks(naming *action, c *shell.Command) {
	if naming.inString || !r.followsTasks() {
		return
	}
	call, isCall := tasks.CallOf(c)
	if !isCall {
		return
	}
	// A page may as well speak of the reader's own project, so a file that cannot be read is no news there.
	find := r.guess
	if r.Place == ruledef.InHook {
		find = r.open
	}
	for _, name := range call.Files {
		for _, file := range find(naming, inFolder(c, name)) {
			file.task = strings.Join(append([]string{c.Name}, call.Goals...), " ")
			if file.text != nil && r.scripts[file.key()] == nil {
				if !r.hasRoomForMore() || !r.mayParse(file) {
					r.markSeen(naming, seesPackedScript, file.Path)
					continue
				}
				script, isWhole := call.Script(file.Path, string(file.text))
				task := file.task
				file = NewFile(file.Path, []byte(script), nil)
				file.task, file.isTangled = task, !isWhole
			}
			r.joinScript(naming, file, shellLanguage)
		}
	}
}

// followsTasks is false for a skill's script, whose tasks are those of the project that it is run in.
func (r *reading) followsTasks() bool {
	return r.Place == ruledef.InHook || r.Place == ruledef.InAgentText && languageOf(r.Path, r.text) == prose
}

// mayParse counts a file of settings toward the limit on scripts each time that it is parsed. Past that limit, any script is said to be unread.
func (r *reading) mayParse(file File) bool {
	r.scriptBytes += len(file.text)
	return r.scriptBytes <= maxScriptBytes
}
