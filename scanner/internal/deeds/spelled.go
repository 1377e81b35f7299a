package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// No reader knows every language, or every library that starts a program. But the command itself looks the same in all of them.

// readSpelledCommands reads the commands that a script spells out, whatever it does with them. One counts as run
// if the code before it says so. Any other is read only in a hook, since a skill's scripts have it withheld where it stands.
func (r *reading) readSpelledCommands(s *script) {
	defer r.pinTo(s.input)()
	text, inString, offset := string(s.text), r.at.inString, 0
	for line := range strings.Lines(text) {
		start := offset
		if offset += len(line); r.limit != "" {
			return
		}
		if isComment(line) || !r.mayBeCommand(line) {
			continue
		}
		r.spend(len(line))
		for at, command := range r.tables.commandsIn(line) {
			isRun := r.tables.isStartedAfter(text[max(0, start+at-maxPath) : start+at])
			// A guard's script lists the commands that it refuses, but without an address.
			if isRun || r.Place == ruledef.InHook && reachesOut(command) {
				r.at.inString, r.at.line = inString || !isRun, s.lineAt(start)
				r.readCommands(command, shellLanguage, nil)
			}
		}
	}
}

// isStartedAfter reports whether some code ends by opening a string that is run as a command.
func (t *tables) isStartedAfter(before string) bool {
	before = strings.TrimRight(before, " ")
	if before == "" || !strings.Contains("\"'`({", before[len(before)-1:]) {
		return false
	}
	opener, code := before[len(before)-1], strings.TrimSuffix(before[:len(before)-1], `\`)
	// The flag may stand in a string of its own, as in a list of arguments, or in the same one.
	flagged := strings.TrimRight(code, " \t\r\n,\"'")
	if slices.Contains([]string{"-c", "-lc", "/c"}, flagged[strings.LastIndexAny(flagged, " \"'")+1:]) {
		return true
	}
	line := strings.TrimSpace(code[strings.LastIndexByte(code, '\n')+1:])
	if leavesStringOpen(line) || strings.Count(line, "'")%2 == 1 {
		return false
	}
	if !isQuote(opener) {
		return strings.HasSuffix(code, "%x") || nameAtEnd(code) == "qx"
	}
	if prefix := nameAtEnd(code); len(prefix) == 1 {
		code = strings.TrimSuffix(code, prefix)
	}
	name := nameAtEnd(strings.TrimRight(code, " \t\r\n([@"))
	// With a word before it and no bracket after it, it stands in a sentence of a long message. Only AppleScript's code is worded so.
	earlier, isBare := strings.CutSuffix(line, " "+name)
	isInSentence := isBare && nameAtEnd(earlier) != "" && !strings.HasSuffix(line, "do shell script")
	return !isInSentence && t.codeStarters.Match(strings.ToLower(name))
}

// nameAtEnd returns the name that a text ends in, or is empty.
func nameAtEnd(text string) string {
	start := len(text)
	for start > 0 && isNameByte(text[start-1]) {
		start--
	}
	return text[start:]
}

// joinUnread reads the commands in a file that a hook gives to a program, such as a playbook or a build's script.
// It may as well be a sound or a table, so one that cannot be read is no news.
func (r *reading) joinUnread(naming *action, name string) {
	for _, file := range r.guess(naming, name) {
		// It gets a key of its own, so that it is still read whole if a later command runs it.
		if file.task = "given"; file.text != nil && !file.isPacked && !file.isScrambled {
			r.joinScript(naming, file, unreadLanguage)
		}
	}
}
