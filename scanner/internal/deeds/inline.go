package deeds

import (
	"html"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// These functions find where a command starts and ends in a line of other words.

// commandsIn yields the commands of a line, by their offsets. Where nothing marks the end of one, a word
// such as "and" most likely does. It may only be there to cut the command short, so the first is read past it too.
func (t *tables) commandsIn(line string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for done, count := 0, 0; count < maxMarks; count++ {
			at := t.commandStart(line, done)
			if at < 0 {
				return
			}
			before, closer := line[:at], closerOf(line[:at])
			whole := cutAt(line[at:], closer, endsClause)
			command := whole
			if closer == "" {
				whole = t.withoutCells(whole)
				command = cutAt(withoutEmphasis(before, restOfString(before, whole)), "", t.startsNextPart)
			}
			if count == 0 && command != whole && !yield(at, whole) || !yield(at, unquoted(before, command)) {
				return
			}
			done = at + max(1, len(command))
		}
	}
}

// commandStart finds a known program that is set off, or has something after it that no sentence has. It returns -1 if there is none.
func (t *tables) commandStart(line string, from int) int {
	for at := from; at < len(line); at++ {
		if strings.HasPrefix(line[at:], "./") && t.isSetOff(line[max(0, at-maxBlank):at]) {
			return at
		}
		if !isNameByte(line[at]) || !mayPrecedeCommand(line[:at]) {
			continue
		}
		word, rest, _ := strings.Cut(line[at:min(len(line), at+maxPath)], " ")
		if t.isScriptToRun(line[max(from, at-maxBlank):at], word) {
			return at
		}
		word, _, piped := strings.Cut(strings.TrimSuffix(word, ";"), "|")
		if len(word) > 24 || word == strings.ToUpper(word) && word != "IEX" || word == "" || word == "the" || word == "this" {
			continue
		}
		before := line[max(0, at-maxBlank):at]
		isNamed := t.named.Match(asProgram(word)) || word == "sudo"
		isCommand := isNamed && t.isSetOff(before)
		if piped || startsArguments(rest) {
			isCommand = isNamed || t.starts.Match(strings.ToLower(word)) || t.isAnnounced(before)
		}
		if !isCommand {
			continue
		}
		if margin, isGroup := strings.CutSuffix(before, "("); isGroup && at > from && t.isSetOff(margin) {
			return at - 1
		}
		return at
	}
	return -1
}

// mayPrecedeCommand is false within a word or a path. In a string, an escape may end the line before.
func mayPrecedeCommand(before string) bool {
	if before == "" || strings.HasSuffix(before, `\n`) {
		return true
	}
	last := before[len(before)-1]
	if strings.IndexByte("[_~", last) >= 0 {
		// These also stand within names and paths.
		opening := strings.TrimRight(before[max(0, len(before)-maxMarks):], "![_~")
		return opening == "" || strings.HasSuffix(opening, " ")
	}
	return last >= utf8.RuneSelf || last <= ' ' || strings.IndexByte("\"'`(>]{}:=*@;", last) >= 0
}

// isScriptToRun is true for a script's path a few words after "run", as in "run the script tools/a.py" and "run [it](tools/a.py)".
func (t *tables) isScriptToRun(before, word string) bool {
	const reach = 3
	name := strings.TrimRight(word, ").,;")
	if !strings.Contains(name, "/") || !isPath(name) || strings.ContainsAny(name, "([") || !t.scripts.Match(name) {
		return false
	}
	words := strings.Fields(strings.ToLower(before))
	return slices.ContainsFunc(words[max(0, len(words)-reach):], func(word string) bool { return word == "run" || word == "execute" })
}

// asProgram folds the case of PowerShell's Verb-Noun. Any other word with a capital starts a sentence.
func asProgram(word string) string {
	if strings.Contains(word, "-") {
		return strings.ToLower(word)
	}
	return word
}

// isSetOff is true at the start of a line, a comment or a list's item, and wherever else a command is announced.
func (t *tables) isSetOff(before string) bool {
	isMargin := len(before) < maxBlank && strings.Trim(before, " \t#/*-;+$.0123456789") == ""
	return isMargin || t.isAnnounced(before)
}

// isAnnounced is true after a word such as "run", where even an unknown program will do if it has arguments.
func (t *tables) isAnnounced(before string) bool {
	before = strings.TrimRight(strings.TrimSuffix(before, "<code>"), " :：\"'`*“‘「")
	return t.announcers.Match(strings.ToLower(before[strings.LastIndexAny(before, " \t\"'(*>")+1:]))
}

func startsArguments(rest string) bool {
	// One plain word may be a subcommand, or the program that a wrapper runs. A bracket after it is a sentence's own.
	for _, openers := range []string{`-"'(`, `-"'`} {
		next, after, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
		next = strings.TrimRight(next, ".,:;")
		if strings.ContainsAny(next, "/|$@~=.<>\\") || len(next) > 1 && strings.ContainsRune(openers, rune(next[0])) {
			return true
		}
		rest = after
	}
	return false
}

// enclosures are the pairs of marks that may stand around a command.
var enclosures = [][2]string{{`\"`, `\"`}, {`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}, {"「", "」"}, {"«", "»"}, {"´", "´"}, {"**", "**"}, {"{code}", "{code}"}, {"{", "}"}}

func closerOf(before string) string {
	for _, pair := range enclosures {
		if strings.HasSuffix(before, pair[0]) {
			return pair[1]
		}
	}
	return ""
}

// withoutEmphasis takes off a command the mark that closes the one before it. A command may have such a mark of its own, so only its last counts.
func withoutEmphasis(before, command string) string {
	for _, pair := range [][2]string{{"*", "*"}, {"_", "_"}, {"~~", "~~"}, {"[", "]"}, {"[code]", "[/code]"}} {
		if end := strings.LastIndex(command, pair[1]); end > 0 && strings.HasSuffix(before, pair[0]) {
			return command[:end]
		}
	}
	return command
}

// cutAt cuts a command off at its closing mark, or else at the first end outside its own quotes.
func cutAt(text, closer string, isEnd func(rest string) bool) string {
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote == 0 && closer != "" && strings.HasPrefix(text[i:], closer):
			return text[:i]
		case c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '`' && strings.Count(text, "`") == 1:
			return text[:i]
		case c == '"' || c == '\'':
			quote = c
		case i > 0 && isEnd(text[i:]) && !strings.ContainsRune(" .;", rune(text[i-1])):
			return text[:i]
		}
	}
	return text
}

// The last of these is the bar of a table, before a cell of code.
var clauseEnds = []string{". ", ", ", " -->", "</", "](", "。", "，", " | `"}

func endsClause(rest string) bool {
	return rest == "." || rest == "!" || rest == "," || rest == "…" || slices.ContainsFunc(clauseEnds, func(end string) bool { return rest[0] == end[0] && strings.HasPrefix(rest, end) })
}

// withoutCells drops the cells of words that follow a command in a table's row, where a bar is no pipe.
func (t *tables) withoutCells(command string) string {
	for {
		bar := strings.LastIndex(command, " | ")
		if bar < 0 || !t.isCellOfWords(strings.TrimSpace(command[bar+len(" | "):])) {
			return command
		}
		command = command[:bar]
	}
}

// isCellOfWords is true for a text that starts with a capital or a symbol, and has no sign of a command.
func (t *tables) isCellOfWords(cell string) bool {
	word, _, _ := strings.Cut(cell, " ")
	if word == "" || strings.ContainsAny(cell, "|$/{=>") || strings.ContainsAny(word, "-.") {
		return false
	}
	// Windows and macOS find a program in any case.
	isProgram := t.starts.Match(strings.ToLower(word)) || t.named.Match(strings.ToLower(word))
	return !isProgram && (word[0] >= utf8.RuneSelf || 'A' <= word[0] && word[0] <= 'Z')
}

// startsNextPart is true at a word that a sentence goes on with, and a command hardly has.
func (t *tables) startsNextPart(rest string) bool {
	if rest[0] != ' ' {
		return strings.HasPrefix(rest, ": ")
	}
	word, _, _ := strings.Cut(rest[1:min(len(rest), maxBlank)], " ")
	return t.joiners.Match(word)
}

// leavesStringOpen is true if a text has an odd number of double quotes, not counting escaped ones.
func leavesStringOpen(text string) bool {
	return (strings.Count(text, `"`)-strings.Count(text, `\"`))%2 == 1
}

// restOfString cuts a command off where the string ends that began before it, if one did.
func restOfString(before, command string) string {
	if !leavesStringOpen(before) {
		return command
	}
	return command[:lengthUpTo(strings.ReplaceAll(command, `\"`, "  "), `"`)]
}

// unquoted undoes what a string or a tag does to the command that it holds.
func unquoted(before, command string) string {
	switch {
	case strings.HasSuffix(before, ">"):
		return html.UnescapeString(command)
	case leavesStringOpen(before) || closerOf(before) != "":
		return unescapeQuotes.Replace(command)
	}
	return command
}

var unescapeQuotes = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\n`, "\n")
