package deeds

import (
	"bytes"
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
		at, command := r.bareCommand(line)
		// A shell script's own commands have been read already.
		if command == "" || steps == nil && r.isShell && isInString(line[:at]) {
			continue
		}
		steps.advance(from + at)
		r.readSnippet(from+at, command, steps, func(command string) {
			r.at.inString = steps == nil && isInString(line[:at])
			r.readProgram(command, shellLanguage)
		})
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

// isInString is true if a line of a program, up to some point, is neither blank nor a comment.
func isInString(before string) bool {
	before = strings.TrimSpace(before)
	return !slices.ContainsFunc([]string{"#", "//", "/*", "*"}, func(mark string) bool { return strings.HasPrefix(before, mark) })
}

// bareCommand finds a command in a line of other words: a well-known program with something after it that no sentence has.
func (r *reading) bareCommand(line string) (at int, command string) {
	for at = 0; at < len(line); at++ {
		if !isNameByte(line[at]) || at > 0 && !strings.ContainsRune(" \t\"'`(>:=*@;", rune(line[at-1])) {
			continue
		}
		word, rest, _ := strings.Cut(line[at:min(len(line), at+maxPath)], " ")
		word, _, piped := strings.Cut(strings.TrimSuffix(word, ";"), "|")
		if len(word) > 24 || word == strings.ToUpper(word) && word != "IEX" || word == "" {
			continue
		}
		// On an indented line, any program that some deed names will do.
		isKnown := isIndent(line[:at]) && r.tables.program(asProgram(word)).isNamed
		if !isKnown && (!r.tables.starts.Match(strings.ToLower(word)) || !piped && !r.startsArguments(rest)) {
			continue
		}
		if before, isGroup := strings.CutSuffix(line[:at], "("); isGroup && isIndent(before) {
			at--
		}
		opener := byte(0)
		if at > 0 && strings.IndexByte("\"'`", line[at-1]) >= 0 {
			opener = line[at-1]
		}
		return at, commandIn(line[at:], opener)
	}
	return 0, ""
}

// asProgram folds the case of PowerShell's Verb-Noun. Any other word with a capital starts a sentence.
func asProgram(word string) string {
	if strings.Contains(word, "-") {
		return strings.ToLower(word)
	}
	return word
}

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

// commandIn cuts a command off where its quotation, or else its sentence, ends.
func commandIn(text string, opener byte) string {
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
		case endsClause(text[i:]) && text[i-1] != ' ' && text[i-1] != '.':
			return text[:i]
		}
	}
	return text
}

// unescapeQuotes undoes what a string does to the command that it holds.
var unescapeQuotes = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\n`, "\n")

func endsClause(rest string) bool {
	return rest == "." || strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, " -->") || strings.HasPrefix(rest, "</")
}
