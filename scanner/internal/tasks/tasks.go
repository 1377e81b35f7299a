// Package tasks tells which commands a task runner, such as make or npm, would run for a command line.
//
// A file of tasks also holds installers and releases that nobody asked for, so only the tasks that are
// called count, with those that they depend on. The package opens no file and runs nothing.
package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// runner is a program that takes its commands from a file of the project.
type runner struct {
	// verbs may stand before a task's name.
	verbs []string
	files []string
	// fileFlags name another file, and folderFlags the folder that has it.
	fileFlags, folderFlags []string
	// section is the key under which JSON, YAML or TOML holds the tasks. Without one, they are written as make's are.
	section string
	// takesMany is set if every operand is a task. Otherwise those after the first are its arguments.
	takesMany bool
	// hasHooks is set if "preNAME" and "postNAME" run with a task.
	hasHooks bool
}

var runners = func() map[string]*runner {
	list := strings.Fields
	packageManager := &runner{verbs: list("run run-script"), files: list("package.json"), folderFlags: list("--prefix --cwd --dir -C -w --workspace"), section: "scripts", hasHooks: true}
	maker := &runner{files: list("GNUmakefile makefile Makefile"), fileFlags: list("-f --file --makefile"), folderFlags: list("-C --directory"), takesMany: true}
	return map[string]*runner{
		"npm": packageManager, "pnpm": packageManager, "yarn": packageManager, "bun": packageManager, "make": maker, "gmake": maker,
		"just":     {files: list("justfile Justfile .justfile"), fileFlags: list("-f --justfile"), takesMany: true},
		"task":     {files: list("Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml"), fileFlags: list("-t --taskfile"), folderFlags: list("-d --dir"), section: "tasks", takesMany: true},
		"deno":     {verbs: list("task"), files: list("deno.json deno.jsonc"), section: "tasks"},
		"composer": {verbs: list("run run-script"), files: list("composer.json"), section: "scripts"},
		"mise":     {verbs: list("run r"), files: list("mise.toml .mise.toml"), section: "tasks"},
	}
}()

// IsRunner reports whether a program takes its commands from a file of the project.
func IsRunner(program string) bool { return runners[program] != nil }

// Call is one start of a task runner.
type Call struct {
	// Files are the paths, from the command's folder, in which the runner may find its tasks.
	Files []string
	// Goals are the tasks that it is asked for. With none, it runs its default.
	Goals   []string
	program string
	runner  *runner
}

// CallOf reports whether a command starts a task runner.
func CallOf(c *shell.Command) (Call, bool) {
	r := runners[c.Name]
	if c.Name == "node" && slices.ContainsFunc(c.Options, func(option shell.Option) bool { return option.Name == "--run" }) {
		r = runners["npm"]
	}
	if r == nil {
		return Call{}, false
	}
	call, folder := Call{program: c.Name, runner: r}, ""
	var files []string
	for _, option := range c.Options {
		if slices.Contains(r.fileFlags, option.Name) {
			files = append(files, option.Value.Text)
		} else if slices.Contains(r.folderFlags, option.Name) {
			folder = option.Value.Text
		}
	}
	if files == nil {
		files = r.files
	}
	for _, file := range files {
		call.Files = append(call.Files, path.Join(folder, file))
	}
	for i, operand := range c.Operands {
		isVerb := i == 0 && slices.Contains(r.verbs, operand.Text)
		// "a=b" sets a variable, and a number says how many jobs may run at once.
		isSetting := strings.Contains(operand.Text, "=") || strings.Trim(operand.Text, "0123456789") == ""
		if !isVerb && !isSetting && (r.takesMany || call.Goals == nil) {
			call.Goals = append(call.Goals, operand.Text)
		}
	}
	return call, true
}

// Script returns what the call would run of one of its files, as a shell script in which each command
// keeps about the line that it has in the file. It reports false if a limit kept it from reading all of that.
func (c Call) Script(name, text string) (script string, isWhole bool) {
	if c.runner.section == "" {
		return c.recipesIn(text)
	}
	return c.valuesIn(name, text)
}

// task is what one name stands for in a file. A name that is defined twice stands for both.
type task struct {
	needs    []string
	commands []command
}

type command struct {
	// line counts from 0.
	line int
	text string
}

// book holds the tasks of a file by their names.
type book map[string]*task

func (b book) named(name string) *task {
	if b[name] == nil {
		b[name] = &task{}
	}
	return b[name]
}

// reach returns some tasks and all that they need, with their commands.
func (b book) reach(goals []string) (names []string, commands []command) {
	seen := map[string]bool{}
	for pending := slices.Clone(goals); len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		if seen[name] {
			continue
		}
		seen[name], names = true, append(names, name)
		if t := b[name]; t != nil {
			pending, commands = append(pending, t.needs...), append(commands, t.commands...)
		}
	}
	return names, commands
}

// layOut puts each command on its line, or below the one before it. It reports whether all of them fit.
func layOut(commands []command) (string, bool) {
	slices.SortStableFunc(commands, func(a, b command) int { return a.line - b.line })
	var script strings.Builder
	line := 0
	for _, c := range commands {
		if script.Len()+len(c.text) > shell.MaxSize {
			return script.String(), false
		}
		gap := max(0, c.line-line)
		script.WriteString(strings.Repeat("\n", gap) + c.text + "\n")
		line += gap + strings.Count(c.text, "\n") + 1
	}
	return script.String(), true
}
