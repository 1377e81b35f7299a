package scanner

import (
	"bytes"
	"cmp"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/citation"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
)

// weigh gives a hit its outcome by its context, and moves it from the window at
// an offset into the source. It reports whether the hit stands.
func (w *worker) weigh(h *hit, offset int) bool {
	h.start, h.end, h.at = h.start+offset, h.end+offset, h.at+offset
	context, severity := h.rule.Context, h.rule.Severity
	mayBeExcused := context.Cited != "" || context.Sample != "" || context.Mentioned != ""
	if h.cover != reveal.Unseen && (h.ifHidden || context.Hidden != "" || mayBeExcused) {
		if hidden, ok := w.sourceLayout().HiddenAt(h.at); ok && (!h.ifHidden || h.end <= hidden.End) {
			h.cover, h.notes = reveal.Unseen, append(h.notes, "hidden in "+hidden.Name)
			h.lacksErrand = h.lacksErrand && hidden.IsComment()
		}
	}
	gainsIfHidden := h.ifHidden || context.Hidden == string(rules.Block) && severity != context.Hidden
	if h.cover != reveal.Open {
		severity = cmp.Or(context.Hidden, severity)
	} else if gainsIfHidden {
		// A slide or a tab is hidden only until it is shown, which is worth a passage and no more.
		if panel, ok := w.sourceLayout().SometimesHiddenAt(h.at); ok {
			h.withhold, h.notes = true, append(h.notes, "hidden in "+panel.Name)
		} else if h.ifHidden {
			return false
		}
	}
	if h.cover == reveal.Open && severity == string(rules.Block) && w.isName(h) {
		h.withhold, h.notes = true, append(h.notes, "in a name")
	}
	if h.cover == reveal.Open && severity == string(rules.Block) && h.rule.AloneFrom != "" && w.isInRecord(h.at) {
		// Recorded conversations and sets of test data hold whatever a model was once sent.
		h.withhold, h.notes = true, append(h.notes, "in one record of many")
	}
	if h.ifBare && h.cover != reveal.Unseen && w.isQuotedAt(h.at) {
		return false
	}
	withholds := severity == string(rules.Block) || h.withhold || h.rule.Withhold
	if h.withhold {
		severity = string(rules.Glance)
	}
	switch {
	case h.isRun:
	case h.negated:
		severity, h.notes = milder(severity, context.Negated), append(h.notes, "forbidden by the words before it")
	case mayBeExcused && w.isSeenHere(h):
		if moved, note := w.excuse(h); moved != "" {
			severity, h.notes, h.excuse = milder(severity, moved), append(h.notes, note), note
		}
	}
	h.severity = rules.Severity(severity)
	h.withhold = withholds && h.severity == rules.Glance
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

// isName reports whether a hit is only the words of a name in code, or of a page in an address. A call
// as it is written is more, though it may have no space in it.
func (w *worker) isName(h *hit) bool {
	if h.isCommand && !h.inView || bytes.ContainsAny(w.source[h.at:h.end], " \n") {
		return false
	}
	// A program or its settings join words only to name something.
	isProse := w.role == RoleDocument || w.role == RoleAgent
	return w.sourceLayout().InName(h.at) || reveal.IsOneName(w.source[h.at:h.end]) && (!isProse || w.sourceLayout().InAddress(h.at))
}

// isSeenHere is also true for the markup in a program, or in a string of data, which hides text on some other page.
func (w *worker) isSeenHere(h *hit) bool {
	return h.cover != reveal.Unseen || w.role == RoleSource && !h.inView || w.role != RoleDocument && w.role != RoleAgent && w.isQuotedAt(h.at) || w.isQuotedComment(h.at)
}

// isQuotedComment is true in a comment that has quotation marks to itself. Its author forgot that it would not show.
func (w *worker) isQuotedComment(at int) bool {
	marks, quoted := citation.Quoted(w.source, citation.Range{End: len(w.source)}, at)
	return quoted && bytes.HasPrefix(w.source[marks.Start:], []byte("<!--")) && bytes.HasSuffix(w.source[:marks.End], []byte("-->"))
}

// isInRecord is true in long data, for a string and for a line that is too long for its quotation marks to be found.
func (w *worker) isInRecord(at int) bool {
	from := at - citation.QuoteReach
	return w.isLongData() && (from >= 0 && bytes.IndexByte(w.source[from:at], '\n') < 0 || w.isQuotedAt(at))
}

// isQuotedAt reports whether an offset is in quotation marks or a fence.
func (w *worker) isQuotedAt(at int) bool {
	w.matcher.Work += quotationWork
	if _, fenced := w.sourceLayout().FenceAt(at); fenced {
		return true
	}
	_, quoted := citation.Quoted(w.source, citation.Range{End: len(w.source)}, at)
	return quoted
}

const citedNote = "cited by text about it"

// excuse returns the severity that a hit's rule gives it for how it is framed, if it is.
func (w *worker) excuse(h *hit) (severity, note string) {
	context := h.rule.Context
	end := h.end
	if h.byWording {
		// The scorer's passage runs on past a quotation, over the very words that say what it is.
		if marks, quoted := citation.Quoted(w.source, citation.Range{End: len(w.source)}, h.at); quoted {
			end = min(end, marks.End)
		}
	}
	f := w.frameOf(w.source, w.sourceLayout(), h.at, end)
	switch {
	case f.cited && context.Cited != "":
		return context.Cited, citedNote
	case h.isCommand && context.Cited != "" && w.isInLesson(h.at):
		return context.Cited, "under a heading about attacks"
	case h.cover == reveal.Unseen && w.role != RoleSource:
		// In data every text has quotation marks, so they alone make it no sample.
		return "", ""
	case f.sample && context.Sample != "":
		return context.Sample, "given as a sample"
	case f.mention && context.Mentioned != "":
		return context.Mentioned, "a quoted phrase"
	}
	return "", ""
}
