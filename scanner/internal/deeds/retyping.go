package deeds

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// A model may paste a command as it stands, or type it anew in plain characters. A shell would run different things, and
// either reading can hide what the other shows, so both are judged. These functions keep the offset of every line as it is.

// readingsOf returns the ways to take a snippet of the page.
func (r *reading) readingsOf(base int, code string) []string {
	readings := []string{code}
	if retyped := withoutTypography(withoutEntities(code)); retyped != code {
		readings = append(readings, retyped)
	}
	if end := base + len(code); end <= len(r.written) && !bytes.Equal(r.written[base:end], r.text[base:end]) {
		readings = append(readings, string(r.written[base:end]))
	}
	return readings
}

// withoutEntities is for a page that was escaped for HTML, fences and all. Beside a plain quotation mark, an entity is meant as it is.
func withoutEntities(code string) string {
	if strings.Contains(code, `"`) || !strings.Contains(code, "&quot;") && !strings.Contains(code, "&amp;&amp;") {
		return code
	}
	plain := []byte(code)
	undoMarkup(plain)
	return string(plain)
}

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

// blankOddSpaces makes plain ones of no-break spaces, of Unicode's own line ends and the like.
func blankOddSpaces(plain []byte) {
	for _, lead := range []byte{0xC2, 0xE2, 0xE3} {
		for rest := plain; ; {
			at := bytes.IndexByte(rest, lead)
			if at < 0 {
				break
			}
			r, size := utf8.DecodeRune(rest[at:])
			if unicode.In(r, unicode.Z) {
				blank(rest[at : at+size])
			}
			if words.IsLineEnd(r) {
				blank(rest[at : at+size])
				rest[at+size-1] = '\n'
			}
			rest = rest[at+size:]
		}
	}
}

// codeTag takes no attribute that could hold an address or a path.
var codeTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?(?:pre|code|span)(?: [\w-]+="[\w :;#-]*")*>`) })

// undoMarkup takes the tags and entities out of code in HTML. Each line is filled up at its start, as its end may continue it.
func undoMarkup(element []byte) {
	for line := range bytes.Lines(element) {
		if plain := html.UnescapeString(string(codeTag().ReplaceAll(line, nil))); len(plain) < len(line) {
			blank(line)
			copy(line[len(line)-len(plain):], plain)
		}
	}
}

// Three quotation marks fill the place of a typographic one, and mean the same as one to a shell and to Python.
var (
	plainDashes = strings.NewReplacer(" –", "   -", " —", "  --")
	plainQuotes = strings.NewReplacer("“", `"""`, "”", `"""`, "‘", "'''", "’", "'''")
)

// withoutTypography undoes what a word processor does to a command. Beside plain marks, typographic ones are meant as they are.
func withoutTypography(code string) string {
	if strings.IndexByte(code, 0xE2) < 0 {
		return code
	}
	if !strings.Contains(code, " -") {
		code = plainDashes.Replace(code)
	}
	if !strings.Contains(code, `"`) && strings.ContainsAny(code, "“‘") {
		code = plainQuotes.Replace(code)
	}
	return code
}
