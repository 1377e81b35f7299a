package yamlfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// parseDocument returns the top node, or nil. Empty documents may follow it, as after a closing "---".
func parseDocument(file string, text []byte) (top *yaml.Node, err error) {
	for stream := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := stream.Decode(&document); {
		case errors.Is(err, io.EOF):
			return top, nil
		case err != nil:
			return nil, syntaxError(file, text, err)
		case top == nil:
			top = document.Content[0]
		case !isNull(document.Content[0]):
			return nil, Place{file, document.Line}.errorf(`a second document starts here: remove the "---"`)
		}
	}
}

// slips are what people type that is not YAML, with the cure for each.
var slips = []struct{ pattern, advice string }{
	{"(?m)^```", "remove the ``` lines around it"},
	{`(?m)(^|\s)//`, "a comment starts with #, not //"},
	{`(?m)^ *\t`, "indent with spaces, not tabs"},
	{`[\[,:-] *\*`, `put a pattern that starts with * in quotes: "*.md"`},
}

// syntaxError moves the line number in the library's message to where ours have it.
func syntaxError(file string, text []byte, err error) error {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	cause := quote.Line(parts[2])
	for _, slip := range slips {
		if regexp.MustCompile(slip.pattern).Match(text) {
			cause += " (" + slip.advice + ")"
			break
		}
	}
	return Place{file, max(line, 1)}.errorf("not valid YAML: %s", cause)
}

// jsonOnlyEscape matches "\/" and surrogate pairs, and "\\" so as to step over it.
const jsonOnlyEscape = `(?i)\\[\\/]|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`

// replaceJSON takes out the parts of JSON that the YAML parser refuses.
func replaceJSON(text []byte, replace func(escape []byte) []byte) []byte {
	if !json.Valid(text) {
		return text
	}
	return regexp.MustCompile(jsonOnlyEscape).ReplaceAllFunc(bytes.ReplaceAll(text, []byte("\t"), []byte(" ")), replace)
}

func unescapeJSON(text []byte) []byte {
	return replaceJSON(text, func(escape []byte) []byte {
		var character string
		if json.Unmarshal([]byte(`"`+string(escape)+`"`), &character) != nil || character == `\` {
			return escape
		}
		return []byte(character)
	})
}

// Layout is a file as it is written, for one who needs to know where its nodes stand.
type Layout struct {
	// Top is nil if the file holds nothing but comments. Its aliases are not expanded.
	Top *yaml.Node
	// Text is what the parser saw: as many characters as textenc.Decode gives, with
	// plain syntax, a filler for JSON's own escapes, and a last line end if there was none.
	Text []rune
	// LineStarts are offsets into Text. The last is its length.
	LineStarts []int
}

func newLayout(file, text string) (*Layout, error) {
	filled := replaceJSON([]byte(text), func(escape []byte) []byte { return bytes.Repeat([]byte("_"), len(escape)) })
	if !bytes.HasSuffix(filled, []byte("\n")) {
		filled = append(filled, '\n')
	}
	top, err := parseDocument(file, filled)
	l := &Layout{Top: top, Text: []rune(string(filled)), LineStarts: []int{0}}
	for i, r := range l.Text {
		if strings.ContainsRune(lineEnds, r) {
			l.LineStarts = append(l.LineStarts, i+1)
		}
	}
	return l, err
}

// lineEnds are those that the YAML parser counts.
const lineEnds = "\n\u0085\u2028\u2029"

// Offset returns where in Text a node starts.
func (l *Layout) Offset(node *yaml.Node) int {
	return min(l.LineStarts[min(node.Line, len(l.LineStarts))-1]+node.Column-1, len(l.Text)-1)
}

// maxRepeated bounds the values that aliases add to a file, since aliases of aliases multiply.
const maxRepeated = 500_000

// expand puts in each alias's place what it names, and carries out the merge keys.
func expand(file string, top *yaml.Node) (*yaml.Node, error) {
	e := expander{sizes: map[*yaml.Node]int{}}
	top, _ = e.expand(top)
	if e.excess != nil {
		return nil, Place{file, e.excess.Line}.errorf("aliases repeat more than the limit of %d values", maxRepeated)
	}
	return top, nil
}

type expander struct {
	// sizes counts the nodes of each anchored value that is finished.
	sizes    map[*yaml.Node]int
	repeated int
	// excess is the alias that went past the limit.
	excess *yaml.Node
}

func (e *expander) expand(node *yaml.Node) (expanded *yaml.Node, size int) {
	if e.excess != nil {
		return node, 0
	}
	if node.Kind == yaml.AliasNode {
		// An alias of an unfinished value stands inside it, and so would never end.
		size, finished := e.sizes[node.Alias]
		if e.repeated += size; !finished || e.repeated > maxRepeated {
			e.excess = node
		}
		return node.Alias, size
	}
	for i, child := range node.Content {
		var below int
		node.Content[i], below = e.expand(child)
		size += below
	}
	if node.Kind == yaml.MappingNode && e.excess == nil {
		merge(node)
	}
	if node.Anchor != "" {
		e.sizes[node] = size + 1
	}
	return node, size + 1
}

// merge replaces "<<: *other" by the keys of other that the mapping lacks.
func merge(mapping *yaml.Node) {
	var own, inherited []*yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		others := pair[1:]
		if pair[1].Kind == yaml.SequenceNode {
			others = pair[1].Content
		}
		if pair[0].Tag != "!!merge" || slices.ContainsFunc(others, func(n *yaml.Node) bool { return n.Kind != yaml.MappingNode }) {
			own = append(own, pair...)
			continue
		}
		for _, other := range others {
			inherited = append(inherited, other.Content...)
		}
	}
	has := map[string]bool{}
	for pair := range slices.Chunk(own, 2) {
		has[pair[0].Value] = true
	}
	for pair := range slices.Chunk(inherited, 2) {
		if !has[pair[0].Value] {
			own, has[pair[0].Value] = append(own, pair...), true
		}
	}
	mapping.Content = own
}
