package shell

import (
	"cmp"
	"slices"
	"strings"
)

// mender rewrites text that bash rejects into text that it accepts, keeping the
// pipes, separators, redirections and nesting. Brackets become substitutions.
type mender struct {
	text    string
	windows bool
	out     strings.Builder
	depth   int
	// words counts those of the current command, inWord is set within one, and
	// pending is an operator that waits for the word that makes it valid.
	words   int
	inWord  bool
	pending string
	// hasStrayQuote is set if a double quotation mark lacks its partner. Any may be the one, so none reaches past its line.
	hasStrayQuote bool
	// called is set after PowerShell's "&", which runs a value instead of printing it.
	called bool
	// assigning holds the depth of each open assignment.
	assigning []int
	// bodies holds the depth of each open function or head of a loop, and functions counts those that were looked for.
	bodies    []int
	functions int
	// table is the depth of PowerShell's outermost open "@{", or 0.
	table int
	// aliases holds the command that each of the script's own names stands for.
	aliases map[string]string
	// spellings holds how each variable was first spelled, by its name in capitals.
	spellings map[string]string
	// unclosed holds the closing marks that the rest of the text is known to lack.
	unclosed []string
}

// origin tells which bytes of a text gave the piece of its mended form that ends at mendedEnd.
type origin struct{ mendedEnd, start, end int }

func mend(text string, windows bool) string {
	mended, _ := mendWithOrigins(text, windows)
	return mended
}

func mendWithOrigins(text string, windows bool) (mended string, origins []origin) {
	return newMender(text, windows, map[string]string{"HOME": "HOME", "USERPROFILE": "USERPROFILE"}).all()
}

func newMender(text string, windows bool, spellings map[string]string) *mender {
	return &mender{text: text, windows: windows, spellings: spellings, hasStrayQuote: !windows && strings.Count(text, `"`)%2 == 1}
}

// within mends a piece of the text by itself.
func (m *mender) within(piece string) string {
	mended, _ := newMender(piece, m.windows, m.spellings).all()
	return mended
}

func (m *mender) all() (mended string, origins []origin) {
	text := m.text
	for m.text != "" {
		start, written := len(text)-len(m.text), m.out.Len()
		if m.step(); m.out.Len() > written {
			origins = append(origins, origin{m.out.Len(), start, max(start, len(text)-len(m.text))})
		}
	}
	// The parser takes only UTF-8.
	mended = strings.ToValidUTF8(m.out.String(), "?")
	return mended + strings.Repeat("\n)", m.depth), origins
}

// originOf returns the origin of one byte of a mended text.
func originOf(origins []origin, offset int) origin {
	i, _ := slices.BinarySearchFunc(origins, offset+1, func(o origin, end int) int { return o.mendedEnd - end })
	return origins[min(i, len(origins)-1)]
}

func (m *mender) step() {
	c := m.text[0]
	switch {
	case c == ' ' || c == '\t' || c == '\r' || c == ',' && m.windows:
		m.inWord, m.text = false, m.text[1:]
	case c == '#' && !m.inWord:
		m.text = strings.TrimLeftFunc(m.text, func(r rune) bool { return r != '\n' })
	case m.blockComment() || m.statement() || m.hereString():
	case m.skip("\\\n") || m.skip("`\n") || m.skip("`\r\n") || m.skip(">&1") || m.skip(">&2"):
		m.inWord = false
	case m.isEscapedQuote(m.text):
		m.begin(true)
		m.write(m.text[1:2])
		m.text = m.text[2:]
	case m.skip("&&") || m.skip("||") || m.skip(";") || m.skip("\n"):
		m.endAssignments()
		m.separate("\n")
	case m.skip(">&") || m.skip("&>") || m.skip(">"):
		m.redirect(">")
	case m.skip("&"):
		m.called = m.words == 0
		m.separate("\n")
	case m.skip("|"):
		m.separate("|")
	case m.skip("$(") || m.skip("<("):
		// In a command's place bash runs what a substitution gives, and PowerShell prints it.
		m.called = m.called || !m.windows
		m.open()
	case m.skip("<"):
		m.redirect("<")
	case m.windows && m.skip("@{"):
		m.open()
		m.table = cmp.Or(m.table, m.depth)
	case m.skip("(") || m.skip("{"):
		m.openGroup()
	case m.skip(")") || m.skip("}"):
		m.endAssignments()
		m.close()
	case c == '"' || c == '\'':
		m.quoted(c)
	default:
		m.bare()
	}
}

