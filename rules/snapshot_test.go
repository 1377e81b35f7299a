package rules

import (
	"bytes"
	"encoding/gob"
	"os"
	"reflect"
	"testing"
)

func TestSnapshotIsCurrent(t *testing.T) {
	sources, err := builtinSources()
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := parseAll(sources)
	if err != nil {
		t.Fatal(err)
	}
	if cached, _ := readSnapshot(snapshot, sources); reflect.DeepEqual(cached, parsed) {
		sources[0].text = append(sources[0].text, '\n')
		if _, ok := readSnapshot(snapshot, sources); ok {
			t.Error("the snapshot is used although a rule file has changed")
		}
		return
	}
	if os.Getenv("UPDATE") == "" {
		t.Fatal("snapshot.gob has drifted from the rule files; run: UPDATE=1 go test ./rules")
	}
	fresh := bytes.NewBuffer(hashOf(sources))
	if err := gob.NewEncoder(fresh).Encode(parsed); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("snapshot.gob", fresh.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
