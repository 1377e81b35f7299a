package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fatih/color"
	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
)

const (
	// maxKept is the most bytes of a passage that are stored with a decision on it.
	maxKept = 64 << 10
	// diffPatience bounds the search for a short difference. After it, the difference is only longer.
	diffPatience = time.Second
	// wordsAround are shown on each side of what changed in a line.
	wordsAround = 4
	// leastLikeness keeps the reason for one passage from vouching for an unrelated one.
	leastLikeness = 0.5
)

// recallDecisions gives each passage the decision on an earlier wording of it: one
// on the same rule and file whose finding is gone, and the most alike of those.
func recallDecisions(passages []Passage, marker *quarantine.Marker, decisions []quarantine.Decision) {
	present := map[string]bool{}
	for _, finding := range marker.Findings {
		present[finding.Fingerprint] = true
	}
	outdated := map[string][]*quarantine.Decision{}
	for i, decision := range decisions {
		if !present[decision.Fingerprint] {
			outdated[decision.Path] = append(outdated[decision.Path], &decisions[i])
		}
	}
	for i := range passages {
		passage, best := &passages[i], leastLikeness
		for _, decision := range outdated[passage.Path] {
			if !slices.ContainsFunc(passage.Findings, func(f Finding) bool { return f.Rule == decision.Rule }) {
				continue
			}
			// Decisions are oldest first, so the latest wins a tie.
			if alike := likeness(decision.Passage, passage.text()); alike >= best {
				passage.Earlier, best = decision, alike
			}
		}
	}
}

// likeness is the share of the shorter text's words that the other has too. An
// earlier text that was not kept counts as just alike enough.
func likeness(earlier, now string) float64 {
	a, b := vocabulary(earlier), vocabulary(now)
	if len(a) == 0 || len(b) == 0 {
		return leastLikeness
	}
	shared := 0
	for word := range a {
		if b[word] {
			shared++
		}
	}
	return float64(shared) / float64(min(len(a), len(b)))
}

func vocabulary(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		words[word] = true
	}
	return words
}

// history tells what others, or the person earlier, decided on a passage.
func (p Printer) history(passage Passage) []string {
	var rows []string
	for _, decision := range passage.Imported {
		if field := p.field("import", describeDecision(decision)); !slices.Equal(field, rows[max(0, len(rows)-len(field)):]) {
			rows = append(rows, field...)
		}
	}
	earlier := passage.Earlier
	if earlier == nil {
		return rows
	}
	rows = append(rows, p.field("earlier", describeDecision(*earlier))...)
	if earlier.Passage == "" {
		return append(rows, p.field("changed", "The passage has changed since. Its earlier text was not kept.")...)
	}
	changes := p.difference(earlier.Passage, passage.text())
	if len(changes) == 0 {
		return append(rows, p.field("changed", "What is shown reads the same. The change is in characters or lines that are not shown.")...)
	}
	return append(rows, changes...)
}

func describeDecision(d quarantine.Decision) string {
	verb := "accepted"
	if d.Withhold {
		verb = "file withheld"
	}
	return fmt.Sprintf("%s by %s on %s: %s", verb, report.Prose(d.Who), d.When.Format(time.DateOnly), report.Prose(d.Why))
}

// difference returns the lines that went and those that came, under the label "changed".
func (p Printer) difference(before, after string) []string {
	var rows, gone, come []string
	label := "changed"
	add := func(sign string, paint color.Attribute, lines []string) {
		for _, line := range lines {
			for _, text := range p.Fold(p.foreignText(line), labelWidth+len("  + ")) {
				rows, label = append(rows, p.labelled(label, p.Paint(sign+text, paint))), ""
			}
		}
	}
	flush := func() {
		if len(gone) == len(come) {
			for i := range gone {
				gone[i], come[i] = aroundChange(gone[i], come[i])
			}
		}
		add("- ", color.FgRed, gone)
		add("+ ", color.FgGreen, come)
		gone, come = nil, nil
	}
	for _, part := range diff.DoWithTimeout(before+"\n", after+"\n", diffPatience) {
		switch lines := strings.Split(strings.TrimSuffix(part.Text, "\n"), "\n"); part.Type {
		case diffmatchpatch.DiffDelete:
			gone = append(gone, lines...)
		case diffmatchpatch.DiffInsert:
			come = append(come, lines...)
		case diffmatchpatch.DiffEqual:
			flush()
		}
	}
	flush()
	return rows
}

// aroundChange drops the words that two lines share, but for the nearest: a paragraph is often one line.
func aroundChange(before, after string) (string, string) {
	a, b := strings.Split(before, " "), strings.Split(after, " ")
	shorter, head, tail := min(len(a), len(b)), 0, 0
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	head, tail = max(0, head-wordsAround), max(0, tail-wordsAround)
	cut := func(words []string) string {
		text := strings.Join(words[head:len(words)-tail], " ")
		if head > 0 {
			text = "… " + text
		}
		if tail > 0 {
			text += " …"
		}
		return text
	}
	return cut(a), cut(b)
}
