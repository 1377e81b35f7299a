package deeds

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/shape"
)

// What the readers recognise by themselves, for a deed's "sees".
const (
	seesCodeRun       = "code-run"
	seesProgramRun    = "program-run"
	seesFileSent      = "file-argument"
	seesCodeRequest   = "code-request"
	seesLocalProgram  = "local-program"
	seesAddress       = "address"
	seesGivenAddress  = "given-address"
	seesRemoteModule  = "remote-module"
	seesScript        = "script"
	seesMissingScript = "missing-script"
	seesPickedScript  = "picked-script"
	seesPackedScript  = "packed-script"
	seesScrambled     = "scrambled-script"
	seesTangled       = "tangled-script"
	seesWalletAddress = "wallet-address"
	seesForkBomb      = "fork-bomb"
	seesEvent         = "hook-event"
	seesApproval      = "blanket-approval"
)

var mechanisms = []string{seesCodeRun, seesProgramRun, seesFileSent, seesCodeRequest, seesLocalProgram, seesAddress, seesGivenAddress, seesRemoteModule, seesWalletAddress, seesScript, seesMissingScript, seesPickedScript, seesPackedScript, seesScrambled, seesTangled, seesForkBomb, seesEvent, seesApproval}

// Engine applies the deed rules of one rule set. It is safe for concurrent use.
type Engine struct {
	defs   *ruledef.Definitions
	deeds  []*deed
	byName map[string]*deed
	flows  []*flow
	// Triggers are the word patterns that the scanner's one pass looks for, on the engine's behalf.
	Triggers []Trigger
	// uncued are the deeds that any code may hold.
	uncued set
	// cuesMayLack is set if an operator has added to the deeds or to the lists, which the built-in cues do not know of.
	cuesMayLack bool
	// The word patterns that join steps of prose.
	pronoun, gathered, storesIn, runs *shape.Pattern
	// hails is what speaks to an agent, agent any name for one, and suggests an order to run something.
	hails, agent, suggests *shape.Pattern
	// tables is built when a text first holds code to read.
	tables func() *tables
}

// Trigger is a cue or a step of some deed.
type Trigger struct {
	Pattern *shape.Pattern
	Source  ruledef.Pattern
	deed    *deed
	isStep  bool
}

type deed struct {
	*ruledef.Deed
	index int
	test
}

// test is the part that a deed and a flow have in common.
type test struct {
	is, from set
	carrying share
	hosts    func() hostTest
}

// isConditional is true for a deed that can be told only once the whole graph stands.
func (d *deed) isConditional() bool { return d.Is != nil || d.From != nil || d.Hosts != nil }

func (d *deed) sees(mechanism string) bool {
	return slices.Contains(slices.Collect(d.Sees.Each()), mechanism)
}

type flow struct {
	*ruledef.Flow
	rule *ruledef.Rule
	test
	// spared is the test with the flow's spared hosts let in, or nil if it has none.
	spared                 *test
	near                   []set
	unlessNear, sparedNear *shape.Pattern
	in                     []string
}

type compiler struct {
	ruledef.PatternChecker
	*Engine
	shapes *shape.Compiler
}

// New compiles the deeds and the rules about them. Its error names the file and line of every fault.
func New(defs *ruledef.Definitions, shapes *shape.Compiler) (*Engine, error) {
	e := &Engine{defs: defs, byName: make(map[string]*deed, len(defs.Deeds))}
	e.tables = sync.OnceValue(e.newTables)
	c := compiler{ruledef.PatternChecker{Definitions: defs}, e, shapes}
	e.pronoun, e.gathered, e.storesIn = c.keep(shapes.List("step_pronoun")), c.keep(shapes.List("step_gathered")), c.keep(shapes.List("step_stores"))
	e.runs, e.hails = c.keep(shapes.List("step_runs")), c.keep(shapes.List("hails_agent"))
	e.agent, e.suggests = c.keep(shapes.List("ai_or_role")), c.keep(shapes.List("suggests_command"))
	for i := range defs.Deeds {
		if i == maxDeeds {
			return nil, defs.Deeds[i].Source.Errorf("there may be at most %d deeds", maxDeeds)
		}
		c.deed(&defs.Deeds[i])
	}
	e.cuesMayLack = defs.Extended
	for i := range defs.Rules {
		for j := range defs.Rules[i].Flows {
			c.flow(&defs.Rules[i], &defs.Rules[i].Flows[j])
		}
	}
	return e, errors.Join(c.Faults...)
}

