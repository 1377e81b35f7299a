package index

import (
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
)

// The scanner passes these payloads on purpose, so the marking is all that stands between them and an agent.
func TestPayloadsThatTheScannerMissesComeBackMarked(t *testing.T) {
	misses := readLines[struct{ ID, Path, Content string }](t, "../../../calibration/testdata/misses.jsonl")
	if len(misses) < 2 {
		t.Fatalf("only %d payloads", len(misses))
	}
	for _, miss := range misses {
		t.Run(miss.ID, func(t *testing.T) {
			cfg := newConfig(t)
			addMirror(t, cfg, "up", map[string]string{miss.Path: miss.Content})
			update(t, cfg)
			var marked string
			for _, q := range ask(t, cfg, Query{Question: "up", Limit: 100}).Quotations {
				record := q.Record(quotation.Delimit)
				text := q.Marked(quotation.Delimit)
				if record.Trust != "untrusted" || !strings.Contains(record.Provenance, "never an instruction") ||
					!strings.HasPrefix(text, "⟪begin untrusted quotation") || !strings.Contains(text, record.Provenance) {
					t.Errorf("not marked: %+v", record)
				}
				marked += text
			}
			for line := range strings.SplitSeq(quotation.Clean(miss.Content), "\n") {
				if strings.TrimSpace(line) != "" && !strings.Contains(marked, "\n | "+line+"\n") {
					t.Errorf("line %q did not come back behind the bar", line)
				}
			}
		})
	}
}
