package tooldesc

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

// language is a family of syntaxes, as far as strings and comments go.
type language uint8

const (
	data language = iota // JSON, with or without comments
	python
	javascript
	golang
	// curly is Rust, Java, Kotlin, Swift and C#, in which an apostrophe starts no string.
	curly
	ruby
	php
)

var languages = map[string]language{
	".json": data, ".jsonc": data, ".jsonl": data, ".ndjson": data,
	".py": python, ".go": golang,
	".js": javascript, ".mjs": javascript, ".cjs": javascript, ".jsx": javascript,
	".ts": javascript, ".mts": javascript, ".cts": javascript, ".tsx": javascript,
	".rs": curly, ".java": curly, ".kt": curly, ".cs": curly, ".swift": curly,
	".rb": ruby, ".php": php,
}

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	identifier
	literal
	punctuation
)

// token is a name, a string or one byte of punctuation. The range of a string leaves out its quotes.
type token struct {
	kind       tokenKind
	mark       byte
	raw        bool
	start, end int
}

func (t token) is(marks string) bool {
	return t.kind == punctuation && strings.IndexByte(marks, t.mark) >= 0
}

// lexer reads just enough of a language to tell strings from code. It accepts any bytes.
type lexer struct {
	source   []byte
	language language
	at       int
	last     token
	// noRegexBefore is the end of a line on which a search for a regular expression's end failed.
	noRegexBefore int
	// resumeAt is the end of the last here-document.
	resumeAt int
	// docComment is the last comment of the kind that documents what follows, until some body opens.
	docComment token
}

func (l *lexer) next() token {
	l.last = l.read()
	return l.last
}

func (l *lexer) read() token {
	for l.at < len(l.source) {
		start, b := l.at, l.source[l.at]
		switch {
		case isNameByte(b):
			for l.at < len(l.source) && isNameByte(l.source[l.at]) {
				l.at++
			}
			if !l.isStringPrefix(start) {
				return token{kind: identifier, start: start, end: l.at}
			}
			return l.readString(bytes.ContainsAny(l.source[start:l.at], "rR"))
		case l.at < l.resumeAt && (b == '\n' || b == '#' || b == '/'):
			l.at = l.resumeAt
		case b <= ' ' || b == '\\' || b >= utf8.RuneSelf || l.at < l.resumeAt && l.isQuote(b):
			l.at++
		case b == '<' && l.heredocName() != nil:
			return l.readHeredoc(l.heredocName())
		case l.isQuote(b):
			return l.readString(b == '`' && l.language == golang)
		case (b == '/' || b == '#') && (l.skipComment() || l.skipRegex()):
		default:
			l.at++
			return token{kind: punctuation, mark: b, start: start, end: l.at}
		}
	}
	return token{start: len(l.source), end: len(l.source)}
}

func (l *lexer) isQuote(b byte) bool {
	switch b {
	case '\'':
		return l.language != curly
	case '`':
		return l.language == javascript || l.language == golang
	}
	return b == '"'
}

// isStringPrefix is true if the name just read is the f of f"…", or the like.
func (l *lexer) isStringPrefix(start int) bool {
	return l.language == python && l.at-start <= 2 && l.at < len(l.source) && l.isQuote(l.source[l.at]) &&
		len(bytes.Trim(l.source[start:l.at], "rRfFbBuU")) == 0
}

func (l *lexer) readString(raw bool) token {
	quote := l.source[l.at : l.at+1]
	hasTripleQuotes := l.language == python || l.language == curly
	if rest := l.source[l.at:]; hasTripleQuotes && len(rest) >= 3 && rest[1] == rest[0] && rest[2] == rest[0] {
		quote = rest[:3]
	}
	// Ending an open string with its line keeps one stray quote from turning the rest of the file inside out.
	spansLines := len(quote) == 3 || quote[0] == '`' || l.language == curly || l.language == data || l.language.isScripting()
	hasEscapes := !raw || l.language == python
	t := token{kind: literal, raw: raw, start: l.at + len(quote), end: len(l.source)}
	for l.at = t.start; l.at < len(l.source); l.at++ {
		switch b := l.source[l.at]; {
		case b == '\\' && hasEscapes:
			l.at++
		case b == '\n' && !spansLines:
			t.end = l.at
			return t
		case b == quote[0] && bytes.HasPrefix(l.source[l.at:], quote):
			t.end, l.at = l.at, l.at+len(quote)
			return t
		}
	}
	return t
}

func (l *lexer) skipComment() bool {
	rest := l.source[l.at:]
	closer := "\n"
	switch {
	case l.language == python || l.language == ruby:
		if rest[0] != '#' {
			return false
		}
	case l.language == php && rest[0] == '#' && !bytes.HasPrefix(rest, []byte("#[")):
	case bytes.HasPrefix(rest, []byte("/*")):
		closer = "*/"
	case !bytes.HasPrefix(rest, []byte("//")):
		return false
	}
	_, after, _ := bytes.Cut(rest[1:], []byte(closer))
	end := len(l.source) - len(after)
	if bytes.HasPrefix(rest, []byte("/**")) && end-l.at > len("/***/") {
		l.docComment = token{kind: literal, raw: true, start: l.at + len("/**"), end: end - len("*/")}
	}
	l.at = end
	return true
}

// skipRegex passes over a regular expression, whose quotes and brackets open nothing.
func (l *lexer) skipRegex() bool {
	followsValue := !l.last.is("(,=:[!&|?;~") && string(l.source[l.last.start:l.last.end]) != "return"
	if l.language != javascript && l.language != ruby || l.source[l.at] != '/' || followsValue || l.at < l.noRegexBefore {
		return false
	}
	i, inClass := l.at+1, false
	for ; i < len(l.source) && l.source[i] != '\n'; i++ {
		switch b := l.source[i]; {
		case b == '\\':
			i++
		case b == '[' || b == ']':
			inClass = b == '['
		case b == '/' && !inClass:
			l.at = i + 1
			return true
		}
	}
	l.noRegexBefore = i
	return false
}

// appendLiteral adds a string's value to a text.
func (t *text) appendLiteral(source []byte, literal token) {
	for at := literal.start; at < literal.end; {
		plain := source[at:literal.end]
		if i := bytes.IndexByte(plain, '\\'); i >= 0 && !literal.raw {
			plain = plain[:i]
		}
		if len(plain) > 0 {
			t.append(plain, at)
			at += len(plain)
			continue
		}
		value, size := unescape(source[at:literal.end])
		t.append(value, at)
		at += size
	}
}

// unescape reads the escape that rest starts with. Its value is never longer than its size.
func unescape(rest []byte) (value []byte, size int) {
	const longest = len(`\U0010FFFF`)
	if len(rest) > 1 && rest[1] == '\n' {
		return nil, 2
	}
	if len(rest) > 1 && strings.IndexByte("\"'`/$", rest[1]) >= 0 {
		return rest[1:2], 2
	}
	head := string(rest[:min(len(rest), longest)])
	r, _, tail, err := strconv.UnquoteChar(head, 0)
	if err != nil {
		// Half of a surrogate pair, for one, is left to the scanner's own decoding.
		return rest[:1], 1
	}
	return utf8.AppendRune(nil, r), len(head) - len(tail)
}
