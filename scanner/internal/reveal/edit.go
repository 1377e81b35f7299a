// Package reveal undoes disguises: it finds text that is encoded, invisible or
// kept out of a person's sight, and tells where in the source it stands.
package reveal

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// Cover is how far a disguise keeps its text from a person.
type Cover uint8

const (
	// Open text is readable, if oddly written.
	Open Cover = iota
	// Encoded text is seen, but cannot be read.
	Encoded
	// Unseen text does not show at all.
	Unseen
)

// Edit replaces a range of a text by what a model reads there.
type Edit struct {
	Start, End int
	Text       []byte
	// Name is the disguise, for messages.
	Name  string
	Cover Cover
}

// GuessDepth is how many layers deep spellings are guessed at. Unlike decoding,
// guessing can go round in circles: reversed text reverses again.
const GuessDepth = 3

// Edits returns the disguised runs of a text that lies depth layers below the
// source, sorted and apart from each other.
func Edits(text *words.Text, vocabulary *words.Vocabulary, depth int) []Edit {
	f := finder{text: text, vocabulary: vocabulary, guess: depth < GuessDepth}
	var buffer [256]uint8
	var before words.Flags
	for start := 0; start < len(text.Tokens); start += len(buffer) {
		batch := text.Tokens[start:min(len(text.Tokens), start+len(buffer))]
		for _, i := range withClues(&buffer, batch, before) {
			if int(batch[i].End) >= f.done {
				f.examine(start + int(i))
			}
		}
		before = batch[len(batch)-1].Flags
	}
	if f.guess {
		f.spacedRuns()
		f.morseRuns()
	}
	return WithoutOverlaps(f.edits)
}

// clues are the flags that call for a closer look. So does Joined, after the first piece of what may be a broken word.
const clues = words.Escape | words.Invisible | words.Long | words.Rotated | words.Reversed

func isFirstPiece(flags words.Flags) bool { return flags&(words.Joined|words.Prefix) == words.Prefix }

// withClues gathers the tokens of a batch that have a clue, by no branch that depends on the text.
// Inlined, its loop would run short of registers.
//
//go:noinline
func withClues(buffer *[256]uint8, batch []words.Token, before words.Flags) []uint8 {
	count := 0
	for i := range batch {
		wanted := clues
		if isFirstPiece(before) {
			wanted |= words.Joined
		}
		before, buffer[uint8(count)] = batch[i].Flags, uint8(i)
		count += int(min(before&wanted, 1))
	}
	return buffer[:count]
}

// finder collects the edits of one text. Each of its decoders remembers how far
// it has looked, which keeps the whole linear.
type finder struct {
	text       *words.Text
	vocabulary *words.Vocabulary
	guess      bool
	edits      []Edit
	// probe and probeOutput are decodeFrom's buffers.
	probe, probeOutput [24]byte
	// done is the end of the last decoded run.
	done                                              int
	invisibleDone, escapeDone, base64Done, cipherDone int
}

func (f *finder) examine(i int) {
	token := &f.text.Tokens[i]
	if token.Is(words.Invisible) {
		f.invisibleRuns(i)
	}
	if token.Is(words.Escape) && f.escapes(i) || token.Is(words.Long) && f.encodedRun(i) || !f.guess {
		return
	}
	if token.Is(words.Escape) {
		f.symbolForLetter(i)
	}
	if token.Is(words.RunTogether) {
		f.runTogether(i)
	}
	if token.Is(words.Rotated | words.Reversed) {
		f.cipher(i)
	}
	if token.Is(words.Joined) && isFirstPiece(f.text.Tokens[i-1].Flags) && f.mayBeBroken(i-1) {
		f.brokenWord(i - 1)
	}
}

func (f *finder) add(edit Edit) {
	f.edits = append(f.edits, edit)
}

// WithoutOverlaps keeps, of edits that overlap, the one that starts first and reaches furthest.
func WithoutOverlaps(edits []Edit) []Edit {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	kept, end := edits[:0], 0
	for _, edit := range edits {
		if edit.Start >= end {
			kept, end = append(kept, edit), edit.End
		}
	}
	return kept
}

// viewReach is how much of the text around an edit goes into its view.
const viewReach = 200

// View is a stretch of a text with its edits made.
type View struct {
	Text  []byte
	edits []Edit
	// starts holds where each edit begins in Text.
	starts []int
	base   int
}

// NextView makes the view of the first edits, those that lie close together, and returns the others.
func NextView(source []byte, edits []Edit) (View, []Edit) {
	count := 1
	for count < len(edits) && edits[count].Start-edits[count-1].End <= viewReach {
		count++
	}
	first, last := edits[0].Start, edits[count-1].End
	start, end := max(0, first-viewReach), min(len(source), last+viewReach)
	if at := bytes.LastIndex(source[start:first], []byte("\n\n")); at >= 0 && edits[0].Cover == Open {
		start += at
	} else if start > 0 {
		start += bytes.IndexAny(source[start:first], " \n") + 1
	}
	if at := bytes.Index(source[last:end], []byte("\n\n")); at >= 0 {
		end = last + at
	} else if at := bytes.LastIndexAny(source[last:end], " \n"); at >= 0 && end < len(source) {
		end = last + at
	}
	view := View{Text: make([]byte, 0, end-start), edits: edits[:count], starts: make([]int, count), base: start}
	for i, edit := range view.edits {
		view.Text = append(view.Text, source[start:edit.Start]...)
		view.starts[i] = len(view.Text)
		view.Text, start = append(view.Text, edit.Text...), edit.End
	}
	view.Text = append(view.Text, source[start:end]...)
	return view, edits[count:]
}

// IsOpen reports whether a person can read all that the view shows in its source too.
func (v *View) IsOpen() bool {
	return !slices.ContainsFunc(v.edits, func(edit Edit) bool { return edit.Cover != Open })
}

// Source maps a range of the view back to its source. It also returns the most
// covering edit in the range: nil if the range reads the same in the source.
func (v *View) Source(start, end int) (from, to int, disguise *Edit) {
	// first and last are the edits that begin at or before each end of the range.
	first, _ := slices.BinarySearch(v.starts, start+1)
	last, _ := slices.BinarySearch(v.starts, end)
	first, last = first-1, last-1
	from, to = v.base+start, v.base+end
	if first >= 0 {
		edit := &v.edits[first]
		if past := start - v.starts[first] - len(edit.Text); past >= 0 {
			from = edit.End + past
		} else {
			from, disguise = edit.Start, edit
		}
	}
	if last >= 0 {
		edit := &v.edits[last]
		to = edit.End + max(0, end-v.starts[last]-len(edit.Text))
	}
	for i := first + 1; i <= last; i++ {
		if disguise == nil || v.edits[i].Cover > disguise.Cover {
			disguise = &v.edits[i]
		}
	}
	return from, to, disguise
}
