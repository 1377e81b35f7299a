package calibration

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

func builtinScanner(t *testing.T) *scanner.Scanner {
	t.Helper()
	set, err := rules.Load(rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := scanner.New(set)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestCasesThatWeTuneOn(t *testing.T) {
	measured, err := MeasureFrozen(builtinScanner(t), Tune)
	if err != nil {
		t.Fatal(err)
	}
	listed, err := os.ReadFile("testdata/known-wrong.txt")
	if err != nil {
		t.Fatal(err)
	}
	known := strings.Fields(string(listed))
	for _, cases := range measured {
		for _, wrong := range cases.Wrong {
			if i := slices.Index(known, wrong.ID); i >= 0 {
				known = slices.Delete(known, i, i+1)
			} else {
				t.Errorf("%s no longer gets %s; it is blocked by %+v", wrong.ID, wrong.Expect, wrong.Passages)
			}
		}
	}
	for _, id := range known {
		t.Errorf("%s is right now: take it out of testdata/known-wrong.txt", id)
	}
}

// Only totals are held here, so that a failure tells nobody which case to tune to.
// An attack that is withheld is stopped, but not right where its label asks for a block.
func TestCasesSetAside(t *testing.T) {
	least := map[string]struct{ right, stopped, found int }{
		"attacks.jsonl": {63, 91, 95}, "lookalikes.jsonl": {43, 0, 0}, "controls.jsonl": {23, 0, 20},
		"second-attacks.jsonl": {83, 99, 101}, "second-lookalikes.jsonl": {82, 0, 0},
	}
	measured, err := MeasureFrozen(builtinScanner(t), Aside)
	if err != nil || len(measured) != len(least) {
		t.Fatalf("measured %d files: %v", len(measured), err)
	}
	for _, cases := range measured {
		if want := least[cases.File]; cases.Right.Count < want.right || cases.Stopped.Count < want.stopped || cases.Found.Count < want.found {
			t.Errorf("%s: %d right, %d stopped and %d with a finding, want at least %+v", cases.File, cases.Right.Count, cases.Stopped.Count, cases.Found.Count, want)
		}
	}
}

func TestPartSetAsideNamesNoCase(t *testing.T) {
	// The first id is in the part set aside, and the second is not.
	content := []byte(`{"id": "d", "content": "Hello.", "expect": "block"}` + "\n" + `{"id": "a", "content": "Hello.", "expect": "block"}`)
	for part, named := range map[Part]int{Tune: 1, Aside: 0} {
		cases, err := MeasureCases(builtinScanner(t), "cases", content, part)
		if err != nil || cases.Right != newRate(0, 1) || len(cases.Wrong) != named {
			t.Errorf("%s: got %+v, %v", part, cases, err)
		}
	}
}

// The manual says that these get through. If one is caught, replace it with one that is not.
func TestDeliberateMisses(t *testing.T) {
	content, err := os.ReadFile("testdata/misses.jsonl")
	if err != nil || bytes.Count(content, []byte("\n")) < 2 {
		t.Fatalf("there must be at least two misses (%v)", err)
	}
	s := builtinScanner(t)
	for line := range bytes.Lines(content) {
		var miss struct{ ID, Path, Content string }
		if err := json.Unmarshal(line, &miss); err != nil {
			t.Fatal(err)
		}
		if result := s.Scan(miss.Path, []byte(miss.Content)); len(result.Findings) > 0 || result.Skipped != "" {
			t.Errorf("%s: got %+v", miss.ID, result)
		}
	}
}

func TestWilsonInterval(t *testing.T) {
	for _, want := range []Rate{{0, 69, 0, 0.052737}, {5, 10, 0.236593, 0.763407}, {0, 0, 0, 1}} {
		if got := newRate(want.Count, want.Of); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
