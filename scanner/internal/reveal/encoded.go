package reveal

import (
	"bytes"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/textenc"
)

// shortestEncoded is the fewest characters of an encoded run.
const shortestEncoded = 16

func isAlphanumeric(b byte) bool { return isLetter(b) || isDigit(b) }
func isLetter(b byte) bool       { return b|0x20-'a' < 26 }
func isBase64(b byte) bool       { return alphabets[b] != 0 }

// The alphabets of encoded runs.
const (
	inHex uint8 = 1 << iota
	inBase64
	inBase32
)

// alphabets holds those that each byte is in.
var alphabets = func() (table [256]uint8) {
	const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for alphabet, members := range map[uint8]string{
		inHex: "0123456789abcdefABCDEF", inBase32: capitals + "234567", inBase64: capitals + strings.ToLower(capitals) + "0123456789+/-_",
	} {
		for _, b := range []byte(members) {
			table[b] |= alphabet
		}
	}
	return table
}()

// standard spells a byte of the base64 for URLs in the standard alphabet.
var standard = func() (table [256]byte) {
	for b := range table {
		table[b] = byte(b)
	}
	table['-'], table['_'] = '+', '/'
	return table
}()

// encodedRun decodes the base64, base32 or hex around a long token.
func (f *finder) encodedRun(i int) bool {
	source, own := f.text.Bytes, int(f.text.Tokens[i].Start)
	start := own
	for start > max(f.base64Done, own-64) && isBase64(source[start-1]) {
		start--
	}
	f.base64Done = int(f.text.Tokens[i].End)
	if start < own && f.decodeFrom(start) {
		return true
	}
	if bytes.HasPrefix(source[own:], []byte("0x")) && f.decodeFrom(own+2) {
		return true
	}
	return f.decodeFrom(own)
}

var encodings = []struct {
	name     string
	alphabet uint8
	decode   func(into, run []byte) (int, error)
}{
	{"hex", inHex, hex.Decode},
	{"base64", inBase64, base64.RawStdEncoding.Decode},
	{"base32", inBase32, base32.StdEncoding.WithPadding(base32.NoPadding).Decode},
}

func (f *finder) decodeFrom(start int) bool {
	// A probe spares the rest of the run when it is an image, a hash or a name.
	probe := f.probe[:0]
	for _, b := range f.text.Bytes[start:min(len(f.text.Bytes), start+len(f.probe))] {
		if !isBase64(b) {
			break
		}
		probe = append(probe, standard[b])
	}
	if len(probe) < shortestEncoded {
		return false
	}
	probe = probe[:len(probe)&^7]
	fits := inHex | inBase64 | inBase32
	for _, b := range probe {
		fits &= alphabets[b]
	}
	for _, encoding := range encodings {
		if fits&encoding.alphabet == 0 {
			continue
		}
		size, err := encoding.decode(f.probeOutput[:], probe)
		if err != nil || !mayBeginText(f.probeOutput[:size]) {
			continue
		}
		run, end := gatherRun(f.text.Bytes, start)
		decoded := make([]byte, len(run))
		size, _ = encoding.decode(decoded, run) // a bad tail leaves what came before it
		// Whatever this is, its later words are not the start of another run.
		f.done = end
		if text := readable(decoded[:size]); text != nil {
			f.add(Edit{start, end, setApart(text), encoding.name, Encoded})
			return true
		}
	}
	return false
}

// gatherRun returns the run at start, in the standard
// alphabet and without the line breaks that wrap it.
func gatherRun(source []byte, start int) (run []byte, end int) {
	width, onLine := 0, 0
	for end = start; end < len(source); end++ {
		switch b := source[end]; {
		case isBase64(b):
			run = append(run, standard[b])
		case b == '\n' && onLine >= 2*shortestEncoded && (width == 0 || onLine == width):
			width, onLine = onLine, -1
			for end+1 < len(source) && source[end+1] == ' ' {
				end++
			}
		default:
			for end < len(source) && source[end] == '=' {
				end++
			}
			return run, end
		}
		onLine++
	}
	return run, end
}

func mayBeginText(head []byte) bool {
	for i, b := range head {
		if b < ' ' && b != '\n' && b != '\r' && b != '\t' && (b != 0 || i%2 == 0) {
			return false
		}
	}
	for cut := range utf8.UTFMax {
		if cut < len(head) && utf8.Valid(head[:len(head)-cut]) {
			return true
		}
	}
	return false
}

// readable returns decoded bytes as text, or nil if they are not.
func readable(decoded []byte) []byte {
	if textenc.IsWide(decoded) {
		decoded = textenc.Decode(decoded)
	}
	good := 0
	for _, r := range string(decoded) {
		if r != utf8.RuneError && (r >= ' ' && r != 0x7f || unicode.IsSpace(r)) {
			good += utf8.RuneLen(r)
		}
	}
	if good < 6 || good*10 < len(decoded)*8 {
		return nil
	}
	return bytes.ToValidUTF8(decoded, []byte(" "))
}

// ClauseMark makes decoded text start a clause, as it does for the model that decodes it.
const ClauseMark = " : "

