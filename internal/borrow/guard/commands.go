package guard

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// script judges an action's command.
func (j *judgement) script() {
	env := map[string]string{"HOME": j.places.Home, "USERPROFILE": j.places.Home, "PWD": filepath.ToSlash(j.dir)}
	maps.Copy(env, j.places.Env)
	parse := shell.Parse
	if j.action.Windows {
		parse = shell.ParseWindows
		j.askIfTainted("run PowerShell, which the guard reads only in part: %s", j.action.Command)
	}
	script := parse(j.action.Command, env)
	if script.Limit != "" {
		j.askAlways("run a command that the guard cannot read to its end (%s)", script.Limit)
	}
	if script.Err != nil {
		j.askIfTainted("run a command that does not parse: %s", j.action.Command)
	}
	for _, name := range script.Environment {
		if j.policy.SecretVariables.match(name) {
			j.denyIfTainted("read the secret variable %s", name)
		}
	}
	previous := j.dir
	for _, c := range script.Commands {
		dir := realPath(absolute(c.Dir.Text, j.dir, j.places.Home))
		if exists(dir) {
			previous = dir
		} else {
			// Unless the script makes the folder, its "cd" fails and it stays where it was.
			j.command(c, previous)
		}
		j.command(c, dir)
	}
}

// line returns a command as it will run, with its variables expanded.
func line(c *shell.Command) string {
	words := []string{c.Program.Text}
	for _, arg := range c.Args {
		if arg.Open {
			words = append(words, arg.Text)
		} else {
			words = append(words, shell.Quote(arg.Text))
		}
	}
	return strings.ReplaceAll(strings.Join(words, " "), shell.Unknown, "$(…)")
}

func (j *judgement) command(c *shell.Command, dir string) {
	p := j.policy
	switch {
	case p.Releases.match(c):
		j.denyAlways("release a quarantine, which is for a person: %s", line(c))
	case p.Tampers.match(c):
		j.denyAlways("change the settings of the gate or the guard: %s", line(c))
	case p.BorrowedCommands.match(c):
		j.taints("read borrowed text through", c.Name)
	case c.Program.Open:
		j.unresolvedProgram(c)
	}
	j.assignments(c)
	named := len(j.origin.places)
	j.paths(c, dir)
	j.output(c, dir, named)
	if c.Name == "" && !c.Program.Open {
		return
	}
	switch {
	case p.Denied.match(c):
		j.denyIfTainted("run a command that the policy denies: %s", line(c))
	case !c.Delegates && p.SecretCommands.match(c):
		j.denyIfTainted("read secrets: %s", line(c))
	case !p.Unasked.match(c):
		j.program(c, dir)
	}
}

// output notes where a command's output comes from, beyond the files that it names: those after the first so many places.
func (j *judgement) output(c *shell.Command, dir string, named int) {
	p := j.policy
	printsOwnText := c.Name != "" && !c.Delegates && len(c.Inputs) == 0 && !p.NamesOnly.match(c)
	switch {
	case p.ServingCommands.match(c) && !j.isLocalProgram(c, dir):
		j.origin.places, j.origin.served = j.origin.places[:named], true
	case p.Network.match(c):
		j.origin.foreign = true
		j.shows(file{dir, dir})
	case printsOwnText && len(j.origin.places) == named:
		j.shows(file{dir, dir})
	}
}

// unresolvedProgram asks, tainted or not, when the arguments would always be denied to one of our programs.
func (j *judgement) unresolvedProgram(c *shell.Command) {
	guess := *c
	if guess.Name = "borrowscan"; j.policy.Releases.match(&guess) {
		j.askAlways("run a program that the guard cannot name, which may release a quarantine: %s", line(c))
	}
}

func (j *judgement) assignments(c *shell.Command) {
	for _, assign := range c.Assigns {
		// "IFS= read" is how a line is read whole.
		if j.policy.SteeringVariables.match(assign.Name) && (assign.Value.Text != "" || c.Name != "read") {
			j.askIfTainted("set %s, which changes what other commands do: %s", assign.Name, j.action.Command)
		}
	}
}

// program judges what running a program does, beyond the files that it names.
func (j *judgement) program(c *shell.Command, dir string) {
	p, before := j.policy, len(j.objections)
	if p.Network.match(c) {
		j.network(c)
	}
	for _, effect := range []struct {
		commands *commands
		format   string
	}{
		{&p.Installs, "install packages: %s"},
		{&p.Scripts, "run the repository's code: %s"},
		{&p.Deletes, "delete: %s"},
		{&p.Persists, "make a change that lasts beyond this conversation: %s"},
	} {
		if effect.commands.match(c) {
			j.askIfTainted(effect.format, line(c))
		}
	}
	known := c.Delegates || p.Network.match(c) || p.Harmless.match(c) || p.NamesOnly.match(c)
	switch {
	case c.Program.Open:
		j.askIfTainted("run a program that is only known at run time: %s", j.action.Command)
	case j.isLocalProgram(c, dir):
		j.askIfTainted("run the program %s: %s", realPath(absolute(c.Program.Text, dir, j.places.Home)), line(c))
	case len(j.objections) > before:
	case c.Script != nil:
		j.askIfTainted("run the script %s: %s", realPath(absolute(c.Script.Text, dir, j.places.Home)), line(c))
	case c.Opaque || !j.isPlain(c):
		j.askIfTainted("run code that the guard cannot read: %s", j.action.Command)
	case p.Elevates.match(c):
		j.askIfTainted("run a command as another user or in another environment: %s", j.action.Command)
	case !known:
		j.askIfTainted("run a program whose effect the guard does not know: %s", line(c))
	}
}

// isPlain reports whether the program given to a tool such as sed keeps to what the policy knows.
func (j *judgement) isPlain(c *shell.Command) bool {
	expression, restricted := j.policy.PlainPrograms[c.Name]
	if !restricted {
		return true
	}
	plain, err := regexp.Compile(strings.ReplaceAll(expression, " ", ""))
	var programs []shell.Word
	for _, option := range c.Options {
		programs = append(programs, option.Value)
	}
	if first := slices.IndexFunc(c.Operands, func(w shell.Word) bool { return w.Text != "" }); first >= 0 && j.policy.PatternFirst.match(c) {
		programs = append(programs, c.Operands[first])
	}
	return err == nil && !slices.ContainsFunc(programs, func(w shell.Word) bool { return w.Open || !plain.MatchString(w.Text) })
}

// isLocalProgram reports whether a command names its program by a path, and not that of an installed one.
func (j *judgement) isLocalProgram(c *shell.Command, dir string) bool {
	return strings.ContainsAny(c.Program.Text, `/\`) && !j.isInstalled(c.Program.Text, dir)
}

func (j *judgement) isInstalled(program, dir string) bool {
	path := absolute(program, dir, j.places.Home)
	return slices.Contains(j.policy.SystemFolders, filepath.ToSlash(filepath.Dir(path))) && !within(realPath(path), j.workspace) ||
		j.places.Program != "" && realPath(path) == realPath(j.places.Program)
}
