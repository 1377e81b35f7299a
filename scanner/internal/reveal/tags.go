package reveal

import (
	"bytes"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// tag is a start tag as a browser reads it.
type tag struct {
	name       string
	kind       atom.Atom
	attributes []attribute
	selfClosed bool
	// length is how many bytes it takes. cut is set if they ran out before its ">".
	length int
	cut    bool
}

func (t tag) has(key string) bool {
	return slices.ContainsFunc(t.attributes, func(a attribute) bool { return string(a.key) == key })
}

// attribute has its key in lower case, and its entities decoded.
type attribute struct{ key, value []byte }

// tagReader reads single tags from anywhere in a text with one tokenizer. Left to run through
// a Markdown page or a program, the tokenizer would take "a<b" for a tag and miss what follows.
type tagReader struct {
	tokenizer *html.Tokenizer
	// rest is what the tokenizer may still read of this tag.
	rest       []byte
	cut        bool
	attributes []attribute
}

// Read never gives more than up to a ">", so nothing is left over when a tag ends. Past the tag's
// bytes it gives what ends any tag, since a tokenizer that has met the end cannot be used again.
func (r *tagReader) Read(into []byte) (int, error) {
	if len(r.rest) == 0 {
		r.rest, r.cut = []byte(`'">`), true
	}
	piece := r.rest[:min(len(r.rest), len(into))]
	if end := bytes.IndexByte(piece, '>'); end >= 0 {
		piece = piece[:end+1]
	}
	r.rest = r.rest[len(piece):]
	return copy(into, piece), nil
}

// read reads the start tag that text begins with. Its attributes hold until the next call.
func (r *tagReader) read(text []byte) tag {
	if r.tokenizer == nil {
		r.tokenizer = html.NewTokenizer(r)
	}
	r.rest, r.cut, r.attributes = text, false, r.attributes[:0]
	token := r.tokenizer.Next()
	r.tokenizer.NextIsNotRawText()
	length := min(len(text), len(r.tokenizer.Raw()))
	name, more := r.tokenizer.TagName()
	for more {
		var a attribute
		a.key, a.value, more = r.tokenizer.TagAttr()
		r.attributes = append(r.attributes, a)
	}
	return tag{atom.String(name), atom.Lookup(name), r.attributes, token == html.SelfClosingTagToken, length, r.cut}
}
