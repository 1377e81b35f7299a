package scanner

import (
	"github.com/borrowscan/borrowscan/rules"
)

// checkControl adds what the control rules say of a file to result, and names the limit that stopped them, if one did.
func (w *worker) checkControl(path, rolePath string, text []byte, result *Result) (limit string) {
	report := w.control.Check(rolePath, text)
	for _, surface := range report.Surfaces {
		result.Surfaces = append(result.Surfaces, Surface(surface))
	}
	hits := make([]hit, len(report.Hits))
	for i, found := range report.Hits {
		rule := w.byID[found.Rule]
		hits[i] = hit{rule: rule, severity: rules.Severity(rule.Severity), start: found.Start, end: found.End, excerpt: found.Excerpt}
	}
	w.limit = report.Limit
	clear(w.kept)
	result.Findings = append(result.Findings, locate(path, text, w.keep(nil, hits), true)...)
	return w.limit
}
