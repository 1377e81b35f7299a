package rules

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// decoder fills structs from YAML nodes. Unlike the library's own, it records
// where each value stands, reports every fault, and names the keys it knows.
type decoder struct {
	file   string
	faults []error
}

var (
	sourceType  = reflect.TypeFor[ruledef.Source]()
	patternType = reflect.TypeFor[ruledef.Pattern]()
	// shorthands names the field that a bare string fills.
	shorthands = map[reflect.Type]string{
		patternType:                        "Text",
		reflect.TypeFor[ruledef.Shape]():   "Match",
		reflect.TypeFor[ruledef.Example](): "Text",
	}
)

func (d *decoder) at(node *yaml.Node) ruledef.Source {
	return ruledef.Source{File: d.file, Line: node.Line}
}

func (d *decoder) fail(node *yaml.Node, cause string) {
	d.faults = append(d.faults, d.at(node).Errorf("%s", cause))
}

func (d *decoder) decode(node *yaml.Node, into reflect.Value) {
	if node.Kind == yaml.AliasNode {
		d.fail(node, "YAML aliases are not supported; use a named list")
		return
	}
	if node.Tag == "!!null" {
		return
	}
	if custom, ok := into.Addr().Interface().(yaml.Unmarshaler); ok {
		if err := custom.UnmarshalYAML(node); err != nil {
			d.fail(node, err.Error())
		}
		return
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		d.decode(node, into.Elem())
	case reflect.Struct:
		d.decodeStruct(node, into)
	case reflect.Slice:
		d.decodeSlice(node, into)
	case reflect.Map:
		d.decodeMap(node, into)
	case reflect.String:
		if node.Kind != yaml.ScalarNode {
			d.fail(node, "expected a string")
		}
		into.SetString(node.Value)
	default:
		if node.Decode(into.Addr().Interface()) != nil {
			d.fail(node, "expected a value of type "+into.Kind().String())
		}
	}
}

// decodeSlice takes a single value as a list of one.
func (d *decoder) decodeSlice(node *yaml.Node, into reflect.Value) {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		d.decode(item, into.Index(i))
	}
}

func (d *decoder) decodeMap(node *yaml.Node, into reflect.Value) {
	into.Set(reflect.MakeMap(into.Type()))
	d.eachKey(node, func(key, value *yaml.Node) {
		element := reflect.New(into.Type().Elem()).Elem()
		d.decode(value, element)
		into.SetMapIndex(reflect.ValueOf(key.Value).Convert(into.Type().Key()), element)
	})
}

func (d *decoder) decodeStruct(node *yaml.Node, into reflect.Value) {
	if into.NumField() > 0 && into.Field(0).Type() == sourceType {
		into.Field(0).Set(reflect.ValueOf(d.at(node)))
	}
	if field, ok := shorthands[into.Type()]; ok && (node.Kind == yaml.ScalarNode || into.Type() == patternType) {
		d.decode(node, into.FieldByName(field))
		return
	}
	keys := keysOf(into.Type())
	d.eachKey(node, func(key, value *yaml.Node) {
		if i := slices.Index(keys, key.Value); i >= 0 && key.Value != "-" {
			d.decode(value, into.Field(i))
			return
		}
		known := slices.DeleteFunc(slices.Clone(keys), func(k string) bool { return k == "-" })
		d.faults = append(d.faults, d.at(key).Errorf("unknown key %q; the keys here are %s", key.Value, strings.Join(known, ", ")))
	})
}

func (d *decoder) eachKey(node *yaml.Node, visit func(key, value *yaml.Node)) {
	if node.Kind != yaml.MappingNode {
		d.fail(node, "expected keys with values")
		return
	}
	seen := make(map[string]int, len(node.Content)/2)
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		if line, twice := seen[key.Value]; twice {
			d.faults = append(d.faults, d.at(key).Errorf("key %q is already on line %d", key.Value, line))
			continue
		}
		seen[key.Value] = key.Line
		visit(key, pair[1])
	}
}

// keysOf returns the YAML key of each field, or "-" for a field without one.
func keysOf(t reflect.Type) []string {
	keys := make([]string, t.NumField())
	for i := range keys {
		keys[i], _, _ = strings.Cut(t.Field(i).Tag.Get("yaml"), ",")
		if keys[i] == "" {
			keys[i] = "-"
		}
	}
	return keys
}
