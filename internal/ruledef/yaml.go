package ruledef

import "go.yaml.in/yaml/v3"

// UnmarshalYAML keeps the line, for error messages.
func (p *Pattern) UnmarshalYAML(node *yaml.Node) error {
	p.Source.Line = node.Line
	return node.Decode(&p.Text)
}

// UnmarshalYAML accepts a bare pattern as well as a mapping.
func (s *Shape) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&s.Match)
	}
	type plain Shape
	return node.Decode((*plain)(s))
}

// UnmarshalYAML accepts bare text as well as a mapping.
func (e *Example) UnmarshalYAML(node *yaml.Node) error {
	e.Source.Line = node.Line
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&e.Text)
	}
	type plain Example
	return node.Decode((*plain)(e))
}
