package rules

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/gob"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

//go:generate go run -trimpath -tags dev ../internal/dev/snapshot

// snapshot is the built-in rule files already parsed, after the hash of their
// text: parsing YAML would be half of a short run. It is only a cache. After an
// edit to those files the YAML is parsed, until "go generate ./..." has run.
//
//go:embed snapshot.gob
var snapshot []byte

func hashOf(sources []source) []byte {
	hash := sha256.New()
	for _, src := range sources {
		fmt.Fprintln(hash, len(src.text))
		hash.Write(src.text)
	}
	return hash.Sum(nil)
}

func parseBuiltin(sources []source) ([]file, error) {
	if files, ok := readSnapshot(snapshot, sources); ok {
		return files, nil
	}
	return parseAll(sources)
}

func makeSnapshot(sources []source) ([]byte, error) {
	files, err := parseAll(sources)
	if err != nil {
		return nil, err
	}
	made := bytes.NewBuffer(hashOf(sources))
	err = encodeInOrder(gob.NewEncoder(made), reflect.ValueOf(files))
	return made.Bytes(), err
}

func readSnapshot(snapshot []byte, sources []source) (files []file, ok bool) {
	if len(snapshot) < sha256.Size {
		return nil, false
	}
	hash := make(chan []byte, 1)
	go func() { hash <- hashOf(sources) }()
	err := decodeInOrder(gob.NewDecoder(bytes.NewReader(snapshot[sha256.Size:])), reflect.ValueOf(&files).Elem())
	if !bytes.HasPrefix(snapshot, <-hash) || err != nil {
		return nil, false
	}
	return files, true
}

// encodeInOrder gives the same bytes for the same value, where gob would write a map in
// random order. It takes the maps out of value, and writes each after it as two sorted lists.
func encodeInOrder(encoder *gob.Encoder, value reflect.Value) error {
	var taken []reflect.Value
	for _, m := range mapsIn(value, nil) {
		taken = append(taken, reflect.ValueOf(m.Interface()))
		m.SetZero()
	}
	if err := encoder.EncodeValue(value); err != nil {
		return err
	}
	for _, m := range taken {
		keys := m.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		names, values := []string{}, reflect.Zero(reflect.SliceOf(m.Type().Elem()))
		for _, key := range keys {
			names, values = append(names, key.String()), reflect.Append(values, m.MapIndex(key))
		}
		err := encoder.Encode(names)
		if err == nil && len(names) > 0 {
			err = encodeInOrder(encoder, values)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func decodeInOrder(decoder *gob.Decoder, into reflect.Value) error {
	if err := decoder.DecodeValue(into); err != nil {
		return err
	}
	for _, m := range mapsIn(into, nil) {
		var names []string
		if err := decoder.Decode(&names); err != nil {
			return err
		} else if len(names) == 0 {
			continue
		}
		values := reflect.New(reflect.SliceOf(m.Type().Elem())).Elem()
		if err := decodeInOrder(decoder, values); err != nil {
			return err
		}
		m.Set(reflect.MakeMapWithSize(m.Type(), len(names)))
		for i := range min(len(names), values.Len()) {
			m.SetMapIndex(reflect.ValueOf(names[i]).Convert(m.Type().Key()), values.Index(i))
		}
	}
	return nil
}

// mapsIn appends the outermost maps within value to found.
func mapsIn(value reflect.Value, found []reflect.Value) []reflect.Value {
	switch value.Kind() {
	case reflect.Map:
		if value.CanSet() {
			found = append(found, value)
		}
	case reflect.Pointer:
		found = mapsIn(value.Elem(), found)
	case reflect.Slice:
		for i := range value.Len() {
			found = mapsIn(value.Index(i), found)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			found = mapsIn(value.Field(i), found)
		}
	}
	return found
}
