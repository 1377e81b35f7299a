package document

import (
	"encoding/json"
	"strconv"
	"strings"
)

// jsonParser goes on after a fault, as editors do.
type jsonParser struct {
	*Document
	text string
	at   int
	// strict makes comments and trailing commas faults.
	strict bool
}

func parseJSON(d *Document, root *Node, text string, strict bool) {
	p := jsonParser{Document: d, text: text, strict: strict}
	for values := 0; p.more(); values++ {
		if values > 0 || p.text[p.at] != '{' && p.text[p.at] != '[' {
			p.garble(p.at, "text outside the top-level value")
			p.members(root, 0)
			continue
		}
		p.value(root, "", p.at, 0)
	}
}

// more skips space and comments, and reports whether anything is left.
func (p *jsonParser) more() bool {
	for p.at < len(p.text) && !p.full() {
		rest := p.text[p.at:]
		switch {
		case rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\t' || rest[0] == '\r':
			p.at++
		case strings.HasPrefix(rest, "//"):
			p.relax("a comment")
			p.at += lineCommentLength(rest)
		case strings.HasPrefix(rest, "/*"):
			p.relax("a comment")
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				p.fail(p.at, "a comment that does not end")
				end = len(rest) - 4
			}
			p.at += end + 4
		default:
			return true
		}
	}
	return false
}

// lineCommentLength ends a comment at U+2028 and U+2029 too, as VS Code does.
func lineCommentLength(text string) int {
	for i, r := range text {
		if r == '\n' || r == '\u2028' || r == '\u2029' {
			return i + len(string(r))
		}
	}
	return len(text)
}

func (p *jsonParser) relax(what string) {
	if p.strict {
		p.fail(p.at, what+", which strict JSON does not allow")
	}
}

func (p *jsonParser) value(parent *Node, name string, start, depth int) {
	if p.tooDeep(depth) {
		return
	}
	switch p.text[p.at] {
	case '{':
		p.at++
		n := p.add(parent, Object, name, start)
		p.members(n, depth+1)
		n.End = p.at
	case '[':
		p.at++
		n := p.add(parent, List, name, start)
		p.each(']', func() { p.value(n, "", p.at, depth+1) })
		n.End = p.at
	case ',', '}', ']':
		p.garble(p.at, "a missing value")
	default:
		value, quoted := p.token()
		if !quoted && !json.Valid([]byte(value)) {
			p.garble(p.at-len(value), "a value without quotes")
		}
		p.addScalar(parent, name, value, start, p.at)
	}
}

func (p *jsonParser) members(object *Node, depth int) {
	p.each('}', func() {
		start := p.at
		if c := p.text[p.at]; c == '{' || c == '[' {
			p.garble(start, "a value without a key")
			p.value(object, "", start, depth)
			return
		}
		name, quoted := p.token()
		if !quoted {
			p.garble(start, "a key without quotes")
		}
		if !p.more() || p.text[p.at] != ':' {
			p.garble(start, "a key without a colon")
			return
		}
		if p.at++; p.more() {
			p.value(object, name, start, depth)
		}
	})
}

// each reads items, split by commas, up to a closing bracket.
func (p *jsonParser) each(closer byte, item func()) {
	items, afterComma := 0, false
	for p.more() {
		switch c := p.text[p.at]; {
		case c == closer && afterComma:
			p.relax("a trailing comma")
			afterComma = false
		case c == '}' || c == ']':
			if c != closer {
				p.garble(p.at, "brackets that do not pair up")
			}
			p.at++
			return
		case c == ',':
			if afterComma || items == 0 {
				p.fail(p.at, "a comma too many")
			}
			p.at, afterComma = p.at+1, true
		default:
			if items > 0 && !afterComma {
				p.garble(p.at, "a missing comma")
			}
			item()
			items, afterComma = items+1, false
		}
	}
	p.garble(len(p.text), "a bracket that is not closed")
}

// token reads a string, or a run of other characters. It always moves on.
func (p *jsonParser) token() (text string, quoted bool) {
	start := p.at
	quote := p.text[start]
	if quote != '"' && quote != '\'' {
		for p.at++; p.at < len(p.text) && !strings.ContainsRune(" \t\r\n,:{}[]\"/", rune(p.text[p.at])); {
			p.at++
		}
		return p.text[start:p.at], false
	}
	if quote == '\'' {
		p.fail(start, "a string in single quotes")
	}
	for p.at++; p.at < len(p.text) && p.text[p.at] != quote && p.text[p.at] != '\n'; p.at++ {
		if p.text[p.at] == '\\' && p.at+1 < len(p.text) {
			p.at++
		}
	}
	text = p.unescape(p.text[start+1:p.at], start)
	if p.at < len(p.text) && p.text[p.at] == quote {
		p.at++
	} else {
		p.garble(start, "a string that does not end")
	}
	return text, true
}

func (p *jsonParser) unescape(raw string, start int) string {
	if !strings.Contains(raw, `\`) {
		return raw
	}
	var text string
	if json.Unmarshal([]byte(`"`+raw+`"`), &text) == nil {
		return text
	}
	p.fail(start, "a bad escape in a string")
	var out strings.Builder
	for raw != "" {
		r, _, rest, err := strconv.UnquoteChar(raw, '"')
		if err != nil {
			// VS Code drops an unknown escape. Keeping its letter would split the word around it.
			raw = raw[min(len(raw), 1+strings.Count(raw[:1], `\`)):]
			continue
		}
		out.WriteRune(r)
		raw = rest
	}
	return out.String()
}