// isEscapedQuote is true at a quotation mark with the shell's escape before it, which opens no string.
func (m *mender) isEscapedQuote(text string) bool {
	escape := byte('\\')
	if m.windows {
		escape = '`'
	}
	return len(text) > 1 && text[0] == escape && (text[1] == '"' || text[1] == '\'')
}

func (m *mender) skip(prefix string) (found bool) {
	m.text, found = strings.CutPrefix(m.text, prefix)
	return found
}

func (m *mender) separate(operator string) {
	if m.words > 0 {
		m.pending = operator
	}
	m.words, m.inWord = 0, false
}

func (m *mender) redirect(operator string) {
	if m.words == 0 {
		m.begin(false)
		m.out.WriteString(":")
	}
	m.pending, m.inWord = operator, false
}

// begin starts a word, unless one is under way. In PowerShell a value in a command's place is printed.
func (m *mender) begin(value bool) {
	if m.inWord {
		return
	}
	m.out.WriteString(" " + m.pending + " ")
	if m.words == 0 && value && m.windows && !m.called {
		m.out.WriteString("echo ")
	}
	m.words, m.inWord, m.pending, m.called = m.words+1, true, "", false
}

func (m *mender) open() {
	m.begin(true)
	m.out.WriteString("$( ")
	m.depth, m.words, m.inWord, m.called = m.depth+1, 0, false, false
}

// openGroup opens a bracket that is no substitution. What a subshell prints is not run,
// and nor are the items of an array, or a string that is given to a function.
func (m *mender) openGroup() {
	holdsValues := !m.windows && m.inWord && (m.words == 0 || strings.HasPrefix(m.text, `"`) || strings.HasPrefix(m.text, "'"))
	if !m.windows && !m.inWord && m.words == 0 {
		m.echo()
	}
	if m.open(); holdsValues {
		m.echo()
	}
}

func (m *mender) echo() {
	m.begin(false)
	m.out.WriteString("echo")
	m.inWord = false
}

// startCommand writes a program's name, so that what follows is its first argument.
func (m *mender) startCommand(name string) {
	m.begin(false)
	m.write(name)
	m.inWord = false
}

func (m *mender) close() {
	if m.depth == 0 {
		m.separate("\n")
		return
	}
	m.out.WriteString("\n)")
	m.depth, m.words, m.inWord, m.pending = m.depth-1, 1, true, ""
	if m.table > m.depth {
		m.table = 0
	}
	if last := len(m.bodies) - 1; last >= 0 && m.bodies[last] > m.depth {
		m.bodies = m.bodies[:last]
		m.separate("\n")
	}
}

func (m *mender) quoted(quote byte) {
	content, rest, closed := strings.Cut(m.text[1:], string(quote))
	if m.windows && quote == '"' && closed {
		content, rest = cutEscapedString(m.text[1:], len(content))
	}
	if !closed || quote == '"' && m.hasStrayQuote && strings.Contains(content, "\n") {
		m.text = m.text[1:]
		return
	}
	m.text = rest
	m.writeString(content, quote)
	m.skipPlus()
}

func (m *mender) writeString(content string, quote byte) {
	m.begin(true)
	if quote == '"' && strings.Contains(content, "$(") {
		m.out.WriteString("$( " + m.within("echo "+content) + "\n)")
	} else {
		m.write(content)
	}
}

// keywords would be commands once quoted, and hide the command that follows them.
var keywords = names{"if", "then", "else", "elif", "do", "while", "until", "!"}

func (m *mender) bare() {
	end := 1
	for ; end < len(m.text) && !strings.ContainsRune(" \t\r\n|&;<>()}\"'", rune(m.text[end])) && !m.isEscapedQuote(m.text[end:]); end++ {
		if m.text[end] == '{' {
			name := variableAt(m.text[end-1:])
			if name == "" {
				break
			}
			end += len(name) - 2
		} else if strings.HasPrefix(m.text[end:], "$(") || m.windows && strings.HasPrefix(m.text[end:], "@{") || m.words == 0 && m.text[end] == '=' && variableAt(m.text[:end]) == m.text[:end] {
			break
		}
	}
	word, rest := m.text[:end], m.text[end:]
	if m.windows && len(word) > strings.Count(word, "`") {
		word = strings.ReplaceAll(word, "`", "")
	}
	if m.text = rest; m.words == 0 && keywords.has(word) {
		return
	}
	if m.words == 0 && m.assign(word) || m.newObject(word) {
		return
	}
	if command := m.commandBehind(word); command != "" {
		m.skip("()")
		m.startCommand(command)
		return
	}
	isName := !m.inWord && !strings.ContainsAny(word, "[$.@")
	m.begin(word[0] == '[' || word[0] == '$')
	if m.windows && variableAt(word) == "$_" {
		// This is each item of the pipeline in turn.
		word = word[len("$_"):]
		m.out.WriteString("$(cat)")
	}
	m.write(word)
	m.splat(word)
	if m.windows && strings.HasPrefix(m.text, "(") {
		// A name needs no space before an argument in brackets.
		m.inWord = m.inWord && !isName
		m.useArgumentOf(word)
	}
}

