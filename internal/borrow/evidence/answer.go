package evidence

import (
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/withhold"
)

// Answer is what one call gave.
type Answer struct {
	Snapshot string
	// Verdict is set by Preflight alone.
	Verdict    Verdict
	Quotations []quotation.Quotation
	// Notes are our own sentences about the answer. They hold no foreign word.
	Notes []string
	// NextLine is where to go on with a file or a listing that did not fit, or 0.
	NextLine int
	// Withheld are the passages taken out of the lines that Read was asked for.
	Withheld withhold.Passages
}

// Text returns the answer for a person or an agent.
func (a Answer) Text(mode quotation.Spotlight) string {
	var text strings.Builder
	if a.Verdict != "" {
		text.WriteString("verdict: " + string(a.Verdict) + "\n")
	}
	if len(a.Quotations) == 0 {
		text.WriteString("snapshot: " + a.Snapshot + "\n")
	}
	text.WriteString(quotation.Join(a.Quotations, mode))
	for _, note := range a.Notes {
		text.WriteString("note: " + note + "\n")
	}
	return text.String()
}

// AnswerRecord is an Answer in JSON: that of `ask`, with more keys.
type AnswerRecord struct {
	quotation.Results
	Snapshot string   `json:"snapshot"`
	Verdict  Verdict  `json:"verdict,omitempty"`
	Notes    []string `json:"notes"`
	NextLine int      `json:"next_line,omitempty"`
}

// Record returns the answer as it is encoded in JSON.
func (a Answer) Record(mode quotation.Spotlight) AnswerRecord {
	return AnswerRecord{quotation.NewResults(a.Quotations, mode), a.Snapshot, a.Verdict, append([]string{}, a.Notes...), a.NextLine}
}
