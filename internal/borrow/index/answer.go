package index

import (
	"errors"
	"fmt"
	"slices"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
)

// ErrBehind is why a cleared mirror may be missing from an answer.
var ErrBehind = errors.New("the index is behind its mirror")

// NoProse is said of a mirror that holds no file.
const NoProse = `has no prose to search: no file matches its "paths", which by default take Markdown and other documents`

// Answer is what Search or Show found.
type Answer struct {
	Quotations []quotation.Quotation
	// LeftOut are the mirrors that were not searched, or not in full, sorted by tag.
	LeftOut []LeftOut
	// RootsMissing is set if a root has not been indexed, and Empty if there was no text at all to search.
	RootsMissing, Empty bool
	// Notes are our own sentences about what the quotations lack. They hold no foreign word.
	Notes []string
	// NextLine is where to go on with lines that did not fit, or 0.
	NextLine int
}

func (a *Answer) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(a.Notes, note) {
		a.Notes = append(a.Notes, note)
	}
}

// WhyNone explains a search that found nothing.
func (a Answer) WhyNone() string {
	if a.Empty {
		return "there was no indexed text to search"
	}
	return "nothing in these sources is relevant to the question"
}

// LeftOut says why a mirror is silent: ErrBehind, or the error of Check.
type LeftOut struct {
	Remote config.Remote
	Why    error
}

func (l LeftOut) Error() string {
	if errors.Is(l.Why, ErrBehind) {
		return fmt.Sprintf("parts of %s were left out (%v)", l.Remote.Tag, l.Why)
	}
	return fmt.Sprintf("%s was left out (%v)", l.Remote.Tag, l.Why)
}

func (l LeftOut) Unwrap() error { return l.Why }

// Record is an Answer in JSON.
type Record struct {
	Version int                `json:"version"`
	Results []quotation.Record `json:"results"`
	// LeftOut has a sentence for each mirror that is missing from the answer.
	LeftOut  []string `json:"left_out"`
	Notes    []string `json:"notes"`
	NextLine int      `json:"next_line,omitempty"`
}

// Record returns the answer as it is encoded in JSON. Its lists are never null.
func (a Answer) Record(mode quotation.Spotlight) Record {
	record := Record{quotation.Version, quotation.NewResults(a.Quotations, mode).Results, []string{}, append([]string{}, a.Notes...), a.NextLine}
	for _, left := range a.LeftOut {
		record.LeftOut = append(record.LeftOut, left.Error())
	}
	return record
}
