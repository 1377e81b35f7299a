package audit

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// notFullyScanned is the scanner's finding of that name, for a cause that only an audit can see.
func (a *Audit) notFullyScanned(path, cause string, severity rules.Severity) scanner.Finding {
	sum := sha256.Sum256([]byte(a.limitRule.ID + "\x00" + path + "\x00" + cause))
	return scanner.Finding{
		Rule: a.limitRule.ID, Severity: severity, Path: path, Line: 1, Column: 1, EndLine: 1, EndColumn: 1,
		Message: a.limitRule.Summary + ": " + cause, Excerpt: cause, Fingerprint: hex.EncodeToString(sum[:]),
	}
}

// blockIfUnread fails a container that the operator handed us and we could not
// read. In a folder it is a glance, but here it was the whole question.
func (a *Audit) blockIfUnread(it item, result scanner.Result) {
	for i, finding := range result.Findings {
		if a.limitRules[finding.Rule] && finding.Path == it.path {
			result.Findings[i].Severity, result.Findings[i].Withhold = rules.Block, false
		}
	}
}
