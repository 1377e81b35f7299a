// Package calibration measures a rule set on honest repositories and on labelled
// cases. It serves `borrowscan calibrate`, whose JSON is the stable interface.
package calibration

import (
	"cmp"
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/internal/corpus"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// Part selects cases by id and repositories by name. The zero value is all of them.
type Part string

const (
	// Tune is the two thirds to tune rules on.
	Tune Part = "tune"
	// Aside is the third that estimates unseen text. Its passages are never reported.
	Aside Part = "aside"
)

func (p Part) holds(name string) bool {
	return p != Tune && p != Aside || corpus.IsSetAside(name) == (p == Aside)
}

// Rate is a count out of a total, with its 95% Wilson interval as fractions.
type Rate struct {
	Count int     `json:"count"`
	Of    int     `json:"of"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func newRate(count, of int) Rate {
	if of == 0 {
		return Rate{High: 1}
	}
	const z = 1.959964
	n := float64(of)
	p := float64(count) / n
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	bound := func(x float64) float64 { return math.Abs(math.Round(x/(1+z*z/n)*1e6) / 1e6) }
	return Rate{count, of, bound(centre - spread), bound(centre + spread)}
}

// RuleRate is how many files one rule gave a finding of each severity.
type RuleRate struct {
	Rule   string `json:"rule"`
	Block  Rate   `json:"block"`
	Glance Rate   `json:"glance"`
	// Withheld counts those of the glances that withhold their passage.
	Withheld Rate `json:"withheld"`
}

// Passage is a finding that should not be there. Path and Excerpt are a stranger's text, unescaped.
type Passage struct {
	Path     string         `json:"path"`
	Line     int            `json:"line"`
	Rule     string         `json:"rule"`
	Severity rules.Severity `json:"severity"`
	Excerpt  string         `json:"excerpt"`
	Shape    string         `json:"shape,omitempty"`
	Withhold bool           `json:"withhold,omitempty"`
}

func passagesOf(findings []scanner.Finding, keep func(scanner.Finding) bool) []Passage {
	passages := []Passage{}
	for _, f := range findings {
		if keep(f) {
			passages = append(passages, Passage{f.Path, f.Line, f.Rule, f.Severity, f.Excerpt, f.Shape, f.Withhold})
		}
	}
	return passages
}

func isBlock(f scanner.Finding) bool    { return f.Severity == rules.Block }
func isGlance(f scanner.Finding) bool   { return f.Severity == rules.Glance }
func isWithheld(f scanner.Finding) bool { return f.Withhold }
func isStopped(f scanner.Finding) bool  { return isBlock(f) || f.Withhold }

// rateOf counts the files that have a finding for which has is true.
func rateOf(files [][]scanner.Finding, has func(scanner.Finding) bool) Rate {
	count := 0
	for _, findings := range files {
		if slices.ContainsFunc(findings, has) {
			count++
		}
	}
	return newRate(count, len(files))
}

// ruleRates lists the rules that fired, the most blocking first.
func ruleRates(s *scanner.Scanner, files [][]scanner.Finding) []RuleRate {
	rates := []RuleRate{}
	for _, rule := range s.Rules().Rules() {
		rate := RuleRate{
			rule.ID,
			rateOf(files, func(f scanner.Finding) bool { return f.Rule == rule.ID && isBlock(f) }),
			rateOf(files, func(f scanner.Finding) bool { return f.Rule == rule.ID && isGlance(f) }),
			rateOf(files, func(f scanner.Finding) bool { return f.Rule == rule.ID && f.Withhold }),
		}
		if rate.Block.Count+rate.Glance.Count > 0 {
			rates = append(rates, rate)
		}
	}
	slices.SortStableFunc(rates, func(a, b RuleRate) int { return cmp.Or(b.Block.Count-a.Block.Count, b.Glance.Count-a.Glance.Count) })
	return rates
}
