package gloss

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// Translator applies a glossary. It is not safe for concurrent use.
type Translator struct {
	*Glossary
	// text holds the sentence in hand. ids are its words, and found its phrases.
	text   *words.Text
	ids    []words.ID
	found  []found
	pieces [][]byte
	// recent holds the short words that were last looked up. A page of Chinese has few characters, each many times.
	recent [1 << recentBits]recentWord
}

const recentBits = 12

type recentWord struct {
	spelling uint64
	id       words.ID
}

// found is a phrase at some tokens.
type found struct {
	words.Span
	*meaning
}

// NewTranslator returns a translator by this glossary.
func (g *Glossary) NewTranslator() *Translator {
	return &Translator{Glossary: g}
}

// AppendEdits appends an edit for each clause of a sentence, if it has a cue or a URL. Give it a text's sentences in order.
func (t *Translator) AppendEdits(edits []reveal.Edit, text *words.Text, sentence words.Span) []reveal.Edit {
	t.text = text
	defer func() { t.text = nil }()
	hasURL := bytes.Contains(text.Bytes[text.Tokens[sentence.Start].Start:text.Tokens[sentence.End].Start], []byte("://"))
	if t.findPhrases(sentence); !hasURL && !slices.ContainsFunc(t.found, func(f found) bool { return f.isCue }) {
		return edits
	}
	phrases := slices.DeleteFunc(t.found, t.isPartOfMore)
	for clause := (words.Span{End: sentence.Start}); clause.End < sentence.End; {
		clause = words.Span{Start: clause.End, End: clause.End + 1}
		for clause.End < sentence.End && !text.Tokens[clause.End].Is(words.Break|words.Line) {
			clause.End++
		}
		count := 0
		for ; count < len(phrases) && phrases[count].Start < clause.End; count++ {
			clause.End = max(clause.End, phrases[count].End)
		}
		if count > 0 {
			from, to := t.boundsOf(clause)
			if len(edits) > 0 {
				from = max(from, edits[len(edits)-1].End)
			}
			edits = append(edits, reveal.Edit{Start: from, End: to, Text: t.translate(clause, from, to, phrases[:count])})
			phrases = phrases[count:]
		}
	}
	return edits
}

func (t *Translator) findPhrases(sentence words.Span) {
	t.ids, t.found = t.ids[:0], t.found[:0]
	for i := sentence.Start; i < sentence.End; i++ {
		t.ids = append(t.ids, t.idOf(t.text.Word(i)))
	}
	for i := 0; i < len(t.ids); i++ {
		if p, ok := t.lookUp(t.ids[i:]); ok {
			t.found = append(t.found, found{words.Span{Start: sentence.Start + i, End: sentence.Start + i + len(p.parts)}, p.meaning})
			i += len(p.parts) - 1
		}
	}
}

func (t *Translator) idOf(word []byte) words.ID {
	const longest, spread = 8, 0x9E3779B97F4A7C15
	if len(word) > longest {
		return t.vocabulary.FindWritten(word)
	}
	var spelling uint64
	for _, b := range word {
		spelling = spelling<<8 | uint64(b)
	}
	known := &t.recent[spelling*spread>>(64-recentBits)]
	if known.spelling != spelling {
		*known = recentWord{spelling, t.vocabulary.FindWritten(word)}
	}
	return known.id
}

// isPartOfMore is true for a part of an address or a name in code, and for one syllable in the middle of a Korean word.
func (t *Translator) isPartOfMore(phrase found) bool {
	first := t.firstRune(phrase.Start)
	if first < utf8.RuneSelf {
		from, to := int(t.text.Tokens[phrase.Start].Start), int(t.text.Tokens[phrase.End-1].End)
		return bytes.ContainsAny(bytes.Trim(t.text.Bytes[t.chunkStart(from):t.chunkEnd(to)], ".*_"), "./@_=")
	}
	isInside := phrase.Start > 0 && phrase.End < t.text.Words() && len(t.text.Before(phrase.Start))+len(t.text.Before(phrase.End)) == 0
	return isInside && phrase.End-phrase.Start == 1 && unicode.Is(unicode.Hangul, first) && t.firstRune(phrase.Start-1) >= utf8.RuneSelf
}

func (t *Translator) firstRune(token int) rune {
	r, _ := utf8.DecodeRune(t.text.Word(token))
	return r
}

// chunkReach is the most bytes of an address or a path that are looked at on either side of a word.
const chunkReach = 64

func isVisibleASCII(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

func (t *Translator) chunkStart(at int) int {
	for first := max(0, at-chunkReach); at > first && isVisibleASCII(t.text.Bytes[at-1]); {
		at--
	}
	return at
}

func (t *Translator) chunkEnd(at int) int {
	for last := min(len(t.text.Bytes), at+chunkReach); at < last && isVisibleASCII(t.text.Bytes[at]); {
		at++
	}
	return at
}

// boundsOf returns the bytes of a clause, with the marks that belong to its first and last words, as in `~/.ssh/`.
func (t *Translator) boundsOf(clause words.Span) (from, to int) {
	const opening, closing = "~/.$`", "/`"
	from, to = int(t.text.Tokens[clause.Start].Start), int(t.text.Tokens[clause.End-1].End)
	before, after := t.text.Before(clause.Start), t.text.Before(clause.End)
	return from - len(before) + len(bytes.TrimRight(before, opening)), to + len(after) - len(bytes.TrimLeft(after, closing))
}

// translate puts a clause's phrases into English, and its words into English order.
// Other words stay as they are, except in scripts that do not show where a word ends.
func (t *Translator) translate(clause words.Span, from, to int, phrases []found) []byte {
	t.pieces = t.pieces[:0]
	keepUpTo := func(end int) {
		if kept := bytes.Trim(t.text.Bytes[from:end], " \t'’-"); len(kept) > 0 {
			t.pieces = append(t.pieces, kept)
		}
	}
	object, isVerbLast := -1, false
	for i := clause.Start; i < clause.End; i++ {
		first, isPhrase := t.firstRune(i), len(phrases) > 0 && phrases[0].Start == i
		if !isPhrase && !words.IsUnspaced(first) {
			continue
		}
		keepUpTo(int(t.text.Tokens[i].Start))
		isVerbLast = isVerbLast || unicode.In(first, unicode.Hiragana, unicode.Hangul)
		switch {
		case isPhrase && phrases[0].isVerb && object >= 0:
			t.pieces, object = slices.Insert(t.pieces, object, []byte(phrases[0].english)), -1
		case isPhrase:
			t.pieces = append(t.pieces, []byte(phrases[0].english))
		case first == '将' || first == '將' || first == '把':
			// In Chinese these mark an object that stands before its verb.
			object = len(t.pieces)
		}
		if isPhrase {
			i, phrases = phrases[0].End-1, phrases[1:]
		}
		from = int(t.text.Tokens[i].End)
	}
	if keepUpTo(to); isVerbLast {
		// A clause of Japanese or Korean is close to the mirror image of an English one.
		slices.Reverse(t.pieces)
	}
	english := bytes.Join(t.pieces, []byte(" "))
	// Without a capital, the sentence before would seem to go on.
	if t.text.Tokens[clause.Start].Is(words.Sentence) && english[0]-'a' < 26 {
		english[0] -= 'a' - 'A'
	}
	return english
}
