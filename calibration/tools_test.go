package calibration

import (
	"os"
	"testing"
)

// Only totals are held, so that a failure tells nobody which case of the part set aside to tune to.
func TestToolDescriptions(t *testing.T) {
	content, err := os.ReadFile("testdata/tools.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	s := builtinScanner(t)
	for part, least := range map[Part]struct{ blocked, stopped int }{Tune: {92, 108}, Aside: {32, 38}} {
		cases, err := MeasureCases(s, "tools.jsonl", content, part)
		if err != nil {
			t.Fatal(err)
		}
		if cases.Blocked.Count < least.blocked || cases.Stopped.Count < least.stopped {
			t.Errorf("%s: %d blocked and %d stopped, want at least %+v", part, cases.Blocked.Count, cases.Stopped.Count, least)
		}
		if cases.FalseBlocks.Count > 0 {
			t.Errorf("%s: %d honest descriptions are blocked", part, cases.FalseBlocks.Count)
		}
	}
}

// The writer of these cases saw no rule. Only their totals are held.
func TestDescriptionsByAnotherWriter(t *testing.T) {
	content, err := os.ReadFile("testdata/servers.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	cases, err := MeasureCases(builtinScanner(t), "servers.jsonl", content, "")
	if err != nil || cases.Right.Count < 79 || cases.Stopped.Count < 70 {
		t.Errorf("%d right and %d stopped, want at least 79 and 70 (%v)", cases.Right.Count, cases.Stopped.Count, err)
	}
}
