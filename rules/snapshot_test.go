package rules

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// builtinWith returns the built-in rule files with one replacement made in each.
func builtinWith(before, after string) fstest.MapFS {
	folder := fstest.MapFS{}
	for _, src := range must(sourcesIn(builtin)) {
		folder[src.name] = &fstest.MapFile{Data: bytes.Replace(src.text, []byte(before), []byte(after), 1)}
	}
	return folder
}

func TestSnapshotStandsForTheRuleFiles(t *testing.T) {
	made := must(makeSnapshot(builtin))
	if !bytes.Equal(made, must(makeSnapshot(builtin))) {
		t.Error("the same rule files gave two snapshots")
	}
	if read, _ := readSnapshot(string(made), builtinWith("", "")); !reflect.DeepEqual(read, must(parseAll(must(sourcesIn(builtin))))) {
		t.Error("the snapshot reads back as other rules")
	}
	if _, ok := readSnapshot(string(made), builtinWith("block", "BLOCK")); ok {
		t.Error("the snapshot is used although a rule file has changed")
	}
}

func TestNoSnapshotIsMadeOfAFaultyRule(t *testing.T) {
	_, err := makeSnapshot(builtinWith("severity: block", "severity: grave"))
	if err == nil || !strings.Contains(err.Error(), "severity must be block or glance") {
		t.Errorf("got %v", err)
	}
}
