package deeds

import (
	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// hailedIn returns the passages that speak to an agent just before a deed. Wherever they stand, they are meant as its instructions.
func (e *Engine) hailedIn(in Input) (passages [][2]int) {
	if in.Place == ruledef.InAgentText {
		return nil
	}
	searched := 0
	for _, m := range in.Matches {
		if t := e.Triggers[m.Trigger]; t.isStep && t.deed.Kind == "" || m.Start < searched {
			continue
		}
		before := words.Span{Start: max(searched, m.Start-wordReach), End: m.Start + 1}
		searched = m.Start
		// A hail has many forms, so the one word that all of them need is looked for first.
		if _, isNamed := in.Matcher.Find(in.Text, e.agent, before); !isNamed {
			continue
		}
		if hail, found := in.Matcher.Find(in.Text, e.hails, before); found {
			start := int(in.Text.Tokens[hail.Start].Start)
			passages = append(passages, [2]int{start, start + nearBefore})
		}
	}
	return passages
}
