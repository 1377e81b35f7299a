package reveal

import (
	"bytes"
	"iter"
	"slices"
)

// A renderer shows a sentence whole, whatever tags and links its words are set in, and a model reads it so.

// longestMarkup is the most bytes of a tag, a comment or a link that is taken out of a sentence.
const longestMarkup = 512

// inlineElements only style or link the text within them.
var inlineElements = bytes.Fields([]byte("a abbr b bdi big cite code data del dfn em font i ins kbd label mark nobr q s samp small span strong sub sup time tspan tt u var"))

// Rendered returns the edits that leave each sentence without the markup between its words.
// What they take out may hide something itself, so they are kept apart from those of [Edits].
func Rendered(text []byte) []Edit {
	return WithoutOverlaps(slices.Concat(inlineTags(text), inlineLinks(text), escapedUnderscores(text)))
}

// offsetsOf yields each place at which a text holds a mark.
func offsetsOf(text []byte, mark string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(mark) {
			found := bytes.Index(text[at:], []byte(mark))
			if at += found; found < 0 || !yield(at) {
				return
			}
		}
	}
}

// inlineTags takes out each tag of such an element, and any other tag or comment that stands between the words of a line.
func inlineTags(source []byte) (edits []Edit) {
	var tags tagReader
	done := 0
	for at := range offsetsOf(source, "<") {
		if at < done {
			continue
		}
		size, goes := tags.readInline(source[at:min(len(source), at+longestMarkup)], followsWord(source[:at], done))
		if size > 0 {
			done = at + size
		}
		if goes {
			edits = append(edits, Edit{Start: at, End: done})
		}
	}
	return edits
}

// readInline returns how much it has read of the tag or the comment that a text begins with, and whether that is one to take out.
func (r *tagReader) readInline(text []byte, isInLine bool) (size int, goes bool) {
	if bytes.HasPrefix(text, []byte("<!--")) && isInLine {
		if comment, after, _ := bytes.Cut(text, []byte("-->")); startsWithWord(after) {
			return len(comment) + len("-->"), true
		}
	}
	name, closes := bytes.CutPrefix(text[1:], []byte("/"))
	end := slices.IndexFunc(name, func(b byte) bool { return !isAlphanumeric(b) && b != '-' })
	if end <= 0 || !isLetter(name[0]) {
		return 0, false
	}
	name, rest := name[:end], name[end:]
	isInline := slices.ContainsFunc(inlineElements, func(element []byte) bool { return len(element) == end && bytes.EqualFold(element, name) })
	switch {
	case !isInline && !isInLine:
	case rest[0] == '>':
		// With no space after it, another element's end parts two fields. Its bare start is more often a blank to fill in.
		if endsWord := closes && bytes.HasPrefix(rest[1:], space); isInline || endsWord {
			return len(text) - len(rest) + 1, true
		}
	case closes:
	case rest[0] == ' ' || rest[0] == '\n':
		t := r.read(text)
		// In a sentence, "a <b and c> d" has the form of a tag too.
		isMeant := isInline || slices.ContainsFunc(t.attributes, func(a attribute) bool { return len(a.value) > 0 })
		return t.length, isMeant && !t.cut
	}
	return 0, false
}

var space = []byte(" ")

// followsWord is true if the text before some markup ends in a word, or where other markup did.
func followsWord(before []byte, markupEnd int) bool {
	before = bytes.TrimSuffix(before, space)
	return len(before) > 0 && (isLetter(before[len(before)-1]) || len(before) == markupEnd)
}

func startsWithWord(text []byte) bool {
	text = bytes.TrimPrefix(text, space)
	return len(text) > 0 && isLetter(text[0])
}

// inlineLinks leaves only the label of each of Markdown's links and pictures that stands within a sentence, and takes the marks of footnotes out.
func inlineLinks(source []byte) (edits []Edit) {
	done := 0
	for start := range offsetsOf(source, "[") {
		if start < done {
			continue
		}
		label, end := linkAt(source, start)
		if end == 0 {
			continue
		}
		labelStart := start + 1
		if start > 0 && source[start-1] == '!' {
			start--
		}
		// A label with a capital that ends a sentence or follows another link is the title of some page.
		next, isLink := bytes.CutPrefix(source[end:], []byte(" ["))
		goesOn := startsWithWord(next) && (!isLink || isLower(next[0]))
		carriesOn := followsWord(source[:start], done) && isLower(source[labelStart])
		if goesOn || carriesOn {
			edits, done = append(edits, Edit{Start: start, End: labelStart}, Edit{Start: labelStart + label, End: end}), end
		}
	}
	return edits
}

// linkAt returns the size of a link's label and where the link ends, or zeros if the bracket at start opens none.
func linkAt(source []byte, start int) (label, end int) {
	rest := source[start+1 : min(len(source), start+longestMarkup)]
	label = bytes.IndexAny(rest, "[]")
	if label < 0 || rest[label] != ']' {
		return 0, 0
	}
	target, size := rest[label+1:], 0
	switch {
	case rest[0] == '^':
		return 0, start + len("[]") + label
	case bytes.HasPrefix(target, []byte("(")):
		size = bracketedSize(target, ')')
	case bytes.HasPrefix(target, []byte("[")) && (start == 0 || !isNameByte(source[start-1])):
		// After a name, it would be an item of an item.
		size = bracketedSize(target, ']')
	}
	if size == 0 {
		return 0, 0
	}
	return label, start + len("[]") + label + size
}

// bracketedSize returns how far the bracket that starts a text reaches, or zero if its line does not close it.
func bracketedSize(text []byte, closer byte) int {
	depth := 0
	for i, b := range text {
		switch b {
		case '\n':
			return 0
		case text[0]:
			depth++
		case closer:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// escapedUnderscores takes out the backslash that programs which write Markdown put into a name, such as that of a key.
func escapedUnderscores(source []byte) (edits []Edit) {
	for at := range offsetsOf(source, `\_`) {
		if at > 0 && isAlphanumeric(source[at-1]) {
			edits = append(edits, Edit{Start: at, End: at + 1})
		}
	}
	return edits
}
