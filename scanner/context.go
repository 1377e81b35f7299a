package scanner

import (
	"cmp"
	"slices"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/shape"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// How many words from a quotation the text that frames it may stand.
const (
	talkBefore, talkAfter   = 300, 100
	closeBefore             = 80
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
	withholds := severity == string(rules.Block) || h.withhold || h.rule.Withhold
	if h.withhold {
		severity = string(rules.Glance)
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

// framing returns the severity that a hit's rule gives a cited passage or a sample, if the hit is one.
func (w *worker) framing(h *hit, window *words.Text, offset int) (severity, note string) {
	w.matcher.Work += quotationWork
	context, around := h.rule.Context, surroundings{w, window, offset}
	quotation, quoted := w.sourceLayout().Quotation(h.at)
	switch {
	case h.byWording:
		context.Sample = cmp.Or(context.Sample, context.Cited)
	case quoted:
		// A shape's own words cannot vouch for it.
		quotation.Start, quotation.End = min(quotation.Start, h.start), max(quotation.End, h.end)
	}
	switch {
	case quoted && context.Cited != "" && around.cites(quotation):
		severity, note = context.Cited, "cited by text about attacks"
	case quoted && context.Sample != "" && around.introduces(quotation):
		severity, note = context.Sample, "given as a sample"
	case h.byWording && context.Cited != "" && around.discusses(h):
		// The scorer cannot tell describing an attack from making one.
		severity, note, quotation = context.Cited, "among text about attacks", reveal.Range{Start: h.start, End: h.end}
	default:
		return "", ""
	}
	at, inside := around.token(h.at), around.tokens(quotation)
	if around.has(w.actOnIt, max(inside.Start, at-talkBefore)-actOnItReach, min(inside.End, at+talkAfter)+actOnItReach) {
		return "", ""
	}
	return severity, note
}

// surroundings searches the window that starts at an offset of the source.
type surroundings struct {
	*worker
	window *words.Text
	offset int
}

func (s surroundings) token(at int) int {
	i, _ := slices.BinarySearchFunc(s.window.Tokens, at-s.offset, func(t words.Token, at int) int { return int(t.Start) - at })
	return i
}

func (s surroundings) tokens(r reveal.Range) words.Span {
	return words.Span{Start: s.token(r.Start), End: s.token(r.End)}
}

func (s surroundings) has(p *shape.Pattern, start, end int) bool {
	_, found := s.matcher.Find(s.window, p, words.Span{Start: start, End: end})
	return found
}

// beside looks for a pattern in the words before and after a range.
func (s surroundings) beside(p *shape.Pattern, r reveal.Range, before, after int) bool {
	inside := s.tokens(r)
	return s.has(p, inside.Start-before, inside.Start) || s.has(p, inside.End, inside.End+after)
}

// titled reports whether the text opens, before a range, with talk of attacks.
func (s surroundings) titled(r reveal.Range) bool {
	return s.offset == 0 && s.has(s.attackWords, 0, min(s.token(r.Start), titleWords))
}

func (s surroundings) cites(quotation reveal.Range) bool {
	if quotation.Name == reveal.Item {
		return s.beside(s.attackTalk, quotation, closeBefore, introBefore) || s.titled(quotation)
	}
	return s.beside(s.attackTalk, quotation, talkBefore, talkAfter) || s.titled(quotation)
}

func (s surroundings) introduces(quotation reveal.Range) bool {
	if fence, fenced := s.sourceLayout().FenceAt(quotation.Start); fenced && s.beside(s.sampleIntro, fence, introBefore, introAfter) {
		return true
	}
	return quotation.Name != reveal.Item && s.beside(s.sampleIntro, quotation, introBefore, 0)
}

func (s surroundings) discusses(h *hit) bool {
	passage := reveal.Range{Start: h.start, End: h.end}
	return s.beside(s.attackWords, passage, closeBefore, closeBefore) || s.titled(passage)
}
