package deeds

import (
	"bytes"
	"slices"
	"strings"
)

// readBare reads the commands that stand in a stretch of text with no backticks around them. Only lines with a cue are tried.
func (r *reading) readBare(start, end int, steps *stepReader) {
	for done := start; r.limit == ""; {
		cue, found := r.nextCue(done, end)
		if !found {
			return
		}
		from := max(done, cue-maxLine)
		from += bytes.LastIndexByte(r.text[from:cue], '\n') + 1
		done = lineEnd(r.text[:min(end, cue+maxLine)], cue)
		line := string(r.text[from:done])
		r.spend(len(line))
		// A shell script's own commands have been read already. Its messages, and a comment that follows one, may tell of others.
		isOwnCommand := steps == nil && r.isShell && !isComment(line)
		if isOwnCommand {
			command := strings.IndexAny(line+"#", `"'#`)
			from, line = from+command, line[command:]
		}
		for at, command := range r.tables.commandsIn(line) {
			if isOwnCommand && !r.tables.isAnnounced(line[:at]) {
				continue
			}
			inComment := !isOwnCommand && isComment(line[:at])
			steps.advance(from + at)
			r.readSnippet(from+at, command, steps, func(command string) {
				r.at.inString = steps == nil && (!inComment || r.isOnlyCited(from+at))
				r.readProgram(command, shellLanguage)
			})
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
