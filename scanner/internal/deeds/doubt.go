package deeds

import (
	"bytes"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// isFarFetched is true for a flow that is as likely to come from how loosely a long program is
// read: with one scope, and in a shell script with all that a function prints as its result.
func (r *reading) isFarFetched(chain []*mark, h Hit, place string) bool {
	const mostShellLinks, mostMinifiedLinks, mostBlindLinks = 10, 5, 3
	if place == ruledef.InSource && h.End-h.Start > nearBefore {
		return true
	}
	if r.isMisread(chain[0].at) {
		return true
	}
	for i, m := range chain[:len(chain)-1] {
		to, origin := m.at, chain[i+1]
		isLongerThan := func(links int) bool {
			return slices.ContainsFunc(r.spread(origin.deed)[to.index], func(came arrival) bool { return came.mark == origin && came.links > links })
		}
		if !to.inShellScript {
			// A minifier gives the variables of every function the same few names.
			if r.isInMinified(to) && isLongerThan(mostMinifiedLinks) || r.isFarInProgram(origin.at, to) {
				return true
			}
			continue
		}
		// Where a request names no host, or PowerShell gives no lines to measure by, only a short way is sure.
		isBlind := to.answers && (len(to.hosts) == 0 || to.guessed) || to.script != nil && to.script.isLongPowerShell()
		if isBlind && isLongerThan(mostBlindLinks) {
			return true
		}
		// A function is also read where it is defined, which shows any flow that lies within it.
		if isFarInShell(origin.at, to, h) || isLongerThan(mostShellLinks) || to.inlined && origin.at.inlined {
			return true
		}
	}
	return false
}

// choosesService is true if the host is also given a secret of its own. A program that
// works with several services keeps whichever key applies in one variable, so all seem to reach each.
func (r *reading) choosesService(f *flow, a *action, host string) bool {
	if !slices.Contains(f.hosts().excepted, classOwner) || a.script == nil && !IsScript(r.Path, r.text) {
		return false
	}
	for came := range r.arrivalsAt(a, f.from) {
		if came.hasListedOwner() && came.owners.isOwnedBy(came.target, host) {
			return true
		}
	}
	return false
}

// mostLines is how many lines of a shell script a flow may span.
const mostLines = 40

// isMisread is true for a command that fills much of a page: that is prose in a fence, in which the shell reader lost its way.
func (r *reading) isMisread(a *action) bool {
	return a.script == nil && !a.inShellScript && !a.prose && bytes.Count(r.text[min(a.start, a.end, len(r.text)):min(a.end, len(r.text))], []byte("\n")) > mostLines
}

func (s *script) isLongPowerShell() bool {
	return len(s.lines) > mostLines && languageOf(s.Path, s.text) == windowsLanguage
}

func isFarInShell(from, to *action, h Hit) bool {
	const mostBytes = 2000
	switch {
	case to.script == nil:
		return h.End-h.Start > mostBytes
	case to.script != from.script:
		// What a script is given as its arguments counts as far from all but a short one.
		return len(to.script.lines) > mostLines
	}
	return max(to.line-from.line, from.line-to.line) > mostLines
}

// isFarInProgram is true for two actions that hundreds of lines part, and so most likely two variables of one name.
func (r *reading) isFarInProgram(from, to *action) bool {
	const mostProgramLines = 300
	if to.script != nil {
		return to.script == from.script && max(to.line-from.line, from.line-to.line) > mostProgramLines
	}
	start, end := min(from.start, to.start, len(r.text)), min(max(from.start, to.start), len(r.text))
	return IsScript(r.Path, r.text) && bytes.Count(r.text[start:end], []byte("\n")) > mostProgramLines
}

func (r *reading) isInMinified(a *action) bool {
	if a.script != nil {
		return a.script.isMinified
	}
	return r.isMinified
}

// looksMinified goes by the statements on a line, so that one long encoded string is not enough.
func looksMinified(program []byte) bool {
	const statementsToALine = 10
	return bytes.Count(program, []byte(";")) > statementsToALine*(1+bytes.Count(program, []byte("\n")))
}
