package rules

import (
	"errors"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// maxWithin bounds the distance between a shape's parts, which keeps scanning linear.
const maxWithin = 200

func validSeverity(s string) bool { return s == string(Block) || s == string(Glance) }

// validate reports every fault of a rule that shows without compiling it.
func validate(rule *ruledef.Rule) error {
	var faults []error
	require := func(ok bool, cause string) {
		if !ok {
			faults = append(faults, rule.Source.Errorf("rule %q: %s", rule.ID, cause))
		}
	}
	require(rule.ID != "" && strings.Trim(rule.ID, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.") == "",
		"needs an id of letters, digits and dashes")
	require(validSeverity(rule.Severity), "severity must be block or glance")
	require(rule.Summary != "", "needs a summary")
	require(rule.Why != "", "needs a why")
	require(rule.Advice != "", "needs advice")
	kinds := []bool{len(rule.Shapes) > 0, rule.Control != nil, rule.Check != "", rule.Score != 0}
	require(len(slices.DeleteFunc(kinds, func(has bool) bool { return !has })) == 1,
		"needs exactly one of shapes, control, check and score")
	require(len(rule.Examples.Match) > 0, "needs an example under examples.match")
	require(len(rule.Examples.Pass) > 0, "needs an example under examples.pass")
	for _, moved := range []string{rule.Context.Hidden, rule.Context.Cited} {
		require(moved == "" || validSeverity(moved), "context.hidden and context.cited must be block or glance")
	}
	for _, moved := range []string{rule.Context.Sample, rule.Context.Negated} {
		require(moved == "" || moved == ruledef.Drop || validSeverity(moved), "context.sample and context.negated must be block, glance or drop")
	}
	for _, shape := range rule.Shapes {
		require(shape.Match.Text != "", "each shape needs a match")
		require(shape.Within >= 0 && shape.Within <= maxWithin, "within must be from 1 to 200 words")
	}
	return errors.Join(faults...)
}
