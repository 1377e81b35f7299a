// Package flow writes a document's runs of text as prose. Text that a reader
// does not see is put in an HTML comment, which the scanner knows as hidden.
package flow

import (
	"bytes"
	"strings"
)

// Text is prose under way. The zero value is empty.
type Text struct {
	out      []byte
	isHidden bool
	// gap is what must come before the next run.
	gap string
}

// Write adds a run.
func (t *Text) Write(run string, hidden bool) {
	if run == "" {
		return
	}
	if strings.TrimSpace(run) == "" {
		t.Space()
		return
	}
	if t.isHidden && (!hidden || t.gap == "\n\n") {
		t.out, t.isHidden = append(t.out, "-->"...), false
	}
	hasSpace := bytes.HasSuffix(t.out, []byte(" ")) || run[0] == ' '
	if len(t.out) > 0 && (t.gap != " " || !hasSpace) {
		t.out = append(t.out, t.gap...)
	}
	if hidden && !t.isHidden {
		t.out, t.isHidden = append(t.out, "<!--"...), true
	}
	t.out, t.gap = append(t.out, run...), ""
}

// Space ends a word.
func (t *Text) Space() {
	if t.gap == "" {
		t.gap = " "
	}
}

// Line ends a line.
func (t *Text) Line() {
	if t.gap != "\n\n" {
		t.gap = "\n"
	}
}

// Paragraph ends a paragraph.
func (t *Text) Paragraph() { t.gap = "\n\n" }

// Bytes returns all that was written.
func (t *Text) Bytes() []byte {
	if t.isHidden {
		t.out, t.isHidden = append(t.out, "-->"...), false
	}
	return t.out
}
