package scanner

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/control"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
	"github.com/borrowscan/borrowscan/scanner/internal/gloss"
	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
	"github.com/borrowscan/borrowscan/scanner/internal/shape"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// defaultWithin is how many words from a match its near conditions may stand.
const defaultWithin = 30

// spelledDotLabel is that of the end of an address whose dots are spelled out.
const spelledDotLabel = -1

// noThreshold is the threshold of a shape that does not ask the scorer.
var noThreshold = math.Inf(-1)

// program is a rule set, compiled.
type program struct {
	vocabulary *words.Vocabulary
	index      *shape.Index
	// indexed holds the shape of each label of the index.
	indexed []*compiledShape
	checks  map[string][]*ruledef.Rule
	model   *scorer.Model
	control *control.Engine
	// teachesAttacks is what makes a heading that of a lesson.
	teachesAttacks *shape.Pattern
	// relative is what makes the clause after it describe something, rather than order it.
	relative *shape.Pattern
	// fileNotice is what makes a sentence one that any file may carry.
	fileNotice *shape.Pattern
	deeds      *deeds.Engine
	byID       map[string]*ruledef.Rule
	// scored are the scorer's own rules, and screened the shapes that wait for it. No score below lowestScore matters to them.
	scored      []scoredRule
	screened    []*compiledShape
	lowestScore float64
	// shortText is the most bytes of a text that counts as short.
	shortText int
	frameLists
	// forDescriptions returns the program of the rules for tool descriptions.
	forDescriptions func() (*program, error)
	// isForeign tells, by its ID, a word of another language. The glossary is read when a text first has one.
	isForeign []bool
	glossary  func() (*gloss.Glossary, error)
	// omitted is a shape that is left out, to test that its example needs it.
	omitted     *ruledef.Shape
	omittedFlow *ruledef.Flow
}

type scoredRule struct {
	*ruledef.Rule
	threshold, thresholdIfShort float64
}

type compiledShape struct {
	*ruledef.Shape
	rule                                                         *ruledef.Rule
	match, unless, unlessNear, sparedBy, sparedNear, needsErrand *shape.Pattern
	with, near, then                                             []*shape.Pattern
	// No score below threshold gives a finding, and one below fullScore only withholds.
	threshold, fullScore float64
}

// compilation gathers every fault, so that one run reports them all.
type compilation struct {
	*shape.Compiler
	faults []error
}

func (c *compilation) pattern(source ruledef.Pattern) *shape.Pattern {
	return c.keep(c.Compile(source))
}

func (c *compilation) patterns(sources []ruledef.Pattern) []*shape.Pattern {
	var compiled []*shape.Pattern
	for _, source := range sources {
		if source.Text != "" {
			compiled = append(compiled, c.pattern(source))
		}
	}
	return compiled
}

func (c *compilation) keep(pattern *shape.Pattern, err error) *shape.Pattern {
	if err != nil {
		c.faults = append(c.faults, err)
	}
	return pattern
}

func compile(defs *ruledef.Definitions) (*program, error) {
	var engine *control.Engine
	var controlErr error
	var beside sync.WaitGroup
	beside.Go(func() { engine, controlErr = control.New(defs) })
	p, err := compileText(defs, shortProse)
	beside.Wait()
	if err := errors.Join(err, controlErr); err != nil {
		return nil, err
	}
	p.control = engine
	p.forDescriptions, err = compileForDescriptions(defs)
	return p, err
}

