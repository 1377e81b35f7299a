package tooldesc

import "bytes"

// Ruby and PHP spell keys, long strings and tools in ways that the other languages do not.

func (l language) isScripting() bool { return l == ruby || l == php }

// heredocName returns the name that ends a here-document which opens where the lexer is, or nil.
func (l *lexer) heredocName() []byte {
	rest := l.source[l.at:]
	opens := l.language == php && bytes.HasPrefix(rest, []byte("<<<")) ||
		l.language == ruby && (bytes.HasPrefix(rest, []byte("<<~")) || bytes.HasPrefix(rest, []byte("<<-")))
	if !opens || l.at < l.resumeAt {
		return nil
	}
	rest = bytes.TrimLeft(rest[len("<<<"):], `'"`)
	size := 0
	for size < len(rest) && isNameByte(rest[size]) {
		size++
	}
	if size == 0 {
		return nil
	}
	return rest[:size]
}

// readHeredoc returns the body at once. The lexer goes on with the brackets of the opening line, and then passes over the body.
func (l *lexer) readHeredoc(name []byte) token {
	_, body, _ := bytes.Cut(l.source[l.at:], []byte("\n"))
	t := token{kind: literal, start: len(l.source) - len(body)}
	t.end, l.resumeAt = t.start, len(l.source)
	for line := range bytes.Lines(body) {
		if rest, ends := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), name); ends && (len(rest) == 0 || !isNameByte(rest[0])) {
			l.resumeAt = t.end + len(line) - len(rest)
			break
		}
		t.end += len(line)
	}
	l.at += bytes.Index(l.source[l.at:], name) + len(name)
	return t
}

// atArrow is true at the "=>" after a key.
func (r *codeReader) atArrow() bool {
	return r.language.isScripting() && bytes.HasPrefix(r.source[r.token.start:], []byte("=>"))
}

// readScriptingName takes what a name means in Ruby or PHP alone, and reports whether that is all.
func (r *codeReader) readScriptingName(name []byte, before token) bool {
	// A tool is a class that derives from one of these, whatever its own name.
	r.definesTools = r.definesTools || string(name) == "Tool" || string(name) == "ToolInterface"
	switch {
	case r.language == ruby && r.token.kind == literal && (isDescriptionKey(name) || isNameKey(name)):
		r.setKey(name)
		return true
	case r.language == php && isDescriptionKey(name) && string(r.spelling(before)) == "function":
		r.opensDescribingBody = true
	case r.language == php && string(name) == "McpTool" && before.is("[") && r.docComment.kind == literal:
		// Without a description of its own, the attribute takes the comment above it.
		r.claims = append(r.claims, claim{r.newTool(nil), value{strings: []token{r.docComment}}})
	}
	return false
}
