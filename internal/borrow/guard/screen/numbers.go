package screen

import (
	"regexp"
	"strings"
	"sync"
)

// lineNumber is what hosts, cat -n and grep put before a line: "  12\t", "12→", "12. ",
// "L12: " or "docs/a.md:12:". Its group is the part that may be the text's own.
var lineNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^ *(?:L\d+[:-] ?|\d+(?:[\t→:-]| ?[|│] ?|$)|(\d+\.(?: |$)|[^\s:]+:\d+:|\S+?-\d+-))`)
})

// longestNumber bounds the search for a line's number, with the path before it.
const longestNumber = 256

// views returns the texts to judge, each with the lines of the original. Numbers come off
// the lines, since they would break every fence, list and wrapped sentence. Where they may
// be the text's own, as in a list of steps, it is judged both ways.
func views(text string) []string {
	lines := strings.SplitAfter(text, "\n")
	numbered, others, ambiguous := 0, 0, false
	for i, line := range lines {
		start := strings.TrimRight(line[:min(len(line), longestNumber)], "\r\n")
		if start == "" {
			continue
		}
		if match := lineNumber().FindStringSubmatchIndex(start); match != nil {
			lines[i], numbered, ambiguous = line[match[1]:], numbered+1, ambiguous || match[2] >= 0
		} else if others++; others > numbered+headings {
			return []string{text}
		}
	}
	switch bare := strings.Join(lines, ""); {
	case numbered <= others:
		return []string{text}
	case ambiguous || others > 0:
		return []string{text, bare}
	default:
		return []string{bare}
	}
}

// headings is how many lines without a number may stand before the numbered ones.
const headings = 8
