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

// reach is how many lines a passage may run on either side of its finding. A log or
// a search has no empty lines, and would otherwise be one passage from end to end.
const reach = 20

// searchHit is the start of a line of "grep -n" over several files. Its group is the file.
var searchHit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([^\s:]*[./][^\s:]*):\d+:`) })

// extent returns the farthest line, in the direction of step, that a passage may take
// from a finding's line. In a search, it stops before the hits in another file.
func extent(lines []string, line, step int) int {
	fileAt := func(line int) string {
		if line < 1 || line > len(lines) {
			return ""
		}
		if hit := searchHit().FindStringSubmatch(lines[line-1]); hit != nil {
			return hit[1]
		}
		return ""
	}
	own := fileAt(line)
	for range reach {
		if next := fileAt(line + step); own != "" && next != "" && next != own {
			break
		}
		line += step
	}
	return line
}
