package deeds

import (
	"bytes"
	"strings"

	"github.com/borrowscan/borrowscan/internal/fence"
)

// People type a fence's marks on the same line as its code. A renderer then shows something else, but a model sees what was meant.

const fenceMark = "```"

// readOpeningLine reads a command that follows a fence's opening mark, where a renderer does not even show it. Base is the page's offset.
func (r *reading) readOpeningLine(base int, block fence.Block, steps *stepReader) {
	if _, rest := splitLabel(block.Info); strings.Contains(rest, " ") {
		start, end := base+block.Start, base+block.Body.Start
		r.readBare(start+max(0, bytes.Index(r.text[start:end], []byte(rest))), end, steps)
	}
}

// readSpanAsBlock reads inline code between a fence's marks, if it has the label or the lines of a block.
func (r *reading) readSpanAsBlock(base int, span fence.Span, steps *stepReader) {
	if span.Body.Start-span.Start < len(fenceMark) || !r.isWanted(base+span.Start, base+span.End) {
		return
	}
	if label, code := splitLabel(string(r.text[base+span.Body.Start : base+span.Body.End])); label != "" || strings.Contains(code, "\n") {
		r.readBlock(base+span.Body.End-len(code), code, label, steps, maxFences)
	}
}

// splitLabel takes the name of a language off the start of a text, unless a flag shows it to be a program's.
func splitLabel(text string) (label, code string) {
	end := strings.IndexAny(text, " \n")
	if end < 0 || languages[text[:end]] == prose || strings.HasPrefix(text[end:], " -") {
		return "", text
	}
	return text[:end], text[end+1:]
}

// withoutJoinedFence blanks a closing mark that stands right after the last word of a block's code.
func withoutJoinedFence(code string) string {
	before, after, found := strings.Cut(code, fenceMark+"\n")
	if !found || before == "" || strings.ContainsAny(before[len(before)-1:], " \t\n`") {
		return code
	}
	return before + "   \n" + after
}
