package tooldesc

import "sort"

// text is a string's value, with the place in the file of each of its bytes.
type text struct {
	bytes []byte
	// anchors are sorted. From each to the next, the value and the file run in step.
	anchors []anchor
}

type anchor struct{ at, source int }

// verbatim is a range of the file as it stands. Its bytes are not copied.
func verbatim(source []byte, start, end int) text {
	return text{source[start:end:end], []anchor{{0, start}}}
}

// append adds bytes that stand at an offset of the file.
func (t *text) append(value []byte, source int) {
	if len(t.anchors) == 0 || t.sourceOf(len(t.bytes)) != source {
		t.anchors = append(t.anchors, anchor{len(t.bytes), source})
	}
	t.bytes = append(t.bytes, value...)
}

// appendPart adds a range of another text.
func (t *text) appendPart(other *text, start, end int) {
	for i := other.anchorOf(start); start < end; i++ {
		stop := end
		if i+1 < len(other.anchors) {
			stop = min(end, other.anchors[i+1].at)
		}
		t.append(other.bytes[start:stop], other.anchors[i].source+start-other.anchors[i].at)
		start = stop
	}
}

func (t *text) part(start, end int) (part text) {
	part.appendPart(t, start, end)
	return part
}

func (t *text) anchorOf(at int) int {
	if last := len(t.anchors) - 1; last < 0 || t.anchors[last].at <= at {
		return last
	}
	return sort.Search(len(t.anchors), func(i int) bool { return t.anchors[i].at > at }) - 1
}

func (t *text) sourceOf(at int) int {
	a := t.anchors[t.anchorOf(at)]
	return a.source + at - a.at
}

// sourceRange maps a range that is not empty to the file.
func (t *text) sourceRange(start, end int) (from, to int) {
	return t.sourceOf(start), t.sourceOf(end-1) + 1
}
