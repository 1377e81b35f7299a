package deeds

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// readBare reads the commands that stand in a stretch of text with no backticks around them.
func (r *reading) readBare(start, end int, steps *stepReader) {
	for from, line := range r.cuedLines(start, end) {
		for at, command := range r.tables.commandsIn(line) {
			inString := steps == nil && (!isComment(line[:at]) || r.isOnlyCited(from+at))
			r.readBareCommand(from+at, command, inString, steps)
		}
	}
}

// readBesideCommands reads what a shell's text tells of besides its own commands, which have been read already: in its comments and its messages.
func (r *reading) readBesideCommands(start, end int, steps *stepReader) {
	for from, line := range r.cuedLines(start, end) {
		inComment := isComment(line)
		if !inComment {
			own := strings.IndexAny(line, `"'#`)
			if own < 0 {
				own = lengthUpTo(line, " ")
			}
			from, line = from+own, line[own:]
		}
		for at, command := range r.tables.commandsIn(line) {
			isAnnounced := r.tables.isAnnounced(line[:at])
			// A manual's sample keeps in comments what it advises against.
			isAside := steps != nil && !isAnnounced || r.isOnlyCited(from+at)
			if inComment || isAnnounced {
				r.readBareCommand(from+at, command, !inComment || isAside, steps)
			}
		}
	}
}

func (r *reading) readBareCommand(at int, command string, inString bool, steps *stepReader) {
	steps.advance(at)
	r.readSnippet(at, command, steps, func(command string) {
		r.at.inString = inString
		r.readProgram(command, shellLanguage)
	})
}

// cuedLines yields the lines of a stretch that have a cue, by their offsets.
func (r *reading) cuedLines(start, end int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for done := start; r.limit == ""; {
			cue, found := r.nextCue(done, end)
			if !found {
				return
			}
			from := max(done, cue-maxLine)
			from += bytes.LastIndexByte(r.text[from:cue], '\n') + 1
			done = lineEnd(r.text[:min(end, cue+maxLine)], cue)
			if r.spend(done - from); !yield(from, string(r.text[from:done])) {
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
