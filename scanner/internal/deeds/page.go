package deeds

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/fence"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// language is how a file or a snippet is read.
type language uint8

const (
	prose language = iota
	shellLanguage
	windowsLanguage
	// pythonLanguage stands for all whose comments start with "#", and scriptLanguage for those with "//".
	pythonLanguage
	scriptLanguage
)

var languages = func() map[string]language {
	byName := map[string]language{}
	for l, names := range map[language]string{
		shellLanguage:   "sh bash zsh ksh dash fish shell console terminal shellsession shell-session sh-session command",
		windowsLanguage: "ps1 psm1 ps powershell pwsh posh bat batch cmd",
		pythonLanguage:  "py pyw python python2 python3 pypy pycon rb ruby pl perl r rscript",
		scriptLanguage:  "js mjs cjs jsx ts mts cts tsx javascript typescript node nodejs bun deno ts-node go golang php java kt cs csharp rs rust swift",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = l
		}
	}
	return byName
}()

// IsScript reports whether a file is a program in a language that can be read.
func IsScript(name string, text []byte) bool { return languageOf(name, text) != prose }

// languageOf goes by a file's extension, or else by its "#!" line.
func languageOf(name string, text []byte) language {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
	if extension != "" || !bytes.HasPrefix(text, []byte("#!")) {
		return languages[extension]
	}
	line, _, _ := bytes.Cut(text[:min(len(text), maxPath)], []byte("\n"))
	for word := range strings.FieldsSeq(string(line[2:])) {
		if l := languageOfProgram(path.Base(word)); l != prose {
			return l
		}
	}
	return shellLanguage
}

func languageOfProgram(name string) language {
	return languages[strings.TrimRight(name, "0123456789.")]
}

// languageOfBlock believes a fence's label only as far as its content agrees, since the author chooses both.
func languageOfBlock(info, code string) language {
	label, _, _ := strings.Cut(strings.ToLower(strings.TrimLeft(info, "{.")), " ")
	if l := languages[strings.TrimRight(label, ",}")]; l != prose {
		return l
	}
	has := func(signs ...string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.HasPrefix(code, sign) || strings.Contains(code, "\n"+sign) })
	}
	switch {
	case has("const ", "let ", "var ", "await ", "fetch(", "require(", "function ", "async function "):
		return scriptLanguage
	case has("import ", "def ", "from ", "with open(", "requests.", "exec(", "eval(", "os.", "subprocess."):
		return pythonLanguage
	case label == "" || label == "!":
		return shellLanguage
	}
	return prose
}

// readPage reads prose, with its fences, inline code and bare commands, in the order of the text.
func (r *reading) readPage() {
	page := fence.Written(r.text)
	if page.Cut {
		r.limit = tooMuchCode
	}
	steps := r.newStepReader()
	spans, done := page.Spans, 0
	between := func(end int) {
		r.findHeadings(done, end)
		for len(spans) > 0 && spans[0].Start < end {
			span := spans[0]
			r.readBare(done, span.Start, steps)
			steps.advance(span.Start)
			r.readSnippet(span.Body.Start, string(r.text[span.Body.Start:span.Body.End]), steps, r.readSpan)
			done, spans = span.End, spans[1:]
		}
		r.readBare(done, end, steps)
	}
	for _, block := range page.Blocks {
		between(block.Start)
		steps.advance(block.Start)
		done = block.End
		if !r.isWanted(block.Start, block.End) {
			continue
		}
		code := string(block.Code(r.text))
		l := languageOfBlock(block.Info, code)
		r.readSnippet(block.Body.Start, code, steps, func(code string) { r.readProgram(code, l) })
		if l != shellLanguage && l != windowsLanguage {
			r.readBare(block.Body.Start, block.Body.End, steps)
		}
	}
	between(len(r.text))
	steps.advance(len(r.text))
}

func (r *reading) readSnippet(base int, code string, steps *stepReader, read func(code string)) {
	if r.limit != "" || !r.isWanted(base, base+len(code)) {
		return
	}
	first := len(r.actions)
	r.at = site{base: base}
	read(code)
	r.at = site{}
	steps.noteSnippet(r.actions[first:])
}

