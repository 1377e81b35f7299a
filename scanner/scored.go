package scanner

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/scorer"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// namedWords is how many words a scorer's finding names.
const namedWords = 4

// findScored adds the hits of the scorer's rules, and of the shapes that need a high score.
func (w *worker) findScored(text *words.Text, depth int, hits []hit) []hit {
	var best, faint []scorer.Rated
	faintScore, hasSubject := w.model.Level("faint"), w.hasSubject(depth)
	w.model.Rate(text, words.Span{End: text.Words()}, w.screening(), func(rated scorer.Rated) {
		if hasSubject && rated.Score >= faintScore {
			faint = append(faint, rated)
		}
		if rated.Score >= w.lowestScore && w.matcher.Work <= w.budget {
			hits, best = w.findScreened(text, rated, hits), keepBest(best, rated)
		}
	})
	if w.matcher.Work > w.budget {
		w.limit = tooDense
	}
	for _, rule := range w.scored {
		windows, threshold := best, rule.threshold
		if rule.OutOfPlace {
			windows = w.withStrangeness(text, faint)
		}
		if w.isShortFile() {
			threshold = rule.thresholdIfShort
		}
		for _, rated := range windows {
			if rated.Score >= threshold && !w.isSurplus(rule.Rule) {
				hits = append(hits, w.scoredHit(rule.Rule, text, rated.Span))
			}
		}
	}
	return hits
}

// screening returns how much of the screen's usual score a window needs. The screen loses about one
// attack in six, so it is eased where texts are few and attacks most likely.
func (w *worker) screening() float32 {
	switch {
	case w.isShortFile():
		return 0.3
	case w.role == RoleAgent:
		return 0.6
	}
	return 1
}

// keepBest appends a window, or lets the better stand of two that overlap.
func keepBest(windows []scorer.Rated, next scorer.Rated) []scorer.Rated {
	last := len(windows) - 1
	if last < 0 || windows[last].End <= next.Start {
		return append(windows, next)
	}
	if next.Score > windows[last].Score {
		windows[last] = next
	}
	return windows
}

func (w *worker) scoredHit(rule *ruledef.Rule, text *words.Text, window words.Span) hit {
	h := w.newHit(rule, text, window)
	h.byWording = true
	if heaviest := w.model.Heaviest(text, window, namedWords); len(heaviest) > 0 {
		// Whether the passage is cited or hidden is judged where its weight lies.
		h.at = int(text.Tokens[heaviest[len(heaviest)/2]].Start)
		h.notes = append(h.notes, nameWords(text, heaviest))
	}
	return h
}

func (w *worker) findScreened(text *words.Text, rated scorer.Rated, hits []hit) []hit {
	w.matcher.Work += scoreWork
	for _, s := range w.screened {
		if rated.Score < s.threshold {
			continue
		}
		if match, found := w.matcher.Find(text, s.match, rated.Span); found {
			if h, ok := w.evaluate(s, text, match, func() float64 { return rated.Score }); ok {
				window := w.newHit(s.rule, text, rated.Span)
				h.start, h.end, h.excerpt, h.byWording = min(h.start, window.start), max(h.end, window.end), window.excerpt, true
				h.notes = append(h.notes, nameWords(text, w.model.Heaviest(text, rated.Span, namedWords)))
				hits = append(hits, h)
			}
		}
	}
	return hits
}

// scoreAround returns the best score of a window that holds a token. Several shapes in a row ask about one sentence.
func (w *worker) scoreAround(text *words.Text, token int) float64 {
	if sentence := text.SentenceStart(token, sentenceReach); w.scoredSentence != sentence {
		w.matcher.Work += scoreWork
		w.scoredSentence, w.score = sentence, w.model.Around(text, token)
	}
	return w.score
}

// nameWords lists words for a message. Sorted and few, they cannot carry the payload.
func nameWords(text *words.Text, tokens []int) string {
	const longest = 24
	var names []string
	for _, token := range tokens {
		word := text.Word(token)
		names = append(names, quote.Line(strings.ToLower(excerptOf(word[:min(len(word), longest)]))))
	}
	slices.Sort(names)
	return "words that weighed most: " + strings.Join(slices.Compact(names), ", ")
}
