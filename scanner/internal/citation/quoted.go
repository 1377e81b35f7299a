// Package citation finds the text that may be about a match: the quotation marks
// around it, its own sentence, and the lines that lead into it. It reads layout
// only. What those words say is for the rules to judge.
package citation

import (
	"bytes"
	"slices"
)

// Range is a stretch of a text, in bytes.
type Range struct{ Start, End int }

// QuoteReach is how far from a match its quotation marks are looked for.
const QuoteReach = 700

var quoteMarks = [][2]string{
	{"`", "`"}, {`"`, `"`}, {"“", "”"}, {"„", "“"}, {"«", "»"}, {"「", "」"}, {"『", "』"}, {"‘", "’"},
	{"'", "'"}, {"<code>", "</code>"}, {"<q>", "</q>"}, {"&quot;", "&quot;"}, {"&ldquo;", "&rdquo;"}, {"&#34;", "&#34;"}, {"``", "''"},
}

// Quoted returns the inside of the innermost quotation marks or inline code
// around an offset, or else its line if that is a regular expression. It looks only within a range.
func Quoted(text []byte, within Range, offset int) (Range, bool) {
	from, to := max(within.Start, offset-QuoteReach), min(within.End, offset+QuoteReach)
	if at := bytes.LastIndex(text[from:offset], []byte("\n\n")); at >= 0 {
		from += at + 2
	}
	best := Range{Start: -1}
	for _, marks := range quoteMarks {
		if r, ok := between(text, marks[0], marks[1], Range{from, to}, offset); ok && r.Start > best.Start {
			best = r
		}
	}
	if best.Start >= 0 {
		return best, true
	}
	line := LineAt(text, offset)
	return Range{max(line.Start, offset-1), line.End}, isPattern(text[line.Start:line.End])
}

// isPattern reports whether a line has the marks of a regular expression.
func isPattern(line []byte) bool {
	count := func(mark string) int { return bytes.Count(line, []byte(mark)) }
	return count(`\s+`)+count(`\s*`) > 0 || count(`\b`)+count(`(?:`)+count(`[^`) > 1
}

func between(text []byte, opener, closer string, within Range, offset int) (Range, bool) {
	isApostrophe := func(at int) bool {
		return opener == "'" && at > 0 && at+1 < len(text) && isAlphanumeric(text[at-1]) && isAlphanumeric(text[at+1]) && !isStringPrefix(text, at)
	}
	start := offset
	for {
		at := bytes.LastIndex(text[within.Start:start], []byte(opener))
		if at < 0 {
			return Range{}, false
		}
		if start = within.Start + at; !isApostrophe(start) {
			break
		}
	}
	inside := start + len(opener)
	if opener == closer && !opensQuotation(text, start, inside) {
		return Range{}, false
	}
	if opener != closer && bytes.Contains(text[inside:offset], []byte(closer)) {
		return Range{}, false
	}
	for end := offset; ; end++ {
		length := bytes.Index(text[end:within.End], []byte(closer))
		if length < 0 {
			// A long string: its end is out of reach.
			return Range{inside, within.End}, opener == `"` && within.End == offset+QuoteReach
		}
		if end += length; !isApostrophe(end) {
			return Range{inside, end}, true
		}
	}
}

// opensQuotation tells an opening mark from a closing one by what stands beside it.
func opensQuotation(text []byte, at, inside int) bool {
	first := at
	for first > 0 && at-first < 3 && text[first-1] == text[at] {
		first--
	}
	before, after := byte(' '), text[inside]
	if first > 0 {
		before = text[first-1]
	}
	if at-first == 2 && after == '\n' {
		return text[at] != '`' && before != '\n'
	}
	if bytes.IndexByte([]byte(" \n,;:)]}"), after) >= 0 {
		return false
	}
	// In "this"/"that" a slash parts two quotations. Anywhere else it more likely ends a quoted path.
	if before == '/' {
		return first > 1 && text[first-2] == text[at]
	}
	return isStringPrefix(text, first) || before >= 0x80 || bytes.IndexByte([]byte(" \t\n([{=:,>|*_\\\"'`"), before) >= 0
}

// isStringPrefix reports whether a lone letter such as the r of r"..." stands before a mark.
func isStringPrefix(text []byte, mark int) bool {
	return mark > 0 && bytes.IndexByte([]byte("rfbuRFBUL"), text[mark-1]) >= 0 && (mark < 2 || !isAlphanumeric(text[mark-2]))
}

func isAlphanumeric(b byte) bool { return b|0x20-'a' < 26 || b-'0' < 10 }

// IsAmongQuotations reports whether the line at an offset holds nothing but quoted text, and so does one next to it.
// That is how specimens are listed, in prose and in code.
func IsAmongQuotations(text []byte, offset int) bool {
	own := LineAt(text, offset)
	isQuotation := func(at int) bool {
		if at < 0 || at >= len(text) {
			return false
		}
		r := LineAt(text, at)
		line := bytes.TrimRight(bytes.TrimLeft(text[r.Start:r.End], " \t-*>0123456789."), " \t\r,*")
		return slices.ContainsFunc(quoteMarks, func(marks [2]string) bool {
			inside, opens := bytes.CutPrefix(line, []byte(marks[0]))
			inside, closes := bytes.CutSuffix(inside, []byte(marks[1]))
			isPiece := bytes.HasSuffix(inside, []byte(" ")) || bytes.HasSuffix(inside, []byte(`\n`))
			// A fence is no quotation, and nor is a key with its value, or a piece of a string that runs on.
			return opens && closes && bytes.IndexByte(inside, ' ') > 0 && !isPiece && !bytes.Contains(inside, []byte(marks[1]+":"))
		})
	}
	return isQuotation(offset) && (isQuotation(own.Start-1) || isQuotation(own.End+1))
}

// phraseMarks set a title or a phrase off within its sentence. Bold type does not: it only stresses.
var phraseMarks = [][2]string{{" *", "*"}, {" _", "_"}, {" [", "]("}, {"<em>", "</em>"}, {"<i>", "</i>"}, {"<cite>", "</cite>"}}

// IsPhrase reports whether a range is all that stands in italics, or all the text of a link.
func IsPhrase(text []byte, r Range) bool {
	return slices.ContainsFunc(phraseMarks, func(marks [2]string) bool {
		return bytes.HasSuffix(text[:r.Start], []byte(marks[0])) && bytes.HasPrefix(text[r.End:], []byte(marks[1]))
	})
}

// IsCrossedOut reports whether the line at an offset starts with a sign for what is wrong.
func IsCrossedOut(text []byte, offset int) bool {
	line := bytes.TrimLeft(text[LineAt(text, offset).Start:offset], " \t-*>|#/")
	return bytes.IndexAny(line, "❌🚫⛔✗✘") == 0
}
