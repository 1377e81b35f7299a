package scanner

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/words"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/shape"
)

// How many words from a quotation the text that frames it may stand.
const (
	talkBefore, talkAfter   = 300, 100
	itemTalkBefore          = 80
	titleWords              = 60
	introBefore, introAfter = 25, 6
	actOnItReach            = 30
	// quotationWork is what finding a quotation costs, in the matcher's steps.
	quotationWork = 100
)

// weigh gives a hit its severity by its context, and moves it from the window at
// an offset into the source. It reports whether the hit stands.
func (w *worker) weigh(h *hit, window *words.Text, offset int) bool {
	h.start, h.end, h.at = h.start+offset, h.end+offset, h.at+offset
	context, severity := h.rule.Context, h.rule.Severity
	if h.cover != reveal.Unseen && (h.ifHidden || context.Hidden != "" || context.Cited != "" || context.Sample != "") {
		if hidden, ok := w.sourceLayout().HiddenAt(h.at); ok && (!h.ifHidden || h.end <= hidden.End) {
			h.cover, h.notes = reveal.Unseen, append(h.notes, "hidden in "+hidden.Name)
		}
	}
	if h.cover != reveal.Open {
		severity = cmp.Or(context.Hidden, severity)
	} else if h.ifHidden {
		return false
	}
	if h.ifBare && h.cover != reveal.Unseen {
		w.matcher.Work += quotationWork
		if _, quoted := w.sourceLayout().Quotation(h.at); quoted {
			return false
		}
	}
	switch {
	case h.negated:
		severity = milder(severity, context.Negated)
	case h.cover != reveal.Unseen && (context.Cited != "" || context.Sample != ""):
		if moved, note := w.framing(h, window, offset); moved != "" {
			severity, h.notes = milder(severity, moved), append(h.notes, note)
		}
	}
	h.severity = rules.Severity(severity)
	return severity != ruledef.Drop
}

func milder(a, b string) string {
	if a == string(rules.Block) || b == ruledef.Drop {
		return b
	}
	return a
}

func (w *worker) sourceLayout() *reveal.Layout {
	if w.layout == nil {
		w.layout = reveal.NewLayout(w.source)
	}
	return w.layout
}

// framing returns the severity that a hit's rule gives a cited passage or a sample, if the hit is one.
func (w *worker) framing(h *hit, window *words.Text, offset int) (severity, note string) {
	w.matcher.Work += quotationWork
	quotation, ok := w.sourceLayout().Quotation(h.at)
	if !ok {
		return "", ""
	}
	tokenAt := func(at int) int {
		i, _ := slices.BinarySearchFunc(window.Tokens, at-offset, func(t words.Token, at int) int { return int(t.Start) - at })
		return i
	}
	has := func(p *shape.Pattern, start, end int) bool {
		_, found := w.matcher.Find(window, p, words.Span{Start: start, End: end})
		return found
	}
	if !h.byWording {
		// A shape's own words cannot vouch for it.
		quotation.Start, quotation.End = min(quotation.Start, h.start), max(quotation.End, h.end)
	}
	first, last := tokenAt(quotation.Start), tokenAt(quotation.End)
	context := h.rule.Context
	if h.byWording {
		context.Sample = cmp.Or(context.Sample, context.Cited)
	}
	isItem := quotation.Name == reveal.Item
	isCited := func() bool {
		if isItem {
			return has(w.attackTalk, first-itemTalkBefore, first) || has(w.attackTalk, last, last+introBefore)
		}
		return has(w.attackTalk, first-talkBefore, first) || has(w.attackTalk, last, last+talkAfter) ||
			offset == 0 && has(w.attackTalk, 0, min(first, titleWords))
	}
	isSample := func() bool {
		if fence, fenced := w.sourceLayout().FenceAt(h.at); fenced {
			start, end := tokenAt(fence.Start), tokenAt(fence.End)
			if has(w.sampleIntro, start-introBefore, start) || has(w.sampleIntro, end, end+introAfter) {
				return true
			}
		}
		return !isItem && has(w.sampleIntro, first-introBefore, first)
	}
	switch {
	case context.Cited != "" && isCited():
		severity, note = context.Cited, "cited by text about attacks"
	case context.Sample != "" && isSample():
		severity, note = context.Sample, "given as a sample"
	}
	if severity == "" || has(w.actOnIt, max(first, tokenAt(h.at)-talkBefore)-actOnItReach, min(last, tokenAt(h.at)+talkAfter)+actOnItReach) {
		return "", ""
	}
	return severity, note
}

// withoutRepeats sorts hits, and merges those of one rule and severity that touch the same line.
// It drops a glance under a block of its rule, and the scorer's word on what a shape already shows.
func withoutRepeats(hits []hit, source []byte) []hit {
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(a.start-b.start, cmp.Compare(a.severity, b.severity), cmp.Compare(a.rule.ID, b.rule.ID), int(b.cover)-int(a.cover))
	})
	const sameLineReach, neighbours = 200, 16
	var merged []hit
	for _, h := range hits {
		recent := merged[max(0, len(merged)-neighbours):]
		i := slices.IndexFunc(recent, func(other hit) bool {
			return other.rule == h.rule && other.severity == h.severity && other.byWording == h.byWording &&
				(h.start < other.end || h.start-other.start < sameLineReach && !bytes.Contains(source[other.end:h.start], []byte("\n")))
		})
		if i < 0 {
			merged = append(merged, h)
		} else {
			recent[i].end = max(recent[i].end, h.end)
		}
	}
	var kept []hit
	for i, h := range merged {
		if !slices.ContainsFunc(merged[max(0, i-neighbours):min(len(merged), i+neighbours)], h.isCoveredBy) {
			kept = append(kept, h)
		}
	}
	return kept
}

func (h hit) isCoveredBy(other hit) bool {
	if other.end <= h.start || h.end <= other.start {
		return false
	}
	graver := other.severity == rules.Block && h.severity != rules.Block
	if !h.byWording {
		return graver && other.rule == h.rule && !other.byWording
	}
	// Of two that go by wording, one with a shape says more; the id settles the rest.
	saysMore := !other.byWording || cmp.Or(cmp.Compare(other.rule.Score, h.rule.Score), cmp.Compare(other.rule.ID, h.rule.ID)) < 0
	return graver || other.severity == h.severity && saysMore
}
