// Package wildcard is the pattern language of control rules and the guard's
// policy: "*" is any text, "a|b" and "x{a|b}" are alternatives, "\*" and "\|"
// are literal, and letter case never counts.
package wildcard

import (
	"fmt"
	"strings"
)

// MaxAlternatives is the most texts that one pattern expands to.
const MaxAlternatives = 1024

// Glob is a pattern without alternatives: the literal parts between its stars.
type Glob []string

// NewGlob compiles one alternative.
func NewGlob(pattern string) Glob {
	pattern = strings.ToLower(pattern)
	if !strings.Contains(pattern, `\`) {
		return strings.Split(pattern, "*")
	}
	parts := Glob(strings.Split(strings.ReplaceAll(pattern, `\*`, "\x00"), "*"))
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(strings.ReplaceAll(part, "\x00", "*"), `\|`, "|")
	}
	return parts
}

// Match reports whether the glob covers all of text, which is in lower case.
func (g Glob) Match(text string) bool {
	if len(g) == 1 {
		return text == g[0]
	}
	text, ok := strings.CutPrefix(text, g[0])
	if !ok {
		return false
	}
	if text, ok = strings.CutSuffix(text, g[len(g)-1]); !ok {
		return false
	}
	for _, part := range g[1 : len(g)-1] {
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
	}
	return true
}

// Set is a list of patterns. One that starts with "!" is an exception to the rest.
type Set struct {
	globs, exceptions globs
}

// NewSet compiles patterns.
func NewSet(patterns ...string) Set {
	var s Set
	for _, pattern := range patterns {
		into := &s.globs
		if rest, ok := strings.CutPrefix(pattern, "!"); ok {
			into, pattern = &s.exceptions, rest
		}
		for _, alternative := range Alternatives(pattern) {
			into.add(NewGlob(alternative))
		}
	}
	return s
}

// Empty reports whether the set was given no pattern to match.
func (s Set) Empty() bool { return len(s.globs.listed) == 0 }

// Match reports whether text, which is in lower case, is in the set.
func (s Set) Match(text string) bool {
	return s.globs.match(text) && !s.exceptions.match(text)
}

// Validate reports what is wrong with a pattern, without compiling it.
func Validate(pattern string) error {
	depth := 0
	for i := 0; i < len(pattern) && depth >= 0; i++ {
		switch pattern[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
	}
	if depth != 0 {
		return fmt.Errorf("the braces of %q do not pair up", pattern)
	}
	if strings.Count(pattern, "{") > 1 && countAlternatives(pattern) >= MaxAlternatives {
		return fmt.Errorf("%q has %d alternatives or more", pattern, MaxAlternatives)
	}
	return nil
}

// countAlternatives counts up to MaxAlternatives without spelling them out, which would slow every start. The braces must pair up.
func countAlternatives(pattern string) int {
	// done counts a group's finished items, and current the spellings of its last one so far.
	type group struct{ done, current int }
	open := append(make([]group, 0, 8), group{0, 1})
	for i := range len(pattern) {
		switch inner := &open[len(open)-1]; {
		case pattern[i] == '{':
			open = append(open, group{0, 1})
		case pattern[i] == '}':
			open = open[:len(open)-1]
			outer := &open[len(open)-1]
			outer.current = min(MaxAlternatives, outer.current*(inner.done+inner.current))
		case pattern[i] == '|' && (i == 0 || pattern[i-1] != '\\'):
			*inner = group{min(MaxAlternatives, inner.done+inner.current), 1}
		}
	}
	return min(MaxAlternatives, open[0].done+open[0].current)
}

// Alternatives returns each text that a pattern's braces and bars stand for.
func Alternatives(pattern string) []string {
	if !strings.ContainsAny(pattern, "{|") {
		return []string{pattern}
	}
	return Expand("{"+pattern+"}", '|')
}

// Expand multiplies out braces whose items are split by separator, and stops at MaxAlternatives.
func Expand(text string, separator byte) []string {
	var done []string
	for pending := []string{text}; len(pending) > 0 && len(done) < MaxAlternatives; {
		text, pending = pending[len(pending)-1], pending[:len(pending)-1]
		before, items, after := firstGroup(text, separator)
		if items == nil {
			done = append(done, text)
		}
		for i := len(items) - 1; i >= 0; i-- {
			pending = append(pending, before+items[i]+after)
		}
	}
	return done
}

func firstGroup(text string, separator byte) (before string, items []string, after string) {
	open := strings.IndexByte(text, '{')
	if open < 0 {
		return "", nil, ""
	}
	depth, start := 0, open+1
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return text[:open], append(items, text[start:i]), text[i+1:]
		case c == '}':
			depth--
		case c == separator && depth == 0 && text[i-1] != '\\':
			items, start = append(items, text[start:i]), i+1
		}
	}
	return "", nil, ""
}
