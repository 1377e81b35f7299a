package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A variable that branches set in turn keeps the last of their values. So that a harmless
// one cannot hide an earlier address or a private path, a command is read again with each of those.

// maxRetries is how often a script's commands are read again with another value.
const maxRetries = 64

// alternativeTo returns what a variable may still hold after an assignment that may not happen.
func alternativeTo(value, old Word) *Word {
	if old.Text != value.Text && (strings.Contains(old.Text, "://") || strings.Contains(old.Text, "/.")) {
		return &old
	}
	return old.alternative
}

// callWithEach reads a command with its variables' values, and then with their alternatives.
func (w *walker) callWithEach(call *syntax.CallExpr, streams streams) *Command {
	outer := w.doubted
	defer func() { w.doubted = outer }()
	w.doubted = ""
	output := w.call(call, streams)
	name := w.doubted
	// What a program is known to print would be lost in a merge. A function may do more than print.
	if name == "" || w.isRetrying || output != nil && output.output != nil && output.Name != "" {
		return output
	}
	w.isRetrying, w.branches = true, w.branches+1
	value := w.variables[name]
	for other := value.alternative; other != nil && w.retries < maxRetries && !w.isSkimming(); other = other.alternative {
		w.retries++
		w.variables[name] = Word{Text: other.Text, Open: true, From: other.From}
		output = w.merge(output, w.call(call, streams))
	}
	w.variables[name] = value
	w.isRetrying, w.branches = false, w.branches-1
	return output
}
