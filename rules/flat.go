package rules

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
)

// The snapshot is a value written field by field, with no names or types. Its
// strings are read in place, which makes it four times as quick to load as gob,
// and its maps are sorted, so that the same rules give the same bytes.

func appendFlat(out []byte, value reflect.Value) []byte {
	number := func(n int) { out = binary.AppendUvarint(out, uint64(n)) }
	if value.IsZero() {
		return append(out, 0)
	}
	switch value.Kind() {
	case reflect.Bool:
		number(1)
	case reflect.Int:
		number(int(value.Int()))
	case reflect.Float64:
		out = binary.AppendUvarint(out, math.Float64bits(value.Float()))
	case reflect.String:
		number(value.Len())
		out = append(out, value.String()...)
	case reflect.Pointer:
		out = appendFlat(append(out, 1), value.Elem())
	case reflect.Struct:
		number(1)
		for i := range value.NumField() {
			out = appendFlat(out, value.Field(i))
		}
	case reflect.Slice:
		// One more than the length tells an empty slice from none.
		number(value.Len() + 1)
		for i := range value.Len() {
			out = appendFlat(out, value.Index(i))
		}
	case reflect.Map:
		number(value.Len() + 1)
		keys := value.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			out = appendFlat(appendFlat(out, key), value.MapIndex(key))
		}
	default:
		panic("a rule file cannot hold a " + value.Kind().String())
	}
	return out
}

// flatReader holds what is left to read. It trusts its input, which is embedded in the program.
type flatReader string

func (r *flatReader) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := (*r)[0]
		*r = (*r)[1:]
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (r *flatReader) read(into reflect.Value) {
	n := r.number()
	if n == 0 {
		return
	}
	switch into.Kind() {
	case reflect.Bool:
		into.SetBool(true)
	case reflect.Int:
		into.SetInt(int64(n))
	case reflect.Float64:
		into.SetFloat(math.Float64frombits(n))
	case reflect.String:
		into.SetString(string((*r)[:n]))
		*r = (*r)[n:]
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		r.read(into.Elem())
	case reflect.Struct:
		for i := range into.NumField() {
			r.read(into.Field(i))
		}
	case reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), int(n-1), int(n-1)))
		for i := range into.Len() {
			r.read(into.Index(i))
		}
	case reflect.Map:
		into.Set(reflect.MakeMapWithSize(into.Type(), int(n-1)))
		key, element := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		for range n - 1 {
			key.SetZero()
			element.SetZero()
			r.read(key)
			r.read(element)
			into.SetMapIndex(key, element)
		}
	}
}

// describeType writes what the flat form depends on, so that a snapshot of other types is not taken for current.
func describeType(out io.Writer, t reflect.Type, seen map[reflect.Type]bool) {
	fmt.Fprint(out, uint8(t.Kind()), t.Name())
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		describeType(out, t.Elem(), seen)
	case reflect.Struct:
		for i := range t.NumField() {
			fmt.Fprint(out, t.Field(i).Name)
			describeType(out, t.Field(i).Type, seen)
		}
	}
}
