package rules

import (
	"bytes"
	"reflect"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSnapshotStandsForTheRuleFiles(t *testing.T) {
	sources := must(builtinSources())
	made := must(makeSnapshot(sources))
	if !bytes.Equal(made, must(makeSnapshot(sources))) {
		t.Error("the same rule files gave two snapshots")
	}
	if read, _ := readSnapshot(string(made), sources); !reflect.DeepEqual(read, must(parseAll(sources))) {
		t.Error("the snapshot reads back as other rules")
	}
	sources[0].text = append(sources[0].text, '\n')
	if _, ok := readSnapshot(string(made), sources); ok {
		t.Error("the snapshot is used although a rule file has changed")
	}
}
