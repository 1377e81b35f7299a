package ruledef

import (
	"iter"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// Each yields each pattern as it is written.
func (patterns Patterns) Each() iter.Seq[string] {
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

// ListName returns the name in "$name" or "!$name".
func ListName(pattern string) (name string, ok bool) {
	name, ok = strings.CutPrefix(strings.TrimPrefix(pattern, "!"), "$")
	return name, ok && name != "" && !strings.ContainsAny(name, "*{|")
}

// Entries returns patterns with each list's name replaced by its entries. A
// list may name other lists. Under "!", a list's own exceptions are left out.
func (d *Definitions) Entries(patterns Patterns) (entries []string) {
	for pattern := range patterns.Each() {
		entries = d.appendEntries(entries, pattern, nil)
	}
	return entries
}

func (d *Definitions) appendEntries(entries []string, pattern string, within []string) []string {
	name, isList := ListName(pattern)
	// In a list, "$word" with no such list is a variable's name in a path or command.
	if !isList || within != nil && d.Lists[name] == nil {
		return append(entries, pattern)
	}
	if slices.Contains(within, name) {
		return entries
	}
	negation := pattern[:len(pattern)-len(name)-1]
	for _, entry := range d.Lists[name] {
		if negation == "" || !strings.HasPrefix(entry.Text, "!") {
			entries = d.appendEntries(entries, negation+entry.Text, append(within, name))
		}
	}
	return entries
}

// Wrapped compiles patterns with text put before and after each.
func (d *Definitions) Wrapped(before string, patterns Patterns, after string) wildcard.Set {
	entries := d.Entries(patterns)
	for i, entry := range entries {
		pattern := strings.TrimPrefix(entry, "!")
		entries[i] = entry[:len(entry)-len(pattern)] + before + "{" + pattern + "}" + after
	}
	return wildcard.NewSet(entries...)
}

// PatternChecker finds unknown lists and malformed patterns. It checks each list once.
type PatternChecker struct {
	*Definitions
	Faults  []error
	checked map[string]bool
}

// Require records a fault unless ok is true.
func (c *PatternChecker) Require(ok bool, at Source, format string, args ...any) {
	if !ok {
		c.Faults = append(c.Faults, at.Errorf(format, args...))
	}
}

// Check records the faults of some fields that stand at one place.
func (c *PatternChecker) Check(at Source, fields ...Patterns) {
	for _, patterns := range fields {
		for pattern := range patterns.Each() {
			if name, isList := ListName(pattern); isList && c.Lists[name] == nil {
				c.Faults = append(c.Faults, at.Errorf("there is no list named %q", name))
			}
			c.checkPattern(at, pattern)
		}
	}
}

func (c *PatternChecker) checkPattern(at Source, pattern string) {
	name, isList := ListName(pattern)
	if !isList {
		if err := wildcard.Validate(pattern); err != nil {
			c.Faults = append(c.Faults, at.Errorf("%w", err))
		}
		return
	}
	if c.checked[name] {
		return
	}
	if c.checked == nil {
		c.checked = map[string]bool{}
	}
	c.checked[name] = true
	for _, entry := range c.Lists[name] {
		c.checkPattern(entry.Source, entry.Text)
	}
}
