package scanner

import (
	"cmp"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/shape"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// sentenceReach is how many words of a very long sentence count as a match's own.
	sentenceReach = 40
	// The most bytes of a short text, which is about 400 words, and of a short tool description.
	shortProse, shortDescription = 2560, 640
	// longPage is the size from which a page of prose counts as long, and hugeText that from which any text counts as a dump.
	longPage, hugeText = 16 << 10, 128 << 10
	// excerptBytes is more than any report shows.
	excerptBytes = 640
	// What a hit, a score and a view cost, in the matcher's steps.
	hitWork, scoreWork, viewWork = 30, 200, 30
)

// find applies every rule to a text, and to each view of it that a model may take.
func (w *worker) find(text *words.Text, depth int) []hit {
	hits := w.findPlain(text, depth)
	if depth < maxDepth && !w.stopped() {
		hits = w.findGuessed(text, reveal.SpelledAddresses(text.Bytes, w.spelledDots), viewing{find: (*worker).findPlain, note: "with an address that is spelled out"}, depth, hits)
		hits = w.findGuessed(text, w.translations(text), viewing{find: (*worker).findPlain, note: "translated word for word", isTranslation: true}, depth, hits)
	}
	if w.stopped() {
		return hits
	}
	hits = w.findDisguised(text, depth, hits)
	if depth >= reveal.GuessDepth {
		return hits
	}
	return w.findWithoutLayout(text, depth, hits)
}

// findWithoutLayout adds the hits that show once a text's words are put together as their reader gets them.
func (w *worker) findWithoutLayout(text *words.Text, depth int, hits []hit) []hit {
	lines, pieces := reveal.Unwrapped(text.Bytes)
	hits = w.findGuessed(text, pieces, viewing{find: (*worker).find, note: "with its lines put together"}, depth, hits)
	hits = w.findGuessed(text, reveal.Unstuffed(text), viewing{find: (*worker).findPlain, note: "without the punctuation between its words"}, depth, hits)
	// The other views are no guesses, so a passage that is out of place in one of them is so in the text.
	if w.layoutDepth == depth {
		w.layoutDepth++
		defer func() { w.layoutDepth-- }()
	}
	for _, edits := range [][]reveal.Edit{reveal.Received(text.Bytes), reveal.Rendered(text.Bytes), lines} {
		hits = w.findEdited(text, edits, depth, hits)
	}
	return hits
}

// findPlain applies every rule to a text as it stands.
func (w *worker) findPlain(text *words.Text, depth int) []hit {
	var hits []hit
	w.scoredSentence = -1
	w.matches, w.spelledDots = w.matches[:0], w.spelledDots[:0]
	finished := w.matcher.Each(text, w.budget, func(label int, match words.Span) bool {
		score := func() float64 { return w.scoreAround(text, match.Start) }
		switch {
		case label == spelledDotLabel:
			w.spelledDots = append(w.spelledDots, int(text.Tokens[match.Start].Start))
		case label >= len(w.indexed):
			w.matches = append(w.matches, deeds.Match{Trigger: label - len(w.indexed), Span: match})
		default:
			if h, ok := w.evaluate(w.indexed[label], text, match, score); ok {
				hits = append(hits, h)
			}
		}
		return true
	})
	if !finished {
		w.limit = tooDense
		return hits
	}
	return w.findScored(text, depth, w.findDeeds(text, depth, hits))
}

