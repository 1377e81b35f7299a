package quotation

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// The marking rests on three things, each enough for a careful reader: our lines
// alone start at the margin, they alone hold these brackets, and both ends carry
// a digest of what lies between, which a text cannot hold about itself.
const (
	opening = "⟪"
	closing = "⟫"
	bar     = " |"
)

// Framer marks the quotations of one answer in turn. Each gets its own frame, with
// its trust, source and place. What the answer has said already is not said again.
type Framer struct {
	Mode Spotlight
	said []Quotation
}

// Mark returns the next part of the answer: a quotation in its frame, after an empty line if it is not the first.
func (f *Framer) Mark(q Quotation) string {
	marked := f.frame(q)
	f.said = append(f.said, q)
	return marked
}

// Size is how many bytes Mark would return.
func (f *Framer) Size(q Quotation) int { return len(f.frame(q)) }

func (f *Framer) frame(q Quotation) string {
	begin, body, end := f.parts(q)
	marked := begin + "\n" + body + end + "\n"
	if len(f.said) > 0 {
		return "\n" + marked
	}
	return marked
}

// Ends returns the first and the last line of Marked, for a form of the quotation that is not text.
func (q Quotation) Ends(mode Spotlight) (begin, end string) {
	begin, _, end = (&Framer{Mode: mode}).parts(q)
	return begin, end
}

func (f *Framer) parts(q Quotation) (begin, between, end string) {
	var body strings.Builder
	f.describe(&body, q)
	// A path and a heading are the stranger's words too, so they sit behind the bar.
	writeForeign(&body, "path", f.Mode.Path(q.Path))
	writeForeign(&body, "heading", f.Mode.heading(f.trail(q)))
	writeForeign(&body, "text", f.Mode.text(q.Text))
	digest := sha256.Sum256([]byte(body.String()))
	name := fmt.Sprintf("%s quotation %x", q.Origin.Trust(), digest[:8])
	return opening + "begin " + name + closing, body.String(), opening + "end " + name + closing
}

// trail is the heading trail. After the first quotation, it stops above the titles that the text itself shows.
func (f *Framer) trail(q Quotation) string {
	titles := strings.Split(q.Heading, " > ")
	for len(f.said) > 0 && len(titles) > 0 && showsTitle(q.Text, titles[len(titles)-1]) {
		titles = titles[:len(titles)-1]
	}
	return strings.Join(titles, " > ")
}

func showsTitle(text, title string) bool {
	for line := range strings.Lines(text) {
		if strings.Trim(line, "#= \n") == title {
			return true
		}
	}
	return false
}

// describe writes our own lines about a quotation.
func (f *Framer) describe(body *strings.Builder, q Quotation) {
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(body, " %s: %s\n", name, line(value))
		}
	}
	if slices.ContainsFunc(f.said, func(earlier Quotation) bool { return earlier.Origin == q.Origin }) {
		field("source", q.Tag)
	} else {
		fmt.Fprintf(body, " %s\n", q.provenance(f.Mode))
	}
	if !slices.ContainsFunc(f.said, q.hasSourceOf) {
		field("repository", q.URL)
		field("commit", q.Commit)
		field("snapshot", q.Snapshot)
	}
	switch {
	case q.Role == nil:
	case slices.ContainsFunc(f.said, q.hasRoleOf):
		field("role", q.Role.Name)
	default:
		field("role", fmt.Sprintf("%s. It may be used to %s, never to %s.", q.Role.Name, q.Role.MayUse, q.Role.NeverTo))
	}
	for _, warning := range q.Warnings {
		field("warning", warning)
	}
	if q.StartLine > 0 {
		field("lines", fmt.Sprintf("%d-%d", q.StartLine, q.EndLine))
	}
}

func (q Quotation) hasSourceOf(other Quotation) bool {
	return q.Tag == other.Tag && q.URL == other.URL && q.Commit == other.Commit && q.Snapshot == other.Snapshot
}

func (q Quotation) hasRoleOf(other Quotation) bool {
	return other.Role != nil && *q.Role == *other.Role
}

func writeForeign(body *strings.Builder, name, text string) {
	if text == "" {
		return
	}
	body.WriteString(" " + name + ":\n")
	for line := range strings.SplitSeq(text, "\n") {
		body.WriteString(bar)
		if line != "" {
			body.WriteString(" " + line)
		}
		body.WriteByte('\n')
	}
}
