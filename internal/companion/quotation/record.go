package quotation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// Version is the version of the Results format.
const Version = 1

// Results is what `borrow ask --json` prints.
type Results struct {
	Version int      `json:"version"`
	Results []Record `json:"results"`
}

// Record is a quotation in JSON, where the string's own quotes delimit the text.
type Record struct {
	Tag        string `json:"tag"`
	Trust      string `json:"trust"`
	Provenance string `json:"provenance"`
	URL        string `json:"url"`
	Commit     string `json:"commit"`
	Snapshot   string `json:"snapshot,omitempty"`
	// Path is the exact name, so only WriteJSON prints it safely.
	Path      string    `json:"path"`
	StartLine int       `json:"start_line"`
	EndLine   int       `json:"end_line"`
	Role      *Role     `json:"role,omitempty"`
	Warnings  []string  `json:"warnings"`
	Spotlight Spotlight `json:"spotlight"`
	Heading   string    `json:"heading"`
	Text      string    `json:"text"`
}

// Record returns the quotation as it is encoded in JSON.
func (q Quotation) Record(mode Spotlight) Record {
	warnings := make([]string, len(q.Warnings))
	for i, warning := range q.Warnings {
		warnings[i] = line(warning)
	}
	return Record{
		Tag: line(q.Tag), Trust: q.Origin.Trust(), Provenance: q.provenance(mode),
		URL: line(q.URL), Commit: line(q.Commit), Snapshot: line(q.Snapshot),
		Path: q.Path, StartLine: q.StartLine, EndLine: q.EndLine,
		Role: q.Role, Warnings: warnings, Spotlight: cmp.Or(mode, Delimit),
		Heading: mode.heading(q.Heading), Text: mode.text(q.Text),
	}
}

// NewResults returns the records of the quotations. The list is never null.
func NewResults(quotations []Quotation, mode Spotlight) Results {
	results := Results{Version, make([]Record, len(quotations))}
	for i, q := range quotations {
		results.Results[i] = q.Record(mode)
	}
	return results
}

// WriteJSON writes value as indented JSON in which every character that does
// not print is an escape. The strings still decode to what they were.
func WriteJSON[T any](w io.Writer, value T) error {
	var plain, escaped bytes.Buffer
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range plain.String() {
		if r < 0x7F || quote.Line(string(r)) == string(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	_, err := w.Write(escaped.Bytes())
	return err
}
