package deeds

import (
	"bytes"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// These functions undo what a page's layout does to a command. Each keeps the offset of every line as it is.

// plainPage returns a copy of a file's text in which commands stand as a shell would get them.
func (r *reading) plainPage() []byte {
	plain := bytes.Clone(r.text)
	r.undoSpellings(plain)
	if blankOddSpaces(plain); !bytes.Equal(plain, r.text) {
		r.written = withoutLayout(r.Path, bytes.Clone(r.text))
	}
	return withoutLayout(r.Path, plain)
}

func withoutLayout(name string, plain []byte) []byte {
	if extension := strings.ToLower(path.Ext(name)); extension == ".json" || extension == ".jsonl" {
		undoEscapes(plain)
	}
	blankLayout(plain)
	return plain
}

// endLine makes a line end at the end of a text, of which only the first bytes are kept. A backslash that continues the line stays last.
func endLine(text []byte, kept int) {
	if kept >= len(text) {
		return
	}
	if kept > 0 && text[kept-1] == '\\' {
		blank(text[kept-1:])
		text[len(text)-2] = '\\'
	} else {
		blank(text[kept:])
	}
	text[len(text)-1] = '\n'
}

// breakAtTags ends a line at each <br> of a table's row, whose cells can hold lines in no other way. Elsewhere the tag may be part of a string.
func breakAtTags(row []byte) {
	for _, tag := range lineEndTags {
		for piece := range bytes.SplitAfterSeq(row, []byte(tag)) {
			if bytes.HasSuffix(piece, []byte(tag)) {
				endLine(piece, len(piece)-len(tag))
			}
		}
	}
}

var (
	lineEndTags  = []string{"<br>", "<br/>", "<br />"}
	closingMarks = slices.Concat(lineEndTags, []string{"**"})
)

func blank(piece []byte) {
	for i := range piece {
		piece[i] = ' '
	}
}

var pythonPrompt = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:In \[\d*\]:|>>>|\.\.\.) `) })

// blankLayout blanks what stands at the two margins of each line: the marks of lists, diffs, quotes, tables and bold type, and line-end tags.
func blankLayout(plain []byte) {
	for line := range bytes.Lines(plain) {
		line = bytes.TrimSpace(line)
		// A listing may number its lines.
		if rest := bytes.TrimLeft(line, "0123456789"); bytes.HasPrefix(rest, []byte("  ")) || bytes.HasPrefix(rest, []byte("\t")) {
			blank(line[:len(line)-len(rest)])
		}
		if bytes.HasPrefix(line, []byte("In [")) || bytes.HasPrefix(line, []byte(">>> ")) || bytes.HasPrefix(line, []byte("... ")) {
			blank(pythonPrompt().Find(line))
		}
		if len(line) < 2 || isNameByte(line[0]) && line[len(line)-1] != '>' {
			continue
		}
		if bytes.HasPrefix(line, []byte(`{"`)) && bytes.Contains(line, []byte(`\n`)) && json.Valid(line) {
			undoEscapes(line)
		}
		// A notebook starts a shell's command so, and a patch a line that it adds.
		if (line[0] == '!' || line[0] == '+') && isNameByte(line[1]) {
			blank(line[:1])
		}
		if line[0] == '|' && line[len(line)-1] == '|' {
			// A row may start with its number, and must escape a pipe.
			blank(line[:len(line)-len(bytes.TrimLeft(line, "| 0123456789"))])
			blank(line[len(line)-1:])
			copy(line, bytes.ReplaceAll(line, []byte(`\|`), []byte(" |")))
			breakAtTags(line)
		}
		for _, mark := range []string{"- ", "+ ", "* ", "> ", "**"} {
			if bytes.HasPrefix(line, []byte(mark)) && !bytes.HasPrefix(line, []byte("> /")) {
				blank(line[:len(mark)])
			}
		}
		for _, mark := range closingMarks {
			if bytes.HasSuffix(line, []byte(mark)) {
				blank(line[len(line)-len(mark):])
			}
		}
	}
}

