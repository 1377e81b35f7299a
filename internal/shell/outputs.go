package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A function logs, tests and saves much on its way to the one line that it prints. Only that line is its result.
// Elsewhere every command is taken to print, since "wget URL | sh" means harm even though it is written wrongly.

// outputMode says what counts as the output of the statement in hand.
type outputMode struct {
	// isResult is set where the output goes straight into a function's result.
	isResult bool
	// keepsErrors is set where the standard error is captured too.
	keepsErrors bool
}

// route is where a statement's redirections send what it prints.
type route struct{ toFile, toErrors, keepsErrors, isUnclear bool }

// add notes a redirection of output. Target is its file, or else the number of a descriptor.
func (r *route) add(redirect *syntax.Redirect, target string) {
	from := "1"
	if redirect.N != nil {
		from = redirect.N.Value
	}
	isBoth := redirect.Op == syntax.RdrAll || redirect.Op == syntax.AppAll
	isCopy := redirect.Op == syntax.DplOut
	r.keepsErrors = r.keepsErrors || (from == "2" || isBoth || isCopy && target != "2") && target != "/dev/null"
	switch {
	case from == "1" && (isCopy && target == "2" || target == "/dev/stderr"):
		r.toErrors = true
	case from == "2" && isCopy && r.toFile:
	case isCopy || mayBeOutput(target):
		r.isUnclear = true
	case from == "1":
		r.toFile = true
	}
}

// mayBeOutput is true for a file's name that may stand for the standard output.
func mayBeOutput(file string) bool {
	return file == "-" || file != "/dev/null" && (strings.Contains(file, "/dev/") || strings.Contains(file, "/proc/"))
}

// resultOf returns what a statement adds to the result of the function in hand.
func (w *walker) resultOf(s *syntax.Stmt, output *Command, r route) *Command {
	if output == nil || !w.mode.isResult || r.isUnclear {
		return output
	}
	hasOnlyErrors := r.toErrors
	switch s.Cmd.(type) {
	case *syntax.CallExpr, *syntax.DeclClause:
		hasOnlyErrors = hasOnlyErrors || output.isSilent()
	}
	if !r.toFile && (!hasOnlyErrors || w.mode.keepsErrors || w.hasMovedErrors) {
		return output
	}
	// Nil would let what another statement prints pass for all that is printed.
	if w.silence == nil {
		w.silence = w.add(&Command{})
	}
	return w.silence
}

// callFunction reads a function's body for a call, and returns its result.
func (w *walker) callFunction(body *syntax.Stmt, c *Command, words []Word) *Command {
	isSure, isInResult := !w.doubtedFunctions[words[0].Text], w.mode.isResult
	defer w.withMode(true, false)()
	result := w.stmt(body, c.stdin)
	// The function may not be defined by then, so the program of that name is listed as well.
	program := w.run(c, words)
	if !isSure || result == nil || program == nil {
		return w.merge(result, program)
	}
	if isInResult && result == w.silence {
		return result
	}
	return w.add(&Command{Inputs: []*Command{result, program}, output: guessedFrom(result)})
}

// soleOutput returns what some commands print, if only one of them prints at all and its text is known.
func (w *walker) soleOutput(commands []*Command) *Word {
	var loud *Command
	for _, c := range commands {
		switch {
		case c == w.silence:
		case loud != nil:
			return nil
		default:
			loud = c
		}
	}
	return guessedFrom(loud)
}

// guessedFrom returns what a command prints, for a caller that cannot be sure that it runs.
func guessedFrom(c *Command) *Word {
	if c == nil || c.output == nil {
		return nil
	}
	return &Word{Text: c.output.Text, Open: true}
}

// isSilent is true for a command that prints nothing but errors.
func (c *Command) isSilent() bool {
	isLoud := func(word Word) bool {
		return mayBeOutput(word.Text) || word.Text == "-v" || word.Text == "--verbose"
	}
	return c.Program.Text == c.Name && c.isUsuallySilent() && !slices.ContainsFunc(c.Args, isLoud) && !slices.ContainsFunc(c.Targets, isLoud)
}

func (c *Command) isUsuallySilent() bool {
	switch c.Name {
	case "", "local":
		return len(c.Assigns) > 0
	case "grep":
		return c.hasOption("-q", "--quiet")
	case "curl", "wget":
		return len(c.Targets) > 0 && len(c.Operands) == 1 && c.hasOption("-o", "-O", "--output") && !c.hasOption("-w", "--write-out")
	}
	return loadGrammar().Silent.has(c.Name)
}

// withMode reads on in another mode, until the result is called.
func (w *walker) withMode(isResult, keepsErrors bool) (restore func()) {
	before := w.mode
	w.mode = outputMode{isResult, before.keepsErrors || keepsErrors}
	return func() { w.mode = before }
}

// captured reads statements whose output a pipe or a substitution takes.
func (w *walker) captured(stmts []*syntax.Stmt, stdin *Command, withErrors bool) *Command {
	defer w.withMode(false, withErrors)()
	return w.subshell(stmts, stdin)
}
