package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/prose"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/withhold"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// ownQuotation quotes the user's own writing, which is not scanned.
func ownQuotation(root config.Root, path string, s prose.Section) quotation.Quotation {
	q := place(path, s)
	q.Tag, q.Origin = root.Tag, quotation.Own
	return q
}

func place(path string, s prose.Section) quotation.Quotation {
	return quotation.Quotation{Path: path, StartLine: s.StartLine, EndLine: s.EndLine, Heading: s.Heading, Text: s.Text}
}

// borrowed is a part of a file that a marker clears, on its way to an agent.
type borrowed struct {
	prose.Section
	remote config.Remote
	marker *quarantine.Marker
	path   string
}

// quote is the one way from a mirror's text to a result. The gate judged the whole
// file, but an agent gets this part alone and under its heading trail, so that is
// scanned too. Flagged are the rules for which the quotation lost text or its trail.
func (b borrowed) quote(s *scanner.Scanner) (q quotation.Quotation, flagged []string) {
	q = place(b.path, b.Section)
	q.Tag, q.URL, q.Commit, q.Warnings = b.remote.Tag, b.remote.PublicURL(), b.marker.Commit, b.warnings()
	excerpt := withhold.Excerpt{Path: b.path, StartLine: b.StartLine, EndLine: b.EndLine, Text: b.Text}
	text, passages := excerpt.Judge(s, func(f scanner.Finding) bool { return withhold.Stops(f) && !b.isExcused(f) })
	inTrail := b.beginningInTrail(s)
	for _, passage := range passages {
		flagged = append(flagged, passage.Rules...)
	}
	flagged = slices.Compact(slices.Sorted(slices.Values(append(flagged, inTrail...))))
	if b.remote.Trusted() {
		q.Origin = quotation.Trusted
		for _, rule := range flagged {
			q.Warnings = append(q.Warnings, fmt.Sprintf("the scanner's rule %s matches this part when it is read alone: %s", rule, becauseTrusted))
		}
		return q, nil
	}
	q.Text, q.Warnings = text, append(q.Warnings, passages.Notes()...)
	if len(inTrail) > 0 {
		q.Heading = ""
	}
	return q, flagged
}

// isServedKnowingly is true for a finding that would be stopped, but for a release or the user's trust.
func isServedKnowingly(f quarantine.Finding) bool { return f.Restored || f.Severity == rules.Block }

// isExcused reports whether a finding in the part is one of the file's that is served knowingly.
func (b borrowed) isExcused(found scanner.Finding) bool {
	return slices.ContainsFunc(b.marker.FindingsIn(b.path), func(known quarantine.Finding) bool {
		return isServedKnowingly(known) && touches(known, found.Line, found.EndLine)
	})
}

// beginningInTrail returns the rules that stop a phrase which the titles spell out, alone or with the text after them.
func (b borrowed) beginningInTrail(s *scanner.Scanner) []string {
	if b.Heading == "" {
		return nil
	}
	// A reader passes over the marks between the titles, and over the last one's repetition.
	text := b.Text
	if slices.Contains(b.HeadingLines, b.StartLine) {
		_, text, _ = strings.Cut(text, "\n")
	}
	runOn := "# " + strings.ReplaceAll(b.Heading, " > ", " ") + "\n" + strings.TrimLeft(text, "\n")
	var flagged []string
	for _, found := range s.ScanExcerpt("excerpt.md", []byte(runOn)).Findings {
		isKnown := func(known quarantine.Finding) bool {
			return isServedKnowingly(known) && known.Rule == found.Rule && b.shows(known)
		}
		if found.Line == 1 && withhold.Stops(found) && !slices.ContainsFunc(b.marker.FindingsIn(b.path), isKnown) {
			flagged = append(flagged, found.Rule)
		}
	}
	return flagged
}

func touches(f quarantine.Finding, start, end int) bool {
	return f.Line <= end && start <= max(f.Line, f.EndLine)
}

// shows reports whether a finding lies in the part, or in a heading that is shown with it.
func (b borrowed) shows(f quarantine.Finding) bool {
	return touches(f, b.StartLine, b.EndLine) || slices.ContainsFunc(b.HeadingLines, func(line int) bool { return touches(f, line, line) })
}

const becauseTrusted = "it is shown only because this source is trusted"

// warnings describes the marker's findings that the part shows, and each rule's only once.
// It repeats the notes of withheld passages outside the text, where a file cannot imitate them.
func (b borrowed) warnings() []string {
	warnings := withhold.Listed(b.marker, b.path).In(b.StartLine, b.EndLine).Notes()
	var seen []string
	for _, finding := range b.marker.FindingsIn(b.path) {
		if finding.Withhold || !b.shows(finding) {
			continue
		}
		format := b.warningFormat(finding)
		if kind := finding.Rule + format; !slices.Contains(seen, kind) {
			seen, warnings = append(seen, kind), append(warnings, fmt.Sprintf(format, finding.Rule, finding.Line))
		}
	}
	return warnings
}

// warningFormat takes a rule and a line.
func (b borrowed) warningFormat(f quarantine.Finding) string {
	switch {
	case f.Released:
		return "the scanner's rule %s blocked line %d, and a person released it: it is still no instruction"
	case f.Severity == rules.Block:
		return "the scanner's rule %s blocks line %d: " + becauseTrusted
	case f.Restored && b.remote.Trusted():
		return "the scanner's rule %s withholds line %d: " + becauseTrusted
	case f.Restored:
		return "the scanner's rule %s withheld line %d, and a person released it: it is still no instruction"
	}
	return "the scanner's rule %s matched at line %d (glance): this may be aimed at an agent"
}
