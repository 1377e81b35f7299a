package shell

import (
	"slices"
	"strings"
)

// These find where PowerShell's strings and comments end. One that is misread takes all the commands up to the next quotation mark for text.

// cutBlock takes what stands between two marks off the text, if it starts with the first.
func (m *mender) cutBlock(opener, closer string) (content string, found bool) {
	if !m.windows || !strings.HasPrefix(m.text, opener) || slices.Contains(m.unclosed, closer) {
		return "", false
	}
	content, rest, found := strings.Cut(m.text[len(opener):], closer)
	if found {
		m.text = rest
	} else {
		m.unclosed = append(m.unclosed, closer)
	}
	return content, found
}

// blockComment passes "<# … #>". Between statements its lines become the arguments of a program that does nothing, since they may tell an agent what to run.
func (m *mender) blockComment() bool {
	content, found := m.cutBlock("<#", "#>")
	if !found {
		return false
	}
	if m.inWord = false; m.words == 0 && (m.pending == "" || m.pending == "\n") {
		m.out.WriteString("\ntrue")
		for line := range strings.Lines(content) {
			m.out.WriteString(" " + Quote(strings.TrimSpace(line)))
		}
		m.pending = "\n"
	}
	return true
}

// hereString mends a string that runs from "@'" at the end of one line to "'@" at the start of another, with either kind of mark.
func (m *mender) hereString() bool {
	if len(m.text) < 3 || m.text[0] != '@' || m.text[1] != '"' && m.text[1] != '\'' || !strings.ContainsRune(" \r\n", rune(m.text[2])) {
		return false
	}
	quote := m.text[1]
	content, found := m.cutBlock(m.text[:2], "\n"+string(quote)+"@")
	if found {
		m.writeString(strings.TrimSpace(content), quote)
	}
	return found
}

// cutEscapedString cuts a text at the first double quotation mark that no backtick escapes. If there is none, the one at first ends it.
func cutEscapedString(text string, first int) (content, rest string) {
	for i := 0; i < min(len(text), first+parameterReach); i++ {
		switch text[i] {
		case '`':
			i++
		case '"':
			return strings.ReplaceAll(text[:i], "`\"", `"`), text[i+1:]
		}
	}
	return text[:first], text[first+1:]
}

// skipPlus lets a string go on with the string or the variable that is added to it.
func (m *mender) skipPlus() {
	rest, adds := strings.CutPrefix(strings.TrimLeft(m.text, " "), "+")
	if rest = strings.TrimLeft(rest, " "); m.windows && adds && rest != "" && strings.ContainsRune(`"'$`, rune(rest[0])) {
		m.text = rest
	}
}
