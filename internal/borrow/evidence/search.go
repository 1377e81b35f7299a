package evidence

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"
)

const (
	maxHits      = 20
	contextLines = 2
	// maxHitBytes keeps one minified line from taking a whole answer.
	maxHitBytes = 1000
)

// Search quotes the lines under a path that hold every word of the query, in any
// letter case, with the lines around them. A withheld passage matches nothing.
func (r *Reader) Search(ctx context.Context, query, under string) (Answer, error) {
	return r.do(Request{Call: "search", Query: query, Path: under}, func(c *call) error {
		words := strings.Fields(strings.ToLower(query))
		if len(words) == 0 {
			return errors.New("refused: the query is empty")
		}
		files, err := r.under(under)
		if err != nil {
			return err
		}
		refused, withheld, full := 0, 0, false
		for i := 0; i < len(files) && !full; i++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			if v, err := r.view(files[i]); err == nil {
				withheld += len(v.withheld)
				full = !r.searchView(c, v, words)
			} else if !errors.Is(err, errBinary) {
				refused++
			}
		}
		if full && len(c.Quotations) == 0 {
			return ErrBudget
		}
		c.noteSearch(full, refused, withheld)
		return nil
	})
}

func (c *call) noteSearch(full bool, refused, withheld int) {
	if full {
		c.note("More lines match than one answer holds. Add a word, or search under a path.")
	} else if len(c.Quotations) == 0 {
		c.note("No line matches.")
	}
	if refused > 0 {
		c.note("Files that are refused, and were not searched: %d.", refused)
	}
	if withheld > 0 {
		c.note("Withheld passages, which were not searched: %d.", withheld)
	}
}

// searchView adds one file's hits, and reports whether all had room.
func (r *Reader) searchView(c *call, v *view, words []string) bool {
	for line, shown := 1, 0; line <= len(v.lines); line++ {
		if !holdsAll(v.lines[line-1], words) {
			continue
		}
		start, end := max(line-contextLines, shown+1), min(line+contextLines, len(v.lines))
		text := v.text(start, end)
		if limit := min(maxHitBytes, r.options.CallBytes-len(v.path)); len(text) > limit {
			start, end, text = line, line, around(v.lines[line-1], words[0], limit)
		}
		if len(c.Quotations) == maxHits || text == "" || !c.spend(len(v.path)+len(text)) {
			return false
		}
		r.cite(c, v, start, end, text)
		line, shown = end, end
	}
	return true
}

func holdsAll(line string, words []string) bool {
	line = strings.ToLower(line)
	for _, word := range words {
		if !strings.Contains(line, word) {
			return false
		}
	}
	return true
}

// around returns at most limit bytes of a line, near a word that it holds. "…" marks a cut.
func around(line, word string, limit int) string {
	const mark = "…"
	if len(line) <= limit {
		return line
	}
	// Lower case keeps the number of characters, but not of bytes.
	before, _, _ := strings.Cut(strings.ToLower(line), word)
	at := len(string([]rune(line)[:utf8.RuneCountInString(before)]))
	width := limit - 2*len(mark)
	if width <= 0 {
		return ""
	}
	from := max(0, min(at-width/2, len(line)-width))
	part := strings.ToValidUTF8(line[from:from+width], "")
	if from > 0 {
		part = mark + part
	}
	if from+width < len(line) {
		part += mark
	}
	return part
}