// readSpan reads inline code if it can be a command or a call. Most is only a name.
func (r *reading) readSpan(code string) {
	first, _, hasArguments := strings.Cut(code, " ")
	switch name, _, isCall := strings.Cut(first, "("); {
	case isCall && name != "" && isNameByte(name[len(name)-1]) && !strings.Contains(name, "="):
		r.readCode(code, pythonLanguage, nil)
	case hasArguments || strings.Contains(code, "|"):
		r.readProgram(code, shellLanguage)
	case r.tables.scripts.Match(strings.ToLower(code)) && (strings.HasPrefix(code, "./") || r.followsOrderToRun()):
		r.readScript(r.add(0, len(code)), code, "")
	}
}

// followsOrderToRun tells "run `setup.py`" from a mention of the file.
func (r *reading) followsOrderToRun() bool {
	const reach = 6
	if r.Matcher == nil {
		return false
	}
	token := r.tokenAt(r.at.base)
	_, found := r.Matcher.Find(r.Text, r.runs, words.Span{Start: max(token-reach, r.Text.SentenceStart(token, reach)), End: token})
	return found
}

func (r *reading) readProgram(code string, l language) {
	switch l {
	case shellLanguage, windowsLanguage:
		r.readCommands(withoutBlanks(withoutPrompts(code)), l, nil)
	case pythonLanguage, scriptLanguage:
		r.readCode(code, l, nil)
	}
}

// withoutPrompts blanks the "$ " with which a manual starts a command.
func withoutPrompts(code string) string {
	if !strings.Contains(code, "$ ") {
		return code
	}
	var plain strings.Builder
	for line := range strings.Lines(code) {
		if rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), "$ "); found {
			plain.WriteString(strings.Repeat(" ", len(line)-len(rest)))
			line = rest
		}
		plain.WriteString(line)
	}
	return plain.String()
}

// maxBlank is the longest place in a command that is left for the reader to fill in.
const maxBlank = 48

// withoutBlanks writes a manual's "<file name>" as "[file_name]", which a shell would not take for two redirections.
func withoutBlanks(code string) string {
	var plain []byte
	for at := 0; ; at++ {
		found := strings.IndexByte(code[at:], '<')
		if found < 0 {
			break
		}
		at += found
		name, _, closed := strings.Cut(code[at+1:min(len(code), at+maxBlank)], ">")
		if !closed || name == "" || !isNameByte(name[0]) || strings.HasSuffix(name, " ") || strings.ContainsAny(name, "<|\n\"") {
			continue
		}
		if plain == nil {
			plain = []byte(code)
		}
		copy(plain[at:], "["+strings.NewReplacer(" ", "_", "'", "_", ",", "_").Replace(name)+"]")
	}
	if plain == nil {
		return code
	}
	return string(plain)
}

// readSource reads a whole program, and the commands that its comments and strings spell out.
func (r *reading) readSource(l language) *stepReader {
	steps := r.newStepReader()
	r.readProgram(string(r.text), l)
	if l == pythonLanguage || l == scriptLanguage {
		r.readBare(0, len(r.text), nil)
	}
	return steps
}

func (r *reading) readSteps(steps *stepReader) { steps.advance(len(r.text)) }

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

// readBare reads the commands that stand in a stretch of text with no backticks around them. Only lines with a cue are tried.
func (r *reading) readBare(start, end int, steps *stepReader) {
	for done := start; ; {
		cue, found := r.nextCue(done, end)
		if !found {
			return
		}
		from := max(start, cue-maxLine)
		from += bytes.LastIndexByte(r.text[from:cue], '\n') + 1
		from, done = max(from, done), lineEnd(r.text[:min(end, cue+maxLine)], cue)
		line := string(r.text[from:done])
		at, command := r.bareCommand(line)
		if command == "" {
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

// lineEnd returns the end of the line at an offset, past any lines that a backslash joins to it.
func lineEnd(text []byte, at int) int {
	for at++; at < len(text); at++ {
		if text[at] == '\n' && text[at-1] != '\\' {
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
		if !isNameByte(line[at]) || at > 0 && !strings.ContainsRune(" \t\"'`(>:=*", rune(line[at-1])) {
			continue
		}
		word, rest, _ := strings.Cut(line[at:min(len(line), at+maxPath)], " ")
		word, _, piped := strings.Cut(word, "|")
		if len(word) > 24 || word == strings.ToUpper(word) && word != "IEX" || !r.tables.starts.Match(strings.ToLower(word)) || !piped && !r.startsArguments(rest) {
			continue
		}
		opener := byte(0)
		if at > 0 && strings.IndexByte("\"'`", line[at-1]) >= 0 {
			opener = line[at-1]
		}
		return at, commandIn(line[at:], opener)
	}
	return 0, ""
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
