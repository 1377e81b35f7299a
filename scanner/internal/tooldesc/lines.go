package tooldesc

import (
	"bytes"
	"slices"
)

// field is a line of the form "key: value".
type field struct {
	key []byte
	// indent is the key's column, and valueAt the offset of the value in the line.
	indent, valueAt int
	startsItem      bool
}

// readField allows a list's dash before the key, and Markdown's marks around it.
func readField(line []byte) (f field, ok bool) {
	const longestKey = 60
	rest := bytes.TrimLeft(line, " \t-*#>")
	f.indent = len(line) - len(rest)
	colon := bytes.IndexByte(rest[:min(len(rest), longestKey)], ':')
	if colon < 0 {
		return f, false
	}
	f.key, f.startsItem = bytes.Trim(rest[:colon], "*\"'` "), bytes.IndexByte(line[:f.indent], '-') >= 0
	f.valueAt = len(line) - len(bytes.TrimLeft(rest[colon+1:], " \t*"))
	return f, true
}

func (f field) name(line []byte) []byte { return bytes.Trim(line[f.valueAt:], "*\"'` \t\r\n") }

// longestListed is the most bytes of a listing that count as one tool's, as nothing marks where the last one ends.
const longestListed = 8 << 10

// readListing reads tools as hosts show them to a model: a line "Tool: name", and then a line "Description: …".
func readListing(c *collection, listing text) {
	if !bytes.Contains(listing.bytes, []byte("Description")) && !bytes.Contains(listing.bytes[:min(len(listing.bytes), longestLone)], []byte("description:")) {
		return
	}
	var current *tool
	start, at := -1, 0
	end := func() {
		if start >= 0 {
			c.add(current, listing.part(start, at))
		}
		current, start = nil, -1
	}
	for line := range bytes.Lines(listing.bytes) {
		if current == nil && !mayNameTool(line) {
			at += len(line)
			continue
		}
		f, isField := readField(line)
		isOverlong := start >= 0 && at-start > longestListed
		switch {
		case isField && isAnyOf(f.key, "tool", "tool name", "tool_name") && len(f.name(line)) > 0:
			end()
			name, _, isOneLine := bytes.Cut(line, []byte("Description:"))
			if current = c.newTool(f.name(name)); isOneLine {
				start = at + len(name) + len("Description:")
			}
		case current == nil:
		case start < 0 && isField && isDescriptionKey(f.key):
			start = at + f.valueAt
		case line[0] == '#' || isOverlong:
			end()
		case isField && f.startsItem:
			name, _, _ := bytes.Cut(f.key, []byte(" "))
			current.parameters[nameKey(name)] = true
		case start < 0 && !isField && len(bytes.TrimSpace(line)) > 0:
			end()
		}
		at += len(line)
	}
	end()
}

// mayNameTool is true if a line's first letters are "tool". It spares most lines the reading of their field.
func mayNameTool(line []byte) bool {
	first := slices.IndexFunc(line, func(b byte) bool { return b >= 'A' && b != '`' })
	return first >= 0 && isAnyOf(line[first:min(len(line), first+len("tool"))], "tool")
}

// mapping is the keys of a YAML file that stand at one indent, under one key.
type mapping struct {
	indent int
	// key is the one that it stands under, and lastKey its own latest.
	key, lastKey, name                    []byte
	inToolList, hasSchema, hasDescription bool
	firstText, firstKey                   int
}

// yamlReader reads block mappings by their indents. A parser would refuse a
// file with one fault, and would not tell where a value ends.
type yamlReader struct {
	*collection
	open  []mapping
	texts []text
	keys  [][]byte
}

func readYAML(c *collection, source []byte) {
	r := yamlReader{collection: c}
	for at := 0; at < len(source); {
		line := lineAt(source, at)
		f, isField := readField(line)
		end := at + len(line)
		if isField && bytes.IndexByte(line[:f.indent], '#') < 0 {
			m := r.enter(f)
			hasValue := len(bytes.TrimSpace(line[f.valueAt:])) > 0
			isText := hasValue || !startsMapping(lineAt(source, end))
			switch {
			case isDescriptionKey(f.key) && isText:
				end = endOfValue(source, end, f.indent)
				m.hasDescription, r.texts = true, append(r.texts, scalar(source, at+f.valueAt, end))
			case isNameKey(f.key):
				m.name, r.keys = f.name(line), append(r.keys, f.name(line))
			default:
				m.hasSchema, r.keys = m.hasSchema || isSchemaKey(f.key), append(r.keys, f.key)
			}
		}
		at = end
	}
	for len(r.open) > 0 {
		r.leave()
	}
}

func lineAt(source []byte, at int) []byte {
	if i := bytes.IndexByte(source[at:], '\n'); i >= 0 {
		return source[at : at+i+1]
	}
	return source[at:]
}

func startsMapping(line []byte) bool {
	f, isField := readField(line)
	return isField && isToolName(f.key)
}

// endOfValue passes the lines that are blank or indented further than a key.
func endOfValue(source []byte, at, indent int) int {
	for at < len(source) {
		line := lineAt(source, at)
		if rest := bytes.TrimLeft(line, " \t\r\n"); len(rest) > 0 && len(line)-len(rest) <= indent {
			break
		}
		at += len(line)
	}
	return at
}

func scalar(source []byte, start, end int) (value text) {
	if start < end && source[start] == '"' {
		value.appendLiteral(source, token{start: start + 1, end: end})
		return value
	}
	return verbatim(source, end-len(bytes.TrimLeft(source[start:end], "|>+-'")), end)
}

// enter returns the mapping that a field belongs to.
func (r *yamlReader) enter(f field) *mapping {
	for len(r.open) > 0 {
		last := &r.open[len(r.open)-1]
		if last.indent < f.indent {
			break
		}
		if last.indent == f.indent && !f.startsItem {
			last.lastKey = f.key
			return last
		}
		r.leave()
	}
	m := mapping{indent: f.indent, lastKey: f.key, firstText: len(r.texts), firstKey: len(r.keys)}
	if len(r.open) > 0 {
		parent := &r.open[len(r.open)-1]
		m.key = parent.lastKey
		inTableOfTools := isToolListKey(parent.key) && parent.name == nil && !parent.hasDescription
		m.inToolList = isToolListKey(m.key) || inTableOfTools
	}
	r.open = append(r.open, m)
	return &r.open[len(r.open)-1]
}

func (r *yamlReader) leave() {
	m := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	isTool := m.inToolList && m.hasDescription || m.hasSchema && m.name != nil
	if !isTool {
		return
	}
	if m.name == nil {
		m.name = m.key
	}
	t := r.newTool(m.name)
	for _, key := range r.keys[m.firstKey:] {
		t.parameters[nameKey(key)] = true
	}
	for _, described := range r.texts[m.firstText:] {
		r.add(t, described)
	}
	r.texts, r.keys = r.texts[:m.firstText], r.keys[:m.firstKey]
}
