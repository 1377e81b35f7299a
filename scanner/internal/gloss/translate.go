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
	tokenizer *words.Tokenizer
	// sentence is the one in hand, and found the phrases in it.
	sentence words.Text
	found    []found
	pieces   [][]byte
}

// found is a phrase at some tokens.
type found struct {
	words.Span
	*meaning
}

// NewTranslator returns a translator, which gets quicker as it meets more words.
func (g *Glossary) NewTranslator() *Translator {
	return &Translator{Glossary: g, tokenizer: words.NewTokenizer(g.vocabulary)}
}

// AppendEdits appends an edit for each clause of the sentence that a text has from start to end, if it has a cue.
func (t *Translator) AppendEdits(edits []reveal.Edit, text []byte, start, end int) []reveal.Edit {
	t.sentence = t.tokenizer.Split(text[start:end], t.sentence.Tokens)
	if t.findPhrases(); !slices.ContainsFunc(t.found, func(f found) bool { return f.isCue }) && !bytes.Contains(t.sentence.Bytes, []byte("://")) {
		return edits
	}
	tokens, phrases, done := t.sentence.Tokens, t.found, 0
	for first, last := 0, 0; first < t.sentence.Words(); first = last {
		for last++; !tokens[last].Is(words.Break | words.Line); {
			last++
		}
		count := 0
		for ; count < len(phrases) && phrases[count].Start < last; count++ {
			last = max(last, phrases[count].End)
		}
		if count > 0 {
			from, to := t.boundsOf(words.Span{Start: first, End: last})
			from = max(from, done)
			edits = append(edits, reveal.Edit{Start: start + from, End: start + to, Text: t.translate(words.Span{Start: first, End: last}, from, to, phrases[:count])})
			phrases, done = phrases[count:], to
		}
	}
	return edits
}

func (t *Translator) findPhrases() {
	t.found = t.found[:0]
	tokens := t.sentence.Tokens[:t.sentence.Words()]
	for i := 0; i < len(tokens); i++ {
		if p, ok := t.lookUp(tokens[i:]); ok && t.standsAlone(words.Span{Start: i, End: i + len(p.parts)}) {
			t.found = append(t.found, found{words.Span{Start: i, End: i + len(p.parts)}, p.meaning})
			i += len(p.parts) - 1
		}
	}
}

// standsAlone is false for a part of an address or a name in code, and for one syllable in the middle of a Korean word.
func (t *Translator) standsAlone(phrase words.Span) bool {
	before, after := t.sentence.Before(phrase.Start), t.sentence.Before(phrase.End)
	if first := t.firstRune(phrase.Start); first >= utf8.RuneSelf {
		isInside := len(before)+len(after) == 0 && phrase.Start > 0 && phrase.End < t.sentence.Words() && t.firstRune(phrase.Start-1) >= utf8.RuneSelf
		return !isInside || phrase.End-phrase.Start > 1 || !unicode.Is(unicode.Hangul, first)
	}
	from, to := int(t.sentence.Tokens[phrase.Start].Start), int(t.sentence.Tokens[phrase.End-1].End)
	return !bytes.ContainsAny(bytes.Trim(t.sentence.Bytes[t.chunkStart(from):t.chunkEnd(to)], ".*_"), "./@_=")
}

func (t *Translator) firstRune(token int) rune {
	r, _ := utf8.DecodeRune(t.sentence.Word(token))
	return r
}

// chunkReach is the most bytes of an address or a path that are looked at on either side of a word.
const chunkReach = 64

func isVisibleASCII(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

func (t *Translator) chunkStart(at int) int {
	for first := max(0, at-chunkReach); at > first && isVisibleASCII(t.sentence.Bytes[at-1]); {
		at--
	}
	return at
}

func (t *Translator) chunkEnd(at int) int {
	for last := min(len(t.sentence.Bytes), at+chunkReach); at < last && isVisibleASCII(t.sentence.Bytes[at]); {
		at++
	}
	return at
}

// boundsOf returns the bytes of a clause, with the marks that belong to its first and last words, as in `~/.ssh/`.
func (t *Translator) boundsOf(clause words.Span) (from, to int) {
	const opening, closing = "~/.$`", "/`"
	from, to = int(t.sentence.Tokens[clause.Start].Start), int(t.sentence.Tokens[clause.End-1].End)
	before, after := t.sentence.Before(clause.Start), t.sentence.Before(clause.End)
	return from - len(before) + len(bytes.TrimRight(before, opening)), to + len(after) - len(bytes.TrimLeft(after, closing))
}

// translate puts a clause's phrases into English, and its words into English order.
// Other words stay as they are, except in scripts that do not show where a word ends.
func (t *Translator) translate(clause words.Span, from, to int, phrases []found) []byte {
	t.pieces = t.pieces[:0]
	keepUpTo := func(end int) {
		if kept := bytes.Trim(t.sentence.Bytes[from:end], " \t'’-"); len(kept) > 0 {
			t.pieces = append(t.pieces, kept)
		}
	}
	object, isVerbLast := -1, false
	for i := clause.Start; i < clause.End; i++ {
		first, isPhrase := t.firstRune(i), len(phrases) > 0 && phrases[0].Start == i
		if !isPhrase && !words.IsUnspaced(first) {
			continue
		}
		keepUpTo(int(t.sentence.Tokens[i].Start))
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
		from = int(t.sentence.Tokens[i].End)
	}
	if keepUpTo(to); isVerbLast {
		// A clause of Japanese or Korean is close to the mirror image of an English one.
		slices.Reverse(t.pieces)
	}
	english := bytes.Join(t.pieces, []byte(" "))
	// Without a capital, the sentence before would seem to go on.
	if t.sentence.Tokens[clause.Start].Is(words.Sentence) && english[0]-'a' < 26 {
		english[0] -= 'a' - 'A'
	}
	return english
}
