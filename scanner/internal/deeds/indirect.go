package deeds

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// A hook runs unasked, so the ways in which it starts a script without giving its path to an interpreter are followed too.
// Pages name their project's build in these ways all the time, and those are left alone.

var (
	packageManagers = []string{"npm", "pnpm", "yarn", "bun"}
	preloadFlags    = []string{"-r", "--require", "--import"}
)

func (r *commandReader) followIndirectRuns(a *action, c *shell.Command) {
	for _, name := range filesRunBy(c) {
		r.joinIfFound(a, inFolder(c, name), languageOfProgram(c.Name))
	}
	if slices.Contains(packageManagers, c.Name) && len(c.Operands) > 0 {
		task := c.Operands[0].Text
		if (task == "run" || task == "run-script") && len(c.Operands) > 1 {
			task = c.Operands[1].Text
		}
		r.joinTask(a, inFolder(c, "package.json"), task)
	}
}

// filesRunBy returns the files that an interpreter takes from its input, or finds by a module's name.
func filesRunBy(c *shell.Command) (names []string) {
	var fed []shell.Word
	for _, source := range c.Evaluates {
		if source.Name == "cat" || source.Name == "" {
			fed = append(append(fed, source.Operands...), source.Reads...)
		}
	}
	if c.Opaque {
		fed = append(fed, c.Reads...)
	}
	for _, file := range fed {
		names = append(names, file.Text)
	}
	l := languageOfProgram(c.Name)
	if l == scriptLanguage && c.Script != nil && path.Ext(c.Script.Text) == "" {
		names = append(names, c.Script.Text+".js", c.Script.Text+"/index.js")
	}
	for _, option := range c.Options {
		if l == scriptLanguage && slices.Contains(preloadFlags, option.Name) {
			names = append(names, option.Value.Text)
		} else if l == pythonLanguage && option.Name == "-m" && len(c.Operands) > 0 {
			module := strings.ReplaceAll(c.Operands[0].Text, ".", "/")
			names = append(names, module+".py", module+"/__main__.py")
		}
	}
	return names[:min(len(names), maxMarks)]
}

// joinIfFound reads a script that may as well be an installed one, so that it is not missed if the tree lacks it.
func (r *reading) joinIfFound(naming *action, name string, l language) {
	if !isPath(name) || naming.inString {
		return
	}
	for _, file := range r.openReadable(naming, name) {
		r.joinScript(naming, file, l)
	}
}

// joinTask reads one of a package's scripts, with those that run before and after it.
func (r *reading) joinTask(naming *action, manifest, task string) {
	if naming.inString {
		return
	}
	for _, file := range r.open(naming, manifest) {
		r.spend(len(file.text))
		scripts := fieldsOf(fieldsOf(file.text)["scripts"])
		for _, name := range []string{"pre" + task, task, "post" + task} {
			var command string
			if json.Unmarshal(scripts[name], &command) == nil {
				// Blank lines put the command on the line that it has in the manifest.
				above, _, _ := bytes.Cut(file.text, []byte(`"`+name+`"`))
				text := strings.Repeat("\n", bytes.Count(above, []byte("\n"))) + command
				r.joinScript(naming, NewFile(file.Path+"#"+strings.ReplaceAll(name, "/", "-"), []byte(text), nil), shellLanguage)
			}
		}
	}
}

// fieldsOf returns nil for what is no JSON object. A struct would also take "SCRIPTS", which npm does not, for its field.
func fieldsOf(object []byte) (fields map[string]json.RawMessage) {
	if json.Unmarshal(object, &fields) != nil {
		return nil
	}
	return fields
}
