package deeds

// Resumer finds where the code of a long program goes on, when a window of it starts within a string or a comment.
// A reader that began there would take the closing quotation mark for an opening one, and all code after it for a string.
type Resumer struct{ lexer }

// NewResumer returns nil for a text that is no program, and for a shell script, whose reader mends such a break.
func NewResumer(name string, program []byte) *Resumer {
	l := languageOf(name, program)
	if l != pythonLanguage && l != scriptLanguage {
		return nil
	}
	return &Resumer{lexer{code: string(program), language: l, dialect: dialectOf(name)}}
}

// From returns the offset of the first token at or after another. Offsets must not fall from one call to the next.
func (r *Resumer) From(offset int) int {
	for r.next.start < offset && r.next.start < len(r.code) {
		r.take()
	}
	return r.next.start
}
