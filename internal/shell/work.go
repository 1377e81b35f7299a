package shell

import (
	"cmp"
	"fmt"

	"mvdan.cc/sh/v3/syntax"
)

// A few lines can expand without end. To stop there would let them hide all that follows, so the walker reads on, and expands less.

// spend accounts for n bytes of work, and reports whether reading may go on.
func (w *walker) spend(n int) bool {
	w.work += n + 1
	switch {
	case w.script.IsCut:
	case w.depth > maxDepth:
		w.cut(fmt.Sprintf("commands nested more than %d deep", maxDepth))
	case w.isSkimming():
		w.script.IsCut = w.work > maxWork+min(leastSkimWork+skimWorkPerByte*w.size, mostSkimWork)
	case w.work > maxWork:
		w.script.Limit = fmt.Sprintf("a script that expands to more than %d MiB", maxWork>>20)
	case len(w.script.Commands) > maxCommands:
		w.script.Limit = fmt.Sprintf("a script of more than %d commands", maxCommands)
	}
	return !w.script.IsCut
}

func (w *walker) cut(limit string) {
	w.script.Limit, w.script.IsCut = cmp.Or(w.script.Limit, limit), true
}

func (w *walker) isSkimming() bool { return w.script.Limit != "" }

// mayFollow reports whether a function is read again at this call. It has been read once where it is defined.
func (w *walker) mayFollow(body *syntax.Stmt) bool {
	if w.isSkimming() {
		return w.calls == 0 && body.End().Offset()-body.Pos().Offset() <= maxSkimmed
	}
	return w.calls < maxCalls
}

// variable returns a value that the text has set. Of a long one, skimming keeps only where it came from.
func (w *walker) variable(name string) (value Word, known bool) {
	if value, known = w.variables[name]; w.isSkimming() && len(value.Text) > maxSkimmed {
		value = Word{Text: Unknown, Open: true, From: value.From}
	}
	return value, known
}
