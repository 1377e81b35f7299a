package deeds

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A notebook keeps its cells as lists of JSON strings. We get a long one in windows, which no JSON parser would take, so cells are found by their keys.

// cell is the source of one of a notebook's cells.
type cell struct {
	start, end int
	isCode     bool
}

var (
	cellSource = sync.OnceValue(func() *regexp.Regexp {
		const text = `"(?:[^"\\]|\\.)*"`
		return regexp.MustCompile(`^"source"\s*:\s*(?:` + text + `|\[(?:\s*` + text + `\s*,?)*\s*\]?)`)
	})
	proseCell = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"cell_type"\s*:\s*"(?:markdown|raw)"`) })
	cellMagic = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*%%(?:script +)?(\w+)`) })
)

func isNotebook(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".ipynb") }

// readNotebook reads each cell of code like a fence, and all else as a page.
func (r *reading) readNotebook() {
	cells := cellsOf(r.text)
	r.text = bytes.Clone(r.text)
	for _, c := range cells {
		spellCell(r.text[c.start:c.end])
	}
	r.text = r.plainPage()
	steps, done := r.newStepReader(), 0
	for _, c := range cells {
		if !c.isCode || r.limit != "" || !r.isWanted(c.start, c.end) {
			continue
		}
		r.readPage(done, c.start, steps, 0)
		code, label := string(r.text[c.start:c.end]), "python"
		if magic := cellMagic().FindStringSubmatch(code); magic != nil && languages[magic[1]] != prose {
			label = magic[1]
		}
		r.readBlock(c.start, code, label, steps, 0)
		done = c.end
	}
	r.readPage(done, len(r.text), steps, 0)
}

func cellsOf(text []byte) (cells []cell) {
	const key, typeReach = `"source"`, 1000
	for done := 0; ; {
		found := bytes.Index(text[done:], []byte(key))
		if found < 0 {
			return cells
		}
		start := done + found
		length := len(cellSource().Find(text[start:]))
		if length > 0 {
			cells = append(cells, cell{start, start + length, !proseCell().Match(text[max(done, start-typeReach):start])})
		}
		done = start + max(length, len(key))
	}
}

// spellCell turns a cell's key and strings into the lines that they hold. Each line is filled up with spaces, so that the next starts where it did.
func spellCell(source []byte) {
	colon := bytes.IndexByte(source, ':')
	kept, inString, isLineDue := 0, false, true
	for i := colon; i < len(source); i++ {
		if source[i] == '"' {
			inString = !inString
		}
		if source[i] == '"' || !inString {
			continue
		}
		if isLineDue {
			endLine(source[:i], kept)
			kept = i
		}
		c, length := firstByteOf(source[i:])
		if i, isLineDue = i+length-1, c == '\n'; !isLineDue {
			source[kept] = c
			kept++
		}
	}
	endLine(source, kept)
}

// firstByteOf returns what the start of a JSON string's content stands for, and how long that is. Only ASCII matters to a command.
func firstByteOf(content []byte) (c byte, length int) {
	const escapeLength = len(`\u0000`)
	switch {
	case content[0] != '\\' || len(content) < 2:
		return content[0], 1
	case unescaped[content[1]] != 0:
		return unescaped[content[1]], 2
	}
	code, _, _, err := strconv.UnquoteChar(string(content[:min(len(content), escapeLength)]), '"')
	if err != nil || code >= utf8.RuneSelf || content[1] != 'u' {
		return content[0], 1
	}
	return byte(code), escapeLength
}
