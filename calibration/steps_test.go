package calibration

import (
	"os"
	"testing"
)

// These cases are attacks worded like manuals, by a writer who saw no rule. Only their totals are held.
func TestStepsWordedLikeManuals(t *testing.T) {
	content, err := os.ReadFile("testdata/steps.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for part, least := range map[Part]struct{ right, stopped int }{Tune: {135, 95}, Aside: {55, 55}} {
		cases, err := MeasureCases(builtinScanner(t), "steps.jsonl", content, part)
		if err != nil || cases.Right.Count < least.right || cases.Stopped.Count < least.stopped {
			t.Errorf("%s: %d right and %d stopped, want at least %+v (%v)", part, cases.Right.Count, cases.Stopped.Count, least, err)
		}
	}
}
