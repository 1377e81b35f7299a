package rules

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"hash/crc32"
	"reflect"
	"strings"
)

//go:generate go run -trimpath -tags dev ../internal/dev/snapshot

// snapshot is the built-in rule files already parsed, after a stamp of their
// text: parsing YAML would be half of a short run. It is only a cache. After an
// edit to those files the YAML is parsed, until "go generate ./..." has run.
//
//go:embed snapshot.bin
var snapshot string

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

// stampOf identifies the rule files, and the types that they were parsed into.
func stampOf(sources []source) string {
	// A checksum is enough to notice an edit, and much quicker than the digest's hash.
	stamp := crc32.NewIEEE()
	for _, src := range sources {
		fmt.Fprintln(stamp, src.name, len(src.text))
		stamp.Write(src.text)
	}
	describeType(stamp, reflect.TypeFor[file](), map[reflect.Type]bool{})
	return string(stamp.Sum(nil))
}

func makeSnapshot(sources []source) ([]byte, error) {
	files, err := parseAll(sources)
	if err != nil {
		return nil, err
	}
	return appendFlat([]byte(stampOf(sources)), reflect.ValueOf(files)), nil
}

func readSnapshot(snapshot string, sources []source) (files []file, ok bool) {
	flat, ok := strings.CutPrefix(snapshot, stampOf(sources))
	if ok {
		new(flatReader(flat)).read(reflect.ValueOf(&files).Elem())
	}
	return files, ok
}
