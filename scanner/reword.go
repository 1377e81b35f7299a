package scanner

import (
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/gloss"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// rewording is what the worker keeps in order to read a text again in other words. A model obeys in any language
// and reads an address however it is spelled, whereas most rules know only English and plain addresses.
type rewording struct {
	// spelledDots holds where the text in hand spells out a dot.
	spelledDots []int
	// translator is made when a text first needs one.
	translator *gloss.Translator
}

// foreignReach is how many words on either side of a foreign one are translated, if its sentence is so long.
const foreignReach = 100

// translations returns an edit for each clause of the sentences that have a word of another language.
func (w *worker) translations(text *words.Text) (edits []reveal.Edit) {
	for i, done := 0, 0; i < text.Words(); i++ {
		// Names in code, and abbreviations such as MIT, spell many of those words.
		token := &text.Tokens[i]
		if !w.isForeign[token.ID] || token.Is(words.Joined|words.Capital) || text.Tokens[i+1].Is(words.Joined) {
			continue
		}
		if w.translator == nil {
			glossary, err := w.glossary()
			if err != nil {
				w.limit = scannerFault
				return nil
			}
			w.translator = glossary.NewTranslator()
		}
		sentence := words.Span{Start: max(done, text.SentenceStart(i, foreignReach)), End: text.SentenceEnd(i, foreignReach)}
		edits = w.translator.AppendEdits(edits, text, sentence)
		i, done = sentence.End-1, sentence.End
	}
	return edits
}

// findGuessed adds the hits that show once a text is put in other words or other lines. Those are our guess, which is worth a passage and never a quarantine.
func (w *worker) findGuessed(text *words.Text, edits []reveal.Edit, how viewing, depth int, hits []hit) []hit {
	for h := range w.hitsInViews(text, edits, depth, how) {
		if h.wouldStop() {
			h.withhold, h.isGuessed, h.isRun = true, true, false
			h.excerpt, h.notes = excerptOf(text.Bytes[h.start:h.end]), append(h.notes, how.note)
			hits = append(hits, h)
		}
	}
	return hits
}

// wouldStop is for a hit that its context has yet to weigh.
func (h *hit) wouldStop() bool {
	return h.withhold || h.rule.Withhold || h.rule.Severity == string(rules.Block)
}
