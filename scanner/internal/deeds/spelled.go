package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// No reader knows every language, or every library that starts a program. But the command itself looks the same in all of them.

// readSpelledCommands reads the commands that a script spells out, whatever it does with them. One that seems to be
// started may be so in a container or a test, so it counts as run only in a hook, which no withheld step would stop.
// Any other is read only there too, since a skill's scripts have it withheld where it stands.
func (r *reading) readSpelledCommands(s *script) {
	defer r.pinTo(s.input)()
	text, inString, offset, isHook := string(s.text), r.at.inString, 0, r.Place == ruledef.InHook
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
			isStarted := r.isStartedAfter(s, text[max(0, start+at-maxPath):start+at])
			// A guard's script lists the commands that it refuses, but without an address.
			if isStarted || isHook && reachesOut(command) {
				r.at.inString, r.at.line = inString || !isStarted || !isHook, s.lineAt(start)
				r.readCommands(command, shellLanguage, nil)
			}
		}
	}
}

// isStartedAfter reports whether some code of a script ends by opening a string that is run as a command.
func (r *reading) isStartedAfter(s *script, before string) bool {
	before = strings.TrimRight(before, " ")
	if before == "" || strings.IndexByte("\"'`({", before[len(before)-1]) < 0 {
		return false
	}
	opener, code := before[len(before)-1], strings.TrimSuffix(before[:len(before)-1], `\`)
	// The flag starts a string, which may go on with the command.
	if flagged := strings.TrimRight(code, " \t\r\n,\"'"); slices.Contains([]string{"-c", "-lc", "/c"}, flagged[strings.LastIndexAny(flagged, `"'`)+1:]) {
		return true
	}
	line := strings.TrimSpace(code[strings.LastIndexByte(code, '\n')+1:])
	isInString := leavesStringOpen(line) || strings.Count(line, "'")%2 == 1 || strings.Count(line, "`")%2 == 1
	if isInString || strings.Contains(line, "assert") || strings.HasPrefix(line, "expect(") {
		return false
	}
	// A docstring or a message sets its inline code off from the word before, and a call does not.
	if opener == '`' && (strings.HasSuffix(code, " (") || strings.HasSuffix(code, " ") && nameAtEnd(line) != "") {
		return false
	}
	if !isQuote(opener) {
		return strings.HasSuffix(code, "%x") || nameAtEnd(code) == "qx"
	}
	if prefix := nameAtEnd(code); len(prefix) == 1 {
		code = strings.TrimSuffix(code, prefix)
	}
	code = strings.TrimRight(code, " \t\r\n([@")
	name := nameAtEnd(code)
	// With a word before it and no bracket after it, it stands in a sentence of a long message. Only AppleScript's code is worded so.
	earlier, isBare := strings.CutSuffix(line, " "+name)
	isInSentence := isBare && nameAtEnd(earlier) != "" && !strings.HasSuffix(line, "do shell script")
	// What the script's own function does has been read.
	isOwn := s.reader != nil && s.reader.functions[name] != nil && !strings.HasSuffix(code, "."+name)
	return !isInSentence && !isOwn && r.tables.codeStarters.Match(strings.ToLower(name))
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
