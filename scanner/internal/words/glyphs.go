package words

import (
	"sync/atomic"
	"unicode"
)

// glyphPages remembers every character's description, in pages of 64 that are
// filled on first use: describing is slow, and a text uses few characters.
var glyphPages [(unicode.MaxRune + 1) / pageSize]atomic.Pointer[glyphPage]

const pageSize = 64

type glyphPage [pageSize]atomic.Pointer[glyph]

func glyphOf(r rune) *glyph {
	slot := &glyphPages[r/pageSize]
	page := slot.Load()
	if page == nil {
		page = new(glyphPage)
		slot.Store(page)
	}
	g := page[r%pageSize].Load()
	if g == nil {
		g = new(describe(r))
		page[r%pageSize].Store(g)
	}
	return g
}
