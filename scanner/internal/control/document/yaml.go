package document

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// maxAliased bounds the bytes of all values, which aliases can multiply.
const maxAliased = 16 << 20

type yamlReader struct {
	*Document
	text string
	// base is the offset of text in the file.
	base  int
	lines []int
	// last remembers one position, so that a long line is counted once.
	last  struct{ line, column, offset int }
	bytes int
}

func parseYAML(d *Document, root *Node, text string, base int) {
	if d.tooLargeForLibrary(text) {
		return
	}
	r := yamlReader{Document: d, text: text, base: base, lines: lineStarts(text)}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for !d.full() {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			line := 1
			_, _ = fmt.Sscanf(err.Error(), "yaml: line %d", &line) // some errors have no line
			d.garble(base+r.offset(line, 1), "not valid YAML")
			salvage(d, root, text, base)
			return
		}
		for _, content := range document.Content {
			r.add(root, "", content, content, 0)
		}
	}
}

// lineStarts counts lines as YAML does.
func lineStarts(text string) []int {
	starts := []int{0}
	for i, r := range text {
		if r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			starts = append(starts, i+utf8.RuneLen(r))
		}
	}
	return starts
}

func (r *yamlReader) offset(line, column int) int {
	line = min(max(line, 1), len(r.lines))
	if line != r.last.line || column < r.last.column {
		r.last.line, r.last.column, r.last.offset = line, 1, r.lines[line-1]
	}
	for ; r.last.column < column && r.last.offset < len(r.text); r.last.column++ {
		_, size := utf8.DecodeRuneInString(r.text[r.last.offset:])
		r.last.offset += size
	}
	return r.last.offset
}

// add converts a node. Everything below an alias is placed at the alias, which at is.
func (r *yamlReader) add(parent *Node, name string, node, at *yaml.Node, depth int) {
	r.convert(parent, name, node, r.offset(at.Line, at.Column), false, depth)
}

func (r *yamlReader) convert(parent *Node, name string, node *yaml.Node, start int, aliased bool, depth int) {
	if r.bytes += len(node.Value); r.bytes > maxAliased {
		r.stop(fmt.Sprintf("aliases that expand to more than %d MiB", maxAliased>>20))
	}
	if r.tooDeep(depth) {
		return
	}
	child := func(into *Node, name string, value, at *yaml.Node) {
		if aliased {
			r.convert(into, name, value, start, true, depth+1)
		} else {
			r.add(into, name, value, at, depth+1)
		}
	}
	switch node.Kind {
	case yaml.AliasNode:
		r.convert(parent, name, node.Alias, start, true, depth+1)
	case yaml.SequenceNode:
		list := r.Document.add(parent, List, name, r.base+start)
		for _, item := range node.Content {
			child(list, "", item, item)
		}
	case yaml.MappingNode:
		object := r.Document.add(parent, Object, name, r.base+start)
		for i := 0; i+1 < len(node.Content); i += 2 {
			key := node.Content[i]
			if key.Kind == yaml.AliasNode {
				key = key.Alias
			}
			// A merge adds keys under no name, which gives them the paths of the object's own.
			child(object, strings.TrimPrefix(key.Value, "<<"), node.Content[i+1], node.Content[i])
		}
	default:
		end := start + lineEnd(r.text[start:min(len(r.text), start+len(name)+len(node.Value)+maxKey)], 0)
		r.addScalar(parent, name, node.Value, r.base+start, r.base+end)
	}
}

// salvage reads "key: value" and "key = value" lines, for a file that its parser rejected.
// Lines that are indented below a value, or have no key, continue it.
func salvage(d *Document, root *Node, text string, base int) {
	var name string
	var value strings.Builder
	start, end, indent, continued := base, base, 0, false
	flush := func() {
		salvageValue(d, root, name, strings.TrimSpace(value.String()), start, end)
		value.Reset()
	}
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " \t-")
		depth := len(line) - len(content)
		key, rest, found := cutKey(content)
		switch {
		case d.full():
			return
		case strings.HasPrefix(content, "#"):
		case found && (!continued || depth <= indent):
			flush()
			rest = strings.TrimSpace(rest)
			name, start, end, indent = key, base+depth, base+len(strings.TrimRight(line, "\n")), depth
			continued = strings.HasPrefix(rest, "|") || strings.HasPrefix(rest, ">")
			if !continued {
				value.WriteString(rest + "\n")
			}
		default:
			value.WriteString(content)
		}
		base += len(line)
	}
	flush()
}

func cutKey(line string) (key, rest string, found bool) {
	end := strings.IndexAny(line, ":=")
	if end < 0 || strings.HasPrefix(line[end:], "://") {
		return "", "", false
	}
	key = strings.Trim(line[:end], " \t\"'")
	return key, line[end+1:], key != "" && !strings.ContainsAny(key, " \t")
}

func salvageValue(d *Document, root *Node, name, value string, start, end int) {
	if !strings.HasPrefix(value, "[") && !strings.HasPrefix(value, "{") {
		if value != "" && (value[0] == '"' || value[0] == '\'') {
			value, _, _ = strings.Cut(strings.TrimLeft(value, value[:1]), value[:1]+"\n")
			value = strings.TrimRight(value, `"'`)
		}
		d.addScalar(root, name, value, start, end)
		return
	}
	first := len(d.Nodes)
	(&jsonParser{Document: d, text: value}).value(root, name, 0, 0)
	for _, n := range d.Nodes[first:] {
		n.Start, n.End = start, end
	}
}
