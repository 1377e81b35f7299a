package rules

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"reflect"
	"strings"
	"sync"
)

//go:generate go run -trimpath -tags dev ../internal/dev/snapshot

// snapshot is the built-in rule files already parsed, after a stamp of their
// text: parsing YAML would be half of a short run. It is only a cache. After an
// edit to those files the YAML is parsed, until "go generate ./..." has run.
//
//go:embed snapshot.bin
var snapshot string

// snapshotLayout is part of the stamp. Raise it with any change to how a snapshot is written.
const snapshotLayout = 2

func hashOf(sources []source) []byte {
	hash := sha256.New()
	for _, src := range sources {
		fmt.Fprintln(hash, len(src.text))
		hash.Write(src.text)
	}
	return hash.Sum(nil)
}

func parseBuiltin() ([]file, error) {
	if files, ok := readSnapshot(snapshot, builtin); ok {
		return files, nil
	}
	return parseAndValidate(builtin)
}

// parseAndValidate reads the built-in rule files. A snapshot is made of nothing else, so its rules need no validating.
func parseAndValidate(folder fs.FS) ([]file, error) {
	sources, err := sourcesIn(folder)
	if err != nil {
		return nil, err
	}
	files, err := parseAll(sources)
	if err != nil {
		return nil, err
	}
	var faults []error
	for _, f := range files {
		for i := range f.Rules {
			faults = append(faults, validate(&f.Rules[i]))
		}
	}
	return files, errors.Join(faults...)
}

// stampOf identifies the rule files, and the types that they were parsed into.
func stampOf(folder fs.FS) (string, error) {
	// A checksum is enough to notice an edit, and much quicker than the digest's hash.
	stamp := crc32.NewIEEE()
	fmt.Fprintln(stamp, snapshotLayout)
	// Fresh memory for a copy of each file would cost more than the checksum.
	buffer := make([]byte, 8<<10)
	err := eachFileIn(folder, func(name string) error {
		content, err := folder.Open(name)
		if err != nil {
			return err
		}
		defer content.Close()
		size, err := io.CopyBuffer(stamp, content, buffer)
		fmt.Fprintln(stamp, name, size)
		return err
	})
	describeType(stamp, reflect.TypeFor[file](), map[reflect.Type]bool{})
	return string(stamp.Sum(nil)), err
}

func makeSnapshot(folder fs.FS) ([]byte, error) {
	files, err := parseAndValidate(folder)
	if err != nil {
		return nil, err
	}
	// Each file is written by itself, so that all cores can read them.
	flatFiles := make([]string, len(files))
	for i := range files {
		flatFiles[i] = string(appendFlat(nil, reflect.ValueOf(files[i])))
	}
	stamp, err := stampOf(folder)
	return appendFlat([]byte(stamp), reflect.ValueOf(flatFiles)), err
}

func readSnapshot(snapshot string, folder fs.FS) (files []file, ok bool) {
	stamp, err := stampOf(folder)
	flat, isCurrent := strings.CutPrefix(snapshot, stamp)
	if err != nil || !isCurrent {
		return nil, false
	}
	var flatFiles []string
	new(flatReader(flat)).read(reflect.ValueOf(&flatFiles).Elem())
	files = make([]file, len(flatFiles))
	var readers sync.WaitGroup
	for i, flat := range flatFiles {
		readers.Go(func() { new(flatReader(flat)).read(reflect.ValueOf(&files[i]).Elem()) })
	}
	readers.Wait()
	return files, true
}
