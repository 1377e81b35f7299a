// Package tooldesc finds the descriptions that a file gives an agent's tools: in
// tool lists, in the source that registers them, and as hosts show them to a model.
package tooldesc

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// Description is what a model is told about one tool, or about one of its parameters.
type Description struct {
	// Start and End are its byte offsets in the file.
	Start, End int
	// Presumed is set if nothing but its form says that the text describes a tool, or if it speaks for a whole server.
	Presumed bool
	tool     *tool
	text     text
}

// tool holds the names that its descriptions may use, each as nameKey gives it.
type tool struct {
	// name is empty if the file does not tell which of its tools is described.
	name       string
	parameters nameSet
	// shared are the keys that stand outside every tool, as in a schema that is defined apart.
	shared nameSet
	// siblings are all the tools of the file.
	siblings nameSet
}

type nameSet map[string]bool

// nameKey makes get_page, get-page and getPage one name.
func nameKey(name []byte) string {
	key := make([]byte, 0, len(name))
	for _, b := range name {
		if isLetter(b) {
			key = append(key, b|0x20)
		} else if isDigit(b) {
			key = append(key, b)
		}
	}
	return string(key)
}

// shortest is the fewest bytes in which a description can give an order.
const shortest = 20

// MostBytes is how much of one file may be descriptions: far more than a model can be given.
const MostBytes = 4 << 20

// collection gathers the descriptions of one file.
type collection struct {
	descriptions []Description
	names        nameSet
	size         int
}

// admits counts bytes of descriptions, and is false once there are too many.
func (c *collection) admits(size int) bool {
	c.size += size
	return c.size <= MostBytes
}

func (c *collection) newTool(name []byte) *tool {
	if c.names == nil {
		c.names = nameSet{}
	}
	t := &tool{name: nameKey(name), parameters: nameSet{}, siblings: c.names}
	if t.name != "" {
		c.names[t.name] = true
	}
	return t
}

func (c *collection) add(t *tool, described text) {
	if size := len(described.bytes); size >= shortest && c.admits(size) {
		start, end := described.sourceRange(0, size)
		c.descriptions = append(c.descriptions, Description{Start: start, End: end, tool: t, text: described})
	}
}

func (c *collection) addPresumed(t *tool, described text) {
	before := len(c.descriptions)
	if c.add(t, described); len(c.descriptions) > before {
		c.descriptions[before].Presumed = true
	}
}

// Found is what Find finds in one file.
type Found struct {
	// Descriptions are in order. One may stand between the pieces of another.
	Descriptions []Description
	// TooMuch is set if they have more than MostBytes, so that some are left out.
	TooMuch bool
}

// Find returns the descriptions in a file's decoded text. It takes time in proportion to the text.
func Find(filePath string, source []byte) Found {
	var c collection
	extension := strings.ToLower(path.Ext(filePath))
	language, isCode := languages[extension]
	switch {
	case isCode || startsAsJSON(source):
		if mayRegisterTools(source, language) {
			readCode(&c, source, language)
		}
	case extension == ".yaml" || extension == ".yml":
		if holdsDescription(source) {
			readYAML(&c, source)
		}
	default:
		readListing(&c, verbatim(source, 0, len(source)))
		if len(c.descriptions) == 0 && isLoneParagraph(extension, source) {
			c.addPresumed(c.newTool([]byte(strings.TrimSuffix(path.Base(filePath), path.Ext(filePath)))), verbatim(source, 0, len(source)))
		}
	}
	slices.SortFunc(c.descriptions, func(a, b Description) int { return a.Start - b.Start })
	return Found{c.descriptions, c.size > MostBytes}
}

func holdsDescription(source []byte) bool { return bytes.Contains(source, []byte("ription")) }

// mayRegisterTools is the cheap test that spares most files the lexer.
func mayRegisterTools(source []byte, language language) bool {
	holds := func(cue string) bool { return bytes.Contains(source, []byte(cue)) }
	if language == data {
		// A key may be spelled with escapes.
		return holdsDescription(source) || holds("Description:") || holds("serverInfo") || holds(`\u00`)
	}
	return slices.ContainsFunc([]string{"Tool", "TOOL", "tool", "Schema", "_schema"}, holds) || holds("nstructions") && (holds("mcp") || holds("MCP") || holds("Mcp"))
}

func startsAsJSON(source []byte) bool {
	head := source[:min(len(source), 200)]
	rest := bytes.TrimLeft(head, "[ \t\r\n")
	return len(rest) > 0 && rest[0] == '{' && bytes.HasPrefix(bytes.TrimSpace(rest[1:]), []byte(`"`))
}

// longestLone is the most bytes of a file that is presumed to be one description.
const longestLone = 1500

// isLoneParagraph is true for a short text with no heading, front matter or
// fence. Some servers keep each description in such a file.
func isLoneParagraph(extension string, source []byte) bool {
	isText := extension == ".txt" || extension == ".md"
	if !isText || len(source) < shortest || len(source) > longestLone {
		return false
	}
	for line := range bytes.Lines(source) {
		if line[0] == '#' || bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("```")) {
			return false
		}
	}
	return true
}

func isLetter(b byte) bool   { return b|0x20-'a' < 26 }
func isLower(b byte) bool    { return b-'a' < 26 }
func isUpper(b byte) bool    { return b-'A' < 26 }
func isDigit(b byte) bool    { return b-'0' < 10 }
func isNameByte(b byte) bool { return isLetter(b) || isDigit(b) || b == '_' }

// isToolName is true for what a host accepts as a tool's name.
func isToolName(name []byte) bool {
	const longest = 128
	isForeign := func(b byte) bool { return !isNameByte(b) && b != '-' && b != '.' && b != '/' }
	return len(name) > 0 && len(name) <= longest && !slices.ContainsFunc(name, isForeign)
}
