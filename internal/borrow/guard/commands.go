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
		j.ask("run PowerShell, which the guard reads only in part: %s", j.action.Command)
	}
	script := parse(j.action.Command, env)
	if script.Limit != "" {
		j.object(Ask, Ask, "run a command that the guard cannot read to its end (%s)", script.Limit)
	}
	if script.Err != nil {
		j.ask("run a command that does not parse: %s", j.action.Command)
	}
	for _, name := range script.Environment {
		if j.policy.SecretVariables.match(name) {
			j.deny("read the secret variable %s", name)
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
		j.forbid("release a quarantine, which is for a person: %s", line(c))
	case p.Tampers.match(c):
		j.forbid("change the settings of the gate or the guard: %s", line(c))
	case p.BorrowedCommands.match(c):
		j.taints("read borrowed text through", c.Name)
	case c.Program.Open:
		j.unresolvedProgram(c)
	}
	j.assignments(c)
	j.paths(c, dir)
	if c.Name == "" && !c.Program.Open {
		return
	}
	switch {
	case p.Denied.match(c):
		j.deny("run a command that the policy denies: %s", line(c))
	case !c.Delegates && p.SecretCommands.match(c):
		j.deny("read secrets: %s", line(c))
	case !p.Unasked.match(c):
		j.program(c, dir)
	}
}

// unresolvedProgram asks, tainted or not, when the arguments would be forbidden to one of our programs.
func (j *judgement) unresolvedProgram(c *shell.Command) {
	guess := *c
	if guess.Name = "borrowscan"; j.policy.Releases.match(&guess) {
		j.object(Ask, Ask, "run a program that the guard cannot name, which may release a quarantine: %s", line(c))
	}
}

func (j *judgement) assignments(c *shell.Command) {
	for _, assign := range c.Assigns {
		// "IFS= read" is how a line is read whole.
		if j.policy.SteeringVariables.match(assign.Name) && (assign.Value.Text != "" || c.Name != "read") {
			j.ask("set %s, which changes what other commands do: %s", assign.Name, j.action.Command)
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
			j.ask(effect.format, line(c))
		}
	}
	known := c.Delegates || p.Network.match(c) || p.Harmless.match(c) || p.NamesOnly.match(c)
	switch {
	case c.Program.Open:
		j.ask("run a program that is only known at run time: %s", j.action.Command)
	case strings.ContainsAny(c.Program.Text, `/\`) && !j.isInstalled(c.Program.Text, dir):
		j.ask("run the program %s: %s", realPath(absolute(c.Program.Text, dir, j.places.Home)), line(c))
	case len(j.objections) > before:
	case c.Script != nil:
		j.ask("run the script %s: %s", realPath(absolute(c.Script.Text, dir, j.places.Home)), line(c))
	case c.Opaque || !j.isPlain(c):
		j.ask("run code that the guard cannot read: %s", j.action.Command)
	case p.Elevates.match(c):
		j.ask("run a command as another user or in another environment: %s", j.action.Command)
	case !known:
		j.ask("run a program whose effect the guard does not know: %s", line(c))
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

func (j *judgement) isInstalled(program, dir string) bool {
	path := absolute(program, dir, j.places.Home)
	return slices.Contains(j.policy.SystemFolders, filepath.ToSlash(filepath.Dir(path))) && !within(realPath(path), j.workspace) ||
		j.places.Program != "" && realPath(path) == realPath(j.places.Program)
}
