package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

// document edits a config as text, since encoding it again would lose its layout.
// It takes one edit: positions are those of the text as it was read.
type document struct {
	text []rune
	// layout has the text as the parser saw it, character for character.
	layout *yamlfile.Layout
	top    *yaml.Node
	crlf   bool
}

func newDocument(file string, content []byte) (*document, error) {
	layout, err := yamlfile.ReadLayout(file, content)
	if err != nil {
		return nil, err
	}
	d := &document{text: []rune(string(textenc.Decode(content))), layout: layout, top: layout.Top}
	if d.top == nil || d.top.Kind != yaml.MappingNode {
		d.top = &yaml.Node{Kind: yaml.MappingNode}
	}
	if len(d.text) < len(layout.Text) {
		d.text = append(d.text, '\n')
	}
	d.crlf = bytes.Contains(bytes.ReplaceAll(content, []byte{0}, nil), []byte("\r\n"))
	return d, nil
}

func (d *document) bytes() []byte {
	if d.crlf {
		return []byte(strings.ReplaceAll(string(d.text), "\n", "\r\n"))
	}
	return []byte(string(d.text))
}

func (d *document) add(remote Remote) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	block, err := yaml.Marshal([]Remote{remote})
	if err := errors.Join(err, encoder.Encode(remote)); err != nil {
		return err
	}
	flow, list := strings.TrimSpace(line.String()), yamlfile.ValueOf(d.top, "remotes")
	switch {
	case list == nil && isFlow(d.top):
		d.appendFlow(d.top, `"remotes": [`+flow+"]")
	case list == nil:
		d.replace(len(d.text), len(d.text), indented("remotes:\n"+indented(string(block), 2), d.top.Column-1))
	case len(list.Content) == 0 && !isFlow(d.top):
		// In place of null or [], below the key's line, where a comment may stand.
		start, end := d.layout.Offset(list), d.layout.Offset(list)+len(list.Value)
		if isFlow(list) {
			_, end = d.flowEnd(start)
		}
		below := end + slices.Index(d.layout.Text[end:], '\n') + 1
		d.replace(below, below, indented(string(block), d.top.Column+1))
		d.replace(d.skipBack(start, " "), end, "")
	case isFlow(list):
		d.appendFlow(list, flow)
	case list.Kind == yaml.SequenceNode:
		_, end := d.blockItem(list, len(list.Content)-1)
		d.replace(end, end, indented(string(block), list.Column-1))
	default:
		d.replace(d.layout.Offset(list), d.layout.Offset(list)+len(list.Value), "["+flow+"]")
	}
	return nil
}

func (d *document) remove(tag string) error {
	list, i := yamlfile.ValueOf(d.top, "remotes"), -1
	if list != nil {
		i = slices.IndexFunc(list.Content, func(item *yaml.Node) bool {
			name := yamlfile.ValueOf(item, "tag")
			return name != nil && name.Value == tag
		})
	}
	switch {
	case i < 0:
		return fmt.Errorf("no remote has the tag %q", tag)
	case isFlow(list):
		d.removeFlow(list, i)
	default:
		start, end := d.blockItem(list, i)
		d.replace(start, end, "")
	}
	return nil
}

// blockItem returns the whole lines of an item, without the comments that follow it.
func (d *document) blockItem(list *yaml.Node, i int) (start, end int) {
	line := func(n int) string { return string(d.layout.Text[d.layout.LineStarts[n-1]:d.layout.LineStarts[n]]) }
	first := min(list.Content[i].Line, len(d.layout.LineStarts)-1)
	for first > list.Line && !strings.HasPrefix(strings.TrimSpace(line(first)), "-") {
		first--
	}
	last := first
	for n := first + 1; n < len(d.layout.LineStarts); n++ {
		if text := strings.TrimSpace(line(n)); text == "" || text[0] == '#' {
			continue
		} else if strings.Index(line(n), text) < list.Column && text[0] != '}' {
			break
		}
		last = n
	}
	return d.layout.LineStarts[first-1], d.layout.LineStarts[last]
}

// appendFlow adds an item to a list or mapping in brackets, on a line of its own if the others are.
func (d *document) appendFlow(node *yaml.Node, item string) {
	last, end := d.flowEnd(d.layout.Offset(node))
	separator := ","
	if len(node.Content) == 0 || d.layout.Text[last-1] == ',' {
		separator = ""
	}
	at := last
	if lineEnd := slices.Index(d.layout.Text[last:end], '\n'); lineEnd >= 0 {
		column := 3
		if len(node.Content) > 0 {
			column = node.Content[0].Column
		}
		at, item = last+lineEnd, "\n"+strings.Repeat(" ", column-1)+item
	} else if len(node.Content) > 0 {
		item = " " + item
	}
	d.replace(at, at, item)
	d.replace(last, last, separator)
}

// removeFlow cuts an item, and the comma after it or else the one before.
func (d *document) removeFlow(list *yaml.Node, i int) {
	start := d.layout.Offset(list.Content[i])
	_, end := d.flowEnd(start)
	comma := d.commaAfter(end)
	if comma >= 0 {
		d.replace(comma, comma+1, "")
	}
	from := d.skipBack(start, " \t")
	if d.layout.Text[from-1] == '\n' && d.layout.Text[max(end, comma+1)] == '\n' {
		from--
	}
	d.replace(from, end, "")
	if comma < 0 && i > 0 {
		_, previous := d.flowEnd(d.layout.Offset(list.Content[i-1]))
		if comma = d.commaAfter(previous); comma >= 0 {
			d.replace(comma, comma+1, "")
		}
	}
}

func (d *document) commaAfter(at int) int {
	for at < len(d.layout.Text)-1 && unicode.IsSpace(d.layout.Text[at]) {
		at++
	}
	if d.layout.Text[at] != ',' {
		return -1
	}
	return at
}

// flowEnd returns, for the bracket at start, where its content ends and where its closing bracket does.
func (d *document) flowEnd(start int) (content, end int) {
	depth, quote, previous := 0, rune(0), '['
	for i := start; i < len(d.layout.Text); i++ {
		switch r := d.layout.Text[i]; {
		case quote == '"' && r == '\\':
			i++
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case unicode.IsSpace(r):
			continue
		case r == '#' && unicode.IsSpace(d.layout.Text[i-1]):
			i += slices.Index(d.layout.Text[i:], '\n')
			continue
		case (r == '"' || r == '\'') && strings.ContainsRune("[{,:'", previous):
			quote = r
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			if depth--; depth == 0 {
				return content, i + 1
			}
		}
		content, previous = i+1, d.layout.Text[min(i, len(d.layout.Text)-1)]
	}
	return len(d.layout.Text) - 1, len(d.layout.Text) - 1
}

func (d *document) skipBack(at int, characters string) int {
	for at > 0 && strings.ContainsRune(characters, d.layout.Text[at-1]) {
		at--
	}
	return at
}

// replace must be called from the end of the text towards its start.
func (d *document) replace(start, end int, with string) {
	d.text = slices.Replace(d.text, start, end, []rune(with)...)
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func indented(text string, spaces int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.Repeat(" ", max(spaces, 0)) + line)
	}
	return out.String()
}
