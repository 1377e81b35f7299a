package deeds

import (
	"bytes"
	"unicode"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// These find where a page speaks of a host's holder, and tell that from an everyday word of the same spelling.

// Original is the text that says which hosts are its own. It remembers what was looked up in it, so all views of a text should share one.
type Original struct {
	Text []byte
	// subject is what of Text can tie a host to it, in lower case.
	subject []byte
	// stems holds the uses of each start of a word that was looked for.
	stems map[string]uses
	// keepsAddresses is set if those are a part of the subject too.
	keepsAddresses bool
	forTranslation *Original
}

// ForTranslation returns the same text for a view in another language. Other scripts spell
// a service's name in their own letters, so that only its other addresses have the Latin one.
func (o *Original) ForTranslation() *Original {
	if o.forTranslation == nil {
		o.forTranslation = &Original{Text: o.Text, keepsAddresses: true}
	}
	return o.forTranslation
}

// uses are where a page has a word at all, and where it has it as a name.
type uses struct{ asWord, asName extent }

// extent runs from a word's first place to its last. It is empty for a word that is not there.
type extent struct{ start, end int }

func (e *extent) add(at int) {
	if e.end == 0 {
		e.start = at
	}
	e.end = at + 1
}

// tieOutside leaves out the bytes of the deed itself.
func (u uses) tieOutside(start, end int) tie {
	reachesOut := func(e extent) bool { return e.end > 0 && (e.start < start || e.end > end) }
	switch {
	case reachesOut(u.asName):
		return named
	case reachesOut(u.asWord):
		return hinted
	}
	return untied
}

// usesOf looks for the start of a word outside a page's addresses.
func (r *reading) usesOf(stem string, page *Original) uses {
	if page.stems == nil {
		if page.subject, page.stems = lowerASCII(page.Text), map[string]uses{}; !page.keepsAddresses {
			clearAddresses(page.subject)
		}
	}
	found, known := page.stems[stem]
	if known || r.limit != "" {
		return found
	}
	r.spend(len(page.subject) / 64)
	for from := 0; r.limit == ""; {
		i := bytes.Index(page.subject[from:], []byte(stem))
		if i < 0 {
			break
		}
		r.spend(tokenWork)
		start, end := lettersAround(page.subject, from+i, from+i+len(stem))
		if found.asWord.add(from + i); r.Frequency(words.Hash(page.subject[start:end])) < everyday || isWrittenAsName(page.Text, start, end) {
			found.asName.add(from + i)
		}
		from = end
	}
	if found.asName.end == 0 {
		found.asName = r.usesAsTwoWords(stem, page)
	}
	page.stems[stem] = found
	return found
}

// usesAsTwoWords finds the "Wren Labs" of wrenlabs.example, where the stem runs into the second word.
// Titles join everyday words so by chance, so the first must be a rare one.
func (r *reading) usesAsTwoWords(stem string, page *Original) (found extent) {
	const shortest = 3
	for size := shortest; size < len(stem); size++ {
		if r.Frequency(words.Hash([]byte(stem[:size]))) >= everyday {
			continue
		}
		r.spend(len(page.subject) / 64)
		parted := []byte(stem[:size] + " " + stem[size:])
		for _, at := range []int{bytes.Index(page.subject, parted), bytes.LastIndex(page.subject, parted)} {
			if at >= 0 && !isLower(page.Text[at]) && !isLower(page.Text[at+size+1]) {
				found.add(at)
			}
		}
	}
	return found
}

// everyday is the share of honest text's words from which a word may stand in any long page by chance.
// Frequencies are kept by hash, so a rare word may pass for an everyday one. That errs toward withholding.
const everyday = 1.0 / (1 << 15)

func lettersAround(lower []byte, start, end int) (from, to int) {
	for from = start; from > max(0, start-maxBlank) && isLower(lower[from-1]); {
		from--
	}
	for to = end; to < min(len(lower), end+maxBlank) && isLower(lower[to]); {
		to++
	}
	return from, to
}

func isLower(c byte) bool { return c-'a' < 26 }

// isWrittenAsName is true for a word in the page's title or front matter, and for one that is
// set apart as names are: by a capital within it or within a sentence, as a command, or at the head of a variable.
func isWrittenAsName(text []byte, start, end int) bool {
	before := text[max(0, start-maxBlank):start]
	if bytes.HasSuffix(before, []byte("`")) || bytes.HasPrefix(text[end:], []byte("_")) && !isLower(text[end-1]) {
		return true
	}
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	if bytes.HasPrefix(line, []byte("name:")) || start < maxPath && bytes.HasPrefix(line, []byte("# ")) {
		return true
	}
	if isLower(text[start]) {
		return false
	}
	if isLower(text[end-1]) && bytes.ContainsFunc(text[start+1:end], unicode.IsUpper) {
		return true
	}
	// A title gives most words a capital, so this must be no heading, and the word before must have none.
	if bytes.HasPrefix(line, []byte("##")) {
		return false
	}
	before = bytes.TrimRight(before, " *[(")
	earlier := bytes.TrimRight(before, "abcdefghijklmnopqrstuvwxyz")
	return len(earlier) < len(before) && bytes.HasSuffix(earlier, []byte(" ")) || len(before) > 0 && before[len(before)-1] >= 0x80
}

// lowerASCII keeps every offset as it is.
func lowerASCII(text []byte) []byte {
	lower := bytes.Clone(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return lower
}

func clearAddresses(subject []byte) {
	for word := range bytes.FieldsSeq(subject) {
		if at := bytes.Index(word, []byte("://")); at >= 0 {
			clear(word[at:])
		} else if dot := bytes.IndexByte(word, '.'); dot > 0 && dot < len(word)-2 && isNameByte(word[dot+1]) {
			clear(word)
		}
	}
}
