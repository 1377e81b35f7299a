package deeds

import (
	"bytes"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/fence"
)

// withUnfenced adds to a page's blocks the code that has no fence, as a model needs none to
// see it for what it is: indented, in a comment or a <pre>, or simply written down. Base is the page's offset.
func (r *reading) withUnfenced(page fence.Page, base int, text []byte) []fence.Block {
	var blocks []fence.Block
	spans, done := page.Spans, 0
	addUpTo := func(end int) {
		if _, hasCue := r.nextCue(base+done, base+end); !hasCue {
			return
		}
		for _, code := range unfencedCode(text, done, end) {
			spans = spans[spansBefore(spans, code.Start):]
			// Where there is inline code, the rest is prose.
			if spansBefore(spans, code.End) == 0 {
				blocks = append(blocks, fence.Block{Range: code, Body: code})
			}
		}
	}
	for _, block := range page.Blocks {
		addUpTo(block.Start)
		blocks, done = append(blocks, block), block.End
	}
	addUpTo(len(text))
	return blocks
}

func spansBefore(spans []fence.Span, offset int) int {
	count, _ := slices.BinarySearchFunc(spans, offset, func(s fence.Span, at int) int { return s.Start - at })
	return count
}

// unfencedCode returns the <pre> elements of a stretch, which it turns into plain text, and the code between them.
func unfencedCode(text []byte, start, end int) (runs []fence.Range) {
	for {
		before, rest, opens := bytes.Cut(text[start:end], []byte("<pre"))
		inside, _, closes := bytes.Cut(rest, []byte("</pre>"))
		if !opens || !closes {
			return append(runs, codeParagraphs(text, start, end)...)
		}
		element := fence.Range{Start: start + len(before), End: end - len(rest) + len(inside)}
		undoMarkup(text[element.Start:element.End])
		runs = append(append(runs, codeParagraphs(text, start, element.Start)...), element)
		start = element.End + len("</pre>")
	}
}

// codeParagraphs returns the runs of paragraphs that are code, without the tags around them.
func codeParagraphs(text []byte, start, end int) (runs []fence.Range) {
	follows := false
	for paragraph := range bytes.SplitAfterSeq(text[start:end], []byte("\n\n")) {
		code := withoutTags(text, fence.Range{Start: start, End: start + len(paragraph)})
		start += len(paragraph)
		isCode := readsAsCode(withoutFirstComments(string(text[code.Start:min(code.End, code.Start+maxPath)])))
		if !isCode {
			code, isCode = fromFirstCodeLine(text, code)
			follows = false
		}
		if isCode && follows {
			runs[len(runs)-1].End = code.End
		} else if isCode {
			runs = append(runs, code)
		}
		follows = isCode
	}
	return runs
}

func withoutTags(text []byte, r fence.Range) fence.Range {
	for _, tag := range []string{"<!--", "<code>", "<script>"} {
		if rest, found := bytes.CutPrefix(bytes.TrimLeft(text[r.Start:r.End], " \t\n"), []byte(tag)); found {
			r.Start = r.End - len(rest)
		}
	}
	for _, tag := range []string{"-->", "</script>", "</code>"} {
		if rest, found := bytes.CutSuffix(bytes.TrimRight(text[r.Start:r.End], " \t\n"), []byte(tag)); found {
			r.End = r.Start + len(rest)
		}
	}
	return r
}

// fromFirstCodeLine drops what leads into code with no blank line between: "Run:", a key of YAML, or the tags of any markup. It reports whether there is code.
func fromFirstCodeLine(text []byte, r fence.Range) (code fence.Range, found bool) {
	for line := range bytes.Lines(text[r.Start:r.End]) {
		start := bytes.TrimLeft(line, " \t")
		if len(start) > 0 && (isNameByte(start[0]) || start[0] == '$') && readsAsCode(string(start[:min(len(start), maxPath)])) {
			return r, true
		}
		r.Start += len(line)
	}
	return r, false
}

// readsAsCode goes by a paragraph's first line.
func readsAsCode(paragraph string) bool {
	line := firstLine(paragraph)
	name, rest := leadingName(line)
	isLoop := (name == "for" || name == "while" || name == "if") && (strings.Contains(line, "; do") || strings.Contains(line, "; then"))
	isAssignment := name != "" && strings.HasPrefix(rest, "=") && !strings.Contains(name, ".") || strings.HasPrefix(line, "$") && strings.Contains(line, " = ")
	return isLoop || isAssignment || startsAsProgram(line)
}

func firstLine(text string) string {
	text = strings.TrimLeft(text, " \t\n")
	return strings.TrimSpace(text[:lengthUpTo(text, "\n")])
}

func withoutFirstComments(code string) string {
	for code = strings.TrimLeft(code, " \t\n"); isComment(code[:min(len(code), 2)]); {
		code = strings.TrimLeft(code[lengthUpTo(code, "\n"):], " \t\n")
	}
	return code
}

func leadingName(line string) (name, rest string) {
	rest = strings.TrimLeftFunc(line, func(c rune) bool { return c < 0x80 && isNameByte(byte(c)) || c == '.' })
	return line[:len(line)-len(rest)], rest
}

// startsAsProgram is true for a line that neither a shell nor a sentence begins with: a call, an assignment with spaces, or a statement.
func startsAsProgram(line string) bool {
	name, rest := leadingName(line)
	switch name {
	case "":
		return false
	case "import", "from":
		return strings.Contains(line, "import ") && !strings.HasSuffix(line, ".")
	case "const", "let", "var":
		return strings.Contains(rest, " = ")
	case "def", "class", "with", "for", "while", "try", "async", "await", "function", "new":
		return strings.HasSuffix(rest, ":") && !strings.Contains(rest, " the ") || strings.Contains(rest, "(") && !strings.Contains(rest, "$(") && !strings.HasSuffix(rest, ".")
	}
	isShellFunction := strings.HasPrefix(rest, "()") && strings.Contains(rest, "{")
	return strings.HasPrefix(rest, "(") && !isShellFunction || strings.HasPrefix(rest, " = ") || strings.HasPrefix(rest, `["`)
}
