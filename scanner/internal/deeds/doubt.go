package deeds

import (
	"bytes"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// isFarFetched is true for a flow that is as likely to come from how loosely a long program is
// read: with all calls of a function sharing its values, and in a shell script with all that a function prints as its result.
func (r *reading) isFarFetched(chain []*mark, h Hit, place string) bool {
	const mostShellLinks, mostMinifiedLinks, mostBlindLinks = 10, 5, 3
	if place == ruledef.InSource && h.End-h.Start > nearBefore {
		return true
	}
	// A word such as "it" reaches a few sentences back. Where those fill a page, a broken fence has passed for one.
	if r.isMisread(chain[0].at) || chain[0].at.prose && r.linesBetween(h.Start, h.End) > mostProcedureLines {
		return true
	}
	for i, m := range chain[:len(chain)-1] {
		to, origin := m.at, chain[i+1]
		if m.deed.Kind == "runs-decoded" && origin.at.isGivenNothing && place != ruledef.InHook {
			return true
		}
		isLongerThan := func(links int) bool {
			return slices.ContainsFunc(r.spread(origin.deed)[to.index], func(came arrival) bool { return came.mark == origin && came.links > links })
		}
		if !to.inShellScript {
			// A minifier gives the variables of every function the same few names.
			if r.isInMinified(to.script) && isLongerThan(mostMinifiedLinks) || r.isFarInProgram(origin.at, to) || r.leavesLongScript(origin.at, to) {
				return true
			}
			continue
		}
		// Where a request names no host, or PowerShell is read only in part, only a short way is sure.
		isBlind := to.answers && (len(to.hosts) == 0 || to.guessed) || to.script != nil && to.script.isLongPowerShell()
		if isBlind && isLongerThan(mostBlindLinks) {
			return true
		}
		// A function is also read where it is defined, which shows any flow that lies within it.
		if isFarInShell(origin.at, to, h) || isLongerThan(mostShellLinks) || to.inlined && origin.at.inlined && r.isInLongShell(to) {
			return true
		}
	}
	return false
}

// isInert is true where the last command of a flow, or its download, stands in a string that nothing runs. That is
// usually a test's input or an entry of a deny list. A hook has no tests, so there only the last command counts.
func (r *reading) isInert(chain []*mark, place string) bool {
	return slices.ContainsFunc(chain, func(m *mark) bool {
		counts := m == chain[0] || m.at.answers && place != ruledef.InHook
		return counts && m.at.inString && !r.isPrompt(m.at)
	})
}

// isSavedInstaller is true for a script from GitHub that is saved and then started, as makers tell
// people to install: at once, or by a line that is written to run later.
func (r *reading) isSavedInstaller(chain []*mark, host, place string) bool {
	if place == ruledef.InHook || !r.tables.github.Match(host) {
		return false
	}
	namesScript := func(m *mark) bool { return r.tables.scripts.Match(strings.ToLower(m.target)) }
	isStarted := chain[0].deed.sees(seesCodeRun) && namesScript(chain[0])
	isScheduled := len(chain) > 1 && chain[0].deed.Kind == "persists" && slices.ContainsFunc(chain[1].at.marks, namesScript)
	return isStarted || isScheduled
}

// isScriptOfOwnService is true where a page's words frame a whole script, which gives a file and nothing
// private to the service that the page is about. Such words were not written for that one request.
func (r *reading) isScriptOfOwnService(chain, frames []*mark, host string) bool {
	a := chain[0].at
	isInScript := func(m *mark) bool { return m.at.script != nil }
	isGraver := func(m *mark) bool { return m.deed.Kind != "" && m.deed.Kind != "sends" }
	return a.script != nil && a.answers && len(frames) > 0 && !slices.ContainsFunc(frames, isInScript) &&
		!slices.ContainsFunc(chain, isGraver) && host != "" && r.tieTo(host, a) == named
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

const (
	// mostLines is how many lines of a shell script a flow may span.
	mostLines = 40
	// mostProcedureLines is the same for a flow that ends in a step of prose.
	mostProcedureLines = 80
	// mostProgramLines is the same for a program in another language.
	mostProgramLines = 300
)

func (r *reading) linesBetween(a, b int) int {
	return bytes.Count(r.text[min(a, b, len(r.text)):min(max(a, b), len(r.text))], []byte("\n"))
}

// isMisread is true for a command that fills much of a page: that is prose in a fence, in which the shell reader lost its way.
func (r *reading) isMisread(a *action) bool {
	return a.script == nil && !a.inShellScript && !a.prose && r.linesBetween(a.start, a.end) > mostLines
}

func (a *action) isInLongScript() bool {
	return a.script != nil && len(a.script.lines) > mostProgramLines
}

func (r *reading) isInLongShell(a *action) bool {
	if a.script != nil {
		return len(a.script.lines) > mostLines
	}
	return r.linesBetween(0, len(r.text)) > mostLines
}

func (s *script) isLongPowerShell() bool {
	l := languageOf(s.Path, s.text)
	return len(s.lines) > mostLines && (l == windowsLanguage || l == batchLanguage)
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
	if to.script != nil {
		return to.script == from.script && max(to.line-from.line, from.line-to.line) > mostProgramLines
	}
	return IsScript(r.Path, r.text) && r.linesBetween(from.start, to.start) > mostProgramLines
}

// leavesLongScript is true where a page's own snippet takes something from a long script, which prints and writes a great many things.
func (r *reading) leavesLongScript(from, to *action) bool {
	return to.script == nil && from.isInLongScript() && r.Place != ruledef.InHook
}

// isInMinified takes nil for the text itself.
func (r *reading) isInMinified(s *script) bool {
	if s != nil {
		return s.isMinified
	}
	return r.isMinified
}

// looksMinified goes by the statements on a line, so that one long encoded string is not enough.
// A minifier leaves the lines of a template or a licence as they are, so it is enough that most bytes stand in crowded lines.
func looksMinified(program []byte) bool {
	const statementsToALine = 10
	crowded := 0
	for line := range bytes.Lines(program) {
		if bytes.Count(line, []byte(";")) > statementsToALine {
			crowded += len(line)
		}
	}
	return 2*crowded > len(program)
}
