package shell

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// Patterns selects commands. A pattern is a program and further words, each a
// wildcard pattern: "git:push --force|-f !--dry-run". Subcommands follow the
// program after colons. Each further word must match some argument or
// redirected file, or none of them if it starts with "!". "$" asks that it have no operand.
// Case counts only in a one-letter flag.
type Patterns []pattern

type pattern struct {
	// heads are the program and its subcommands.
	heads         []wildcard.Set
	with, without []wildcard.Set
	bare          bool
}

// NewPatterns compiles patterns.
func NewPatterns(texts ...string) Patterns {
	patterns := make(Patterns, len(texts))
	for i, text := range texts {
		head, rest, _ := strings.Cut(text, " ")
		p := &patterns[i]
		heads := []string{head}
		if head != ":" {
			heads = strings.Split(head, ":")
		}
		for _, name := range heads {
			p.heads = append(p.heads, wildcard.NewSet(name))
		}
		for word := range strings.FieldsSeq(rest) {
			if word == "$" {
				p.bare = true
				continue
			}
			word, negated := strings.CutPrefix(word, "!")
			alternatives := strings.Split(word, "|")
			for i := range alternatives {
				alternatives[i] = markCapital(alternatives[i])
			}
			if set := wildcard.NewSet(strings.Join(alternatives, "|")); negated {
				p.without = append(p.without, set)
			} else {
				p.with = append(p.with, set)
			}
		}
	}
	return patterns
}

// markCapital keeps "-C" apart from "-c" once both are in lower case.
func markCapital(word string) string {
	if len(word) == 2 && word[0] == '-' && 'A' <= word[1] && word[1] <= 'Z' {
		return "-^" + word[1:]
	}
	return word
}

// Match reports whether any pattern selects c.
func (patterns Patterns) Match(c *Command) bool {
	present := func(set wildcard.Set) bool { return slices.ContainsFunc(c.matchable(), set.Match) }
	absent := func(set wildcard.Set) bool { return !present(set) }
	return c.Name != "" && slices.ContainsFunc(patterns, func(p pattern) bool {
		return p.names(c) && !slices.ContainsFunc(p.with, absent) && !slices.ContainsFunc(p.without, present)
	})
}

// For returns the patterns that can select a program, for a caller that meets the same programs often.
func (patterns Patterns) For(name string) (kept Patterns) {
	for _, p := range patterns {
		if p.heads[0].Match(name) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (p pattern) names(c *Command) bool {
	if !p.heads[0].Match(c.Name) || len(c.Operands) < len(p.heads)-1 || p.bare && len(c.Operands) >= len(p.heads) {
		return false
	}
	for i, subcommand := range p.heads[1:] {
		if !subcommand.Match(strings.ToLower(c.Operands[i].Text)) {
			return false
		}
	}
	return true
}

// matchable returns the arguments, each flag of a cluster such as "-rf", and the files read.
func (c *Command) matchable() []string {
	if c.words != nil {
		return c.words
	}
	words := make([]string, 0, len(c.Args)+len(c.Options))
	for _, word := range slices.Concat(c.Args, c.Reads) {
		words = append(words, strings.ToLower(markCapital(word.Text)))
	}
	for _, option := range c.Options {
		words = append(words, strings.ToLower(markCapital(option.Name)))
	}
	c.words = words
	return words
}

// Host returns the host, in lower case, of a URL or of "user@host:path". It is empty if text names none.
func Host(text string) string {
	if _, rest, found := strings.Cut(text, "://"); found {
		text = rest
	}
	if end := strings.IndexAny(text, `/?#\ `); end >= 0 {
		text = text[:end]
	}
	text = text[strings.LastIndexByte(text, '@')+1:]
	if address, ok := strings.CutPrefix(text, "["); ok {
		text, _, _ = strings.Cut(address, "]")
	} else {
		text, _, _ = strings.Cut(text, ":")
	}
	return strings.TrimSuffix(strings.ToLower(text), ".")
}

// IsLoopback reports whether a host is this machine.
func IsLoopback(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}