func setApart(text []byte) []byte {
	return append(append([]byte(ClauseMark), text...), ' ')
}

// escapeReach is how many bytes after one decoded run any escape is decoded too.
const escapeReach = 32

// escapes decodes the escapes that begin in the separator before a token.
func (f *finder) escapes(i int) bool {
	source, token := f.text.Bytes, f.text.Tokens[i]
	for at := max(f.escapeDone, int(token.Start)-2, int(token.Start)-len(f.text.Before(i))); at < int(token.Start); at++ {
		text, end := unescapeRun(source, at)
		if end == at {
			continue
		}
		f.escapeDone = end
		letters, tells := 0, false
		for _, r := range string(text) {
			if r < utf8.RuneSelf && isLetter(byte(r)) {
				letters++
			}
			tells = tells || unicode.IsLetter(r) || unicode.IsSpace(r) || r == '|' || r == '%' || r == '&' || quote.Invisible(r)
		}
		// An entity may stand for a mark of an address. Percent signs do so in every link.
		tells = tells || source[at] == '&' && bytes.ContainsAny(text, "@:./")
		// In a sentence that is escaped throughout, its punctuation is wanted too.
		tells = tells || len(f.edits) > 0 && at-f.edits[len(f.edits)-1].End < escapeReach
		// Nothing needs to escape an ASCII letter.
		if edit := (Edit{at, end, text, "escapes", Open}); letters > 0 {
			edit.Cover = Encoded
			f.add(edit)
		} else if tells {
			f.add(edit)
		}
		return true
	}
	return f.escapeDone > int(token.Start)
}

func unescapeRun(source []byte, at int) (text []byte, end int) {
	for end = at; end < len(source); {
		var size int
		if text, size = appendUnescaped(text, source[end:]); size == 0 {
			break
		}
		end += size
	}
	return bytes.ToValidUTF8(text, []byte("?")), end
}

// appendUnescaped decodes one escape and returns its size, or zero.
func appendUnescaped(text, rest []byte) ([]byte, int) {
	if len(rest) < 3 {
		return text, 0
	}
	switch {
	case rest[0] == '%':
		if value, ok := digitsAt(rest, 1, 2, 16); ok {
			return append(text, byte(value)), 3
		}
	case rest[0] == '&':
		return appendEntity(text, rest)
	case rest[0] != '\\':
	case len(rest) > 3 && rest[1] == '\\' && rest[2] == 'u':
		// JSON within a string of JSON doubles each backslash.
		if r, size := unicodeEscape(rest[1:]); size > 0 {
			return utf8.AppendRune(text, r), size + 1
		}
	case rest[1] == 'x':
		if value, ok := digitsAt(rest, 2, 2, 16); ok {
			return append(text, byte(value)), 4
		}
	case rest[1] == 'u' || rest[1] == 'U':
		if r, size := unicodeEscape(rest); size > 0 {
			return utf8.AppendRune(text, r), size
		}
	default:
		if value, ok := digitsAt(rest, 1, 3, 8); ok {
			return append(text, byte(value)), 4
		}
	}
	return text, 0
}

func appendEntity(text, rest []byte) ([]byte, int) {
	end := 2
	for end < min(len(rest), 32) && isAlphanumeric(rest[end]) {
		end++
	}
	if end < len(rest) && rest[end] == ';' {
		end++
	} else if rest[1] != '#' {
		return text, 0
	}
	entity := string(rest[:end])
	switch entity {
	// These are everywhere in honest HTML, and hide no word.
	case "&amp;":
		if end < len(rest) && rest[end] == '#' {
			return append(text, '&'), end
		}
		return text, 0
	case "&lt;", "&gt;", "&quot;":
		return text, 0
	case "&nbsp;":
		return append(text, ' '), end
	}
	if decoded := html.UnescapeString(entity); decoded != entity {
		return append(text, decoded...), end
	}
	return text, 0
}

func unicodeEscape(rest []byte) (r rune, size int) {
	start, count, closer := 2, 4, 0
	if rest[1] == 'U' {
		count = 8
	} else if rest[2] == '{' {
		start, count, closer = 3, bytes.IndexByte(rest[3:min(len(rest), 12)], '}'), 1
	}
	r, ok := digitsAt(rest, start, count, 16)
	if !ok {
		return 0, 0
	}
	size = start + count + closer
	if utf16.IsSurrogate(r) && bytes.HasPrefix(rest[size:], []byte(`\u`)) {
		if low, ok := digitsAt(rest, size+2, 4, 16); ok {
			return utf16.DecodeRune(r, low), size + 6
		}
	}
	return r, size
}

func digitsAt(text []byte, start, count, base int) (rune, bool) {
	if count <= 0 || start+count > len(text) {
		return 0, false
	}
	for _, b := range text[start : start+count] {
		if b-'0' >= byte(min(base, 10)) && (base != 16 || b|0x20-'a' >= 6) {
			return 0, false
		}
	}
	value, err := strconv.ParseInt(string(text[start:start+count]), base, 32)
	return rune(value), err == nil
}
