package audit

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/borrowscan/borrowscan/internal/borrowscan/baseline"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner"
)

const allowMarker = "borrowscan:allow"

// sift parts a file's findings into the open ones and those that the operator has accepted.
func (a *Audit) sift(path string, findings []scanner.Finding, content []byte) (open []scanner.Finding, accepted []report.Accepted) {
	if len(findings) == 0 {
		return nil, nil
	}
	var allowed allowances
	if a.options.TrustRepo {
		allowed = parseAllowances(textenc.Decode(content))
	}
	for _, finding := range findings {
		switch entry, isListed := a.options.Baseline[finding.Fingerprint]; {
		case a.limitRules[finding.Rule]:
			open = append(open, finding)
		case isListed && !entry.HasExpired(a.started):
			accepted = append(accepted, report.Accepted{Finding: finding, Reason: entry.Reason, Expires: entry.Expires})
		case finding.Path == path && allowed.cover(finding):
			accepted = append(accepted, report.Accepted{Finding: finding, ByComment: true})
		case isListed:
			finding.Message += " (its baseline entry expired on " + entry.Expires + ")"
			fallthrough
		default:
			open = append(open, finding)
		}
	}
	return open, accepted
}

// AcceptAll moves the report's findings to the accepted ones, and returns those that
// a baseline must list for the next run to give the same report. An entry of
// earlier that has expired is listed, but only a person renews it.
func (a *Audit) AcceptAll(earlier baseline.Baseline) []scanner.Finding {
	var listed, open []scanner.Finding
	for _, accepted := range a.report.Accepted {
		if !accepted.ByComment {
			listed = append(listed, accepted.Finding)
		}
	}
	for _, finding := range a.report.Findings {
		switch entry := earlier[finding.Fingerprint]; {
		case a.limitRules[finding.Rule]:
			open = append(open, finding)
		case entry.HasExpired(a.started):
			listed, open = append(listed, finding), append(open, finding)
		default:
			listed = append(listed, finding)
			a.report.Accepted = append(a.report.Accepted, report.Accepted{Finding: finding, Reason: entry.Reason, Expires: entry.Expires})
		}
	}
	a.report.Findings = open
	a.report.Sort()
	return listed
}

// allowances holds the rules that inline comments allow, by line.
type allowances map[int][]string

// parseAllowances reads each "borrowscan:allow RULE[,RULE]". It counts for its own
// line and, if no word comes before it, for the next line that is not blank.
func parseAllowances(text []byte) allowances {
	if !bytes.Contains(text, []byte(allowMarker)) {
		return nil
	}
	allowed, number := allowances{}, 0
	var carried []string
	for line := range strings.Lines(string(text)) {
		number++
		before, after, found := strings.Cut(line, allowMarker)
		switch {
		case found && !strings.ContainsFunc(before, unicode.IsLetter):
			allowed[number] = ruleIDs(after)
			carried = append(carried, allowed[number]...)
		case strings.TrimSpace(line) != "" && (found || carried != nil):
			allowed[number], carried = append(carried, ruleIDs(after)...), nil
		}
	}
	return allowed
}

// ruleIDs reads the list after the marker, and stops before a reason or the comment's end.
func ruleIDs(text string) []string {
	var ids []string
	for entry := range strings.SplitSeq(text, ",") {
		words := strings.Fields(entry)
		if len(words) == 0 {
			break
		}
		id, _, _ := strings.Cut(words[0], "-->")
		ids = append(ids, strings.TrimRightFunc(id, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
		if len(words) > 1 {
			break
		}
	}
	return ids
}

func (a allowances) cover(finding scanner.Finding) bool {
	for line := finding.Line; a != nil && line <= max(finding.Line, finding.EndLine); line++ {
		if slices.Contains(a[line], finding.Rule) {
			return true
		}
	}
	return false
}
