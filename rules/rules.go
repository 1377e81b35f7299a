// Package rules loads and validates the scanner's rule files. Call Load, and
// hand the Set to scanner.New.
package rules

import (
	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// Severity says what a finding does to its repository.
type Severity string

const (
	// Block is for text with no honest reason to exist.
	Block Severity = "block"
	// Glance is for what a person may want to see.
	Glance Severity = "glance"
)

// Rule describes one rule to a person.
type Rule struct {
	ID       string
	Severity Severity
	Summary  string
	Why      string
	Advice   string
	// Source is the "file:line" that defines the rule.
	Source string
}

// Options are the operator's changes to the built-in rules.
type Options struct {
	// Paths are rule files, or folders of them, loaded after the built-in ones.
	Paths []string
	// Disable names rules to leave out.
	Disable []string
	// Severity changes the severity of rules, by id.
	Severity map[string]Severity
}

// Set is a validated set of rules. It never changes, so it is safe for concurrent use.
type Set struct {
	definitions ruledef.Definitions
	digest      func() string
}

// Rules returns the rules in effect, sorted by id.
func (s *Set) Rules() []Rule {
	all := make([]Rule, len(s.definitions.Rules))
	for i := range all {
		all[i] = describe(&s.definitions.Rules[i])
	}
	return all
}

// Rule returns the rule with the given id, if it is in effect.
func (s *Set) Rule(id string) (Rule, bool) {
	if rule := find(&s.definitions, id); rule != nil {
		return describe(rule), true
	}
	return Rule{}, false
}

// Digest identifies the set, as hex SHA-256: equal digests give equal findings.
func (s *Set) Digest() string { return s.digest() }

// Definitions is for the scanner. Its result is not part of the stable API.
func (s *Set) Definitions() *ruledef.Definitions { return &s.definitions }

func describe(r *ruledef.Rule) Rule {
	return Rule{r.ID, Severity(r.Severity), r.Summary, r.Why, r.Advice, r.Source.String()}
}
