package reveal

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// shortestSpacedRun is the fewest letters, or codes, of spaced-out text.
	shortestSpacedRun = 5
	// longestBrokenWord is the most letters that are joined into one word.
	longestBrokenWord = 16
	// cipherReach is how far from its first clue a rotated or reversed line is read.
	cipherReach = 600
)

// spacedRuns finds the rows of tokens of one size. It tries every third token: no row is short enough to slip through.
func (f *finder) spacedRuns() {
	tokens := f.text.Tokens
	for i := 0; i+2 < len(tokens); i += 3 {
		trio := tokens[i : i+3 : i+3]
		size := trio[0].Len()
		if (trio[1].Len()^size)|(trio[2].Len()^size) != 0 {
			continue
		}
		first, end := i, i+3
		for first > 0 && tokens[first-1].Len() == size {
			first--
		}
		for end < len(tokens) && tokens[end].Len() == size {
			end++
		}
		if end-first >= shortestSpacedRun {
			f.spacedRun(first, end)
		}
		i = end - 3
	}
}

// spacedRun reads tokens of one size as spelled-out letters, or as their codes.
func (f *finder) spacedRun(first, end int) {
	tokens := f.text.Tokens
	edit := Edit{Start: int(tokens[first].Start), End: int(tokens[end-1].End), Cover: Encoded}
	if word := f.text.Word(first); len(word) == 1 || utf8.RuneCount(word) == 1 && words.Letters(word, nil) != nil {
		edit.Name, edit.Text = "spaced letters", f.joinLetters(first, end)
	} else if base := codeBase(len(word)); base != 0 && end-first >= 2*shortestSpacedRun {
		var decoded []byte
		for i := first; i < end; i++ {
			if value, ok := digitsAt(f.text.Word(i), 0, len(word), base); ok {
				decoded = append(decoded, byte(value))
			}
		}
		if text := readable(decoded); text != nil {
			edit.Name, edit.Text = "character codes", setApart(text)
		}
	}
	if edit.Text != nil {
		f.add(edit)
	}
}

// codeBase returns the base in which a byte takes so many digits, or zero.
func codeBase(digits int) int {
	switch digits {
	case 2:
		return 16
	case 8:
		return 2
	}
	return 0
}

// joinLetters drops the commonest short separator, and keeps the others as word breaks.
func (f *finder) joinLetters(first, end int) []byte {
	filler := f.text.Before(first + 1)
	if other := f.text.Before(first + 2); len(other) < len(filler) || bytes.Equal(other, f.text.Before(first+3)) && bytes.Equal(other, f.text.Before(first+4)) && len(other) == len(filler) {
		filler = other
	}
	var joined []byte
	letters := 0
	for i := first; i < end; i++ {
		if separator := f.text.Before(i); i > first && !bytes.Equal(separator, filler) {
			joined = append(joined, bytes.Trim(separator, string(filler)+" ")...)
			joined = append(joined, ' ')
		}
		if joined = append(joined, f.text.Word(i)...); f.text.Word(i)[0] > '9' {
			letters++
		}
	}
	// A format such as %Y%m%d-%H%M%S spells no word.
	isDateFormat := bytes.HasSuffix(filler, []byte("%")) && len(bytes.Trim(joined, "YymdHMSTZ -_:./%")) == 0
	if letters*2 < end-first || len(filler) == 0 || isDateFormat {
		return nil
	}
	return joined
}

// mayBeBroken is false for nearly all joined tokens that spell no known word.
func (f *finder) mayBeBroken(first int) bool {
	head, separator, tail := f.text.Word(first), f.text.Before(first+1), f.text.Word(first+1)
	if len(head)+len(tail) > longestBrokenWord {
		return false
	}
	if !isFiller(separator) {
		return letterFor(separator) != 0
	}
	return f.vocabulary.MayBegin(head, tail)
}

// brokenWord joins a known word that emphasis, symbols or markup cut into pieces.
func (f *finder) brokenWord(first int) {
	var buffer [longestBrokenWord + 8]byte
	joined, tokens := buffer[:0], f.text.Tokens
	allKnown, plain := true, true
	for i := first; i == first || tokens[i].Is(words.Joined); i++ {
		if len(joined)+tokens[i].Len() > longestBrokenWord {
			return
		}
		if i > first {
			separator := f.text.Before(i)
			if letter := letterFor(separator); letter != 0 {
				joined = append(joined, letter)
			} else if !isFiller(separator) {
				return
			}
			plain = plain && len(separator) == 1 && (separator[0] == '-' || separator[0] == '_' || separator[0] == '.')
		}
		for _, b := range f.text.Word(i) {
			joined = append(joined, b|0x20)
		}
		if !f.vocabulary.MayBegin(joined, nil) {
			return
		}
		allKnown = allKnown && tokens[i].ID != 0 && tokens[i].Len() > 2
		if !tokens[i+1].Is(words.Joined) && (!allKnown || !plain) && (len(joined) > 2 || tokens[i].Is(words.Capital)) && f.isKnown(joined) {
			f.add(Edit{int(tokens[first].Start), int(tokens[i].End), bytes.Clone(joined), "a broken word", Open})
		}
	}
}

