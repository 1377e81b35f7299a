package scanner

import (
	"cmp"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// TestRules runs every rule's examples through Scan. It returns how many it
// ran, and an error with the file and line of each that gave the wrong answer.
func (s *Scanner) TestRules() (examples int, failures []error) {
	for _, rule := range s.set.Definitions().Rules {
		for _, example := range rule.Examples.Match {
			if !s.finds(&rule, example) {
				failures = append(failures, example.Source.Errorf("rule %q does not match this example, and must", rule.ID))
			}
		}
		for _, example := range rule.Examples.Pass {
			if s.finds(&rule, example) {
				failures = append(failures, example.Source.Errorf("rule %q matches this example, and must not", rule.ID))
			}
		}
		examples += len(rule.Examples.Match) + len(rule.Examples.Pass)
	}
	return examples, failures
}

// finds scans an example. For a rule about links, its text is the link's target.
func (s *Scanner) finds(rule *ruledef.Rule, example ruledef.Example) bool {
	path := cmp.Or(example.Path, "example.md")
	var result Result
	if rule.Check == ruledef.CheckLink {
		result = s.ScanLink(path, example.Text, 0)
	} else {
		result = s.Scan(path, []byte(example.Text))
	}
	return slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Rule == rule.ID })
}
