package claude

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

const space = " \t\r\n"

// jsonText edits valid JSON as text, since encoding it again would lose its order and layout.
type jsonText struct{ text string }

// item is a member of an object or a list, by its offsets. An edit makes it stale.
type item struct {
	key               string
	start, value, end int
}

func (d *jsonText) root() item {
	start := len(d.text) - len(strings.TrimLeft(d.text, space))
	return item{start: start, value: start, end: len(strings.TrimRight(d.text, space))}
}

// items returns the members of an object or a list, and nothing for another value.
func (d *jsonText) items(container item) (items []item) {
	text := d.text[container.value:container.end]
	decoder := json.NewDecoder(strings.NewReader(text))
	opener, _ := decoder.Token() // the text is valid, or else empty
	if opener != json.Delim('{') && opener != json.Delim('[') {
		return nil
	}
	for decoder.More() {
		next := item{start: container.end - len(strings.TrimLeft(text[decoder.InputOffset():], space+","))}
		if opener == json.Delim('{') {
			key, _ := decoder.Token()
			next.key, _ = key.(string)
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			break
		}
		next.end = container.value + int(decoder.InputOffset())
		next.value = next.end - len(value)
		items = append(items, next)
	}
	return items
}

// member returns the last member with a key, which is the one that counts.
func (d *jsonText) member(object item, key string) (item, bool) {
	for _, member := range slices.Backward(d.items(object)) {
		if member.key == key {
			return member, true
		}
	}
	return item{}, false
}

// layout returns the file's line end and unit of indentation. Both are empty for JSON on one line.
func (d *jsonText) layout() (newline, unit string) {
	root := d.root()
	if newline = "\n"; strings.Contains(d.text, "\r\n") {
		newline = "\r\n"
	}
	members := d.items(root)
	if members == nil {
		return newline, "  "
	}
	before := d.text[root.value:members[0].start]
	if !strings.Contains(before, "\n") {
		return "", ""
	}
	return newline, before[strings.LastIndexByte(before, '\n')+1:]
}

// add appends a value to a container whose members lie at a depth. The key is empty in a list.
func (d *jsonText) add(container item, depth int, key string, value []byte) {
	newline, unit := d.layout()
	indent := strings.Repeat(unit, depth)
	text := string(value)
	var indented bytes.Buffer
	if newline != "" && json.Indent(&indented, value, indent, unit) == nil {
		text = strings.ReplaceAll(indented.String(), "\n", newline)
	}
	if key != "" {
		text = strconv.Quote(key) + ": " + text
	}
	if members := d.items(container); members != nil {
		end := members[len(members)-1].end
		d.replace(end, end, ","+newline+indent+text)
	} else {
		d.replace(container.value+1, container.end-1, newline+indent+text+newline+strings.Repeat(unit, depth-1))
	}
}

func (d *jsonText) remove(container, member item) {
	members := d.items(container)
	switch i := slices.Index(members, member); {
	case len(members) == 1:
		d.replace(container.value+1, container.end-1, "")
	case i == 0:
		d.replace(member.start, members[1].start, "")
	default:
		d.replace(members[i-1].end, member.end, "")
	}
}

func (d *jsonText) replace(start, end int, text string) {
	d.text = d.text[:start] + text + d.text[end:]
}