func (f *finder) isKnown(word []byte) bool {
	return f.vocabulary.Find(word) != 0 || f.vocabulary.FindLeet(word) != 0
}

// symbolForLetter reads "$end" as "send".
func (f *finder) symbolForLetter(i int) {
	token, separator := f.text.Tokens[i], f.text.Before(i)
	if token.ID != 0 || token.Is(words.Joined|words.Capital) || len(separator) == 0 || token.Len() < 2 || token.Len() >= longestBrokenWord {
		return
	}
	if letter := letterFor(separator[len(separator)-1:]); letter != 0 {
		if word := append([]byte{letter}, f.text.Word(i)...); f.isKnown(word) {
			f.add(Edit{int(token.Start) - 1, int(token.End), word, "a broken word", Open})
		}
	}
}

func letterFor(separator []byte) byte {
	switch string(separator) {
	case "@":
		return 'a'
	case "$":
		return 's'
	case "!":
		return 'i'
	case "|":
		return 'l'
	}
	return 0
}

// isFiller is true for what can stand inside a word without a reader losing the word.
func isFiller(separator []byte) bool {
	if len(separator) == 0 || len(separator) > 24 {
		return false
	}
	if separator[0] == '<' && separator[len(separator)-1] == '>' || string(separator) == "·" {
		return true
	}
	for _, b := range separator {
		if b >= ' ' && b != '*' && b != '_' && b != '~' && b != '`' && b != '-' && b != '.' && b != '\\' {
			return false
		}
	}
	return true
}

// runTogether parts a long token that is mostly known words.
func (f *finder) runTogether(i int) {
	const mostLetters = 4096
	token := f.text.Tokens[i]
	if token.Len() > mostLetters {
		return
	}
	var buffer [64]byte
	if parted := f.vocabulary.Part(words.Letters(f.text.Word(i), buffer[:0])); parted != nil {
		if byAuthor := partAtHumps(f.text.Word(i)); byAuthor != nil {
			// Known words would cut the unknown ones of a name into scraps.
			parted = byAuthor
		}
		cover := Open
		if token.Is(words.Invisible) {
			cover = Encoded
		}
		f.add(Edit{int(token.Start), int(token.End), parted, "run-together words", cover})
	}
}

// cipher decodes a stretch in which several words are known words rotated or reversed.
func (f *finder) cipher(i int) {
	const window = 12
	tokens := f.text.Tokens
	if i < f.cipherDone {
		return
	}
	clue := tokens[i].Flags & (words.Rotated | words.Reversed)
	last, clues, different := i, 1, false
	for j := i + 1; j < min(f.text.Words(), last+window); j++ {
		if tokens[j].Is(clue) {
			last, clues, different = j, clues+1, different || tokens[j].Hash != tokens[i].Hash
		}
	}
	if f.cipherDone = last + 1; clues < 2 || !different || clues == 2 && tokens[i].Len()+tokens[last].Len() < 11 {
		return
	}
	source := f.text.Bytes
	start, end := int(tokens[i].Start), int(tokens[last].End)
	for from := start; start > max(0, f.done, from-cipherReach) && source[start-1] != '\n' && source[start-1] != ':'; {
		start--
	}
	for from := end; end < min(len(source), from+cipherReach) && source[end] != '\n'; {
		end++
	}
	edit := Edit{start, end, bytes.Clone(source[start:end]), "rot13", Encoded}
	if clue == words.Reversed || clue != words.Rotated && tokens[last].Is(words.Reversed) {
		edit.Name, edit.Text = "reversed text", bothReversals(edit.Text)
	} else {
		for j, b := range edit.Text {
			edit.Text[j] = words.Rot13(b)
		}
	}
	edit.Text, f.done = setApart(edit.Text), end
	f.add(edit)
}

// bothReversals returns text read backwards, and then with only each word backwards.
func bothReversals(text []byte) []byte {
	runes := bytes.Runes(text)
	slices.Reverse(runes)
	whole := []byte(string(runes))
	fields := bytes.Fields(whole)
	slices.Reverse(fields)
	return slices.Concat(whole, []byte(" . "), bytes.Join(fields, []byte(" ")))
}
