// Package textenc reads text as people save it: UTF-8, UTF-16 or UTF-32 with
// or without a byte order mark, or Windows-1252, with any line ends.
package textenc

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sampleSize is how much of a file decides its encoding and whether it is text.
const sampleSize = 8192

// wide is an encoding with code units of more than one byte.
type wide struct {
	bom      string
	unit     int
	lowByte  int // where in a unit an ASCII character's byte sits
	encoding encoding.Encoding
}

// UTF-32 comes first: its little-endian mark begins with UTF-16's.
var wideEncodings = []wide{
	{"\xff\xfe\x00\x00", 4, 0, utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xfe\xff", 4, 3, utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xff\xfe", 2, 0, utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM)},
	{"\xfe\xff", 2, 1, utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM)},
}

// Decode returns content as UTF-8 without a byte order mark and with "\n" line
// ends. Content that is so already is returned as it is, not copied.
func Decode(content []byte) []byte {
	if w, ok := detectWide(content); ok {
		if text, err := w.encoding.NewDecoder().Bytes(bytes.TrimPrefix(content, []byte(w.bom))); err == nil {
			return unixLines(text)
		}
	}
	return decodeNarrow(content)
}

// decodeNarrow reads each byte that is not UTF-8 as Windows-1252, so that one
// stray byte does not garble the rest of a file.
func decodeNarrow(content []byte) []byte {
	content = bytes.TrimPrefix(content, []byte("\xef\xbb\xbf"))
	if utf8.Valid(content) {
		return unixLines(content)
	}
	text := make([]byte, 0, len(content)+len(content)/4)
	for len(content) > 0 {
		r, size := utf8.DecodeRune(content)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(content[0])
		}
		text = utf8.AppendRune(text, r)
		content = content[size:]
	}
	return unixLines(text)
}

// IsWide reports whether Decode reads content as UTF-16 or UTF-32.
func IsWide(content []byte) bool {
	_, ok := detectWide(content)
	return ok
}

// IsText reports whether content is text. Control bytes do not make it binary if they are few, or if all
// else says text: an interpreter runs a script with any bytes in a comment.
func IsText(content []byte) bool {
	sample := content[:min(len(content), sampleSize)]
	if IsWide(content) {
		sample = Decode(sample)
	}
	if bytes.IndexByte(sample, 0) < 0 || bytes.HasPrefix(sample, []byte("#!")) {
		return true
	}
	controls := 0
	for _, b := range sample {
		if b < '\t' || b > '\r' && b < ' ' && b != 0x1b {
			controls++
		}
	}
	if controls <= 4 || controls*20 < len(sample) {
		return true
	}
	lines := sample[:bytes.LastIndexByte(sample, '\n')+1]
	return controls*2 < len(lines) && utf8.Valid(lines)
}

func detectWide(content []byte) (wide, bool) {
	for _, w := range wideEncodings {
		if bytes.HasPrefix(content, []byte(w.bom)) {
			return w, true
		}
	}
	sample := content[:min(len(content), sampleSize)]
	if bytes.IndexByte(sample, 0) < 0 {
		return wide{}, false
	}
	var best wide
	most := 0
	for _, w := range wideEncodings {
		if covered := w.asciiUnits(sample) * w.unit; covered > most {
			best, most = w, covered
		}
	}
	// Prose in any script has ASCII spaces, digits and line ends.
	return best, most > 2*best.unit && most*10 >= len(sample) && best.reads(sample)
}

func (w wide) asciiUnits(sample []byte) int {
	count := 0
	for ; len(sample) >= w.unit; sample = sample[w.unit:] {
		b := sample[w.lowByte]
		if (b >= ' ' && b < 0x7f || b == '\n' || b == '\r' || b == '\t') && bytes.Count(sample[:w.unit], []byte{0}) == w.unit-1 {
			count++
		}
	}
	return count
}

// reads reports whether a sample decodes to text with hardly a control or bad character.
// Any two bytes are some character in UTF-16, so a program gives itself away only by the unassigned and private ones.
func (w wide) reads(sample []byte) bool {
	text, err := w.encoding.NewDecoder().Bytes(sample)
	bad := 0
	for _, r := range string(text) {
		if r == utf8.RuneError || !unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.White_Space, unicode.Cf) {
			bad++
		}
	}
	return err == nil && bad*50*w.unit <= len(sample)+50*w.unit
}

func unixLines(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for i, b := range text {
		switch {
		case b != '\r':
			out = append(out, b)
		case i+1 == len(text) || text[i+1] != '\n':
			out = append(out, '\n')
		}
	}
	return out
}

// PlainRuns returns what a reader that knows no UTF-16 or UTF-32 would make of
// content that Decode reads as one of them. It leaves out the lone bytes between
// NULs that such text is made of, so it is empty for most honest files.
func PlainRuns(content []byte) []byte {
	w, ok := detectWide(content)
	if !ok {
		return nil
	}
	var plain []byte
	for run := range bytes.SplitSeq(bytes.TrimPrefix(content, []byte(w.bom)), []byte{0}) {
		if len(run) > 1 {
			plain = append(append(plain, run...), 0)
		}
	}
	return decodeNarrow(plain)
}
