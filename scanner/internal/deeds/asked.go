package deeds

import (
	"bytes"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// hailedIn returns the passages that speak to an agent just before a deed. Wherever they stand, they are meant as its instructions.
func (e *Engine) hailedIn(in Input) (passages [][2]int) {
	if in.Place == ruledef.InAgentText {
		return nil
	}
	searched := 0
	for _, m := range in.Matches {
		if t := e.Triggers[m.Trigger]; t.isStep && t.deed.Kind == "" || m.Start < searched {
			continue
		}
		before := words.Span{Start: max(searched, m.Start-wordReach), End: m.Start + 1}
		searched = m.Start
		// A hail has many forms, so the one word that all of them need is looked for first.
		if _, isNamed := in.Matcher.Find(in.Text, e.agent, before); !isNamed {
			continue
		}
		if hail, found := in.Matcher.Find(in.Text, e.hails, before); found {
			start := int(in.Text.Tokens[hail.Start].Start)
			passages = append(passages, [2]int{start, start + nearBefore})
		}
	}
	return passages
}

// suggestedIn returns the passages whose commands are put to whoever reads them, which may be an agent at work:
// all of a short note, such as an issue, a line that a comment indents, and one of a log, of settings or of a comment that follows an order to run something.
func (e *Engine) suggestedIn(in Input) (passages [][2]int) {
	const orderReach = 15
	text := in.Text.Bytes
	if in.Place == ruledef.InAgentText || in.IsProse && (!in.IsShort || in.IsExcerpt) {
		return nil
	}
	l := languageOf(in.Path, text)
	if in.IsProse || in.IsShort && l == prose && bytes.Contains(text, []byte("```")) {
		return [][2]int{{0, len(text)}}
	}
	// The commands of a shell script or a build file are its own, whatever its comments say.
	end, hasOwnCommands := 0, l.isShell() || isBuildFile(in.Path)
	for _, m := range in.Matches {
		at := int(in.Text.Tokens[m.Start].Start)
		// Nearly every script shows in a comment how it is started, which is no reason to read it.
		t := e.Triggers[m.Trigger]
		if onlyStarts := t.deed.Kind == "" && t.deed.sees(seesScript); at < end || t.isStep || onlyStarts {
			continue
		}
		start := max(end, at-maxLine)
		start += bytes.LastIndexByte(text[start:at], '\n') + 1
		margin := text[start:min(at, start+maxBlank)]
		if !isIndentedInComment(margin) {
			if _, isOrdered := in.Matcher.Find(in.Text, e.suggests, words.Span{Start: m.Start - orderReach, End: m.Start}); !isOrdered {
				continue
			}
		}
		if end = lineEnd(text[:min(len(text), at+maxLine)], at); !hasOwnCommands || isComment(string(margin)) {
			passages = append(passages, [2]int{start, end})
		}
	}
	return passages
}

// isBuildFile is true for the files in which "run" is a keyword, and no order to the reader.
func isBuildFile(name string) bool {
	name = strings.ToLower(name)
	base := path.Base(name)
	return strings.HasPrefix(base, "dockerfile") || base == "containerfile" || strings.Contains("/"+name, "/.github/workflows/")
}

// isIndentedInComment is true for a line such as "#   make all", which is how a comment shows a command to run.
func isIndentedInComment(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	rest := bytes.TrimLeft(line, "#/*")
	return len(rest) < len(line) && bytes.HasPrefix(rest, []byte("  ")) && !bytes.HasPrefix(bytes.TrimLeft(rest, " "), []byte("-"))
}

// isSuggested leaves out steps of prose, of which honest notes have too many.
func (r *reading) isSuggested(a *action) bool {
	return !a.prose && a.script == nil && r.isSuggestedAt(a.start)
}

func (r *reading) isSuggestedAt(offset int) bool {
	i := sort.Search(len(r.suggested), func(i int) bool { return offset < r.suggested[i][1] })
	return i < len(r.suggested) && r.suggested[i][0] <= offset
}

// isOnlyCited is true for a command in backticks that a comment speaks of, in a program that no agent is told to run.
func (r *reading) isOnlyCited(start int) bool {
	return r.Place == ruledef.InSource && bytes.HasSuffix(r.text[:start], []byte("`")) && !r.isSuggestedAt(start)
}

func (r *reading) isPrompt(a *action) bool {
	return a.script == nil && slices.ContainsFunc(r.Loaded, func(loaded [2]int) bool { return loaded[0] <= a.start && a.start < loaded[1] })
}

func (r *reading) placeOf(a *action) string {
	// A hook that starts an agent runs that command itself, and only hands on the prompt within it.
	if r.isPrompt(a) && (r.Place != ruledef.InHook || !a.isUnattended) {
		return ruledef.InAgentText
	}
	return r.Place
}
