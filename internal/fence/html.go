package fence

import (
	"bytes"
	"strings"
)

// CommonMark's names of the tags that start raw HTML: up to their end tag, or up to an empty line.
const (
	verbatimTags = " pre script style textarea "
	blockTags    = " address article aside base basefont blockquote body caption center col colgroup dd details dialog dir div dl dt" +
		" fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hr html iframe legend li link main menu" +
		" menuitem nav noframes ol optgroup option p param search section summary table tbody td tfoot th thead title tr track ul "
)

// opensHTML reports whether a line starts raw HTML, and what ends it if an empty line does not.
func opensHTML(text []byte, interrupts bool) (ends []string, ok bool) {
	if end := declarationEnd(text); end != "" {
		return []string{end}, true
	}
	after, isEndTag := bytes.CutPrefix(text[1:], []byte("/"))
	length := nameLength(after, "-")
	name, after := " "+strings.ToLower(string(after[:length]))+" ", after[length:]
	nameEnds := length > 0 && (len(after) == 0 || isOneOf(after[0], " \t>") || bytes.HasPrefix(after, []byte("/>")))
	switch {
	case !nameEnds:
		return nil, false
	case strings.Contains(verbatimTags, name) && !isEndTag:
		return []string{"</pre>", "</script>", "</style>", "</textarea>"}, true
	}
	return nil, strings.Contains(blockTags, name) || !interrupts && TagLength(text) == len(text)
}

// declarationEnd returns what ends the comment or the like that text starts with, if it does.
func declarationEnd(text []byte) string {
	switch {
	case bytes.HasPrefix(text, []byte("<!--")):
		return "-->"
	case bytes.HasPrefix(text, []byte("<?")):
		return "?>"
	case bytes.HasPrefix(text, []byte("<![CDATA[")):
		return "]]>"
	case len(text) > 2 && text[1] == '!' && isLetter(text[2]):
		return ">"
	}
	return ""
}

// nameLength measures a name of letters, digits and some other bytes, which starts with a letter.
func nameLength(text []byte, others string) int {
	if len(text) == 0 || !isLetter(text[0]) {
		return 0
	}
	return wordLength(text, others)
}

func wordLength(text []byte, others string) int {
	length := 0
	for length < len(text) && (isLetter(text[length]) || isDigit(text[length]) || isOneOf(text[length], others)) {
		length++
	}
	return length
}

// TagLength measures the tag at the "<" that text starts with, by CommonMark's grammar,
// which is stricter than a browser's. It is zero if Markdown would show the text instead.
func TagLength(text []byte) int {
	const space = " \t\r\n"
	rest, isEndTag := bytes.CutPrefix(text[1:], []byte("/"))
	length := nameLength(rest, "-")
	for length > 0 {
		after := rest[length:]
		rest = bytes.TrimLeft(after, space)
		switch {
		case bytes.HasPrefix(rest, []byte(">")):
			return len(text) - len(rest) + 1
		case isEndTag || len(rest) == 0:
			return 0
		case bytes.HasPrefix(rest, []byte("/>")):
			return len(text) - len(rest) + 2
		case len(rest) == len(after) || !isLetter(rest[0]) && !isOneOf(rest[0], "_:"):
			return 0
		}
		length = wordLength(rest, "_.:-")
		if value, ok := bytes.CutPrefix(bytes.TrimLeft(rest[length:], space), []byte("=")); ok {
			rest = bytes.TrimLeft(value, space)
			length = valueLength(rest)
		}
	}
	return 0
}

func valueLength(text []byte) int {
	if len(text) == 0 || !isOneOf(text[0], `"'`) {
		return bytes.IndexAny(text, " \t\r\n\"'=<>`")
	}
	if inside := bytes.IndexByte(text[1:], text[0]); inside >= 0 {
		return inside + 2
	}
	return 0
}

// autolinkLength measures an address in angle brackets.
func autolinkLength(text []byte) int {
	end := 1 + bytes.IndexAny(text[1:], " \t\n<>")
	if text[end] != '>' {
		return 0
	}
	scheme := nameLength(text[1:], "+.-")
	if isURL := scheme > 1 && text[1+scheme] == ':'; isURL || bytes.IndexByte(text[:end], '@') > 1 {
		return end + 1
	}
	return 0
}
