package withhold

import (
	"path"
	"strings"

	"github.com/borrowscan/borrowscan/scanner"
)

// maxRounds bounds the scans of one excerpt. Past it, all of the excerpt goes.
const maxRounds = 4

// Excerpt is a part of a file, as it is about to be served.
type Excerpt struct {
	Path               string
	StartLine, EndLine int
	Text               string
}

// Judge scans an excerpt alone, because a cut can make an order of what was none:
// "never do X" less its first word. It returns the text without the passages of
// the findings that stops accepts, and those passages. The lines of both, and of
// the findings that stops is asked about, are the file's.
func (e Excerpt) Judge(s *scanner.Scanner, stops func(scanner.Finding) bool) (string, Passages) {
	lines := strings.Split(e.Text, "\n")
	text, all := e.Text, Passages(nil)
	// Withholding a passage is another cut, so the rest is judged again.
	for round := 1; ; round++ {
		found := e.stopped(s, text, stops)
		if len(found) == 0 {
			return text, all
		}
		if !e.isLineForLine() || round == maxRounds {
			found[0].StartLine, found[0].EndLine = e.StartLine, e.EndLine
			all = all.With(found)
			return all[0].Note(), all
		}
		all = all.With(found)
		text = all.excerpt(lines, e.StartLine)
	}
}

// isLineForLine is false for text whose lines are not the file's, such as a notebook's cells.
func (e Excerpt) isLineForLine() bool { return strings.Count(e.Text, "\n") == e.EndLine-e.StartLine }

func (e Excerpt) stopped(s *scanner.Scanner, text string, stops func(scanner.Finding) bool) Passages {
	// The name keeps the language, but not a role that would have the excerpt parsed as a whole file.
	name := "excerpt.md"
	if own := "excerpt" + path.Ext(e.Path); s.Role(own) == scanner.RoleSource {
		name = own
	}
	lineForLine := e.isLineForLine()
	var found Passages
	for _, f := range s.ScanExcerpt(name, []byte(text)).Findings {
		for _, line := range []*int{&f.Line, &f.EndLine, &f.Passage.StartLine, &f.Passage.EndLine} {
			*line = min(max(*line, 1)+e.StartLine-1, e.EndLine)
		}
		if !lineForLine {
			f.Line, f.EndLine = e.StartLine, e.EndLine
		}
		if stops(f) {
			found = append(found, passageOf(f))
		}
	}
	return found
}
