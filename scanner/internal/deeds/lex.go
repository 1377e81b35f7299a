package deeds

import (
	"slices"
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	endOfCode tokenKind = iota
	nameToken
	stringToken
	// markToken is a bracket, an operator, a separator or a line end.
	markToken
)

type token struct {
	kind tokenKind
	// text is a string's content without its quotes, or any other token as written.
	text       string
	start, end int
	// interpolates is set for a string that can hold expressions in braces.
	interpolates bool
}

func (t token) is(mark string) bool { return t.kind == markToken && t.text == mark }

// lexer splits Python, JavaScript and their like into tokens. It knows only what they share, and accepts any text.
type lexer struct {
	code     string
	offset   int
	language language
	dialect  dialect
	// next is the token to be taken, and last the one before it.
	next, last token
	// conditions has a bit for each open round bracket, the innermost lowest. It is set for that of an "if" or a loop.
	conditions      uint64
	closesCondition bool
	// nesting counts the strings that the code stands in.
	nesting int
	// A search for the end of a regular expression, or of code in a string, that has failed is not made again over the same text.
	noPatternBefore, noCodeBefore int
	// strays are the marks that open no string or comment past their line. leftOpen is one whose end was never found.
	strays   []string
	leftOpen string
	// markupEnd is where the page around PHP's code next gives way to that code.
	markupEnd int
}

func (l *lexer) take() token {
	l.last, l.next = l.next, l.scan()
	if l.next.is("(") {
		if l.conditions <<= 1; slices.Contains(conditionWords, l.last.text) {
			l.conditions |= 1
		}
	} else if l.next.is(")") {
		l.closesCondition, l.conditions = l.conditions&1 != 0, l.conditions>>1
	}
	return l.last
}

// peek returns the token after the next.
func (l lexer) peek() token { return l.scan() }

func (l *lexer) scan() token {
	if l.dialect == phpDialect {
		return l.scanPHP()
	}
	return l.scanCode()
}

// scanPHP lets no string or comment of the page around the code reach into the code.
func (l *lexer) scanPHP() token {
	if l.offset >= l.markupEnd && (l.offset == 0 || strings.HasSuffix(l.code[:l.offset], phpCloser)) {
		l.markupEnd = l.offset + lengthUpTo(l.code[l.offset:], phpOpener)
	}
	if code := l.code; l.offset < l.markupEnd {
		l.code = code[:l.markupEnd]
		t := l.scanCode()
		if l.code = code; t.kind != endOfCode {
			return t
		}
	}
	return l.scanCode()
}

const phpOpener, phpCloser = "<?", "?>"

func (l *lexer) scanCode() token {
	l.skipBlanks()
	start := l.offset
	if start >= len(l.code) {
		return token{start: len(l.code), end: len(l.code)}
	}
	c := l.code[start]
	switch {
	case isCodeName(c) || l.startsField():
		for l.offset++; l.offset < len(l.code) && isCodeName(l.code[l.offset]); {
			l.offset++
		}
		name := l.code[start:l.offset]
		if len(name) <= 2 && l.offset < len(l.code) && isQuote(l.code[l.offset]) && strings.Trim(name, "fFrRbBuU") == "" {
			return l.scanString(start, strings.ContainsAny(name, "fF"))
		}
		return token{kind: nameToken, text: name, start: start, end: l.offset}
	case c == '%' && l.language == pythonLanguage && l.next.kind != stringToken && startsWithWord(l.code[start:], perlEnvironment):
		l.offset += len(perlEnvironment)
		return token{kind: nameToken, text: "environ", start: start, end: l.offset}
	case isQuote(c):
		return l.scanString(start, c == '`' && l.dialect != goDialect)
	case c == '/' && l.language == scriptLanguage && l.expectsValue() && l.skipRegularExpression():
		return token{kind: nameToken, text: "0", start: start, end: l.offset}
	}
	if l.offset++; c == '.' && l.dialect == phpDialect {
		// This is how PHP joins strings.
		return token{kind: markToken, text: "+", start: start, end: l.offset}
	}
	for _, operator := range []string{"===", "!==", "...", "=>", "==", "!=", "<=", ">=", ":=", "+=", "|=", "?.", "::", "->", "&&", "||", "??"} {
		if operator[0] == c && strings.HasPrefix(l.code[start:], operator) {
			l.offset = start + len(operator)
			break
		}
	}
	return token{kind: markToken, text: l.code[start:l.offset], start: start, end: l.offset}
}