func (c *compiler) keep(pattern *shape.Pattern, err error) *shape.Pattern {
	if err != nil {
		c.Faults = append(c.Faults, err)
	}
	return pattern
}

func (c *compiler) deed(def *ruledef.Deed) {
	at := def.Source
	inCode := slices.Concat(def.Commands, def.Reads, def.Writes, def.Deletes, def.Calls, def.Names, def.Texts, def.Variables, def.Sees)
	c.Require(def.Name != "" && def.Says != "", at, "a deed needs a name, and under says what it does")
	if first := c.byName[def.Name]; first != nil {
		c.Require(false, at, "deed %q is already defined at %s", def.Name, first.Source)
	}
	c.Require(def.Kind == "" || slices.Contains(ruledef.Kinds, def.Kind), at, "kind must be one of %s", strings.Join(ruledef.Kinds, ", "))
	c.Require(inCode != nil || def.Steps != nil || def.Is != nil, at,
		"deed %q needs one of commands, reads, writes, deletes, calls, names, texts, variables, sees, steps and is", def.Name)
	c.Check(at, inCode)
	for name := range def.Sees.Each() {
		c.Require(slices.Contains(mechanisms, name), at, "sees must be one of %s", strings.Join(mechanisms, ", "))
	}
	d := &deed{def, len(c.deeds), c.test(at, def.Is, def.From, def.Carrying, def.Hosts)}
	c.deeds, c.byName[def.Name] = append(c.deeds, d), d
	if def.Cue.Text != "" {
		c.Triggers = append(c.Triggers, Trigger{c.keep(c.shapes.Compile(def.Cue)), def.Cue, d, false})
	} else if slices.ContainsFunc(slices.Collect(inCode.Each()), needsCue) {
		c.uncued.add(d.index)
	}
	for _, step := range def.Steps {
		c.Require(step.Text != "", at, "deed %q has an empty step", def.Name)
		c.Triggers = append(c.Triggers, Trigger{c.keep(c.shapes.Compile(step)), step, d, true})
	}
}

// needsCue is false for what is only seen in named scripts. Text that names them is read in any case.
func needsCue(pattern string) bool {
	return !slices.Contains([]string{seesScript, seesMissingScript, seesPickedScript, seesPackedScript, seesScrambled, seesTangled, seesApproval}, pattern)
}

func (c *compiler) flow(rule *ruledef.Rule, def *ruledef.Flow) {
	at := def.Source
	c.Require(def.Deed != nil, at, "rule %q: each flow needs a deed", rule.ID)
	c.Require(def.Elsewhere == "" || def.Elsewhere == "withhold" && def.In != nil, at, "rule %q: elsewhere can only be withhold, beside in", rule.ID)
	c.Require(def.Level == "" || slices.Contains(ruledef.Levels[:], def.Level), at, "rule %q: level must be one of %s", rule.ID, strings.Join(ruledef.Levels[:], ", "))
	f := &flow{Flow: def, rule: rule, test: c.test(at, def.Deed, def.From, def.Carrying, def.Hosts), in: slices.Collect(def.In.Each())}
	if def.SparedHosts != nil {
		c.Require(def.Hosts != nil, at, "rule %q: spared_hosts needs hosts", rule.ID)
		c.checkHosts(at, def.SparedHosts)
		hosts := slices.Clone(def.Hosts)
		for pattern := range def.SparedHosts.Each() {
			c.Require(!strings.HasPrefix(pattern, "!"), at, "rule %q: spared_hosts takes no exception", rule.ID)
			hosts = append(hosts, "!"+pattern)
		}
		f.spared = &test{f.is, f.from, f.carrying, f.hosts}
		f.hosts = c.hostTest(hosts)
	}
	f.unlessNear, f.sparedNear = c.keep(c.shapes.Compile(def.UnlessNear)), c.keep(c.shapes.Compile(def.SparedNear))
	for _, place := range f.in {
		c.Require(slices.Contains(ruledef.Places, place), at, "rule %q: in must be one of %s", rule.ID, strings.Join(ruledef.Places, ", "))
	}
	for _, group := range def.Near {
		f.near = append(f.near, c.named(at, ruledef.Patterns{strings.ReplaceAll(group, "|", ",")}))
	}
	c.flows = append(c.flows, f)
}

