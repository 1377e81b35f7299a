// Package yamlfile loads every YAML or JSON file that a user writes for our
// programs: settings, rule files, the companion's config and the guard's policy.
// Describe the file with a Format, and call Load.
//
// Keys are the `yaml` tags of a struct. Every fault is reported, as
// "file:line: cause", and no message repeats a value, which may hold a token.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// Format is one kind of file.
type Format struct {
	// Name is what messages call the format, such as "config".
	Name string
	// Version is the newest that Program reads. A file that states none, or a lower one, is read as this one.
	Version int
	Program string
	// Shorthands names, for a struct, the field that a bare string fills.
	Shorthands map[reflect.Type]string
	// IsRemark tells which unknown keys are passed over. Without it, none is.
	IsRemark func(key string) bool
}

// Place is where a value stands. If a struct's first field has these same
// fields, it is set to the struct's place.
type Place struct {
	File string
	Line int
}

func (p Place) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", quote.Line(p.File), p.Line, fmt.Errorf(format, args...))
}

// Read returns a file's bytes, and refuses more than limit of them.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(content) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", quote.Line(path), limit>>20)
	}
	return content, err
}

// Load fills a struct from a file's bytes, as the user saved them. What the file
// does not set is left as it was, and an empty file sets nothing.
func Load[T any](format Format, file string, content []byte, into *T) error {
	top, err := Parse(format, file, Text(content))
	if err != nil {
		return err
	}
	return Decode(format, file, top, into)
}

// Parse checks the syntax and the version of what Text returned. It gives the top
// node, without aliases or merge keys, or nil if there is nothing but comments.
func Parse(format Format, file string, text []byte) (*yaml.Node, error) {
	top, err := parseDocument(file, unescapeJSON(text))
	if top == nil || err != nil {
		return nil, err
	}
	if top, err = expand(file, top); err != nil {
		return nil, err
	}
	// The version comes first: a newer format has keys that we do not know.
	return top, format.checkVersion(file, ValueOf(top, "version"))
}

func (f Format) checkVersion(file string, node *yaml.Node) error {
	if node == nil || isNull(node) {
		return nil
	}
	at := Place{file, node.Line}
	version, err := strconv.Atoi(node.Value)
	switch {
	case err != nil && node.Decode(&version) != nil:
		return at.errorf("version must be %d", f.Version)
	case version > f.Version:
		return at.errorf("%s format version %d is newer than this program's %d; upgrade %s", f.Name, version, f.Version, f.Program)
	}
	node.Tag, node.Value, node.Style = "!!int", strconv.Itoa(version), 0 // it may have been in quotes
	return nil
}

// Decode fills a value from a node that Parse returned, or from one below it.
func Decode[T any](format Format, file string, node *yaml.Node, into *T) error {
	if node == nil {
		return nil
	}
	d := decoder{Format: format, file: file}
	d.decode(node, reflect.ValueOf(into).Elem())
	return errors.Join(d.faults...)
}

// ValueOf returns the value of a key in a mapping, or nil.
func ValueOf(mapping *yaml.Node, key string) *yaml.Node {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" }
