// Package document parses control files of every syntax into one shape: a tree
// of keys and values that keeps duplicates and byte offsets. A file that does
// not parse is read as far as a lenient host might read it.
package document

import (
	"fmt"
	"strings"
)

// Limits that keep hostile files cheap.
const (
	maxDepth = 100
	maxNodes = 50_000
	// maxLibraryInput is the most bytes given to a parser that builds its whole tree before our limits apply.
	maxLibraryInput = 1 << 20
	// maxKey is the longest key path kept whole. A longer one loses its middle.
	maxKey = 256
)

// Kind is the shape of a node.
type Kind uint8

// The kinds of node.
const (
	Scalar Kind = iota
	Object
	List
)

// Node is a value.
type Node struct {
	Kind Kind
	// Key is the path of names from the root, in lower case and joined by dots. A list's items share its key.
	Key string
	// Name is the last name as written, and empty for a list's item.
	Name  string
	Value string
	// Start and End are byte offsets.
	Start, End int
	// Verbatim is set when Value is the very text from Start on.
	Verbatim bool
	Parent   *Node
	Children []*Node
}

// InEffect reports whether a scalar says anything: it is not empty, false or null.
func (n *Node) InEffect() bool {
	value := strings.TrimSpace(n.Value)
	return n.Kind == Scalar && value != "" && value != "null" && !strings.EqualFold(value, "false")
}

// Document is a parsed file.
type Document struct {
	// Nodes holds every node, each after its parent.
	Nodes []*Node
	// Fault is the first reason that the file does not parse, or nil.
	Fault *Fault
	// Garbled is set when a fault leaves in doubt which object a value belongs to.
	Garbled bool
	// Limit names the limit that stopped the parsing, or is empty.
	Limit string
}

// Fault is a syntax error.
type Fault struct {
	Offset int
	Cause  string
}

var parsers = map[string]func(d *Document, root *Node, text string){
	"json":         func(d *Document, root *Node, text string) { parseJSON(d, root, text, true) },
	"jsonc":        func(d *Document, root *Node, text string) { parseJSON(d, root, text, false) },
	"yaml":         func(d *Document, root *Node, text string) { parseYAML(d, root, text, 0) },
	"toml":         parseTOML,
	"gitconfig":    parseGitConfig,
	"dotenv":       parseDotenv,
	"lines":        parseLines,
	"front-matter": parseFrontMatter,
	"markdown":     parseMarkdown,
	"script":       addBody,
	"code":         addBody,
}

// Knows reports whether Parse has a syntax.
func Knows(syntax string) bool { return parsers[syntax] != nil }

// Parse reads text in a syntax that Knows accepts.
func Parse(syntax, text string) *Document {
	root := &Node{Kind: Object}
	d := &Document{Nodes: []*Node{root}}
	parsers[syntax](d, root, text)
	return d
}

// add appends a node to parent. It returns a node even past a limit, so that parsers need only check full.
func (d *Document) add(parent *Node, kind Kind, name string, start int) *Node {
	n := &Node{Kind: kind, Key: parent.Key, Name: name, Start: start, End: start, Parent: parent}
	if name != "" {
		n.Key = shorten(strings.TrimPrefix(parent.Key+"."+strings.ToLower(shorten(name)), "."))
	}
	if len(d.Nodes) >= maxNodes {
		d.stop(fmt.Sprintf("more than %d values", maxNodes))
		return n
	}
	parent.Children = append(parent.Children, n)
	d.Nodes = append(d.Nodes, n)
	return n
}

func (d *Document) addScalar(parent *Node, name, value string, start, end int) *Node {
	n := d.add(parent, Scalar, name, start)
	n.Value, n.End = value, end
	return n
}

func shorten(key string) string {
	if len(key) <= maxKey {
		return key
	}
	return key[:maxKey/2] + key[len(key)-maxKey/2:]
}

func (d *Document) fail(offset int, cause string) {
	if d.Fault == nil {
		d.Fault = &Fault{offset, cause}
	}
}

func (d *Document) garble(offset int, cause string) {
	d.fail(offset, cause)
	d.Garbled = true
}

func (d *Document) stop(limit string) {
	if d.Limit == "" {
		d.Limit = "a control file with " + limit
	}
}

func (d *Document) full() bool { return d.Limit != "" }

// tooDeep stops the parsing if depth is past the limit.
func (d *Document) tooDeep(depth int) bool {
	if depth > maxDepth {
		d.stop(fmt.Sprintf("values nested more than %d deep", maxDepth))
	}
	return d.full()
}

func (d *Document) tooLargeForLibrary(text string) bool {
	if len(text) > maxLibraryInput {
		d.stop(fmt.Sprintf("more than %d MiB of YAML or TOML", maxLibraryInput>>20))
	}
	return d.full()
}

// lineEnd returns the offset of the end of the line that holds offset.
func lineEnd(text string, offset int) int {
	if n := strings.IndexByte(text[offset:], '\n'); n >= 0 {
		return offset + n
	}
	return len(text)
}