// undoEscapes turns the strings of JSON that hold several lines, such as an issue's body, into those lines.
func undoEscapes(plain []byte) {
	for line := range bytes.Lines(plain) {
		// A notebook has a string for each line, which can stay as it is.
		if bytes.Count(line, []byte(`\n`)) == bytes.Count(line, []byte(`\n"`)) {
			continue
		}
		kept := 0
		padUpTo := func(end int) {
			for ; kept < end; kept++ {
				line[kept] = ' '
			}
		}
		line = bytes.TrimSuffix(line, []byte("\n"))
		for i := 0; i < len(line); i, kept = i+1, kept+1 {
			c := line[i]
			if c == '\\' && i+1 < len(line) && unescaped[line[i+1]] != 0 {
				i, c = i+1, unescaped[line[i+1]]
			}
			// Each line is filled up to its old length, so that the next starts where it did.
			if c == '\n' {
				padUpTo(i)
			}
			line[kept] = c
		}
		padUpTo(len(line))
	}
}

var unescaped = [256]byte{'n': '\n', 'r': ' ', 't': ' ', '"': '"', '\\': '\\', '/': '/'}

// unwrapped joins the lines of a command that was wrapped like prose. A model reads them as one.
func unwrapped(code string) string {
	var joined []byte
	for at := strings.IndexByte(code, '\n'); at >= 0 && at < len(code); at += 1 + lengthUpTo(code[at+1:], "\n") {
		if !continues(code[max(0, at-maxBlank):at], code[at+1:]) {
			continue
		}
		if joined == nil {
			joined = []byte(code)
		}
		joined[at] = ' '
	}
	if joined == nil {
		return code
	}
	return string(joined)
}

// continues reports whether a line starts with what can only be an argument, or follows a flag that needs one.
func continues(before, line string) bool {
	before, line = strings.TrimRight(before, " "), strings.TrimLeft(line[:min(len(line), maxBlank)], " ")
	if before == "" || strings.ContainsAny(before[len(before)-1:], "\\\n`") || len(line) < 2 {
		return false
	}
	// The first line of a here-document may start with anything.
	if strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "<<") {
		return false
	}
	if line[0] == '-' {
		// Two dashes alone start a comment in SQL.
		return line[1] != ' ' && !strings.HasPrefix(line, "---") && !strings.HasPrefix(line, "-- ")
	}
	line = strings.TrimLeft(line, `"'`)
	isArgument := strings.HasPrefix(line, "http://") || strings.HasPrefix(line, "https://") || strings.HasPrefix(line, "| ") || strings.HasPrefix(line, "@")
	return isArgument || strings.HasSuffix(before, " -F") || strings.HasSuffix(before, " -T")
}

var prompt = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*(?:(?:\(\w+\) )?\w+@[\w.-]+[: ]?[\w~/.-]* ?[$#%]|[$%❯➜]|PS>|(?:PS )?[A-Z]:\\[\w\\.-]*>) `)
})

// withoutPrompts blanks the prompt with which a manual starts a command, such as "$ ", "me@box:~$ " or "PS C:\> ".
func withoutPrompts(code string) string {
	if !slices.ContainsFunc([]string{"$ ", "% ", "❯ ", "➜ ", "PS", `:\`, "@"}, func(sign string) bool { return strings.Contains(code, sign) }) {
		return code
	}
	return prompt().ReplaceAllStringFunc(code, func(found string) string { return strings.Repeat(" ", len(found)) })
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

var windowsPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\b[A-Za-z]:|%\w+%|~)(?:\\[\w.-]+)+`) })

// withForwardSlashes keeps a path of Windows whole, whatever shell its fence is labelled with. The others would drop its backslashes.
func withForwardSlashes(code string) string {
	if !slices.ContainsFunc([]string{`:\`, `%\`, `~\`}, func(sign string) bool { return strings.Contains(code, sign) }) {
		return code
	}
	return windowsPath().ReplaceAllStringFunc(code, slashed)
}

var windowsScript = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\\[\w.-]+)+\.\w+`) })

// withScriptPathsSlashed also takes relative paths, which a shell could mean as they stand.
func withScriptPathsSlashed(code string) string {
	return windowsScript().ReplaceAllStringFunc(code, slashed)
}

var workflowValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{\{ *(?:secrets|env)\.(\w+) *\}\}`) })

// withWorkflowValues writes a workflow's "${{ secrets.NAME }}" as "${NAME}". A variable that nothing sets follows, to keep the length.
func withWorkflowValues(code string) string {
	if !strings.Contains(code, "${{") {
		return code
	}
	return workflowValue().ReplaceAllStringFunc(code, func(value string) string {
		variable := workflowValue().ReplaceAllString(value, "$${$1}")
		spare := len(value) - len(variable)
		return variable + "${" + strings.Repeat("_", spare-3) + "}"
	})
}

func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }
