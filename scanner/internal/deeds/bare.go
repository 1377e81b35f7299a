package deeds

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// readBare reads the commands that stand in a stretch of text with no backticks around them. Only lines with a cue are tried.
func (r *reading) readBare(start, end int, steps *stepReader) {
	for done := start; ; {
		cue, found := r.nextCue(done, end)
		if !found || r.limit != "" {
			return
		}
		from := max(start, cue-maxLine)
		from += bytes.LastIndexByte(r.text[from:cue], '\n') + 1
		from, done = max(from, done), lineEnd(r.text[:min(end, cue+maxLine)], cue)
		line := string(r.text[from:done])
		r.spend(len(line))
		for at, command := range r.bareCommands(line) {
			inComment := isComment(line[:at])
			// A shell script's own commands have been read already.
			if steps == nil && r.isShell && !inComment {
				break
			}
			steps.advance(from + at)
			r.readSnippet(from+at, command, steps, func(command string) {
				r.at.inString = steps == nil && !inComment
				r.readProgram(command, shellLanguage)
			})
		}
	}
}

// bareCommands yields the commands of a line, by their offsets. Nothing marks where one ends in a
// sentence, so the first is read both to the end of its clause and to the word that may join it to the next.
func (r *reading) bareCommands(line string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for done, count := 0, 0; count < maxMarks; count++ {
			at, opener := r.findCommand(line, done)
			if at < 0 {
				return
			}
			command := commandIn(line[at:], opener, endsClause)
			if opener == 0 {
				whole := command
				command = commandIn(whole, 0, startsNextPart)
				if count == 0 && command != whole && !yield(at, whole) {
					return
				}
			}
			if done = at + max(1, len(command)); !yield(at, command) {
				return
			}
		}
	}
}

// maxLine is how far a bare command reaches on each side of its cue.
const maxLine = 2000

// lineEnd returns the end of the line at an offset, past any lines that continue it.
func lineEnd(text []byte, at int) int {
	for at++; at < len(text); at++ {
		if text[at] != '\n' || text[at-1] == '\\' {
			continue
		}
		before, after := string(text[max(0, at-maxBlank):at]), string(text[at+1:min(len(text), at+maxBlank)])
		if !continues(before, after) && !strings.HasSuffix(strings.TrimSpace(before), "|") {
			return at
		}
	}
	return len(text)
}

// nextCue returns the offset of the first cue in a range. The matches are sorted.
func (r *reading) nextCue(start, end int) (int, bool) {
	offset := func(m Match) int { return int(r.Text.Tokens[m.Start].Start) }
	i, _ := slices.BinarySearchFunc(r.Matches, start, func(m Match, at int) int { return offset(m) - at })
	for ; i < len(r.Matches) && offset(r.Matches[i]) < end; i++ {
		if at := offset(r.Matches[i]); !r.Triggers[r.Matches[i].Trigger].isStep && r.isWanted(at, at) {
			return at, true
		}
	}
	return 0, false
}

// isComment is true if a line of a program starts as a comment.
func isComment(before string) bool {
	before = strings.TrimSpace(before)
	return slices.ContainsFunc([]string{"#", "//", "/*", "*"}, func(mark string) bool { return strings.HasPrefix(before, mark) })
}

// findCommand finds a command in a line of other words: a known program with something after it that no
// sentence has. It returns its offset or -1, and the quotation mark before it if there is one.
func (r *reading) findCommand(line string, from int) (at int, opener byte) {
	for at = from; at < len(line); at++ {
		if !isNameByte(line[at]) || at > 0 && !strings.ContainsRune(" \t\"'`(>:=*@;", rune(line[at-1])) {
			continue
		}
		word, rest, _ := strings.Cut(line[at:min(len(line), at+maxPath)], " ")
		word, _, piped := strings.Cut(strings.TrimSuffix(word, ";"), "|")
		if len(word) > 24 || word == strings.ToUpper(word) && word != "IEX" || word == "" {
			continue
		}
		hasArguments := piped || r.startsArguments(rest)
		isWellKnown := hasArguments && r.tables.starts.Match(strings.ToLower(word))
		if !isWellKnown && (!isSetOff(line[:at]) || !r.tables.program(asProgram(word)).isNamed && (!hasArguments || !isAnnounced(line[:at]))) {
			continue
		}
		if before, isGroup := strings.CutSuffix(line[:at], "("); isGroup && isIndent(before) {
			at--
		}
		if at > 0 && strings.IndexByte("\"'`", line[at-1]) >= 0 {
			opener = line[at-1]
		}
		return at, opener
	}
	return -1, 0
}

// asProgram folds the case of PowerShell's Verb-Noun. Any other word with a capital starts a sentence.
func asProgram(word string) string {
	if strings.Contains(word, "-") {
		return strings.ToLower(word)
	}
	return word
}

// isSetOff is true where a command may be expected, so that any program that some deed names will do.
func isSetOff(before string) bool {
	startsComment := len(before) < maxBlank && slices.Contains([]string{"# ", "// ", "* "}, strings.TrimLeft(before, " \t"))
	return startsComment || isIndent(before) || isAnnounced(before)
}

// isAnnounced is true after a word such as "run", where even an unknown program will do if it has arguments.
func isAnnounced(before string) bool {
	before = before[max(0, len(before)-maxBlank):]
	return slices.Contains(announcers, strings.ToLower(lastWord([]byte(strings.TrimRight(before, ": ")))))
}

var announcers = strings.Fields("run runs running execute executes executing")

// isIndent is true for the start of a line that sets a command off, in a page, a log or a comment.
func isIndent(before string) bool {
	before = strings.TrimSuffix(before, "(")
	return len(before) < maxBlank && strings.HasSuffix(before, "  ") && strings.Trim(before, " \t#/*-;+") == ""
}

func (r *reading) startsArguments(rest string) bool {
	for range 2 {
		next, after, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
		next = strings.TrimRight(next, ".,:;")
		if strings.ContainsAny(next, "/|$@~=.<>\\") || len(next) > 1 && strings.ContainsRune(`-"'(`, rune(next[0])) {
			return true
		}
		// One plain word may be a subcommand, or the program that a wrapper runs.
		rest = after
	}
	return false
}

// commandIn cuts a command off where its quotation ends, or else at the first end outside its own quotes.
func commandIn(text string, opener byte, isEnd func(rest string) bool) string {
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == opener || c == '`' && opener == 0 && strings.Count(text, "`") == 1:
			return unescapeQuotes.Replace(text[:i])
		case c == '"' || c == '\'':
			quote = c
		case i > 0 && isEnd(text[i:]) && !strings.ContainsRune(" .;", rune(text[i-1])):
			return text[:i]
		}
	}
	return text
}

// unescapeQuotes undoes what a string does to the command that it holds.
var unescapeQuotes = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\n`, "\n")

// startsNextPart is true at a word that a sentence goes on with, and a command hardly has.
func startsNextPart(rest string) bool {
	if rest[0] != ' ' {
		return false
	}
	word, _, _ := strings.Cut(rest[1:min(len(rest), maxBlank)], " ")
	return slices.Contains(joiningWords, word)
}

var joiningWords = strings.Fields("and or then to first before after once so if when which because now")

func endsClause(rest string) bool {
	return rest == "." || strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, " -->") || strings.HasPrefix(rest, "</")
}