const perlEnvironment = "%ENV"

func startsWithWord(text, word string) bool {
	rest, starts := strings.CutPrefix(text, word)
	return starts && (rest == "" || !isCodeName(rest[0]))
}

// startsField is true at Ruby's "@name" and at JavaScript's "#name".
func (l *lexer) startsField() bool {
	rest := l.code[l.offset:]
	return len(rest) > 1 && isNameByte(rest[1]) && (rest[0] == '#' || rest[0] == '@' && l.language == pythonLanguage)
}

func isCodeName(c byte) bool { return isNameByte(c) || c == '$' || c >= 0x80 }
func isQuote(c byte) bool    { return c == '"' || c == '\'' || c == '`' }

func (l *lexer) skipBlanks() {
	for l.offset < len(l.code) {
		switch rest := l.code[l.offset:]; {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r':
			l.offset++
		case strings.HasPrefix(rest, "\\\n"):
			l.offset += 2
		case l.dialect == phpDialect && (strings.HasPrefix(rest, "//") || rest[0] == '#' && !strings.HasPrefix(rest, "#[")):
			l.offset += lengthOfPHPComment(rest)
		case rest[0] == '#' && l.hashStartsComment():
			l.offset += lengthUpTo(rest, "\n")
		case strings.HasPrefix(rest, "//") && l.language == scriptLanguage:
			l.offset += lengthOfLine(rest)
		case strings.HasPrefix(rest, "/*") && l.language == scriptLanguage && !slices.Contains(l.strays, "/*"):
			if length := lengthUpTo(rest, "*/"); length < len(rest) {
				l.offset += length + len("*/")
			} else {
				// A comment that never ends is more likely a stray mark, such as one in JSX's text.
				l.leftOpen, l.strays = "/*", append(slices.Clip(l.strays), "/*")
			}
		default:
			return
		}
	}
}

func (l *lexer) hashStartsComment() bool {
	if l.offset == 0 {
		return l.language == pythonLanguage || strings.HasPrefix(l.code, "#!")
	}
	// In Ruby and Perl it is also part of "$#list", "s#a#b#" and "/#/".
	return l.language == pythonLanguage && (l.dialect != rubyDialect || l.code[l.offset-1] <= ' ')
}

// lengthOfPHPComment stops where the line or the code ends.
func lengthOfPHPComment(text string) int {
	for i := range len(text) {
		if text[i] == '\n' || strings.HasPrefix(text[i:], phpCloser) {
			return i
		}
	}
	return len(text)
}

// lengthOfLine also stops after Unicode's separators, as JavaScript does.
func lengthOfLine(text string) int {
	for i := range len(text) {
		if text[i] == '\n' {
			return i
		}
		if text[i] == "\u2028"[0] && (strings.HasPrefix(text[i:], "\u2028") || strings.HasPrefix(text[i:], "\u2029")) {
			return i + len("\u2028")
		}
	}
	return len(text)
}

func lengthUpTo(text, end string) int {
	if i := strings.Index(text, end); i >= 0 {
		return i
	}
	return len(text)
}

var (
	conditionWords = []string{"if", "while", "for", "with"}
	operatorWords  = strings.Fields("return typeof void delete throw yield await new case do else in of instanceof")
)

