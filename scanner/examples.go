package scanner

import (
	"cmp"
	"io/fs"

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
		tested, faults := s.testControl(&rule)
		examples, failures = examples+tested, append(failures, faults...)
		for i := range rule.Shapes {
			if rule.Shapes[i].Example.Text != "" {
				examples++
			}
			if err := s.testShape(&rule, &rule.Shapes[i]); err != nil {
				failures = append(failures, err)
			}
		}
		for i := range rule.Flows {
			if flow := &rule.Flows[i]; flow.Example.Text != "" {
				reduced := *s.program
				reduced.omittedFlow = flow
				examples, failures = examples+1, append(failures, s.testPart(&rule, "flow", flow.Name, flow.Example, &reduced)...)
			}
		}
	}
	return examples, failures
}

// testShape checks that a shape's example gets its finding, and none as grave from the rule's other shapes.
func (s *Scanner) testShape(rule *ruledef.Rule, shape *ruledef.Shape) error {
	example := shape.Example
	if example.Text == "" {
		return nil
	}
	reduced := *s.program
	reduced.omitted = shape
	with, found := s.gravest(rule, example)
	without, foundWithout := (&Scanner{set: s.set, program: &reduced}).gravest(rule, example)
	switch {
	case !found:
		return example.Source.Errorf("rule %q does not match this example of its shape %q, and must", rule.ID, shape.Name)
	case foundWithout && without >= with:
		return example.Source.Errorf("rule %q gives this finding without its shape %q; give the shape another example, or delete it", rule.ID, shape.Name)
	}
	return nil
}

func (s *Scanner) finds(rule *ruledef.Rule, example ruledef.Example) bool {
	_, found := s.gravest(rule, example)
	return found
}

// gravest scans an example. For a rule about links, its text is the link's target.
func (s *Scanner) gravest(rule *ruledef.Rule, example ruledef.Example) (gravest outcome, found bool) {
	path := cmp.Or(example.Path, "example.md")
	var result Result
	if rule.Check == ruledef.CheckLink {
		result = s.ScanLink(path, example.Text, 0)
	} else {
		result = s.ScanIn(exampleTree(example.Beside), path, path, []byte(example.Text))
	}
	for _, f := range result.Findings {
		if f.Rule == rule.ID {
			h := hit{rule: rule, severity: f.Severity, withhold: f.Withhold}
			gravest, found = max(gravest, h.outcome()), true
		}
	}
	return gravest, found
}

// testPart checks that an example gets its finding, and none as grave from a program without that part of the rule.
func (s *Scanner) testPart(rule *ruledef.Rule, part, name string, example ruledef.Example, reduced *program) []error {
	with, found := s.gravest(rule, example)
	without, foundWithout := (&Scanner{set: s.set, program: reduced}).gravest(rule, example)
	switch {
	case !found:
		return []error{example.Source.Errorf("rule %q does not match this example of its %s %q, and must", rule.ID, part, name)}
	case foundWithout && without >= with:
		return []error{example.Source.Errorf("rule %q gives this finding without its %s %q; give the %[2]s another example, or delete it", rule.ID, part, name)}
	}
	return nil
}

// exampleTree holds the files that stand beside an example.
type exampleTree map[string]string

func (t exampleTree) ReadFile(path string) ([]byte, error) {
	if text, ok := t[path]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}
