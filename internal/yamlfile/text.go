package yamlfile

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/textenc"
)

// Text returns a file's bytes as UTF-8. Where no-break spaces and curly quotes stand
// for YAML's own syntax, as in text from a web page, they become plain ones. Inside
// a value they stay, unless every space of the file, syntax too, became a no-break one.
func Text(content []byte) []byte {
	written := string(textenc.Decode(content))
	text := mendSyntax(written)
	if allReplaced := !strings.Contains(written, " ") && strings.Contains(text, " "); allReplaced {
		text = plainSpaces(text)
	}
	return []byte(text)
}

// mendSyntax parses the text with all such characters replaced, and then puts back those inside values.
func mendSyntax(written string) string {
	plain := plainSyntax(written)
	if plain == written {
		return written
	}
	layout, err := newLayout("", plain)
	if err != nil || layout.Top == nil {
		return plain // Parse says what is wrong with it
	}
	text, original := []rune(plain), []rune(written)
	layout.eachValueLine(layout.Top, func(start, end int) {
		end = min(end, len(text))
		copy(text[min(start, end):end], original[min(start, end):end])
	})
	return string(text)
}

// ReadLayout parses a file's bytes for an editor.
func ReadLayout(file string, content []byte) (*Layout, error) {
	return newLayout(file, plainSyntax(string(textenc.Decode(content))))
}

// eachValueLine visits the part of each line that lies inside a scalar below node, without the indentation.
func (l *Layout) eachValueLine(node *yaml.Node, visit func(start, end int)) {
	for _, child := range node.Content {
		l.eachValueLine(child, visit)
	}
	if node.Kind != yaml.ScalarNode || node.Value == "" {
		return
	}
	isPlain := node.Style&^yaml.TaggedStyle == 0
	for start, end := l.span(node); start < end; {
		stop := min(end, l.lineEnd(start))
		next := l.skipBlanks(stop)
		// Spaces at the end of a line are no part of a value without quotes.
		for isPlain && stop > start && l.Text[stop-1] == ' ' {
			stop--
		}
		visit(start, stop)
		start = next
	}
}

// span returns where a scalar's own characters stand in Text.
func (l *Layout) span(node *yaml.Node) (start, end int) {
	start = l.Offset(node)
	// An anchor or a tag comes first.
	for start < len(l.Text)-1 && strings.ContainsRune("&!", l.Text[start]) {
		start = l.skipBlanks(start + slices.IndexFunc(l.Text[start:], isBlank))
	}
	start = min(start, len(l.Text)-1)
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return start + 1, l.endOfQuotes(start)
	}
	isBlock := node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	if isBlock {
		start = l.skipBlanks(l.lineEnd(start))
	}
	// These styles have no escapes, so the text holds each character of the value but the blanks.
	end = start
	for _, r := range node.Value {
		if !isBlank(r) {
			end = min(l.skipBlanks(end)+1, len(l.Text))
		}
	}
	if isBlock && end > start {
		end = l.lineEnd(end - 1)
	}
	return start, end
}

func (l *Layout) endOfQuotes(open int) int {
	mark, end := l.Text[open], open+1
	for ; end < len(l.Text)-1; end++ {
		isEscape := mark == '"' && l.Text[end] == '\\'
		isDoubled := mark == '\'' && l.Text[end] == mark && l.Text[end+1] == mark
		if isEscape || isDoubled {
			end++
		} else if l.Text[end] == mark {
			break
		}
	}
	return min(end, len(l.Text))
}

func (l *Layout) lineEnd(at int) int {
	next, _ := slices.BinarySearch(l.LineStarts, at+1)
	return l.LineStarts[next] - 1
}

func (l *Layout) skipBlanks(at int) int {
	for at < len(l.Text) && isBlank(l.Text[at]) {
		at++
	}
	return at
}

func isBlank(r rune) bool { return strings.ContainsRune(" \t"+lineEnds, r) }

func plainSpaces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", " "), "\u202f", " ")
}

// plainSyntax replaces all that could be syntax, one character by one.
func plainSyntax(text string) string {
	if text = plainSpaces(text); !strings.ContainsAny(text, "“”„‘’") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(straightenQuotes([]rune(line)))
	}
	return out.String()
}

func straightenQuotes(line []rune) string {
	previous := ':' // the last character that is not a space; a value may start a line
	for i := 0; i < len(line); i++ {
		if straight := straightQuote(line[i]); straight != 0 && strings.ContainsRune(":-[{,", previous) {
			end := closingQuote(line, i, straight)
			if end < 0 {
				break
			}
			line[i], line[end] = straight, straight
			i = end
		}
		if line[i] != ' ' && line[i] != '\t' {
			previous = line[i]
		}
	}
	return string(line)
}

// closingQuote finds the quote of the opener's kind after which a value can end.
func closingQuote(line []rune, open int, straight rune) int {
	for i := open + 1; i < len(line); i++ {
		if straightQuote(line[i]) != straight || line[open] == straight && line[i] != straight {
			continue
		}
		next := i + 1
		for next < len(line) && line[next] == ' ' {
			next++
		}
		if next == len(line) || strings.ContainsRune(":,]}#\n", line[next]) {
			return i
		}
	}
	return -1
}

func straightQuote(r rune) rune {
	switch r {
	case '"', '“', '”', '„':
		return '"'
	case '\'', '‘', '’':
		return '\''
	}
	return 0
}
