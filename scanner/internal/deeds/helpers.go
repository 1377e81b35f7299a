package deeds

import (
	"maps"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// Programs start commands and make requests through small helpers, such as run(command) and download(url, path).
// Where it is defined, a helper shows nothing but its parameters. So it is read again at each call that spells out their values.

const (
	// longestHelper is the most bytes of a function that is read again, and maxRereadings how often a program's are.
	longestHelper = 1200
	maxRereadings = 48
	// deepestHelper is how many helpers within each other are followed.
	deepestHelper = 2
)

// rereadings counts the calls that a program's helpers were read again for. Each kind has its own allowance,
// since a script that runs git fifty times must still have its one download read.
type rereadings struct{ withPath, withName int }

// reread reads a function with the arguments of one call, and returns what it then gives back. All that it does stands at that call.
func (r *codeReader) reread(f *function, c call) (returned *action) {
	if f.body == "" || len(f.body) > longestHelper || r.helperDepth >= deepestHelper {
		return nil
	}
	switch {
	case f.acts && r.rereadings.withPath < maxRereadings && slices.ContainsFunc(c.arguments, r.anyChoice(isSpelledOut)):
		r.rereadings.withPath++
	case (f.acts || f.reads) && r.rereadings.withName < maxRereadings && slices.ContainsFunc(c.arguments, r.anyChoice(r.isNamedByDeed)):
		r.rereadings.withName++
	default:
		return nil
	}
	defer r.pinTo(c.action)()
	home := f.reader
	helper := codeReader{
		reading: r.reading, lexer: lexer{code: f.body, language: home.language, dialect: home.dialect}, caller: home.caller,
		names: map[string]value{}, outer: home.names, functions: maps.Clone(home.functions), classes: home.classes,
		rereadings: r.rereadings, helperDepth: r.helperDepth + 1, function: &function{result: r.add(0, 0)},
	}
	returned = helper.function.result
	r.spend(len(home.functions))
	for _, p := range f.parameters {
		helper.names[p.word] = value{text: placeholder(nil)}
	}
	for i, argument := range c.arguments {
		if p, ok := f.parameterFor(i, argument); ok {
			argument.label = ""
			helper.names[p.word] = argument
		}
	}
	helper.readAll()
	r.rereadings = helper.rereadings
	return returned
}

// isSpelledOut is true for what may be a command, an address or a path.
func isSpelledOut(text string) bool { return strings.Contains(text, "/") }

// isNamedByDeed is true for a command, a variable or a private file that the rules know by name.
func (r *codeReader) isNamedByDeed(text string) bool {
	if text == "" || text[0] == '$' || !r.canSpare() {
		return false
	}
	r.spend(lookUpWork)
	name, _, _ := strings.Cut(strings.ToLower(text[:min(len(text), maxPath)]), " ")
	isFile := func(known recogniser[wildcard.Set]) bool {
		return known.deed.Kind != "" && known.patterns.Match("/"+name)
	}
	if r.tables.named.Match(name) || slices.ContainsFunc(r.tables.reads, isFile) {
		return true
	}
	read, _ := r.tables.secretNamed(name)
	return read != nil
}

// indentedBelow returns the body of a Python function, given the end of its parameters.
func indentedBelow(code string, at int) string {
	at += lengthUpTo(code[at:min(len(code), at+maxPath)], ":") + 1
	if at >= len(code) {
		return ""
	}
	first, rest, _ := strings.Cut(code[at:min(len(code), at+longestHelper+1)], "\n")
	end, margin := at+len(first)+1, 0
	for line := range strings.Lines(rest) {
		text := strings.TrimLeft(line, " \t")
		if indent := len(line) - len(text); strings.TrimSpace(text) != "" {
			if margin == 0 {
				margin = indent
			}
			if indent < margin || margin == 0 {
				break
			}
		}
		end += len(line)
	}
	return code[at:min(end, len(code))]
}
