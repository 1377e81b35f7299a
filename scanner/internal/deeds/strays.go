package deeds

import "strings"

// straysIn returns the marks that open a string or a comment which a snippet never closes. No interpreter
// would run such code, but an agent passes over the slip, so what follows the mark must still be read.
func (r *reading) straysIn(snippet string, in language) (strays []string) {
	if !strings.Contains(snippet, "`") && !strings.Contains(snippet, `"""`) && !strings.Contains(snippet, "'''") && !strings.Contains(snippet, "/*") {
		return nil
	}
	// A stray backtick may pair with that of a later template, whose own partner then stands in what seems a comment.
	if strings.Count(snippet, "`")%2 == 1 {
		strays = []string{"`"}
	}
	for r.limit == "" {
		l := lexer{code: snippet, language: in, strays: strays}
		for l.take(); l.next.kind != endOfCode; {
			l.take()
		}
		if r.spend(len(snippet)); l.leftOpen == "" {
			break
		}
		strays = append(strays, l.leftOpen)
	}
	return strays
}
