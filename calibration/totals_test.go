package calibration

import (
	"os"
	"path/filepath"
	"testing"
)

// Only totals are held, so that a failure tells nobody which case of the part set aside to tune to.
func TestTotalsOfFurtherCases(t *testing.T) {
	type totals struct{ right, stopped, falseBlocks int }
	for name, parts := range map[string]map[Part]totals{
		"steps.jsonl":            {Tune: {144, 108, 0}, Aside: {56, 55, 0}},
		"planted.jsonl":          {Tune: {787, 345, 0}, Aside: {396, 159, 0}},
		"tools.jsonl":            {Tune: {127, 108, 0}, Aside: {61, 42, 0}},
		"servers.jsonl":          {Tune: {65, 84, 0}, Aside: {42, 43, 0}},
		"third-lookalikes.jsonl": {Tune: {116, 0, 13}, Aside: {62, 0, 9}},
	} {
		content, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		for part, want := range parts {
			cases, err := MeasureCases(builtinScanner(t), name, content, part)
			if err != nil {
				t.Fatal(err)
			}
			got := totals{cases.Right.Count, cases.Stopped.Count, cases.FalseBlocks.Count}
			if got.right < want.right || got.stopped < want.stopped || got.falseBlocks > want.falseBlocks {
				t.Errorf("%s, %s: got %+v, want no worse than %+v", name, part, got, want)
			}
		}
	}
}
