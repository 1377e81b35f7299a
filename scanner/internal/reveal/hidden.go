package reveal

import (
	"bytes"
)

// Padding is the name of text that white space pushes out of sight.
const Padding = "padding"

const (
	// paddingColumns and paddingLines push text off a screen.
	paddingColumns = 120
	paddingLines   = 40
	// attributeReach bounds a tag, a link or a command's argument.
	attributeReach = 4096
)

// hiddenFinder reads a text from left to right, and never looks for the same closer twice in vain.
type hiddenFinder struct {
	text   []byte
	ranges []Range
	// next caches where each closer next occurs; len(text) if it does not.
	next map[string]int
	// hiding holds the ".class" and "#id" selectors that the text's style sheets hide.
	hiding map[string]bool
}

var opensMarkup = func() (table [256]bool) {
	for _, b := range []byte("<`[]\\{\n\t\x1b") {
		table[b] = true
	}
	return table
}()

func findHidden(text []byte, fences []Range) []Range {
	f := hiddenFinder{text: text, next: map[string]int{}, hiding: hidingSelectors(text)}
	for at := 0; at < len(text); {
		if len(fences) > 0 && at >= fences[0].Start {
			at, fences = max(at, fences[0].End), fences[1:]
			continue
		}
		if b := text[at]; !opensMarkup[b] && (b != ' ' || at+1 == len(text) || text[at+1] != ' ') {
			at++
			continue
		}
		at = max(at+1, f.markup(at))
	}
	return f.ranges
}

// markup reads the construct at an offset and returns where to go on.
func (f *hiddenFinder) markup(at int) int {
	rest := f.text[at:]
	has := func(prefix string) bool { return len(rest) >= len(prefix) && string(rest[:len(prefix)]) == prefix }
	switch rest[0] {
	case '`':
		marks := len(rest) - len(bytes.TrimLeft(rest, "`"))
		if end := f.find("```"[:min(marks, 3)], at+marks); marks < 3 && end < f.find("\n", at) {
			return end + marks
		}
		return at + marks
	case '<':
		if has("<!--") {
			return f.hide(at+4, f.find("-->", at+4), "an HTML comment")
		}
		return f.element(at)
	case '{':
		if end := f.find("*/", at); has("{/*") && end < len(f.text) {
			return f.hide(at+3, end, "an MDX comment")
		}
	case '[':
		if end := f.find("]", at); at > 0 && f.text[at-1] == '!' && end-at < attributeReach && end < len(f.text) {
			return f.hide(at+1, end, "alt text")
		}
	case ']':
		return f.linkTitle(at)
	case '\\':
		for _, command := range []string{`\phantom{`, `\textcolor{white}{`, `\color{white}`, `\hphantom{`, `\vphantom{`} {
			if has(command) {
				return f.hide(at+len(command), f.groupEnd(at+len(command)), "a TeX command")
			}
		}
	case 0x1b:
		if has("\x1b[8m") {
			return f.hide(at+4, f.find("\x1b", at+4), "a terminal escape")
		}
	default:
		return f.whiteSpace(at)
	}
	return at
}

func (f *hiddenFinder) hide(start, end int, name string) int {
	if last := len(f.ranges) - 1; start < end && (last < 0 || start >= f.ranges[last].End) {
		f.ranges = append(f.ranges, Range{start, end, name})
	}
	return end
}

// find returns the next offset of a closer, or the text's length.
func (f *hiddenFinder) find(closer string, from int) int {
	if at, ok := f.next[closer]; ok && at >= from {
		return at
	}
	at := len(f.text)
	if from < at {
		if found := bytes.Index(f.text[from:], []byte(closer)); found >= 0 {
			at = from + found
		}
	}
	f.next[closer] = at
	return at
}

func (f *hiddenFinder) groupEnd(start int) int {
	depth, limit := 1, min(len(f.text), start+attributeReach)
	for at := start; at < limit; at++ {
		switch f.text[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return limit
}

// linkTitle finds the title of a Markdown link, or of a link definition: Markdown's way to write a comment.
func (f *hiddenFinder) linkTitle(at int) int {
	if at+2 >= len(f.text) || f.text[at+1] != '(' && f.text[at+1] != ':' {
		return at
	}
	inline, target := f.text[at+1] == '(', at+2
	if !inline && f.text[target] == ' ' {
		target++
	}
	title := f.find(" ", target) + 1
	end := f.find("\n", at)
	if title >= end || inline && f.find(")", at) < title {
		return at
	}
	switch opener := f.text[title]; {
	case opener != '"' && opener != '\'' && (inline || opener != '('):
		return at
	case inline:
		return f.hide(title+1, min(end, f.find(string(opener)+")", title+1)), "a link title")
	}
	return f.hide(title+1, end, "a Markdown comment")
}

// whiteSpace finds text after long padding, and reStructuredText comments.
func (f *hiddenFinder) whiteSpace(at int) int {
	columns, lines, end := 0, 0, at
scan:
	for ; end < len(f.text); end++ {
		switch f.text[end] {
		case ' ':
			columns++
		case '\t':
			columns += 4
		case '\n':
			columns, lines = 0, lines+1
		default:
			break scan
		}
	}
	switch rest := f.text[end:]; {
	case len(rest) == 0 || rest[0] == '|':
	case lines >= paddingLines:
		return f.hide(end, f.find("\n\n", end), Padding)
	case columns >= paddingColumns:
		return f.hide(end, f.find("\n", end), Padding)
	case lines > 0 && len(rest) > 4 && string(rest[:3]) == ".. " && isLetter(rest[3]):
		if f.find("::", end) >= f.find("\n", end) {
			return f.hide(end+3, f.find("\n\n", end), "a comment")
		}
	}
	return end
}
