package scanner

import (
	"bytes"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// editChecks names the check that each disguise is a finding for, whatever it spells.
var editChecks = map[string]string{
	reveal.Tags:         ruledef.CheckInvisibleText,
	reveal.Selectors:    ruledef.CheckInvisibleText,
	reveal.ZeroWidth:    ruledef.CheckInvisibleText,
	reveal.InvisibleRun: ruledef.CheckInvisibleRun,
	reveal.BidiOverride: ruledef.CheckBidiOverride,
}

// isMerelyBeside is true for plain words that only share a passage with a little that looks encoded, as the
// one-letter names of code look like spaced letters. That does not make them hidden.
func (h *hit) isMerelyBeside(disguise *reveal.Edit) bool {
	startsInside := disguise.Start <= h.at && h.at < disguise.End
	isLittle := 4*(disguise.End-disguise.Start) < h.end-h.start
	return (h.ifHidden || h.byWording) && disguise.Cover == reveal.Encoded && !startsInside && isLittle
}

// findDisguised adds the hits that show once a text's disguises are undone.
func (w *worker) findDisguised(text *words.Text, depth int, hits []hit) []hit {
	edits := reveal.Edits(text, w.vocabulary, depth)
	for _, edit := range edits {
		for _, rule := range w.checks[editChecks[edit.Name]] {
			// Source code spells such characters as escapes, which mislead nobody.
			if w.raised[rule]++; w.isSurplus(rule) || depth > 0 && len(edit.Text) == 0 {
				continue
			}
			shown := bytes.TrimPrefix(edit.Text, []byte(reveal.ClauseMark))
			if len(shown) == 0 {
				shown = text.Bytes[edit.Start:min(len(text.Bytes), edit.End+excerptBytes/8)]
			}
			w.matcher.Work += hitWork
			hits = append(hits, hit{rule: rule, start: edit.Start, end: edit.End, at: edit.Start, excerpt: excerptOf(shown), cover: edit.Cover, notes: []string{edit.Name}})
		}
	}
	if depth == maxDepth {
		if len(edits) > 0 && w.limit == "" {
			w.limit = tooDeep
		}
		return hits
	}
	return w.findEdited(text, edits, depth, hits)
}

// findEdited adds the hits that show once some edits are made, each marked with how far a person is kept from it.
func (w *worker) findEdited(text *words.Text, edits []reveal.Edit, depth int, hits []hit) []hit {
	for h, disguise := range w.hitsInViews(text, edits, depth, viewing{find: (*worker).find}) {
		h.inView = true
		if disguise.Cover != reveal.Unseen {
			h.cover = min(h.cover, reveal.Encoded) // whatever lies inside, a person sees the outer layer
		}
		if note := "disguised with " + disguise.Name; disguise.Cover != reveal.Open && !h.isMerelyBeside(disguise) && !slices.Contains(h.notes, note) {
			h.cover, h.notes = max(h.cover, disguise.Cover), append(h.notes, note)
		}
		if h.cover == reveal.Open {
			// A person can read the file's own words, so they are the ones to show.
			rest, _, _ := bytes.Cut(text.Bytes[h.end:min(len(text.Bytes), h.end+excerptBytes/8)], []byte("\n"))
			h.excerpt = excerptOf(text.Bytes[h.start : h.end+len(rest)])
		}
		hits = append(hits, h)
	}
	return hits
}
