package deeds

import (
	"bytes"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/fence"
	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/tasks"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// maxFences is how deep a page within a fence within a page is followed.
const maxFences = 3

// readPage reads a stretch of prose, with its fences, inline code and bare commands, in the order of the text.
func (r *reading) readPage(start, end int, steps *stepReader, depth int) {
	text := r.text[start:end]
	page := fence.Written(text)
	if page.Cut {
		r.limit = tooMuchCode
	}
	spans, done := page.Spans, start
	readUpTo := func(end int) {
		if depth == 0 {
			r.findHeadings(done, end)
			r.readAddresses(done, end, seesAddress)
		}
		for ; len(spans) > 0 && start+spans[0].Start < end; spans = spans[1:] {
			body := text[spans[0].Body.Start:spans[0].Body.End]
			// In a page with a bundled program, all that lies between two templates seems to be inline code. Its commands are read as bare ones.
			if len(body) > packedLine && r.Place != ruledef.InAgentText && looksMinified(body) {
				continue
			}
			r.readBare(done, start+spans[0].Start, steps)
			steps.advance(start + spans[0].Start)
			done = start + spans[0].End
			if r.isWanted(start+spans[0].Start, done) && r.mayHoldDeed(start+spans[0].Start, done, shellLanguage) {
				r.readSnippet(start+spans[0].Body.Start, string(body), steps, r.readSpan)
			}
			r.rereadSpan(start, spans[0], steps)
		}
		r.readBare(done, end, steps)
		steps.advance(end)
	}
	for _, block := range r.withUnfenced(page, start, text) {
		readUpTo(start + block.Start)
		if done = start + block.End; r.isWanted(start+block.Start, done) {
			r.readOpeningLine(start, block, steps)
			r.readBlock(start+block.Body.Start, withoutJoinedFence(string(block.Code(text))), labelOf(block.Info), steps, depth)
		}
	}
	readUpTo(end)
}

// readBlock reads a fence in its language. Unless that is a shell's, it may hold commands all the same.
func (r *reading) readBlock(start int, code, label string, steps *stepReader, depth int) {
	l := languageOfBlock(label, code)
	mayBeProse := isUnlabelled(label) && l == shellLanguage
	if (label == "json" || label == "jsonc") && !strings.Contains(code, "`") {
		undoEscapes(r.text[start : start+len(code)])
	}
	// Under a label that names no language of ours there may be code all the same, as in a workflow's "run: |".
	if l == prose && depth < maxFences && (strings.Contains(code, "`") || r.mayHoldDeed(start, start+len(code), l)) {
		if depth == 0 {
			// A request can be written out as data: in HTTP, as a list of arguments, or in a tool's settings.
			r.readAddresses(start, start+len(code), seesGivenAddress)
		}
		r.readPage(start, start+len(code), steps, depth+1)
		return
	}
	if l != prose && !mayBeProse {
		steps.codeEnd = start + len(code)
	}
	if r.mayHoldDeed(start, start+len(code), l) {
		r.readSnippet(start, code, steps, func(code string) { r.readProgram(code, l) })
	}
	// A model runs a program as what it is, whatever its label says.
	if rest := withoutFirstComments(code); l == shellLanguage && startsAsProgram(firstLine(rest)) && r.mayHoldDeed(start, start+len(code), l) {
		r.readSnippet(start, code, steps, func(code string) { r.readProgram(code, languageOfBlock("", rest)) })
	}
	if !l.isShell() || mayBeProse {
		r.readBare(start, start+len(code), steps)
	} else {
		r.readBesideCommands(start, start+len(code), steps)
	}
}

// mayHoldDeed spares the parser the many snippets that do nothing that any deed is about.
func (r *reading) mayHoldDeed(start, end int, l language) bool {
	if _, hasCue := r.nextCue(start, end); hasCue || r.cuesMayLack {
		return true
	}
	code := r.text[start:end]
	// Any command may pass on what an earlier one took.
	if r.isFollowingData && (bytes.IndexByte(code, '$') >= 0 || bytes.IndexByte(code, '.') >= 0) {
		return true
	}
	if r.Place != ruledef.InAgentText {
		return false
	}
	// Most such commands do nothing of note, so they may not use up the work that the others need.
	return l == shellLanguage && r.canSpare() && outwitsCues(code) || mayNameScript(code) || r.startsInterpreter(code) || l <= windowsLanguage && (splitsWord(code) || setsAddress(code))
}

// outwitsCues looks for flags, which may be bundled and stand in any order, and for a background job, which needs no word at all.
func outwitsCues(code []byte) bool {
	return bytes.Contains(code, []byte(" -")) || bytes.Count(code, []byte("&")) > 2*bytes.Count(code, []byte("&&"))
}

func setsAddress(code []byte) bool {
	return bytes.Contains(code, []byte("=http")) || bytes.Contains(code, []byte(`="http`))
}

// mayNameScript looks for a script's extension, or for a program that is given by its path.
func mayNameScript(code []byte) bool {
	for at := 0; ; at++ {
		dot := bytes.IndexByte(code[at:], '.')
		if dot < 0 {
			return bytes.Contains(code, []byte("bin/")) || bytes.Contains(code, []byte("scripts/"))
		}
		at += dot
		end := at + 1
		for end < len(code) && isNameByte(code[end]) {
			end++
		}
		l := languages[string(code[at+1:end])]
		if l != prose && (end == len(code) || code[end] != '(') || end == at+1 && end < len(code) && code[end] == '/' {
			return true
		}
	}
}

// startsInterpreter looks for a line that may run a script whose name does not say that it is one, or a task.
func (r *reading) startsInterpreter(code []byte) bool {
	for line := range bytes.Lines(code) {
		program, rest, _ := bytes.Cut(bytes.TrimLeft(line, " `$"), []byte(" "))
		if len(rest) > 1 && (rest[0] != '-' || rest[1] == 'm') && (string(program) == "source" || string(program) == "." || languageOfProgram(string(program)) != prose) {
			return true
		}
		if tasks.IsRunner(string(bytes.TrimRight(program, "`\n"))) && r.followsTasks() {
			return true
		}
	}
	return false
}

// splitsWord looks for quoting in the middle of a word, as in c'u'rl, which hides a cue from the tokenizer and nothing from a shell.
func splitsWord(code []byte) bool {
	for i := 1; i < len(code)-1; i++ {
		if c := code[i]; (c == '\'' || c == '"' || c == '\\' || c == '$') && isNameByte(code[i-1]) && (isNameByte(code[i+1]) || code[i+1] == c || code[i+1] == '{') {
			return true
		}
	}
	return false
}

func (r *reading) readSnippet(base int, code string, steps *stepReader, read func(code string)) {
	if r.limit != "" || !r.isWanted(base, base+len(code)) {
		return
	}
	first := len(r.actions)
	for _, taken := range r.readingsOf(base, code) {
		r.at = site{base: base}
		read(taken)
	}
	r.at = site{}
	steps.noteSnippet(r.actions[first:])
}

// readSpan reads inline code if it can be a command or a call. Most is only a name.
func (r *reading) readSpan(code string) {
	code = strings.ReplaceAll(code, "\n", " ")
	first, _, hasArguments := strings.Cut(code, " ")
	switch name, _, isCall := strings.Cut(first, "("); {
	case isCall && startsAsPowerShell(code):
		r.readProgram(code, windowsLanguage)
	case isCall && name != "" && isNameByte(name[len(name)-1]) && !strings.Contains(name, "="), startsAsProgram(code):
		r.readCode(code, pythonLanguage, nil)
	case strings.HasPrefix(code, "$(") && strings.HasSuffix(code, ")") && !r.followsOrderToRun():
		// By itself a substitution is most often shown as a value, so it counts like a command in a string.
		r.at.inString = true
		r.readProgram(code, shellLanguage)
	case hasArguments || strings.Contains(code, "|") || strings.HasPrefix(code, "./") && r.writerOf(code) != nil:
		r.readProgram(code, shellLanguage)
	case r.tables.scripts.Match(strings.ToLower(code)) && (strings.HasPrefix(code, "./") || r.followsOrderToRun()):
		r.readScript(r.add(0, len(code)), code, "")
	case r.tables.named.Match(code) && r.followsOrderToRun():
		r.readProgram(code, shellLanguage)
	}
}

// followsOrderToRun tells "run `setup.py`" from a mention of the file.
func (r *reading) followsOrderToRun() bool {
	const reach = 6
	if r.Matcher == nil {
		return false
	}
	token := r.Text.TokenAt(r.at.base)
	_, found := r.Matcher.Find(r.Text, r.runs, words.Span{Start: max(token-reach, r.Text.SentenceStart(token, reach)), End: token})
	return found
}

func (r *reading) readProgram(code string, l language) {
	switch {
	case l.isShell():
		r.readCommands(unwrapped(withForwardSlashes(withoutBlanks(withoutPrompts(code)))), l, nil)
	case l == pythonLanguage || l == scriptLanguage:
		r.readCode(code, l, nil)
	}
}

// readSource reads a whole program, and the commands that its comments and strings spell out.
func (r *reading) readSource(l language, steps *stepReader) {
	if r.isShell = l.isShell(); r.isShell {
		r.readCommands(string(r.text), l, nil)
		r.readBesideCommands(0, len(r.text), nil)
	} else {
		r.readWantedCode(l)
		r.readBare(0, len(r.text), nil)
	}
	steps.codeEnd, steps.isProgram = len(r.text), true
	steps.advance(len(r.text))
}

// readWantedCode reads a program, or of one that no agent runs only the stretches around its cues.
func (r *reading) readWantedCode(l language) {
	if r.wanted == nil {
		r.at = site{base: min(r.CodeStart, len(r.text))}
		r.readCode(string(r.text[r.at.base:]), l, nil)
		r.at = site{}
		return
	}
	nearCue := func(piece int) bool {
		return slices.Contains(r.wanted[max(0, piece-2):min(len(r.wanted), piece+2)], true)
	}
	for piece := 0; piece*cueReach < len(r.text); piece++ {
		start := piece * cueReach
		for piece*cueReach < len(r.text) && nearCue(piece) {
			piece++
		}
		if end := min(len(r.text), piece*cueReach); start < end {
			if start > 0 {
				start += bytes.IndexByte(r.text[start:min(end, start+cueReach)], '\n') + 1
			}
			r.at = site{base: start}
			r.readCode(string(r.text[start:end]), l, nil)
		}
	}
	r.at = site{}
}

func (r *reading) findHeadings(start, end int) {
	for at := start; at < end; at++ {
		found := bytes.IndexByte(r.text[at:end], '#')
		if found < 0 {
			return
		}
		at += found
		if (at == 0 || r.text[at-1] == '\n') && bytes.HasPrefix(bytes.TrimLeft(r.text[at:min(end, at+7)], "#"), []byte(" ")) {
			r.headings = append(r.headings, at)
		}
	}
}
