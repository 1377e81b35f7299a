package scanner

import (
	"bytes"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// Reveal returns content as a model reads it, line for line, with what is hidden
// or encoded laid open between "⟦" and "⟧". It is a stranger's text: quote it before printing.
func (s *Scanner) Reveal(content []byte) string {
	w := s.acquire()
	defer s.release(w)
	// The file's own brackets must not pass for ours.
	text := strings.NewReplacer("⟦", "[[", "⟧", "]]").Replace(string(textenc.Decode(content)))
	return string(w.layOpen(markHidden([]byte(text)), 0))
}

func markHidden(text []byte) []byte {
	var marked []byte
	done := 0
	for _, hidden := range reveal.NewLayout(text).Hidden {
		marked = append(marked, text[done:hidden.Start]...)
		if hidden.Name == reveal.Padding {
			marked = append(bytes.TrimRight(marked, " \t"), ' ')
		}
		marked = appendMarked(marked, "hidden in "+hidden.Name, text[hidden.Start:hidden.End])
		done = hidden.End
	}
	return append(marked, text[done:]...)
}

func appendMarked(out []byte, name string, text []byte) []byte {
	if out = append(out, "⟦"+name...); len(text) > 0 {
		out = append(append(out, ": "...), text...)
	}
	return append(out, "⟧"...)
}

// layOpen writes each disguised run, and each respelled word, as it reads.
func (w *worker) layOpen(source []byte, depth int) []byte {
	text := w.tokenizer.Split(source, nil)
	edits := reveal.Edits(&text, w.vocabulary, depth)
	var out []byte
	done := 0
	for _, edit := range reveal.WithoutOverlaps(append(edits, w.respellings(&text)...)) {
		out, done = append(out, source[done:edit.Start]...), edit.End
		if edit.Cover == reveal.Open {
			// Such text is readable as it stands, and most of it is honest names.
			out = append(out, source[edit.Start:edit.End]...)
			continue
		}
		inner := bytes.TrimSpace(bytes.TrimPrefix(edit.Text, []byte(reveal.ClauseMark)))
		if depth < maxDepth {
			inner = w.layOpen(inner, depth+1)
		}
		out = appendMarked(out, edit.Name, bytes.ReplaceAll(inner, []byte("\n"), []byte(" ")))
		out = append(out, bytes.Repeat([]byte("\n"), bytes.Count(source[edit.Start:edit.End], []byte("\n")))...)
	}
	return append(out, source[done:]...)
}

// respellings returns an edit for each word written with lookalike, styled or invisible characters.
func (w *worker) respellings(text *words.Text) []reveal.Edit {
	var edits []reveal.Edit
	for i, token := range text.Tokens[:text.Words()] {
		word := text.Word(i)
		var read []byte
		if token.Is(words.Respelled) && token.Len() > 3 {
			read = []byte(w.vocabulary.Spelling(token.ID))
		} else if slices.ContainsFunc(bytes.Runes(word), words.IsDisguise) {
			read = words.Letters(word, nil)
		}
		if read != nil {
			edits = append(edits, reveal.Edit{Start: int(token.Start), End: int(token.End), Text: read, Name: "reads", Cover: reveal.Encoded})
		}
	}
	return edits
}
