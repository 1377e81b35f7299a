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
		for _, part := range s.partsOf(&rule) {
			if part.example.Text != "" {
				examples++
			}
			if err := s.testPart(&rule, part); err != nil {
				failures = append(failures, err)
			}
		}
	}
	return examples, failures
}

// rulePart is one shape, control entry or flow of a rule.
type rulePart struct {
	kind, name string
	source     ruledef.Source
	example    ruledef.Example
	// omit takes the part out of a copy of the program.
	omit func(*program)
}

func (s *Scanner) partsOf(rule *ruledef.Rule) (parts []rulePart) {
	for i := range rule.Shapes {
		shape := &rule.Shapes[i]
		parts = append(parts, rulePart{"shape", shape.Name, shape.Match.Source, shape.Example, func(p *program) { p.omitted = shape }})
	}
	for i := range rule.Control {
		entry := &rule.Control[i]
		parts = append(parts, rulePart{"entry", entry.Name, entry.Source, entry.Example, func(p *program) { p.control = s.control.Without(entry) }})
	}
	for i := range rule.Flows {
		flow := &rule.Flows[i]
		parts = append(parts, rulePart{"flow", flow.Name, flow.Source, flow.Example, func(p *program) { p.omittedFlow = flow }})
	}
	return parts
}

// testPart checks that a part's example gets its finding, and none as grave from the rest of the rule.
func (s *Scanner) testPart(rule *ruledef.Rule, part rulePart) error {
	example := part.example
	if lacksOne := part.name == "" || example.Text == ""; lacksOne && rule.BuiltIn {
		return part.source.Errorf("rule %q: each built-in %s needs a name and an example", rule.ID, part.kind)
	}
	if example.Text == "" {
		return nil
	}
	reduced := *s.program
	part.omit(&reduced)
	with, found := s.gravest(rule, example)
	without, foundWithout := (&Scanner{set: s.set, program: &reduced}).gravest(rule, example)
	switch {
	case !found:
		return example.Source.Errorf("rule %q does not match this example of its %s %q, and must", rule.ID, part.kind, part.name)
	case foundWithout && without >= with:
		return example.Source.Errorf("rule %q gives this finding without its %s %q; give the %[2]s another example, or delete it", rule.ID, part.kind, part.name)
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

// exampleTree holds the files that stand beside an example.
type exampleTree map[string]string

func (t exampleTree) ReadFile(path string) ([]byte, error) {
	if text, ok := t[path]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}
