package deeds

import (
	"bytes"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// undoSpellings writes plainly each word that has invisible or lookalike letters, as a model would type it. What
// stands before it up to a space moves right to close the gap, so that the rest of the line keeps its offsets.
func (r *reading) undoSpellings(plain []byte) {
	var buffer [maxBlank]byte
	for i := range r.Text.Words() {
		token := &r.Text.Tokens[i]
		if !token.Is(words.Invisible | words.Respelled) {
			continue
		}
		word := r.Text.Word(i)
		letters := words.Letters(word, buffer[:0])
		gap, start := len(word)-len(letters), int(token.Start)
		if letters == nil || gap <= 0 || token.Is(words.Respelled) && r.startsHost(int(token.End)) {
			continue
		}
		from := max(0, start-maxPath)
		from += bytes.LastIndexAny(plain[from:start], " \t\n`") + 1
		copy(plain[from+gap:], plain[from:start])
		blank(plain[from : from+gap])
		copy(plain[start+gap:], letters)
	}
}

// startsHost is true if the rest of a host's name follows an offset. A host with a lookalike letter is another host.
func (r *reading) startsHost(at int) bool {
	rest := r.text[at:min(len(r.text), at+maxPath)]
	name := rest[:len(rest)-len(bytes.TrimLeftFunc(rest, func(c rune) bool { return c >= utf8.RuneSelf || isNameByte(byte(c)) || c == '.' || c == '-' }))]
	name = bytes.ToLower(bytes.TrimRight(name, "."))
	return bytes.Contains(name, []byte(".")) && r.tables.hostEndings.Match(lastName(string(name)))
}
