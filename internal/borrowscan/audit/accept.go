package audit

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner"
)

const allowMarker = "borrowscan:allow"

// sift parts a file's findings into the open ones and those that the operator has accepted.
func (a *Audit) sift(path string, findings []scanner.Finding, content []byte) (open, accepted []scanner.Finding) {
	if len(findings) == 0 {
		return nil, nil
	}
	var allowed allowances
	if a.options.TrustRepo {
		allowed = parseAllowances(textenc.Decode(content))
	}
	for _, finding := range findings {
		// No report shows a passage, and a long one would stay in memory.
		finding.Passage = scanner.Passage{}
		isExcused := a.options.Baseline[finding.Fingerprint] || finding.Path == path && allowed.cover(finding)
		if isExcused && !a.limitRules[finding.Rule] {
			accepted = append(accepted, finding)
		} else {
			open = append(open, finding)
		}
	}
	return open, accepted
}

// AcceptAll moves the report's findings to the accepted ones, and returns those
// that a baseline must list for the next run to give the same report.
func (a *Audit) AcceptAll() []scanner.Finding {
	var listed, open []scanner.Finding
	for _, finding := range a.report.Accepted {
		if a.options.Baseline[finding.Fingerprint] {
			listed = append(listed, finding)
		}
	}
	for _, finding := range a.report.Findings {
		if a.limitRules[finding.Rule] {
			open = append(open, finding)
			continue
		}
		listed = append(listed, finding)
		a.report.Accepted = append(a.report.Accepted, finding)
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
