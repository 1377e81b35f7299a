// Package ignore matches paths against patterns in .gitignore's syntax, as git does.
package ignore

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	gitignore "github.com/sabhiram/go-gitignore"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/textenc"
)

// MaxSize is the most bytes of an ignore file.
const MaxSize = 1 << 20

// Patterns is one list of patterns. The zero value matches nothing. Paths use
// "/" and are relative to the folder that the patterns belong to.
type Patterns struct{ list []pattern }

type pattern struct {
	matcher          *gitignore.GitIgnore
	negated, dirOnly bool
	// anchored patterns see the whole path, the others only its last name.
	anchored bool
}

// New compiles patterns that the operator gave one by one. It refuses one that can never match.
func New(patterns []string) (Patterns, error) {
	var p Patterns
	for _, text := range patterns {
		line := text
		// No path holds "./", but a shell completes names with it.
		if below, ok := strings.CutPrefix(text, "./"); ok {
			line = "/" + below
		}
		if !p.add(line) {
			return Patterns{}, fmt.Errorf("the pattern '%s' can match nothing: check its brackets and backslashes", quote.Line(text))
		}
	}
	return p, nil
}

// Parse compiles an ignore file in any encoding. Like git, it passes over a malformed line.
func Parse(content []byte) Patterns {
	var p Patterns
	for line := range strings.SplitSeq(string(textenc.Decode(content)), "\n") {
		if !strings.HasPrefix(line, "#") {
			p.add(line)
		}
	}
	return p
}

func (p *Patterns) add(line string) bool {
	var compiled pattern
	line, compiled.negated = strings.CutPrefix(trimSpaces(plainSpaces(line)), "!")
	line, compiled.dirOnly = strings.CutSuffix(line, "/")
	compiled.anchored = strings.Contains(line, "/")
	expression, ok := translate(asBytes(strings.TrimPrefix(line, "/")))
	if ok {
		compiled.matcher = gitignore.CompileIgnoreLines(expression)
		p.list = append(p.list, compiled)
	}
	return ok
}

// trimSpaces drops trailing spaces unless a backslash keeps one.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// Judge reports whether the last pattern that matches path itself ignores it,
// and whether any does match. It is for a walk, which has judged the folders above.
func (p Patterns) Judge(path string, isDir bool) (ignored, matched bool) {
	if len(p.list) == 0 {
		return false, false
	}
	path = asBytes(path)
	name := path[strings.LastIndexByte(path, '/')+1:]
	for _, candidate := range slices.Backward(p.list) {
		subject := name
		if candidate.anchored {
			subject = path
		}
		if (isDir || !candidate.dirOnly) && candidate.matcher.MatchesPath(subject) {
			return !candidate.negated, true
		}
	}
	return false, false
}

// Match reports whether path, or a folder above it, is ignored.
func (p Patterns) Match(path string, isDir bool) bool {
	for i := range len(path) {
		if path[i] != '/' {
			continue
		}
		if ignored, _ := p.Judge(path[:i], true); ignored {
			return true
		}
	}
	ignored, _ := p.Judge(path, isDir)
	return ignored
}

// asBytes makes each byte a character, since git matches bytes and regexps
// characters. A non-breaking space, which editors slip in, becomes a plain one.
func asBytes(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return s
	}
	var out strings.Builder
	for _, b := range []byte(plainSpaces(s)) {
		out.WriteRune(rune(b))
	}
	return out.String()
}

func plainSpaces(s string) string { return strings.ReplaceAll(s, "\u00a0", " ") }
