package control

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/scanner/internal/control/document"
)

// kind is a kind of control file, with the selectors that apply to it.
type kind struct {
	*ruledef.ControlFile
	selectors []*selector
	// except are the names of files that are not of this kind after all.
	except   wildcard.Set
	requires func() wildcard.Set
	mentions func() wildcard.Set
	runs     func() []run
	loads    func() []load
}

// goesByContent is true for a kind whose files cannot be told by their names alone.
func (k *kind) goesByContent() bool { return k.Requires != nil || k.Mentions != nil }

// selector is one entry of a rule's control section.
type selector struct {
	*ruledef.Control
	rule     ruleEntry
	values   func() *valueTest
	commands func() *flowTest
}

// ruleEntry is a rule, and the entry of it that matches.
type ruleEntry struct {
	*ruledef.Rule
	entry *ruledef.Control
}

// compiler checks definitions at once, and compiles them on demand.
type compiler struct {
	defs    *ruledef.Definitions
	faults  []error
	checked map[string]bool
}

func (c *compiler) err() error { return errors.Join(c.faults...) }

func (c *compiler) require(ok bool, at ruledef.Source, format string, args ...any) {
	if !ok {
		c.faults = append(c.faults, at.Errorf(format, args...))
	}
}

// split yields each pattern as written.
func split(patterns ruledef.Patterns) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, text := range patterns {
			for pattern := range strings.SplitSeq(text, ",") {
				if pattern = strings.TrimSpace(pattern); pattern != "" && !yield(pattern) {
					return
				}
			}
		}
	}
}

// listName returns the name in "$name" or "!$name".
func listName(pattern string) (name string, ok bool) {
	name, ok = strings.CutPrefix(strings.TrimPrefix(pattern, "!"), "$")
	return name, ok && name != "" && !strings.ContainsAny(name, "*{|")
}

// check reports unknown lists and malformed patterns.
func (c *compiler) check(at ruledef.Source, fields ...ruledef.Patterns) {
	for _, patterns := range fields {
		for pattern := range split(patterns) {
			name, isList := listName(pattern)
			if !isList {
				c.checkPattern(at, pattern)
				continue
			}
			if c.defs.Lists[name] == nil {
				c.faults = append(c.faults, at.Errorf("there is no list named %q", name))
			}
			if c.checked[name] {
				continue
			}
			c.checked[name] = true
			for _, entry := range c.defs.Lists[name] {
				c.checkPattern(entry.Source, entry.Text)
			}
		}
	}
}

func (c *compiler) checkPattern(at ruledef.Source, pattern string) {
	if err := wildcard.Validate(pattern); err != nil {
		c.faults = append(c.faults, at.Errorf("%w", err))
	}
}

// entries returns patterns with each list's name replaced by its entries.
func (c *compiler) entries(patterns ruledef.Patterns) (entries []string) {
	for pattern := range split(patterns) {
		name, isList := listName(pattern)
		if !isList {
			entries = append(entries, pattern)
			continue
		}
		for _, entry := range c.defs.Lists[name] {
			entries = append(entries, pattern[:len(pattern)-len(name)-1]+entry.Text)
		}
	}
	return entries
}

func (c *compiler) set(patterns ruledef.Patterns) wildcard.Set {
	return wildcard.NewSet(c.entries(patterns)...)
}

// wrapped compiles patterns with text put before and after each.
func (c *compiler) wrapped(before string, patterns ruledef.Patterns, after string) wildcard.Set {
	entries := c.entries(patterns)
	for i, entry := range entries {
		pattern := strings.TrimPrefix(entry, "!")
		entries[i] = entry[:len(entry)-len(pattern)] + before + "{" + pattern + "}" + after
	}
	return wildcard.NewSet(entries...)
}

func (c *compiler) commandPatterns(patterns ruledef.Patterns) shell.Patterns {
	return shell.NewPatterns(c.entries(patterns)...)
}

