package evidence

import (
	"cmp"
	"errors"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Read quotes the lines start to end of a file; 0 leaves that end open. What the
// budget has no room for is left out, and Answer.NextLine says where it begins.
func (r *Reader) Read(name string, start, end int) (Answer, error) {
	return r.do(Request{Call: "read", Path: name, StartLine: start, EndLine: end}, func(c *call) error {
		v, err := r.viewOf(name)
		if err != nil {
			return err
		}
		start := cmp.Or(start, 1)
		switch {
		case start < 1 || end != 0 && end < start:
			return refuse(name, "lines count from 1, and the end cannot lie before the start")
		case len(v.lines) == 0 && start == 1:
			c.note("The file is empty.")
			return nil
		case start > len(v.lines):
			return refuse(name, "it ends at line %d", len(v.lines))
		}
		return r.readLines(c, v, start, min(cmp.Or(end, len(v.lines)), len(v.lines)))
	})
}

func (r *Reader) viewOf(name string) (*view, error) {
	f, err := r.snapshot.find(name)
	if err != nil {
		return nil, err
	}
	return r.view(f)
}

func (r *Reader) readLines(c *call, v *view, start, end int) error {
	// A line costs a byte at least, which bounds the search.
	fitting := sort.Search(min(end-start+1, c.room), func(i int) bool { return len(v.text(start, start+i))+1 > c.room })
	last := start + max(fitting, 1) - 1
	text := v.text(start, last)
	if fitting == 0 {
		// A line that no call could hold is cut, or it would bar the rest of the file.
		if c.room < r.options.CallBytes || len(v.withheld.In(start, start)) > 0 {
			return ErrBudget
		}
		text = strings.ToValidUTF8(text[:c.room-1], "")
		c.note("Line %d is longer than the byte budget of a call, and was cut. A search shows its other parts.", start)
	}
	c.spend(len(text) + 1)
	c.Withheld = r.cite(c, v, start, last, text)
	if last < end {
		c.NextLine = last + 1
		c.note("The byte budget ends this answer at line %d of %d. Go on from line %d.", last, len(v.lines), c.NextLine)
	}
	return nil
}

// ErrNotFound is the cause when Verify does not find the words in the file.
var ErrNotFound = errors.New("the file does not hold those words")

// Verify quotes the first place where a file holds exactly these whole words,
// white space aside. The caller has the words already, so they cost no budget,
// and it is for the caller to judge what they say alone.
func (r *Reader) Verify(name, words string) (Answer, error) {
	return r.do(Request{Call: "verify", Path: name}, func(c *call) error {
		v, err := r.viewOf(name)
		if err != nil {
			return err
		}
		words = squeeze(words)
		start, end, found := v.locate(words)
		if !found {
			return refuse(name, "%w", ErrNotFound)
		}
		r.quote(c, v, Cited{Path: v.path, StartLine: start, EndLine: end}, words)
		return nil
	})
}

// locate returns the lines that hold words. They may not reach across a withheld passage.
func (v *view) locate(words string) (start, end int, found bool) {
	var joined strings.Builder
	offsets := make([]int, len(v.lines))
	for i, line := range v.lines {
		offsets[i] = joined.Len()
		if line = squeeze(line); line != "" {
			joined.WriteString(line + " ")
		}
	}
	text := joined.String()
	for from := 0; words != ""; {
		index := strings.Index(text[from:], words)
		if index < 0 {
			break
		}
		at, past := from+index, from+index+len(words)
		start, end = sort.SearchInts(offsets, at+1), sort.SearchInts(offsets, past)
		if !splitsWord(text, at) && !splitsWord(text, past) && len(v.withheld.In(start, end)) == 0 {
			return start, end, true
		}
		from = at + 1
	}
	return 0, 0, false
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// splitsWord looks at cased letters only, since scripts without case often have no spaces.
func splitsWord(text string, offset int) bool {
	inWord := func(r rune) bool { return r == '_' || unicode.In(r, unicode.Lu, unicode.Ll, unicode.Nd) }
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return inWord(before) && inWord(after)
}
