package document

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// parseTOML uses the library's parser without its decoder, which would refuse duplicate keys and drop offsets.
func parseTOML(d *Document, root *Node, text string) {
	if d.tooLargeForLibrary(text) {
		return
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table := root
	for !d.full() && parser.NextExpression() {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			addTOMLPair(d, table, expression, 0)
		} else {
			name, start := tomlKey(expression)
			table = d.add(root, Object, name, start)
		}
	}
	if err := parser.Error(); err != nil {
		offset := 0
		if fault, ok := errors.AsType[*unstable.ParserError](err); ok {
			// The highlight is a slice of the input, so their capacities differ by its offset.
			offset = min(max(cap(parser.Data())-cap(fault.Highlight), 0), len(text))
		}
		d.garble(offset, "not valid TOML")
		offset = strings.LastIndexByte(text[:offset], '\n') + 1
		salvage(d, root, text[offset:], offset)
	}
}

func tomlKey(node *unstable.Node) (name string, start int) {
	var names []string
	for keys := node.Key(); keys.Next(); {
		if names == nil {
			start = int(keys.Node().Raw.Offset)
		}
		names = append(names, string(keys.Node().Data))
	}
	return strings.Join(names, "."), start
}

func addTOMLPair(d *Document, table *Node, pair *unstable.Node, depth int) {
	name, start := tomlKey(pair)
	addTOMLValue(d, table, name, pair.Value(), start, depth)
}

func addTOMLValue(d *Document, parent *Node, name string, value *unstable.Node, start, depth int) {
	if d.tooDeep(depth) {
		return
	}
	switch value.Kind {
	case unstable.Array:
		list := d.add(parent, List, name, start)
		for items := value.Children(); items.Next(); {
			addTOMLValue(d, list, "", items.Node(), max(start, int(items.Node().Raw.Offset)), depth+1)
		}
	case unstable.InlineTable:
		table := d.add(parent, Object, name, start)
		for pairs := value.Children(); pairs.Next(); {
			addTOMLPair(d, table, pairs.Node(), depth+1)
		}
	default:
		d.addScalar(parent, name, string(value.Data), start, max(start, int(value.Raw.Offset+value.Raw.Length)))
	}
}