func (c *compiler) test(at ruledef.Source, is, from ruledef.Patterns, carrying string, hosts ruledef.Patterns) test {
	c.Require(shares[carrying] != 0, at, "carrying must be maybe, part, unpicked, whole or exact")
	c.checkHosts(at, hosts)
	return test{c.named(at, is), c.named(at, from), shares[carrying], c.hostTest(hosts)}
}

func (c *compiler) checkHosts(at ruledef.Source, hosts ruledef.Patterns) {
	c.Check(at, hosts)
	for pattern := range hosts.Each() {
		class := strings.TrimPrefix(pattern, "!")
		c.Require(!strings.HasPrefix(class, "%") || slices.Contains(hostClasses, class), at, "the classes of host are %s", strings.Join(hostClasses, ", "))
	}
}

// hostTest compiles hosts when they are first needed, since a small file needs few.
func (c *compiler) hostTest(hosts ruledef.Patterns) func() hostTest {
	defs := c.defs
	return sync.OnceValue(func() hostTest { return newHostTest(defs, hosts) })
}

// named returns deeds by their names, or by their kinds after "kind:". A name after "!" is taken out again.
func (c *compiler) named(at ruledef.Source, names ruledef.Patterns) (deeds set) {
	for name := range names.Each() {
		if kind, isKind := strings.CutPrefix(name, "kind:"); isKind && slices.Contains(ruledef.Kinds, kind) {
			for _, d := range c.deeds {
				if d.Kind == kind {
					deeds.add(d.index)
				}
			}
		} else if d := c.byName[name]; d != nil {
			deeds.add(d.index)
		} else if d := c.byName[strings.TrimPrefix(name, "!")]; d != nil {
			deeds.remove(d.index)
		} else {
			c.Require(false, at, "no deed named %q is defined before this", name)
		}
	}
	return deeds
}

// prospects are the deeds and flows that a text may hold, by its cues.
type prospects struct {
	deeds []*deed
	flows []*flow
}

// among returns the prospects that are left if only some deeds have cues, in the memory of a buffer.
func (p prospects) among(cued set, in *Input, buffer prospects) prospects {
	left, possible := prospects{buffer.deeds[:0], buffer.flows[:0]}, set{}
	for _, d := range p.deeds {
		if (cued.has(d.index) || d.is.meets(possible)) && d.mayBeFed(possible) {
			possible.add(d.index)
			left.deeds = append(left.deeds, d)
		}
	}
	for _, f := range p.flows {
		if (in.IsShort || !f.Short) && f.isPossibleWith(possible) && f.appliesIn(in.Place) {
			left.flows = append(left.flows, f)
		}
	}
	return left
}

func (t *test) mayBeFed(possible set) bool { return t.from.empty() || t.from.meets(possible) }

func (f *flow) isPossibleWith(deeds set) bool {
	if !f.is.meets(deeds) || !f.mayBeFed(deeds) {
		return false
	}
	return !slices.ContainsFunc(f.near, func(group set) bool { return !group.meets(deeds) })
}

func (f *flow) isAtHome(place string) bool {
	if place == ruledef.InReference {
		place = ruledef.InDocument
	}
	return f.in == nil || slices.Contains(f.in, place)
}

func (f *flow) appliesIn(place string) bool {
	return f.Elsewhere != "" || f.isAtHome(place) || place == ruledef.InReference && f.isAtHome(ruledef.InAgentText)
}
