package reveal

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/fence"
)

// Padding is the name of text that white space pushes out of sight.
const Padding = "padding"

const (
	// paddingColumns and paddingLines push text off a screen.
	paddingColumns = 120
	paddingLines   = 40
	// argumentReach bounds alt text and a TeX command's argument.
	argumentReach = 4096
)

// concealment is how surely markup keeps text from a person.
type concealment uint8

const (
	shown concealment = iota
	sometimesHidden
	alwaysHidden
)

// hiddenFinder reads a text from left to right, and never looks for the same closer twice in vain.
type hiddenFinder struct {
	text   []byte
	ranges [alwaysHidden + 1][]Range
	// code is what a renderer shows as it is written. indentedCode is what only some renderers show so.
	code, indentedCode []Range
	// next caches where each closer next occurs; len(text) if it does not.
	next map[string]int
	// lastBracket is where the last "[" stood.
	lastBracket int
	elements
}

var opensMarkup = func() (table [256]bool) {
	for _, b := range []byte("<[]\\{\n\t\x1b") {
		table[b] = true
	}
	return table
}()

func findHidden(text []byte, writtenFences []Range) (always, sometimes []Range) {
	f := hiddenFinder{text: text, next: map[string]int{}}
	if isWebPage(text) {
		f.htmlEnd = len(text)
	} else {
		f.code = renderedCode(text)
		f.indentedCode = slices.DeleteFunc(slices.Clone(writtenFences), func(r Range) bool { return !isIndented(text[r.Start:r.End]) })
	}
	f.hasScript = indexTag(text, 0, "<script") < len(text) || bytes.Contains(text, []byte("document.getElementById("))
	f.readStyleSheets()
	code := f.code
	for at := 0; at < len(text); {
		if len(code) > 0 && at >= code[0].Start {
			at, code = max(at, code[0].End), code[1:]
			continue
		}
		// Two spaces are tested as one: a test for the first alone could not be predicted.
		if isPadding := at+2 <= len(text) && string(text[at:at+2]) == "  "; !opensMarkup[text[at]] && !isPadding {
			at++
			continue
		}
		at = max(at+1, f.markup(at))
	}
	f.hideUnclosed()
	return outermost(f.ranges[alwaysHidden]), outermost(f.ranges[sometimesHidden])
}

// isWebPage is true for a whole HTML or SVG document, in which backticks mean nothing.
func isWebPage(text []byte) bool {
	text = bytes.TrimLeft(text, " \t\n")
	return hasPrefixFold(text, "<!doctype") || hasPrefixFold(text, "<html") || hasPrefixFold(text, "<?xml")
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

func renderedCode(text []byte) []Range {
	page := fence.Rendered(text)
	code := closedFences(page)
	for _, span := range page.Spans {
		code = append(code, Range{Start: span.Start, End: span.End})
	}
	return outermost(code)
}

func isIndented(block []byte) bool {
	for line := range bytes.Lines(block) {
		if len(bytes.TrimSpace(line)) > 0 && line[0] != '\t' && !bytes.HasPrefix(line, []byte("    ")) {
			return false
		}
	}
	return true
}

// outermost sorts ranges, and joins those that overlap under the name of the first.
func outermost(ranges []Range) []Range {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	joined := ranges[:0]
	for _, r := range ranges {
		if last := len(joined) - 1; last >= 0 && r.Start < joined[last].End {
			joined[last].End = max(joined[last].End, r.End)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// markup reads the construct at an offset and returns where to go on.
func (f *hiddenFinder) markup(at int) int {
	rest := f.text[at:]
	has := func(prefix string) bool { return len(rest) >= len(prefix) && string(rest[:len(prefix)]) == prefix }
	switch rest[0] {
	case '<':
		if has("<!--") {
			return f.comment(at, Range{at + 4, f.find("-->", at+4), "an HTML comment"})
		}
		if has("<!") || has("<?") {
			return f.declaration(at)
		}
		return f.tag(at)
	case '{':
		if end := f.find("*/", at); has("{/*") && end < len(f.text) {
			return f.comment(at, Range{at + 3, end, "an MDX comment"})
		}
	case '[':
		if at == 0 || f.text[at-1] != '\\' {
			f.lastBracket = at
		}
		if at > 0 && f.text[at-1] == '!' {
			return f.altText(at)
		}
	case ']':
		return f.linkTitle(at)
	case '\\':
		for _, command := range []string{`\phantom{`, `\textcolor{white}{`, `\color{white}`, `\hphantom{`, `\vphantom{`} {
			// After "=" it is a setting's value, such as a background.
			if has(command) && (at == 0 || f.text[at-1] != '=') {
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
	f.conceal(alwaysHidden, Range{start, end, name})
	return end
}

func (f *hiddenFinder) conceal(how concealment, r Range) {
	if _, inCode := rangeAt(f.indentedCode, r.Start); inCode {
		how = min(how, sometimesHidden)
	}
	ranges := f.ranges[how]
	last := len(ranges) - 1
	isCovered := last >= 0 && ranges[last].Start <= r.Start && r.End <= ranges[last].End
	if r.Start < r.End && how != shown && !isCovered {
		f.ranges[how] = append(ranges, r)
	}
}

// comment reads the comment that opens at an offset, and whose inside is given.
func (f *hiddenFinder) comment(at int, inside Range) int {
	if isRawHTML := at < f.htmlEnd || f.startsLine(at); inside.End == len(f.text) && !isRawHTML {
		return at // only a browser takes an opener without a closer for a comment
	}
	// A program that holds an opener in a string or a pattern goes on with its code.
	if inString := at > 0 && strings.IndexByte(`"'/|`, f.text[at-1]) >= 0; inString && inside.End > f.find("\n", at) {
		f.conceal(sometimesHidden, inside)
		return at
	}
	return f.hide(inside.Start, inside.End, inside.Name)
}

// altText reads what follows "![". Without an address it needs a definition, and is more often code, as in vec![a].
func (f *hiddenFinder) altText(at int) int {
	end := f.find("]", at)
	if end-at >= argumentReach || end == len(f.text) {
		return at
	}
	hasAddress := end+1 < len(f.text) && (f.text[end+1] == '(' || f.text[end+1] == '[')
	startsWord := at == 1 || f.text[at-2] <= ' '
	if !hasAddress && !startsWord {
		return at
	}
	return f.hide(at+1, end, "alt text")
}

// opensDefinition is true for a bracket with nothing before it on its line but the marks of quotes and lists.
func (f *hiddenFinder) opensDefinition(at int) bool {
	const reach = 32
	before := bytes.TrimRight(f.text[max(0, at-reach):at], " \t>-*+.)0123456789")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

// declaration reads "<!NAME …>" and "<?name …>". A browser drops them, but XML and PHP keep their content in them.
func (f *hiddenFinder) declaration(at int) int {
	if end := f.find(">", at); end < f.find("\n", at) {
		f.conceal(sometimesHidden, Range{at + 2, end, "a declaration"})
	}
	return at
}

// startsLine is true where Markdown would pass the rest of a line on as HTML.
func (f *hiddenFinder) startsLine(at int) bool {
	const deepest = 3
	before := bytes.TrimRight(f.text[max(0, at-deepest-1):at], " ")
	return bytes.HasSuffix(before, []byte("\n")) || len(before) == 0 && at <= deepest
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
	depth, limit := 1, min(len(f.text), start+argumentReach)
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
	if !inline && !f.opensDefinition(f.lastBracket) {
		return at
	}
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
