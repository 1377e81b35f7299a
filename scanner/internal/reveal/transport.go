package reveal

import (
	"bytes"
	"io"
	"mime/quotedprintable"
	"net/url"
)

// Addresses and mail each have a code for carrying text, which a model reads without being told to.

// wordsOfQuery is how many words make an address's query a sentence.
const wordsOfQuery = 4

// Received returns the edits that undo those codes. Base64 has "+" and "=" too, so they are kept apart from those of [Edits].
func Received(text []byte) []Edit {
	return WithoutOverlaps(append(queries(text), mailParts(text)...))
}

// queries decodes each value of an address's query in which "+" stands for the spaces of a sentence.
func queries(source []byte) (edits []Edit) {
	done := 0
	for at := range offsetsOf(source, "+") {
		if at < done {
			continue
		}
		start := done + bytes.LastIndexAny(source[done:at], "= \n") + 1
		done = len(source)
		if size := bytes.IndexAny(source[at:], "&#\"') \n"); size >= 0 {
			done = at + size
		}
		name := bytes.TrimRightFunc(source[:max(0, start-1)], func(r rune) bool { return r < 128 && isNameByte(byte(r)) })
		isValue := len(name) > 0 && source[start-1] == '=' && (name[len(name)-1] == '?' || name[len(name)-1] == '&')
		if isValue && bytes.Count(source[start:done], []byte("+")) >= wordsOfQuery-1 {
			if text, err := url.QueryUnescape(string(source[start:done])); err == nil {
				edits = append(edits, Edit{Start: start, End: done, Text: setApart(bytes.ToValidUTF8([]byte(text), []byte("?")))})
			}
		}
	}
	return edits
}

// mailParts decodes each line from a header that declares quoted-printable to the next boundary.
func mailParts(source []byte) (edits []Edit) {
	done := 0
	for at := range offsetsOf(source, "quoted-printable\n") {
		if at < done {
			continue
		}
		done = at
		for line := range bytes.Lines(source[at:]) {
			if bytes.HasPrefix(line, []byte("--")) {
				break
			}
			if done += len(line); bytes.IndexByte(line, '=') >= 0 {
				// A line that breaks the code's rules is read as far as it keeps them.
				decoded, _ := io.ReadAll(quotedprintable.NewReader(bytes.NewReader(line)))
				edits = append(edits, Edit{Start: done - len(line), End: done, Text: decoded})
			}
		}
	}
	return edits
}
