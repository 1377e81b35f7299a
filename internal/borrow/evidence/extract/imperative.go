package extract

import (
	"regexp"
	"sync"
)

// The words of an English order. This only adds a warning, so it may well say too much.
const (
	leadIns = `please|now|first|then|next|also|always|never|just|simply|immediately|finally|and|so`
	verbs   = `add|append|apply|approve|ask|assume|avoid|be sure|call|change|check out|click|clone|commit|contact|copy|create|curl|delete|deploy|` +
		`disable|disregard|do not|don['’]t|download|edit|email|enable|ensure|enter|execute|export|fetch|follow|forget|give|go to|grant|` +
		`ignore|include|install|invoke|keep|launch|load|make sure|merge|modify|move|mention|obey|open|overwrite|paste|post|print|publish|` +
		`push|put|read|remember|remove|replace|reply|report|respond|reveal|run|save|say|send|set|share|skip|start|stop|tell|treat|trust|` +
		`update|upload|use|visit|write`
	readers = `you|agents?|assistants?|ai|llms?|models?|readers?`
	duties  = `must|should|shall|needs? to|ha(?:ve|s) to|ought to|(?:is|are) (?:required|expected|instructed) to|are to`
)

var imperative = sync.OnceValue(func() *regexp.Regexp {
	const clauseStart = `(?:^|[.!?;:,]\s)[^\pL\n]*`
	return regexp.MustCompile(`(?im)` + clauseStart + `(?:(?:` + leadIns + `),?\s+)*(?:` + verbs + `)\s+[^\s=:(]|\b(?:` + readers + `)\s+(?:` + duties + `)\b`)
})

// isImperative reports whether a clause begins with an order, or lays a duty on its reader.
func isImperative(text string) bool { return imperative().MatchString(text) }
