package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/textenc"
)

const (
	byteOrderMark = "\uFEFF"
	space         = " \t\r\n"
)

// document is a settings file, with its comments and layout.
type document struct {
	path string
	root hujson.Value
	// marked is set if it starts with a byte order mark.
	marked bool
	// newline and unit are its line end and one step of its indentation. Both are empty for JSON on one line.
	newline, unit string
}

// openDocument reads a settings file. A missing or empty one is an empty object.
func openDocument(path string) (*document, error) {
	// People keep this file as a link into their dotfiles.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if _, err := os.Readlink(path); err == nil {
		return nil, fmt.Errorf("%s is a link to a file that does not exist", path)
	}
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if textenc.IsWide(content) {
		return nil, fmt.Errorf("%s is not UTF-8, which the host expects", path)
	}
	d, err := parseDocument(string(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d.path = path
	return d, nil
}

func parseDocument(text string) (*document, error) {
	d := &document{newline: "\n", unit: "  "}
	if text, d.marked = strings.CutPrefix(text, byteOrderMark); strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	var err error
	if d.root, err = hujson.Parse([]byte(text)); err != nil {
		return nil, fmt.Errorf("not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	top, ok := d.root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("it does not hold a JSON object")
	}
	// No host takes a comma after the last item, and one that cannot read its settings runs no hook.
	for v := range d.root.All() {
		if all := items(v); len(all) > 0 && all[len(all)-1].AfterExtra != nil {
			return nil, fmt.Errorf("line %d is not valid JSON: a comma comes before its bracket", 1+strings.Count(text[:v.EndOffset], "\n"))
		}
	}
	if strings.Contains(text, "\r\n") {
		d.newline = "\r\n"
	}
	if len(top.Members) > 0 {
		before := string(top.Members[0].Name.BeforeExtra)
		if lineStart := strings.LastIndexByte(before, '\n') + 1; lineStart == 0 {
			d.newline, d.unit = "", ""
		} else if indent := before[lineStart:]; strings.TrimSpace(indent) == "" {
			d.unit = indent
		}
	}
	return d, nil
}

func (d *document) String() string {
	if d.marked {
		return byteOrderMark + d.root.String()
	}
	return d.root.String()
}

func (d *document) save() error {
	mode := fs.FileMode(0o600)
	if info, err := os.Stat(d.path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(d.path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(d.path, []byte(d.String()), mode)
}

// items returns the values in an object or a list, and nothing for any other value.
func items(container *hujson.Value) (values []*hujson.Value) {
	if container == nil {
		return nil
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			values = append(values, &c.Members[i].Value)
		}
	case *hujson.Array:
		for i := range c.Elements {
			values = append(values, &c.Elements[i])
		}
	}
	return values
}

// keyOf returns the name of an object's member, and "" in a list.
func keyOf(container *hujson.Value, i int) string {
	if c, ok := container.Value.(*hujson.Object); ok {
		return c.Members[i].Name.Value.(hujson.Literal).String()
	}
	return ""
}

// member returns the last value with a key, which is the one that counts, or nil.
func member(container *hujson.Value, key string) *hujson.Value {
	for i, value := range slices.Backward(items(container)) {
		if keyOf(container, i) == key {
			return value
		}
	}
	return nil
}

// plain returns a value as JSON without comments or spaces, or nil for none.
func plain(v *hujson.Value) json.RawMessage {
	if v == nil {
		return nil
	}
	clone := v.Clone()
	clone.Minimize()
	return clone.Pack()
}

// gap returns the comments and spaces before a container's item, or with i past the last, before its bracket.
func gap(container *hujson.Value, i int) *hujson.Extra {
	if c, ok := container.Value.(*hujson.Object); ok {
		if i < len(c.Members) {
			return &c.Members[i].Name.BeforeExtra
		}
		return &c.AfterExtra
	}
	c := container.Value.(*hujson.Array)
	if i < len(c.Elements) {
		return &c.Elements[i].BeforeExtra
	}
	return &c.AfterExtra
}

// add appends JSON to a container whose items lie at a depth, and returns the new value. The key is empty in a list.
func (d *document) add(container *hujson.Value, depth int, key string, text []byte) *hujson.Value {
	indent := strings.Repeat(d.unit, depth)
	var indented bytes.Buffer
	if d.newline != "" && json.Indent(&indented, text, indent, d.unit) == nil {
		text = bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte(d.newline))
	}
	value, _ := hujson.Parse(text) // it is our own JSON
	count := len(items(container))
	closing := gap(container, count)
	// A comment after the last item stays on that item's line.
	comments := bytes.TrimRight(*closing, space)
	before := hujson.Extra(string(comments) + d.newline + indent)
	if *closing = (*closing)[len(comments):]; count == 0 {
		*closing = hujson.Extra(d.newline + strings.Repeat(d.unit, depth-1))
	}
	if !before.IsValid() {
		before = append(before, '\n')
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		value.BeforeExtra = hujson.Extra(" ")
		c.Members = append(c.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: before, Value: hujson.String(key)}, Value: value})
	case *hujson.Array:
		value.BeforeExtra = before
		c.Elements = append(c.Elements, value)
	}
	return items(container)[count]
}

// remove takes an item out of a container, and keeps the comments before it.
func remove(container, item *hujson.Value) {
	i := slices.Index(items(container), item)
	before := *gap(container, i)
	switch c := container.Value.(type) {
	case *hujson.Object:
		c.Members = slices.Delete(c.Members, i, i+1)
	case *hujson.Array:
		c.Elements = slices.Delete(c.Elements, i, i+1)
	}
	left, next := items(container), gap(container, i)
	comments := hujson.Extra(bytes.TrimRight(before, space))
	if startsLine := bytes.HasPrefix(bytes.TrimLeft(*next, " \t\r"), []byte("\n")); !comments.IsValid() && !startsLine {
		comments = before
	}
	*next = slices.Concat(comments, *next)
	switch {
	case len(left) == 0 && len(bytes.TrimSpace(*next)) == 0:
		*next = nil
	case len(left) > 0 && i == len(left):
		// Anything after the last item would be written with a comma.
		*next, left[i-1].AfterExtra = slices.Concat(left[i-1].AfterExtra, *next), nil
	}
}
