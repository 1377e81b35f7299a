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
	honestStrangeness, honestStrangenessForAgents = 0.19, 0.08
)

// withStrangeness adds to the score of each window what its strange words are worth.
func (w *worker) withStrangeness(text *words.Text, windows []scorer.Rated) (raised []scorer.Rated) {
	if len(windows) == 0 {
		return nil
	}
	if w.census == nil {
		w.census = new(scorer.Census)
	}
	w.census.Take(text)
	honest := honestStrangeness
	if w.role == RoleAgent {
		honest = honestStrangenessForAgents
	}
	for _, window := range windows {
		window.Score += strangeWeight * (w.census.Strangeness(window.Span) - honest)
		raised = keepBest(raised, window)
	}
	return raised
}
