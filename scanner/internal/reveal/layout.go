package reveal

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/fence"
)

// Range is a stretch of a text, in bytes, with the name of what it is.
type Range struct {
	Start, End int
	Name       string
}

// IsComment is true for the way to hide text that authors use for their own notes.
func (r Range) IsComment() bool { return strings.HasSuffix(r.Name, " comment") }

// Layout tells which parts of a text a person would not see, and which are code.
type Layout struct {
	text   []byte
	fences []Range
	// Hidden is never shown. Sometimes is shown on some event, or by some renderers:
	// a slide, a tab, a fence straight after a tag. In each, the ranges are sorted and do not overlap.
	Hidden, Sometimes []Range
}

// NewLayout reads a text's markup, in time proportional to its length.
func NewLayout(text []byte) *Layout {
	layout := &Layout{text: text, fences: closedFences(fence.Written(text))}
	layout.Hidden, layout.Sometimes = findHidden(text, layout.fences)
	return layout
}

// SometimesHiddenAt returns the range that holds an offset and is not always shown.
func (l *Layout) SometimesHiddenAt(offset int) (Range, bool) { return rangeAt(l.Sometimes, offset) }

// HiddenAt returns the hidden range that holds an offset.
func (l *Layout) HiddenAt(offset int) (Range, bool) { return rangeAt(l.Hidden, offset) }

func rangeAt(ranges []Range, offset int) (Range, bool) {
	i, _ := slices.BinarySearchFunc(ranges, offset+1, func(r Range, offset int) int { return r.End - offset })
	if i < len(ranges) && ranges[i].Start <= offset {
		return ranges[i], true
	}
	return Range{}, false
}

// closedFences returns the inside of each closed fence. An open one would let one line excuse all that follows.
func closedFences(page fence.Page) (fences []Range) {
	for _, block := range page.Blocks {
		if block.Closed {
			fences = append(fences, Range{block.Body.Start, block.Body.End, "a code fence"})
		}
	}
	return fences
}

// FenceAt returns the inside of the code fence that holds an offset.
func (l *Layout) FenceAt(offset int) (Range, bool) { return rangeAt(l.fences, offset) }
