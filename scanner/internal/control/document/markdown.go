package document

import (
	"path"
	"strings"

	"github.com/borrowscan/borrowscan/internal/fence"
)

// The keys of what has no key in the file.
const (
	// BodyKey holds all of a script, or of a page with front matter.
	BodyKey = "@body"
	// ImportKey holds each path that a page imports.
	ImportKey = "@import"
	// MentionKey holds each other word after an "@". It is an import too, if some file has that name.
	MentionKey = "@mention"
)

func addBody(d *Document, root *Node, text string) {
	d.addScalar(root, BodyKey, text, 0, len(text)).Verbatim = true
}

func parseFrontMatter(d *Document, root *Node, text string) {
	addBody(d, root, text)
	start := len(text) - len(strings.TrimLeft(text, " \n"))
	if !strings.HasPrefix(text[start:], "---") {
		return
	}
	start = lineEnd(text, start)
	matter, _, closed := strings.Cut(text[start:], "\n---")
	if !closed {
		return
	}
	parseYAML(d, root, matter, start)
	if d.Fault != nil && isFlat(matter) {
		// Hosts quote such values and parse again, so honest authors never learn of the fault.
		d.Fault = nil
	}
}

// isFlat reports whether every line at the margin is "key: value".
func isFlat(matter string) bool {
	for line := range strings.Lines(matter) {
		if _, _, found := cutKey(line); !found && !strings.ContainsAny(line[:1], " \t\n#-") {
			return false
		}
	}
	return true
}

func parseMarkdown(d *Document, root *Node, text string) {
	parseImports(d, root, text)
	parseFollowed(d, root, text)
}

// parseImports finds "@path" and "#[[file:path]]" outside code spans and fences.
func parseImports(d *Document, root *Node, text string) {
	if !strings.Contains(text, "@") && !strings.Contains(text, "#[[") {
		return
	}
	prose := []byte(text)
	blank := func(code fence.Range) {
		for at := code.Start; at < code.End; at++ {
			prose[at] = '`'
		}
		if text[code.End-1] == '\n' {
			prose[code.End-1] = '\n'
		}
	}
	page := fence.Rendered(prose)
	for _, block := range page.Blocks {
		blank(block.Range)
	}
	for _, span := range page.Spans {
		blank(span.Range)
	}
	start := 0
	for line := range strings.Lines(string(prose)) {
		if strings.ContainsAny(line, "@#") {
			addImports(d, root, line, start)
		}
		start += len(line)
	}
}

func addImports(d *Document, root *Node, line string, base int) {
	for at := 0; at < len(line) && !d.full(); at++ {
		rest := line[at:]
		switch {
		case strings.HasPrefix(rest, "#[[file:"):
			target, _, _ := strings.Cut(rest[len("#[[file:"):], "]]")
			end := min(len(line), at+len("#[[file:]]")+len(target))
			d.addScalar(root, ImportKey, strings.TrimSpace(target), base+at, base+end)
			at = end - 1
		case rest[0] == '@' && (at == 0 || strings.ContainsAny(line[at-1:at], " \t(*")):
			length := wordLength(rest)
			if target := strings.TrimRight(rest[1:length], ".,;:!?*"); isPath(target) {
				d.addScalar(root, ImportKey, target, base+at, base+at+1+len(target))
			} else if target != "" {
				d.addScalar(root, MentionKey, target, base+at, base+at+1+len(target))
			}
			at += length - 1
		}
	}
}

// wordLength goes on past a space that has a backslash before it.
func wordLength(text string) int {
	for i := 1; i < len(text); i++ {
		if strings.IndexByte(" \t\n)`", text[i]) >= 0 && text[i-1:i+1] != `\ ` {
			return i
		}
	}
	return len(text)
}

// isPath tells a file from a person's handle, an annotation or a scoped package.
func isPath(target string) bool {
	return target != "" && !strings.ContainsAny(target, "(@") &&
		(strings.ContainsAny(target[:1], "./~") || path.Ext(target) != "" || target == strings.ToUpper(target) && len(target) > 4)
}
