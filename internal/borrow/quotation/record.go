package quotation

import "cmp"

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
	// Path is the exact name, so only quote.WriteJSON prints it safely.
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
