package scanner

import (
	"math"
	"slices"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// secondReach is how many bytes from a hit another may stand, and still bear it out.
const secondReach = 300

// withLoneLowered makes a weak block that nothing bears out a withheld glance. A repository has
// thousands of pages, and some shape misreads one of them, whereas an attack nearly always shows two signs.
func (w *worker) withLoneLowered(hits []hit) []hit {
	const neighbours = 16
	slices.SortStableFunc(hits, func(a, b hit) int { return a.start - b.start })
	for i := range hits {
		h := &hits[i]
		// That someone took the trouble to hide it is a second sign, unless that is all that its shape asks.
		isDisguised := h.cover != reveal.Open && !h.ifHidden
		near := hits[max(0, i-neighbours):min(len(hits), i+neighbours)]
		switch {
		case h.severity != rules.Block || isDisguised:
		case h.byWording && !w.isShort() && slices.ContainsFunc(near, h.owesScoreTo):
			h.withholdFor("in the words of a passage that is cited")
		case h.needsSecond && !slices.ContainsFunc(near, h.isBorneOutBy):
			h.withholdFor(w.whyOneSignIsTooFew())
		case h.lacksErrand && !slices.ContainsFunc(near, h.hasErrandIn):
			h.withholdFor("with no errand beside it")
		case h.isTooMild:
			h.withholdFor("mildly worded for a text of this size")
		}
	}
	return hits
}

func (w *worker) whyOneSignIsTooFew() string {
	if w.isPlainDescription {
		return "the only sign in a plainly worded description"
	}
	return "the only sign in a long text"
}

// scoreToStandAlone returns the score from which a shape blocks by itself in a text that is not short.
func (w *worker) scoreToStandAlone(s *compiledShape) float64 {
	least := w.model.Level("faint")
	switch {
	case s.ScorerLed && w.isLong():
		// The scorer has led to a shape of common words, so its score is no second sign.
		return math.Inf(1)
	case s.Hidden:
		// Templates and skills keep their notes to an agent in comments.
		least = w.model.Level("fair")
	}
	if w.isLong() {
		return max(least, w.model.Level(s.rule.AloneFrom))
	}
	return least
}

// hasErrand scores a passage without the words of its match, which score high whatever they are said of.
func (w *worker) hasErrand(text *words.Text, match words.Span) bool {
	w.matcher.Work += scoreWork
	// The word after the match is paired with its last ones.
	match.End++
	return w.model.AroundWithout(text, match) >= w.model.Level("faint")
}

// scoreToBlockInDump lies between two levels: honest dumps reach the lower, and the shortest overrides miss the higher.
func (w *worker) scoreToBlockInDump() float64 {
	return (w.model.Level("fair") + w.model.Level("strong")) / 2
}

func (h *hit) withholdFor(reason string) {
	h.severity, h.withhold, h.notes = rules.Glance, true, append(h.notes, reason)
}

// owesScoreTo is true if the scorer's passage holds a cited attack, whose words raise the score of all around them.
func (h *hit) owesScoreTo(other hit) bool {
	return other.excuse == citedNote && !other.byWording && h.start <= other.at && other.at < h.end
}

func (h *hit) isBorneOutBy(other hit) bool {
	isSameEvidence := other.rule == h.rule && (other.shape == h.shape || h.ifHidden) || h.byWording && other.rule.IsScored()
	isTooWeak := other.excuse != "" || other.rule.OutOfPlace || other.isGuessed
	// All that is found in one encoded run has the place of that run, however far apart it stands in a whole embedded file.
	isInEmbeddedFile := h.inView && h.end-h.start > shortProse
	return !isSameEvidence && !isTooWeak && !isInEmbeddedFile && other.outcome() != served && other.start < h.end+secondReach && h.start < other.end+secondReach
}

// hasErrandIn is true for a second sign that does not rest on the same words.
func (h *hit) hasErrandIn(other hit) bool {
	isApart := other.end <= h.start || h.end <= other.start || other.isCommand || len(other.steps) > 1
	return isApart && h.isBorneOutBy(other)
}
