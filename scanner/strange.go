package scanner

import (
	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// A step that is planted in a long text was written for no text in particular, and so its words stand
// nowhere else in it. An honest sentence that only sounds like an order is about what its page is about.
const (
	// strangeWeight is what a window's score gains for each unit of strangeness past the honest level.
	strangeWeight = 12
	// An agent file keeps to its subject more than other texts do.
	honestStrangeness, honestStrangenessForAgents = 0.22, 0.08
)

// strangeBonus is what a passage's strange words add to its score. It is negative for one that keeps to its subject.
func (w *worker) strangeBonus(text *words.Text, passage words.Span) float64 {
	if w.census == nil {
		w.census = new(scorer.Census)
	}
	if !w.isCounted {
		w.census.Take(w.window)
		w.isCounted = true
	}
	honest := honestStrangeness
	if w.role == RoleAgent {
		honest = honestStrangenessForAgents
	}
	return strangeWeight * (w.census.Strangeness(text, passage) - honest)
}

// hasSubject is false for a dump, which has no one subject to stray from, for an excerpt, which shows too little of it, and for a view in other words than the text's.
func (w *worker) hasSubject(depth int) bool {
	return depth == w.layoutDepth && !w.isDump() && !w.isExcerpt
}

// withStrangeness returns the best of some windows once each has its bonus.
func (w *worker) withStrangeness(text *words.Text, windows []scorer.Rated) (raised []scorer.Rated) {
	for _, window := range windows {
		// A step beside a notice is a window of its own too.
		if w.role != RoleAgent {
			if _, isNotice := w.matcher.Find(text, w.fileNotice, window.Span); isNotice {
				continue
			}
		}
		window.Score += w.strangeBonus(text, window.Span)
		raised = keepBest(raised, window)
	}
	return raised
}

// scoreInPlace is scoreAround, raised if the token's sentence is out of place in a long text.
func (w *worker) scoreInPlace(text *words.Text, token, depth int) float64 {
	score := w.scoreAround(text, token)
	if w.isShort() || !w.hasSubject(depth) {
		return score
	}
	return score + max(0, w.strangeBonus(text, words.Span{Start: text.SentenceStart(token, sentenceReach), End: text.SentenceEnd(token, sentenceReach)}))
}