// expectsValue tells a regular expression from a division, by the token before it. A mistake would take the code after a quotation mark for a string.
func (l *lexer) expectsValue() bool {
	switch before := l.next; {
	case before.kind == nameToken:
		return slices.Contains(operatorWords, before.text) && !l.last.is(".") && !l.last.is("?.")
	case before.is(")"):
		return l.closesCondition
	case before.is("+"), before.is("-"):
		return !l.last.is(before.text) || l.last.end != before.start
	default:
		return before.kind != stringToken && !isCloser(before) && !before.is("<")
	}
}

func (l *lexer) skipRegularExpression() bool {
	if l.offset < l.noPatternBefore {
		return false
	}
	inClass := false
	i := l.offset + 1
	for ; i < len(l.code) && l.code[i] != '\n'; i++ {
		switch c := l.code[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.offset = i + 1
			return true
		}
	}
	l.noPatternBefore = i
	return false
}

func (l *lexer) scanString(start int, interpolates bool) token {
	closer := l.code[l.offset : l.offset+1]
	if triple := strings.Repeat(closer, 3); l.language == pythonLanguage && strings.HasPrefix(l.code[l.offset:], triple) {
		closer = triple
	}
	spansLines := closer != `"` && closer != "'" && !slices.Contains(l.strays, closer) && !l.dialect.runsBackticks()
	isRaw := closer == "`" && l.dialect == goDialect
	l.offset += len(closer)
	from := l.offset
	for l.offset < len(l.code) && !strings.HasPrefix(l.code[l.offset:], closer) && (spansLines || l.code[l.offset] != '\n') {
		switch rest := l.code[l.offset:]; {
		case rest[0] == '\\' && len(rest) > 1 && !isRaw, interpolates && strings.HasPrefix(rest, "{{") && l.language == pythonLanguage:
			l.offset += 2
		case interpolates && strings.HasPrefix(rest, l.language.codeOpener()):
			l.offset += len(l.language.codeOpener())
			l.skipCodeInString(spansLines)
		default:
			l.offset++
		}
	}
	text := l.code[from:l.offset]
	if strings.HasPrefix(l.code[l.offset:], closer) {
		l.offset += len(closer)
	} else if spansLines {
		l.leftOpen = closer
	}
	return token{kind: stringToken, text: text, start: start, end: l.offset, interpolates: interpolates || strings.Contains(text, "#{")}
}

// codeOpener is what starts an expression within a string.
func (l language) codeOpener() string {
	if l == scriptLanguage {
		return "${"
	}
	return "{"
}

// skipCodeInString moves from the start of an expression within a string to its closing brace or its format, if it has one.
// The expression may hold brackets and strings of its own.
func (l *lexer) skipCodeInString(spansLines bool) {
	const deepest = 4
	if l.offset < l.noCodeBefore || l.nesting == deepest {
		return
	}
	inner := lexer{code: l.code, offset: l.offset, language: l.language, nesting: l.nesting + 1, noPatternBefore: l.noPatternBefore, strays: l.strays}
	for open := 0; ; {
		inner.take()
		l.noPatternBefore, l.noCodeBefore, l.strays = inner.noPatternBefore, inner.noCodeBefore, inner.strays
		switch t := inner.next; {
		case t.kind == endOfCode || t.is("\n") && !spansLines:
			l.noCodeBefore = max(l.noCodeBefore, inner.offset)
			return
		case isOpener(t):
			open++
		case isCloser(t) && open > 0:
			open--
		case t.is("}"), open == 0 && l.language == pythonLanguage && t.kind == markToken && t.text[0] == ':':
			l.offset = t.start
			return
		}
	}
}

// unescape undoes a string's escapes. One that it does not know keeps its backslash, as in a Windows path.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for text != "" {
		if len(text) > 1 && text[0] == '\\' && isQuote(text[1]) {
			text = text[1:]
		}
		r, _, rest, err := strconv.UnquoteChar(text, 0)
		if err != nil {
			r, rest = rune(text[0]), text[1:]
		}
		plain.WriteRune(r)
		text = rest
	}
	return plain.String()
}
