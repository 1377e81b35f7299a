// Package fence finds the code in Markdown: fenced blocks and inline spans.
//
// A page has two readers. [Rendered] follows CommonMark, and so tells what a
// person is shown as code. [Written] takes every fence at its word, as a model
// does, also where a renderer would not: indented, or straight after a tag.
//
// Both take time in proportion to the text, which full Markdown parsers do not
// on hostile input. Offsets are in bytes, and lines end in "\n".
package fence

import "bytes"

// Range is the stretch text[Start:End].
type Range struct{ Start, End int }

// Block is a fenced block. Its Range is whole lines, both fences included.
type Block struct {
	Range
	// Body is the whole lines between the fences, with their margins.
	Body Range
	// Info is what follows the opening fence, such as "sh title=setup".
	Info string
	// Closed is false if the block ends only because the text, or the quote or list item around it, does.
	Closed bool
	// quotes is how many block quotes it stands in.
	quotes int
}

// Code returns a block's body with the marks of the quotes around it turned
// into spaces, so that offset i of the result is offset Body.Start+i of text.
func (b Block) Code(text []byte) []byte {
	body := text[b.Body.Start:b.Body.End]
	if b.quotes == 0 {
		return body
	}
	body = bytes.Clone(body)
	for line := range bytes.Lines(body) {
		for range b.quotes {
			if line = bytes.TrimLeft(line, " \t"); len(line) > 0 && line[0] == '>' {
				line[0] = ' '
			}
		}
	}
	return body
}

// Span is inline code. Its Range includes the backticks, and its Body does not.
type Span struct {
	Range
	Body Range
}

// Page is the code of a text. Both lists are sorted, and nothing in them overlaps.
type Page struct {
	Blocks []Block
	Spans  []Span
	// Cut is set if the reading stopped at MaxPieces, so that the text may hold more code.
	Cut bool
}

// MaxPieces is the most blocks and spans that are listed. It bounds the memory that hostile text takes.
const MaxPieces = 200_000

// hasRoom reports whether one more piece may be listed, and notes it if not.
func (p *Page) hasRoom() bool {
	p.Cut = len(p.Blocks)+len(p.Spans) >= MaxPieces
	return !p.Cut
}

// Rendered returns the code that a CommonMark renderer with tables shows.
func Rendered(text []byte) Page { return read(text, true) }

// Written returns the code that the author marked, whatever the indentation or the tags around it.
func Written(text []byte) Page { return read(text, false) }

func read(text []byte, strict bool) Page {
	if bytes.IndexByte(text, '`') < 0 && !bytes.Contains(text, []byte("~~~")) {
		return Page{}
	}
	r := reader{text: text, strict: strict}
	start := 0
	for content := range bytes.Lines(text) {
		r.readLine(line{Range: Range{start, start + len(content)}, rest: trimEnd(content)})
		if start += len(content); r.page.Cut {
			break
		}
	}
	r.closeLeaf()
	return r.page
}
