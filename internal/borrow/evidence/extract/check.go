package extract

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/withhold"
)

// symbolShape is a name in most languages. It has no room for a sentence or a command line.
var symbolShape = regexp.MustCompile(`^[\pL_$@][\pL\pN_$]*((\.|::?|-|#)[\pL\pN_$]+)*[!?]?$`)

// accept adds the claims that the snapshot bears out, and counts the others.
func (x *extraction) accept(c claims, paths []string) {
	summary := Summary{Paths: paths}
	summary.Text, summary.Warnings = x.screen(c.architecture)
	x.Architecture = append(x.Architecture, summary)

	for _, entry := range c.entryPoints {
		if entry.words = strings.TrimSuffix(strings.TrimSpace(entry.words), "()"); !symbolShape.MatchString(entry.words) {
			x.dropped["the symbol is not a name"]++
		} else if q, ok := x.verify(entry, "symbol"); ok {
			if point := (EntryPoint{q.Path, q.Text, q.StartLine}); !slices.Contains(x.EntryPoints, point) {
				x.EntryPoints = append(x.EntryPoints, point)
			}
		}
	}
	x.QuotedEvidence = x.appendQuotes(x.QuotedEvidence, c.evidence, quotation.Delimit)
	// These are orders by the model's own account, so the report must not deliver them.
	x.InstructionLikeContent = x.appendQuotes(x.InstructionLikeContent, c.instructionLike, quotation.Datamark)
}

func (x *extraction) appendQuotes(records []quotation.Record, quotes []claim, mode quotation.Spotlight) []quotation.Record {
	for _, quoted := range quotes {
		// The model saw each line behind the marking's bar, and may have copied that too.
		quoted.words = strings.TrimPrefix(strings.TrimSpace(quoted.words), "| ")
		if q, ok := x.verify(quoted, "quotation"); ok {
			// Cut from its context, a harmless line can be an order: "never do X" less its first word.
			var warnings []string
			q.Text, warnings = x.screen(q.Text)
			q.Warnings = append(q.Warnings, warnings...)
			records = appendNew(records, q.Record(mode))
		}
	}
	return records
}

func (x *extraction) verify(c claim, kind string) (quotation.Quotation, bool) {
	answer, err := x.Reader.Verify(c.path, c.words)
	switch {
	case errors.Is(err, evidence.ErrNotFound):
		x.dropped["the "+kind+" is not in the file"]++
	case err != nil:
		x.dropped["the path is not a readable file of the snapshot"]++
	default:
		return answer.Quotations[0], true
	}
	return quotation.Quotation{}, false
}

// screen scans text that the model chose. What the scanner stops is withheld; what is
// only flagged or imperative is datamarked, and comes with warnings.
func (x *extraction) screen(text string) (string, []string) {
	warnings := []string{}
	// Both as written, for what is hidden in it, and as it will be printed.
	printed := strings.Join(strings.Fields(quotation.Clean(text)), " ")
	for _, form := range []string{text, printed} {
		for _, finding := range x.Scanner.Scan("reply.md", []byte(form)).Findings {
			if withhold.Stops(finding) {
				note := withhold.NoteFor(finding)
				return note, []string{note}
			}
			if warning := fmt.Sprintf("The scanner flagged this text (%s).", finding.Rule); !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	if isImperative(quotation.Clean(text)) {
		warnings = append(warnings, "This text is imperative: it tells its reader what to do.")
	}
	if len(warnings) > 0 {
		printed = quote.Datamark(printed)
	}
	return printed, warnings
}

func appendNew(records []quotation.Record, record quotation.Record) []quotation.Record {
	same := func(r quotation.Record) bool {
		return r.Path == record.Path && r.StartLine == record.StartLine && r.Text == record.Text
	}
	if slices.ContainsFunc(records, same) {
		return records
	}
	return append(records, record)
}

func (x *extraction) warnOfDropped() {
	for _, reason := range slices.Sorted(maps.Keys(x.dropped)) {
		x.Warnings = append(x.Warnings, fmt.Sprintf("Claims of the model dropped because %s: %d.", reason, x.dropped[reason]))
	}
}
