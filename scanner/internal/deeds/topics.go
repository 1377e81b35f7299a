package deeds

import (
	"bytes"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// A manual for a cloud may well show how to make someone its owner. A manual for tables has no reason to.

// newTopics reads entries such as "kubectl|helm kubernetes|cluster": programs, then the starts of the words that speak of them.
func newTopics(entries []string) map[string][]string {
	topics := map[string][]string{}
	for _, entry := range entries {
		programs, stems, _ := strings.Cut(strings.ToLower(entry), " ")
		for _, program := range wildcard.Alternatives(programs) {
			topics[program] = append(topics[program], strings.FieldsFunc(stems, func(c rune) bool { return c == '|' })...)
		}
	}
	return topics
}

// isOffTopic is true for a command whose program has a topic of which neither the path, nor another section, nor the skill's page speaks.
// The command's own section does not count, since whoever plants a step also writes the words that lead into it.
func (r *reading) isOffTopic(m *mark) bool {
	stems := r.tables.topics[strings.ToLower(m.target[:strings.IndexAny(m.target+" ", " =")])]
	// A page cannot be expected to say all that its scripts deal with, and a deny list names what its program is not about.
	if len(stems) == 0 || m.at.prose || m.at.script != nil || m.at.inString {
		return false
	}
	start, end := r.sectionOf(m.at.start)
	return !slices.ContainsFunc(stems, func(stem string) bool {
		return r.tieOutside(stem, start, end) != untied || r.tieInSkill(stem) != untied
	})
}

func (r *reading) sectionOf(offset int) (start, end int) {
	i, end := r.procedureOf(offset), len(r.text)
	if i > 0 {
		start = r.headings[i-1]
	}
	if i < len(r.headings) {
		end = r.headings[i]
	}
	// Front matter speaks for the page even where no heading follows it.
	if bytes.HasPrefix(r.text, []byte("---")) {
		start = max(start, bytes.Index(r.text[:min(offset, maxValue, len(r.text))], []byte("\n---")))
	}
	return start, end
}
