package document

import "strings"

// SubsectionKey is the key under which a git config section holds its own name.
const SubsectionKey = "@name"

// parseGitConfig follows git's own reader: a key may follow a header on its
// line, a backslash joins lines, and quotes may start anywhere in a value.
func parseGitConfig(d *Document, root *Node, text string) {
	section := root
	for at := 0; at < len(text) && !d.full(); {
		switch c := text[at]; c {
		case ' ', '\t', '\n', '\r':
			at++
		case '#', ';':
			at = lineEnd(text, at)
		case '[':
			section, at = gitSection(d, root, text, at)
		default:
			at = gitVariable(d, section, text, at)
		}
	}
}

func gitSection(d *Document, root *Node, text string, start int) (section *Node, next int) {
	var header strings.Builder
	at, quoted, breaks := start+1, false, 0
	for ; at < len(text) && breaks < 2 && (quoted || text[at] != ']' && text[at] != '\n'); at++ {
		switch {
		case text[at] == '\n':
			// Decoding turned a carriage return in the name into this.
			breaks++
			header.WriteByte('\n')
		case text[at] == '"':
			quoted = !quoted
		case text[at] == '\\' && at+1 < len(text) && text[at+1] != '\n':
			at++
			header.WriteByte(text[at])
		case text[at] == '\t' && !quoted:
			header.WriteByte(' ')
		default:
			header.WriteByte(text[at])
		}
	}
	if at == len(text) || text[at] != ']' {
		d.fail(start, "a section header that does not end")
		at = lineEnd(text, start)
	}
	name, subsection, named := strings.Cut(header.String(), " ")
	if !named {
		name, subsection, named = strings.Cut(name, ".")
	}
	if !named {
		return d.add(root, Object, name, start), at + 1
	}
	section = d.add(root, Object, name+"."+strings.TrimLeft(subsection, " "), start)
	d.addScalar(section, SubsectionKey, subsection, start, min(at+1, len(text)))
	return section, at + 1
}

func gitVariable(d *Document, section *Node, text string, start int) (next int) {
	end := lineEnd(text, start)
	at := start + strings.IndexAny(text[start:end]+"\n", "=#;\n")
	name := strings.TrimSpace(text[start:at])
	if strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || strings.Contains(name, " ") || section.Parent == nil {
		d.fail(start, "not a git config line")
	}
	if at == end || text[at] != '=' {
		d.addScalar(section, name, "true", start, end)
		return end
	}
	var value strings.Builder
	quoted, kept := false, 0
	for at++; at < len(text) && (quoted || !strings.ContainsRune("\n#;", rune(text[at]))); at++ {
		c := text[at]
		switch {
		case c == '"':
			quoted = !quoted
		case c == '\\' && at+1 < len(text):
			at++
			value.WriteString(gitEscape(text[at]))
		case c == '\n':
			// Decoding turned a carriage return into this, or the quote is not closed.
			value.WriteByte(c)
			if strings.Count(text[at+1:lineEnd(text, at+1)], `"`)%2 == 0 {
				d.fail(start, "a quote that does not end")
				d.addScalar(section, name, value.String(), start, at)
				return at
			}
		case value.Len() > 0 || quoted || c != ' ' && c != '\t':
			value.WriteByte(c)
		}
		if quoted || c != ' ' && c != '\t' {
			kept = value.Len()
		}
	}
	d.addScalar(section, name, value.String()[:kept], start, at)
	return at
}

func gitEscape(c byte) string {
	switch c {
	case '\n':
		return ""
	case 'n':
		return "\n"
	case 't':
		return "\t"
	}
	return string([]byte{c})
}

// LineKey holds each line of a file that has no keys.
const LineKey = "@line"

// parseLines makes a list of the lines that are not "#" comments.
func parseLines(d *Document, root *Node, text string) {
	start, list := 0, d.add(root, List, LineKey, 0)
	for line := range strings.Lines(text) {
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' && !d.full() {
			d.addScalar(list, "", content, start, start+len(strings.TrimRight(line, "\n")))
		}
		start += len(line)
	}
}

// parseDotenv reads each line by itself, since dotenv readers skip those that they do not understand.
func parseDotenv(d *Document, root *Node, text string) {
	start := 0
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if rest, ok := strings.CutPrefix(content, "export"); ok && rest != strings.TrimSpace(rest) {
			content = strings.TrimSpace(rest)
		}
		if name, value, ok := cutKey(content); ok && content[0] != '#' && !d.full() {
			d.addScalar(root, name, dotenvValue(d, text, strings.TrimSpace(value), start+len(line)), start, start+len(strings.TrimRight(line, "\n")))
		}
		start += len(line)
	}
}

// dotenvValue unquotes a value whose line ends at next.
func dotenvValue(d *Document, text, value string, next int) string {
	if value == "" || !strings.ContainsAny(value[:1], "\"'`") {
		value, _, _ = strings.Cut(value, " #")
		return strings.TrimSpace(value)
	}
	inner, _, closed := strings.Cut(value[1:], value[:1])
	if closed {
		return inner
	}
	if d.Fault == nil {
		if rest, _, closed := strings.Cut(text[next:], value[:1]); closed {
			return inner + "\n" + rest[:min(len(rest), maxKey)]
		}
	}
	d.fail(next-1, "a quote that does not end")
	return inner
}
