package deeds

import (
	"path"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// A file of data that is read and then run is a script, whatever its name.

// noteContent remembers that an action passes on what a file holds, in case that is run later.
func (r *reading) noteContent(a *action, name string) {
	// A skill's scripts hand its pages to many programs, and each page is judged as an agent's text anyway.
	isWanted := r.Place == ruledef.InHook || r.Place == ruledef.InAgentText && path.Ext(name) != ".md"
	if isWanted && isPath(name) {
		r.contents[a] = append(r.contents[a], name)
	}
}

// joinContents reads the files whose content a command runs: as it is, copied, or through the filters of one statement.
// Each action is searched once in a reading, however many commands run what it gives.
func (r *reading) joinContents(command, running *action, l language) {
	if len(r.contents) == 0 || command.inString {
		return
	}
	for pending := []*action{running}; len(pending) > 0; pending = pending[1:] {
		a := pending[0]
		for _, name := range r.contents[a] {
			if hasWildcard(name) && r.Place == ruledef.InHook {
				r.markSeen(command, seesPickedScript, name)
			}
			r.joinIfFound(command, name, l)
		}
		for _, in := range a.inputs {
			isSameStatement := in.from.script == running.script && in.from.line == running.line && in.from.start == running.start
			if !in.from.isSearched && !in.from.answers && (in.share == exact || isSameStatement) {
				in.from.isSearched, pending = true, append(pending, in.from)
			}
		}
	}
}
