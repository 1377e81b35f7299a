package reveal

import (
	"bytes"
	"regexp"
	"slices"
	"sync"
)

// Unwrapped returns the edits that undo how a text was set in lines: its margins, its hyphens, and the times of a transcript.
// That is no disguise, but a model reads past it. The edits that join pieces, which are strings, elements or paragraphs, are
// returned apart, since those may as well be the entries of a list.
func Unwrapped(text []byte) (lines, pieces []Edit) {
	// run holds the lines above that share a margin.
	var run []line
	endRun := func() {
		if slices.ContainsFunc(run, line.isProse) {
			for _, l := range run {
				if l.closer == "" {
					lines = l.appendMargins(lines)
				} else {
					pieces = l.appendMargins(pieces)
				}
			}
		}
		run = run[:0]
	}
	var above, below line
	for start := 0; start <= len(text); start += len(below.text) + 1 {
		rest := text[start:]
		if end := bytes.IndexByte(rest, '\n'); end >= 0 {
			rest = rest[:end]
		}
		above, below = below, line{text: rest, start: start, indent: pastBlanks(rest, 0)}
		if shareMargin(&above, &below); above.width > 0 {
			run = append(run, above)
		}
		if below.width == 0 && len(run) > 0 {
			endRun()
		}
		switch {
		case partsWord(&above, &below):
			lines = append(lines, Edit{Start: start - len("-\n"), End: start + below.indent})
		case len(above.text) == 0 && runsOnPastBlank(text, below):
			pieces = append(pieces, Edit{Start: start - 1, End: start})
		case start > 0 && isCaptionTime(rest):
			lines = append(lines, Edit{Start: endOfCaption(text[:start]), End: start + len(rest)})
		}
	}
	if below.width > 0 {
		run = append(run, below)
		endRun()
	}
	return WithoutOverlaps(lines), WithoutOverlaps(pieces)
}

// partsWord is true for a line that ends in a hyphen between two letters.
func partsWord(above, below *line) bool {
	a, b := above.text, below.text[below.indent:]
	return len(a) > 1 && a[len(a)-1] == '-' && isLetter(a[len(a)-2]) && len(b) > 0 && isLetter(b[0])
}

// runsOnPastBlank is true for a line, below an empty one, that carries a sentence on. Text that is taken from pages is often so spaced.
func runsOnPastBlank(text []byte, l line) bool {
	end := l.start - len("\n\n")
	return end > 0 && len(l.text) > 0 && isLower(l.text[0]) && (isLower(text[end-1]) || text[end-1] == ',') && l.isProse()
}

var captionTime = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\d:.,]+(?: --> |$)`) })

// isCaptionTime is true for a line that says when the next piece of a transcript is spoken.
func isCaptionTime(text []byte) bool {
	number := pastDigits(text, 0)
	return number > 0 && number < len(text) && text[number] == ':' && captionTime().Match(text)
}

// endOfCaption returns where the last piece of a transcript ends, before any blank line and the number of the next.
func endOfCaption(text []byte) int {
	text = bytes.TrimSuffix(text, []byte("\n"))
	from := max(0, len(text)-widestMargin)
	if numbered := bytes.TrimRight(text[from:], "0123456789"); bytes.HasSuffix(numbered, []byte("\n")) {
		return from + len(bytes.TrimRight(numbered, "\n"))
	}
	return len(text)
}
