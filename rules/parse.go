package rules

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

func parse(src source, defs *ruledef.Definitions) error {
	var file struct {
		Roles map[string][]string
		Rules []ruledef.Rule
	}
	if err := yaml.Unmarshal(src.text, &file); err != nil {
		return fmt.Errorf("%s: %w", src.name, err)
	}
	for role, patterns := range file.Roles {
		defs.Roles[role] = append(defs.Roles[role], patterns...)
	}
	for _, rule := range file.Rules {
		rule.Source.File = src.name
		defs.Rules = append(defs.Rules, rule)
	}
	return nil
}