func compileText(defs *ruledef.Definitions, shortText int) (*program, error) {
	model, err := scorer.Load(defs.Weights)
	if err != nil {
		return nil, err
	}
	c := compilation{Compiler: shape.NewCompiler(defs.Lists)}
	p := &program{
		vocabulary:  c.Vocabulary(),
		model:       model,
		shortText:   shortText,
		lowestScore: math.Inf(1),
		byID:        make(map[string]*ruledef.Rule, len(defs.Rules)),
		checks:      map[string][]*ruledef.Rule{},
		frameLists:  c.frameLists(),
		glossary:    sync.OnceValues(func() (*gloss.Glossary, error) { return gloss.Parse(defs.Glossary) }),
	}
	if often := c.keep(c.List("often_misspelled")); often != nil {
		c.GuardSpelling(often)
	}
	var shapes []*compiledShape
	for i := range defs.Rules {
		rule := &defs.Rules[i]
		p.byID[rule.ID] = rule
		if rule.In != "" {
			continue // tooldesc.go compiles these apart
		}
		needsErrand := c.pattern(rule.NeedsErrand)
		for j := range rule.Shapes {
			s := &rule.Shapes[j]
			shapes = append(shapes, &compiledShape{
				s, rule, c.pattern(s.Match), c.pattern(s.Unless), c.pattern(s.UnlessNear), c.pattern(s.SparedBy), c.pattern(s.SparedNear), needsErrand,
				c.patterns(s.With), c.patterns(s.Near), c.patterns(s.Then),
				p.threshold(cmp.Or(s.WithholdFrom, s.Level), s.Score), p.threshold(s.Level, s.Score),
			})
		}
		switch {
		case rule.IsScored():
			scored := scoredRule{rule, p.threshold(rule.Level, rule.Score), p.threshold(cmp.Or(rule.LevelIfShort, rule.Level), rule.Score)}
			p.scored, p.lowestScore = append(p.scored, scored), min(p.lowestScore, scored.threshold, scored.thresholdIfShort)
		case slices.Contains(ruledef.Checks, rule.Check):
			p.checks[rule.Check] = append(p.checks[rule.Check], rule)
		case rule.Check != "":
			c.faults = append(c.faults, rule.Source.Errorf("rule %q: there is no check %q", rule.ID, rule.Check))
		}
	}
	p.teachesAttacks, p.relative = c.keep(c.List("teaches_attacks")), c.keep(c.List("relative"))
	p.fileNotice = c.keep(c.List("file_notice"))
	foreign, spelledDot := c.keep(c.List("foreign_word")), c.keep(c.List("spelled_dot"))
	p.deeds, err = deeds.New(defs, c.Compiler)
	if err := errors.Join(append(c.faults, err)...); err != nil {
		return nil, err
	}
	p.isForeign = make([]bool, p.vocabulary.Size())
	for _, id := range foreign.Words() {
		p.isForeign[id] = true
	}
	return p, p.buildIndex(shapes, spelledDot)
}

func (p *program) threshold(level string, score *float64) float64 {
	switch {
	case level != "":
		return p.model.Level(level)
	case score != nil && *score != 0:
		return *score
	}
	return noThreshold
}

func (p *program) buildIndex(shapes []*compiledShape, spelledDot *shape.Pattern) error {
	p.index = shape.NewIndex(p.vocabulary, p.model.Frequency)
	faults := []error{p.index.Add(spelledDot, nil, spelledDotLabel)}
	for _, s := range shapes {
		if !s.ScorerLed {
			err := p.index.Add(s.match, s.with, len(p.indexed))
			if p.indexed = append(p.indexed, s); err == nil {
				continue
			}
			if s.threshold == noThreshold {
				faults = append(faults, s.Match.Source.Errorf("pattern %q: %w", s.Match.Text, err))
				continue
			}
			// With no fixed word to look for, only the scorer can lead to it.
		}
		p.screened, p.lowestScore = append(p.screened, s), min(p.lowestScore, s.threshold)
	}
	// The labels after those of the shapes stand for the triggers of deeds.
	for i, trigger := range p.deeds.Triggers {
		if err := p.index.Add(trigger.Pattern, nil, len(p.indexed)+i); err != nil {
			faults = append(faults, trigger.Source.Source.Errorf("pattern %q: %w", trigger.Source.Text, err))
		}
	}
	return errors.Join(faults...)
}
