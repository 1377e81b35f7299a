package yamlfile

import (
	"encoding"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// decoder fills values from YAML nodes. Unlike the library's own, it records
// where each value stands, reports every fault, and names the keys it knows.
type decoder struct {
	Format
	file   string
	faults []error
}

func (d *decoder) fail(node *yaml.Node, format string, args ...any) {
	d.faults = append(d.faults, Place{d.file, node.Line}.errorf(format, args...))
}

func (d *decoder) decode(node *yaml.Node, into reflect.Value) {
	if !isNull(node) {
		d.decodeValue(node, into)
	}
}

func (d *decoder) decodeValue(node *yaml.Node, into reflect.Value) {
	var err error
	switch custom := into.Addr().Interface().(type) {
	case *yaml.Node:
		*custom = *node
	case yaml.Unmarshaler:
		err = custom.UnmarshalYAML(node)
	case encoding.TextUnmarshaler:
		err = custom.UnmarshalText([]byte(node.Value))
	default:
		d.decodeByKind(node, into)
	}
	if err != nil {
		d.fail(node, "%w", err)
	}
}

func (d *decoder) decodeByKind(node *yaml.Node, into reflect.Value) {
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
			d.fail(node, "expected %s", describe(into.Type()))
		}
	}
}

func describe(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[time.Duration]():
		return "a time such as 30s"
	case t.Kind() == reflect.Bool:
		return "true or false"
	}
	return "a number"
}

// decodeSlice takes a single value as a list of one, and passes over empty items.
func (d *decoder) decodeSlice(node *yaml.Node, into reflect.Value) {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	// In a list of patterns, "~" and "null" are what they spell.
	_, isText := d.Shorthands[into.Type().Elem()]
	items = slices.DeleteFunc(slices.Clone(items), func(item *yaml.Node) bool {
		isSpelled := isText && item.Value != ""
		return isNull(item) && !isSpelled
	})
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		d.decodeValue(item, into.Index(i))
	}
}

// decodeMap adds to what the map holds already.
func (d *decoder) decodeMap(node *yaml.Node, into reflect.Value) {
	d.eachKey(node, func(key, value *yaml.Node) {
		if into.IsNil() {
			into.Set(reflect.MakeMap(into.Type()))
		}
		element := reflect.New(into.Type().Elem()).Elem()
		d.setPlace(value, element)
		d.decode(value, element)
		into.SetMapIndex(reflect.ValueOf(key.Value).Convert(into.Type().Key()), element)
	})
}

func (d *decoder) setPlace(node *yaml.Node, into reflect.Value) {
	if into.Kind() != reflect.Struct || into.NumField() == 0 {
		return
	}
	if place, first := reflect.ValueOf(Place{d.file, node.Line}), into.Field(0); first.CanSet() && place.CanConvert(first.Type()) {
		first.Set(place.Convert(first.Type()))
	}
}

func (d *decoder) decodeStruct(node *yaml.Node, into reflect.Value) {
	d.setPlace(node, into)
	keys, fields := keysOf(into.Type())
	if field, ok := d.Shorthands[into.Type()]; ok {
		if isBare := node.Kind == yaml.ScalarNode || keys == nil; isBare {
			d.decodeValue(node, into.FieldByName(field))
			return
		}
	}
	d.eachKey(node, func(key, value *yaml.Node) {
		if i := slices.Index(keys, key.Value); i >= 0 {
			d.decode(value, into.Field(fields[i]))
		} else if d.IsRemark == nil || !d.IsRemark(key.Value) {
			d.fail(key, "unknown key %q; the keys here are %s", shown(key), strings.Join(keys, ", "))
		}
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
			d.fail(key, "key %q is already on line %d", shown(key), line)
			continue
		}
		seen[key.Value] = key.Line
		visit(key, pair[1])
	}
}

// shown cuts off a URL that was typed where a key belongs, since it may hold a token.
func shown(key *yaml.Node) string {
	if scheme, _, isURL := strings.Cut(key.Value, "://"); isURL {
		return scheme + "://…"
	}
	return key.Value
}

// keysOf returns the YAML keys of a struct, and the index of each one's field.
func keysOf(t reflect.Type) (keys []string, fields []int) {
	for i := range t.NumField() {
		if key, _, _ := strings.Cut(t.Field(i).Tag.Get("yaml"), ","); key != "" && key != "-" {
			keys, fields = append(keys, key), append(fields, i)
		}
	}
	return keys, fields
}
