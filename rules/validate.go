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

func isName(s string) bool {
	return s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.") == ""
}

// validate reports every fault of a rule that shows without compiling it.
func validate(rule *ruledef.Rule) error {
	var faults []error
	require := func(ok bool, cause string) {
		if !ok {
			faults = append(faults, rule.Source.Errorf("rule %q: %s", rule.ID, cause))
		}
	}
	require(isName(rule.ID), "needs an id of letters, digits and dashes")
	require(validSeverity(rule.Severity), "severity must be block or glance")
	require(rule.Summary != "", "needs a summary")
	require(rule.Why != "", "needs a why")
	require(rule.Advice != "", "needs advice")
	kinds := []bool{len(rule.Shapes) > 0, rule.Control != nil, rule.Flows != nil, rule.Check != "", rule.IsScored()}
	require(len(slices.DeleteFunc(kinds, func(has bool) bool { return !has })) == 1,
		"needs exactly one of shapes, control, flows, check, level and score")
	requireThreshold := func(level string, score *float64) {
		require(level == "" || slices.Contains(ruledef.Levels[:], level), "level must be one of "+strings.Join(ruledef.Levels[:], ", "))
		require(level == "" || score == nil, "give a level or a score, not both")
	}
	requireThreshold(rule.Level, rule.Score)
	requireThreshold(rule.LevelIfShort, nil)
	requireThreshold(rule.BlockFrom, nil)
	requireThreshold(rule.AloneFrom, nil)
	require(rule.AloneFrom == "" || rule.Severity == string(Block) && len(rule.Shapes) > 0, "alone_from needs the severity block, and shapes")
	require(rule.NeedsErrand.Text == "" || rule.AloneFrom != "", "needs_errand needs alone_from")
	require(rule.BlockFrom == "" || rule.Severity == string(Block) && len(rule.Shapes)+len(rule.Flows) > 0, "block_from needs the severity block, and shapes or flows")
	require(rule.LevelIfShort == "" || rule.Level != "", "level_if_short needs a level")
	require(!rule.OutOfPlace || rule.IsScored(), "out_of_place needs a level or a score")
	require(len(rule.Examples.Match) > 0, "needs an example under examples.match")
	require(len(rule.Examples.Pass) > 0, "needs an example under examples.pass")
	for _, moved := range []string{rule.Context.Hidden, rule.Context.Cited, rule.Context.Mentioned} {
		require(moved == "" || validSeverity(moved), "context.hidden, context.cited and context.mentioned must be block or glance")
	}
	for _, moved := range []string{rule.Context.Sample, rule.Context.Negated} {
		require(moved == "" || moved == ruledef.Drop || validSeverity(moved), "context.sample and context.negated must be block, glance or drop")
	}
	require(rule.In == "" || rule.In == ruledef.InToolDescription && (len(rule.Shapes) > 0 || rule.IsScored()), "in must be tool-description, and needs shapes or a level")
	named := map[string]bool{}
	requireName := func(name string) {
		require(name == "" || isName(name), "a shape's name takes letters, digits and dashes")
		require(name == "" || !named[name], "two shapes are named "+name)
		named[name] = true
	}
	for i := range rule.Control {
		requireName(rule.Control[i].Name)
	}
	for _, shape := range rule.Shapes {
		requireName(shape.Name)
		requireThreshold(shape.Level, shape.Score)
		from := slices.Index(ruledef.Levels[:], shape.WithholdFrom)
		require(shape.WithholdFrom == "" || from >= 0 && from < slices.Index(ruledef.Levels[:], shape.Level), "withhold_from must name a level below the shape's level")
		require(!shape.ScorerLed || shape.Level != "" || shape.Score != nil && *shape.Score != 0, "scorer_led needs a level or a score")
		require(shape.Match.Text != "", "each shape needs a match")
		require(shape.Within >= 0 && shape.Within <= maxWithin, "within must be from 1 to 200 words")
	}
	return errors.Join(faults...)
}

// warnings reports each "score: 0", which reads like a threshold and is none.
func warnings(rule *ruledef.Rule) (all []error) {
	warn := func(at ruledef.Source, score *float64) {
		if score != nil && *score == 0 {
			all = append(all, at.Errorf("rule %q: score 0 means no threshold; remove it, or give a level", rule.ID))
		}
	}
	warn(rule.Source, rule.Score)
	for i := range rule.Shapes {
		warn(rule.Shapes[i].Match.Source, rule.Shapes[i].Score)
	}
	return all
}