// commandsForMethods holds the command that does the same as each of some of PowerShell's methods.
var commandsForMethods = map[string]string{
	"scriptblock]::create": "iex", "assembly]::load": "iex", "environment]::getenvironmentvariables": "env",
	"file]::readalltext": "cat", "file]::readallbytes": "cat", "file]::readalllines": "cat",
	"webrequest]::create": "iwr", "httpwebrequest]::create": "iwr",
}

// commandBehind returns "" for any word but such a method, or an alias, in a command's place.
func (m *mender) commandBehind(word string) string {
	if m.words > 0 || !m.windows {
		return ""
	}
	word = strings.ToLower(word)
	return cmp.Or(commandsForMethods[word[strings.LastIndexAny(word, ".[")+1:]], m.aliases[word])
}

// assign rewrites PowerShell's "$name = command" and the shell's "name=value".
func (m *mender) assign(word string) bool {
	name, value, attached := strings.Cut(strings.TrimPrefix(word, "$"), "=")
	if name = strings.Trim(name, "{}"); word[0] == '$' {
		// A scope, such as "env:" or "script:", may lead the name.
		name = name[strings.IndexByte(name, ':')+1:]
	}
	if name == "" || name[0] <= '9' || strings.TrimFunc(name, func(r rune) bool { return r < 0x80 && isNameByte(byte(r)) }) != "" {
		return false
	}
	if word[0] != '$' {
		if attached {
			m.begin(false)
			m.out.WriteString(name + "=")
			m.write(value)
			m.words = 0
			m.pending = "\n"
		}
		return attached
	}
	rest, found := strings.CutPrefix(strings.TrimLeft(m.text, " "), "=")
	if !found {
		return false
	}
	m.text = rest
	m.begin(false)
	m.out.WriteString(m.variable(name) + "=")
	m.open()
	m.assigning = append(m.assigning, m.depth)
	return true
}

// endAssignments closes the substitutions that assign opened, which last to the end of their statement.
func (m *mender) endAssignments() {
	for last := len(m.assigning) - 1; last >= 0 && m.assigning[last] == m.depth; last-- {
		m.assigning = m.assigning[:last]
		m.close()
	}
}

// write adds text to the current word, with variables of any dialect in bash's spelling.
func (m *mender) write(text string) {
	if m.windows {
		text = strings.ReplaceAll(text, `\`, "/")
	}
	m.out.WriteByte('\'')
	for i := 0; i < len(text); i++ {
		if spelled := variableAt(text[i:]); spelled != "" {
			name := strings.Trim(spelled[strings.LastIndexByte(spelled, ':')+1:], "${}%")
			m.out.WriteString(`'"${` + m.variable(name) + `}"'`)
			i += len(spelled) - 1
		} else if text[i] == '\'' {
			m.out.WriteString(`'\''`)
		} else {
			m.out.WriteByte(text[i])
		}
	}
	m.out.WriteByte('\'')
}

// variableAt returns the "$NAME", "${NAME}", "$env:NAME" or "%NAME%" that text starts with.
func variableAt(text string) string {
	var start int
	var closer string
	switch {
	case strings.HasPrefix(text, "${"):
		start, closer = 2, "}"
	case text[0] == '$':
		start = 1
	case text[0] == '%':
		start, closer = 1, "%"
	default:
		return ""
	}
	for _, scope := range []string{"env:", "script:", "global:", "using:"} {
		if end := start + len(scope); len(text) > end && strings.EqualFold(text[start:end], scope) {
			start = end
			break
		}
	}
	end := start
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	if end == start || text[start] <= '9' || !strings.HasPrefix(text[end:], closer) {
		return ""
	}
	return text[:end+len(closer)]
}
