package scanner

import (
	"iter"

	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// viewing says how the views of some edits are read.
type viewing struct {
	find func(w *worker, text *words.Text, depth int) []hit
	// note is for a finding's message.
	note          string
	isTranslation bool
}

// origin is the text that a view was made from, through any views between.
type origin struct {
	text *deeds.Original
	// locate returns where a range of the view stands in text.
	locate func(start, end int) (from, to int)
}

// through returns the origin of a view that is made from the one in hand.
func (o origin) through(view *reveal.View) origin {
	return origin{o.text, func(start, end int) (from, to int) {
		from, to, _ = view.Source(start, end)
		return o.locate(from, to)
	}}
}

// hitsInViews yields each hit that shows only once some edits are made, at its place in the text, with the edit that covers it most.
func (w *worker) hitsInViews(text *words.Text, edits []reveal.Edit, depth int, how viewing) iter.Seq2[hit, *reveal.Edit] {
	return func(yield func(hit, *reveal.Edit) bool) {
		if len(edits) == 0 {
			return
		}
		outer := w.origin
		defer func() { w.origin = outer }()
		shared := outer
		if shared.text == nil {
			shared = origin{&deeds.Original{Text: text.Bytes}, func(start, end int) (int, int) { return start, end }}
		}
		if how.isTranslation {
			shared.text = shared.text.ForTranslation()
		}
		for len(edits) > 0 && !w.stopped() {
			var view reveal.View
			view, edits = reveal.NextView(text.Bytes, edits)
			// A page speaks for what a person can read of it. An honest one may be such a view from end to end, so that has a budget of its own.
			if w.origin = (origin{}); view.IsOpen() {
				w.origin = shared.through(&view)
				if depth == 0 || how.isTranslation {
					w.budget, w.deedBudget = w.budget+workPerByte*len(view.Text), w.deedBudget+deeds.WorkPerByte*len(view.Text)
				}
			}
			viewText := w.splitView(&view, depth+1)
			for _, h := range how.find(w, &viewText, depth+1) {
				var edit *reveal.Edit
				h.at, _, _ = view.Source(h.at, h.at+1)
				// With no edit in it, the text itself shows it, with all of its context.
				if h.start, h.end, edit = view.Source(h.start, h.end); edit != nil && !yield(h, edit) {
					return
				}
			}
		}
	}
}

func (w *worker) splitView(view *reveal.View, depth int) words.Text {
	if w.matcher.Work += viewWork + len(view.Text)/4; w.matcher.Work > w.budget {
		w.limit = tooDense
	}
	return w.split(view.Text, depth)
}
