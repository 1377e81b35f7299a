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

// rereadSpan reads inline code for what else it may be: a block, if it has a fence's marks, or lines between two stray backticks.
func (r *reading) rereadSpan(base int, span fence.Span, steps *stepReader) {
	start, end := base+span.Body.Start, base+span.Body.End
	hasLines := bytes.IndexByte(r.text[start:end], '\n') >= 0
	switch {
	case !r.isWanted(start, end):
	case span.Body.Start-span.Start >= len(fenceMark):
		if label, code := splitLabel(string(r.text[start:end])); label != "" || hasLines {
			r.readBlock(end-len(code), code, label, steps, maxFences)
		}
	case hasLines:
		r.readBare(start, end, steps)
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