// kinds returns every kind, with the selectors of the rules that apply to it.
func (c *compiler) kinds() []*kind {
	kinds := make([]*kind, len(c.defs.ControlFiles))
	for i := range kinds {
		kinds[i] = c.kind(&c.defs.ControlFiles[i])
	}
	for i := range c.defs.Rules {
		rule := &c.defs.Rules[i]
		for j := range rule.Control {
			s := c.selector(rule, &rule.Control[j])
			names := c.entries(s.In)
			for _, name := range names {
				if !slices.ContainsFunc(kinds, func(k *kind) bool { return k.Name == name }) {
					c.faults = append(c.faults, s.Source.Errorf("rule %q: control_files has no entry named %q", rule.ID, name))
				}
			}
			for _, k := range kinds {
				if names == nil || slices.Contains(names, k.Name) {
					k.selectors = append(k.selectors, s)
				}
			}
		}
	}
	return kinds
}

func (c *compiler) kind(def *ruledef.ControlFile) *kind {
	c.require(def.Name != "" && def.Files != nil, def.Source, "a control file needs a name and files")
	c.require(document.Knows(def.Syntax) || def.Syntax == byExtension, def.Source,
		"syntax must be json, jsonc, yaml, toml, by-extension, gitconfig, dotenv, lines, front-matter, markdown, script or code")
	c.check(def.Source, def.Files, def.Requires, def.Mentions)
	for _, r := range def.Runs {
		c.require(r.Keys != nil, r.Source, "each entry of runs needs keys")
		c.check(r.Source, r.Keys, r.Args, r.Calls)
		for _, pair := range r.Between {
			c.require(len(strings.Fields(pair)) == 2, r.Source, "each entry of between needs two delimiters, split by a space")
		}
		if r.Only != nil {
			c.checkConditions(*r.Only)
		}
	}
	for _, l := range def.Loads {
		c.require(l.When != "", l.Source, "each entry of loads needs a when")
		c.check(l.Source, l.Keys)
	}
	return &kind{
		ControlFile: def,
		requires:    sync.OnceValue(func() wildcard.Set { return c.set(def.Requires) }),
		mentions:    sync.OnceValue(func() wildcard.Set { return c.wrapped("*", def.Mentions, "*") }),
		runs:        sync.OnceValue(func() []run { return compileAll(def.Runs, c.run) }),
		loads:       sync.OnceValue(func() []load { return compileAll(def.Loads, c.load) }),
	}
}

func compileAll[Def, Compiled any](defs []Def, compile func(*Def) Compiled) []Compiled {
	compiled := make([]Compiled, len(defs))
	for i := range defs {
		compiled[i] = compile(&defs[i])
	}
	return compiled
}

func (c *compiler) selector(rule *ruledef.Rule, def *ruledef.Control) *selector {
	chosen := []bool{def.Keys != nil, def.Runs, def.Command != nil, def.Unparsable}
	c.require(len(slices.DeleteFunc(chosen, func(has bool) bool { return !has })) == 1, def.Source,
		"each entry of control needs exactly one of keys, runs, command and unparsable")
	c.require(def.Keys != nil || def.Is == nil && def.RemoteHost == nil && def.ForeignSecret == nil && def.With == nil && def.Unless == nil,
		def.Source, "is, remote_host, foreign_secret, with and unless need keys")
	c.require(def.Example.Text == "" || def.Example.Path != "", def.Source, "the example of a control entry needs a path")
	c.require(def.Command != nil || def.From == nil && def.Except == nil, def.Source, "from and except need command")
	c.check(def.Source, def.In, def.Keys, def.Is, def.RemoteHost, def.ForeignSecret, def.Except)
	c.checkConditions(def.With...)
	c.checkConditions(def.Unless...)
	for _, t := range []*ruledef.CommandTest{def.Command, def.From} {
		if t != nil {
			c.check(t.Source, t.Is, t.Reads, t.Writes, t.Executes, t.Code, t.ForeignSecret)
			c.require(!t.Evaluates || t == def.Command && def.From != nil, t.Source, "evaluates belongs under command, beside a from")
		}
	}
	return &selector{
		Control:  def,
		rule:     ruleEntry{rule, def},
		values:   sync.OnceValue(func() *valueTest { return c.valueTest(def) }),
		commands: sync.OnceValue(func() *flowTest { return c.flowTest(def) }),
	}
}

func (c *compiler) checkConditions(conditions ...ruledef.Condition) {
	for _, def := range conditions {
		c.require(def.Keys != nil, def.Source, "a condition needs keys")
		c.require(def.Follow == nil || def.Label != nil && def.Within != nil, def.Source, "follow needs label and within")
		c.check(def.Source, def.Keys, def.Is, def.Has, def.Within, def.Follow, def.Label)
	}
}