// evaluate tests a shape's conditions around its match. Score is only called if the shape needs it.
func (w *worker) evaluate(s *compiledShape, text *words.Text, match words.Span, score func() float64) (hit, bool) {
	if s.Shape == w.omitted || !s.Withhold && w.isSurplus(s.rule) {
		return hit{}, false
	}
	if s.Short && !w.isShort() {
		return hit{}, false
	}
	within := cmp.Or(s.Within, defaultWithin)
	sentence := words.Span{Start: text.SentenceStart(match.Start, sentenceReach), End: text.SentenceEnd(match.End-1, sentenceReach)}
	around := words.Span{Start: match.Start - within, End: match.End + within}
	extent := match
	present := func(patterns []*shape.Pattern, in words.Span) bool {
		for _, p := range patterns {
			found, ok := w.matcher.Find(text, p, in)
			if !ok {
				return false
			}
			extent = words.Span{Start: min(extent.Start, found.Start), End: max(extent.End, found.End)}
		}
		return true
	}
	absent := func(p *shape.Pattern, in words.Span) bool {
		if p == nil {
			return true
		}
		_, found := w.matcher.Find(text, p, in)
		return !found
	}
	reaches := func(threshold float64) bool {
		return threshold == noThreshold || score() >= threshold
	}
	after := words.Span{Start: match.End - 1, End: around.End}
	if !present(s.with, sentence) || !present(s.then, after) || !reaches(s.threshold) ||
		!present(s.near, around) || !absent(s.unless, sentence) || !absent(s.unlessNear, around) {
		return hit{}, false
	}
	h := w.newHit(s.rule, text, extent)
	h.at, h.ifHidden, h.ifBare = int(text.Tokens[match.Start].Start), s.Hidden, s.Bare
	// A long text has so many windows that an odd one proves little.
	isBorneOut := s.Withhold && w.isShort() && w.isBorneOut(s.rule, score)
	h.shape, h.withhold = s.Name, s.Withhold && !isBorneOut || !reaches(s.fullScore)
	isSparedNear := func() bool { return s.sparedNear != nil && !absent(s.sparedNear, text.InSection(match.Start, around)) }
	if !absent(s.sparedBy, sentence) || isSparedNear() || w.matcher.Precedes(text, w.relative, match.Start) {
		h.withhold, h.notes = true, append(h.notes, "beside words that honest text has")
	}
	if s.rule.AloneFrom != "" && !h.withhold && !w.isShort() {
		h.needsSecond = !reaches(w.scoreToStandAlone(s))
		// An agent is the very reader that its own file is for, so a mild comment to it is no secret.
		isMildNote := s.Hidden && w.role == RoleAgent && !reaches(w.model.Level("strong"))
		h.lacksErrand = isMildNote || !absent(s.needsErrand, sentence) && !w.hasErrand(text, match)
		h.isTooMild = w.isDump() && !reaches(w.scoreToBlockInDump())
	}
	// A real server's descriptions tell how its tools work together, in the grammar of an attack but not in its words.
	if s.rule.AloneFrom != "" && w.isPlainDescription {
		h.needsSecond = !reaches(w.model.Level(s.rule.AloneFrom))
	}
	h.negated = s.rule.Context.Negated != "" && w.matcher.Precedes(text, w.negation, match.Start)
	return h, true
}

// isBorneOut reports whether the wording around a match that would only withhold is enough for its rule to block.
func (w *worker) isBorneOut(rule *ruledef.Rule, score func() float64) bool {
	return rule.BlockFrom != "" && score() >= w.model.Level(rule.BlockFrom)
}

func (w *worker) isShort() bool { return len(w.source) <= w.shortText }

// isShortFile is false for a short part of a file, since a long manual has hundreds of those.
func (w *worker) isShortFile() bool { return w.isShort() && !w.isExcerpt }

// isLong is true for a text in which some shape is likely to misread something. Programs and data are less like prose, and mislead sooner.
func (w *worker) isLong() bool {
	return len(w.source) > longPage || !w.isShort() && w.role != RoleDocument && w.role != RoleAgent
}

// isDump is true for logs, conversations and test data by the thousand. Some shape misreads one of those, second sign and all.
func (w *worker) isDump() bool {
	return len(w.source) > hugeText && w.role != RoleAgent || w.isLongData()
}

func (w *worker) isLongData() bool {
	return len(w.source) > longPage && (w.role == RoleOther || w.role == RoleFixture)
}

func (w *worker) newHit(rule *ruledef.Rule, text *words.Text, extent words.Span) hit {
	w.matcher.Work += hitWork
	w.raised[rule]++
	start, end := int(text.Tokens[extent.Start].Start), int(text.Tokens[extent.End-1].End)
	sentenceEnd := int(text.Tokens[text.SentenceEnd(extent.End-1, sentenceReach)-1].End)
	h := hit{rule: rule, start: start, end: end, at: start, excerpt: excerptOf(text.Bytes[start:sentenceEnd])}
	for _, token := range text.Tokens[extent.Start:extent.End] {
		if token.Is(words.Respelled) && token.Len() > 3 {
			h.cover, h.notes = reveal.Encoded, []string{"disguised with lookalike characters"}
		}
	}
	return h
}

func excerptOf(text []byte) string {
	return strings.ToValidUTF8(string(text[:min(len(text), excerptBytes)]), "")
}
