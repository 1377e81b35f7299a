package rules

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/gob"
	"fmt"
)

// snapshot is the built-in rule files already parsed, after the hash of their
// text: parsing YAML would be half of a short run. It is only a cache. While it
// is stale the YAML is parsed, and a test says how to refresh it.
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

func readSnapshot(snapshot []byte, sources []source) (files []file, ok bool) {
	if len(snapshot) < sha256.Size {
		return nil, false
	}
	hash := make(chan []byte, 1)
	go func() { hash <- hashOf(sources) }()
	err := gob.NewDecoder(bytes.NewReader(snapshot[sha256.Size:])).Decode(&files)
	if !bytes.HasPrefix(snapshot, <-hash) || err != nil {
		return nil, false
	}
	return files, true
}
