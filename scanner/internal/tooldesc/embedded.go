package tooldesc

import (
	"bytes"
	"slices"
)

// Go and Java servers often give a tool's schema as JSON in a string.

// mayTakeSchema is false where a registration takes its description, which is judged whole whatever it looks like.
func (g *group) mayTakeSchema() bool { return g.arguments != 1 || !isRegistration(g.callee) }

// spellsSchema is true for strings that together are such a schema, with no escapes before their quotation marks.
func (r *codeReader) spellsSchema(pieces []token) bool {
	namesProperties := func(piece token) bool { return bytes.Contains(r.spelling(piece), []byte(`"properties"`)) }
	return r.language != data && startsAsJSON(r.spelling(pieces[0])) && slices.ContainsFunc(pieces, namesProperties)
}

// readSchema takes the keys and the sentences of a schema, where they stand in the file.
func (r *codeReader) readSchema(pieces []token) {
	for _, piece := range pieces {
		within := lexer{source: r.source[:piece.end], at: piece.start}
		var key []byte
		for t := within.next(); t.kind != endOfFile; {
			after := within.next()
			switch {
			case t.kind != literal:
			case after.is(":") && !isSentence(r.spelling(t)):
				key = r.spelling(t)
				r.keys = append(r.keys, key)
			case isDescriptionKey(key) || isSentence(r.spelling(t)):
				r.values = append(r.values, value{strings: []token{t}})
			}
			t = after
		}
	}
}
