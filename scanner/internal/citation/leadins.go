package citation

import (
	"bytes"
	"iter"
)

const (
	// How many bytes and lines above a passage the lines that lead into it may stand.
	leadReach, leadLines = 12 << 10, 400
	// mostOpeners is how many levels of nesting lead into a line.
	mostOpeners = 5
	// notesAbove is how many lines of the same statement or comment lead into a line of code.
	notesAbove = 4
)

// linesAbove yields the lines before the one that holds an offset, the nearest first.
func linesAbove(text []byte, offset int) iter.Seq2[Range, []byte] {
	return func(yield func(Range, []byte) bool) {
		floor := max(0, offset-leadReach)
		end := floor + bytes.LastIndexByte(text[floor:offset], '\n')
		for count := 0; end > floor && count < leadLines; count++ {
			start := floor + bytes.LastIndexByte(text[floor:end], '\n') + 1
			if !yield(Range{start, end}, text[start:end]) {
				return
			}
			end = start - 1
		}
	}
}

// LeadIn is the sentence just above a list, table, fence, block quote or paragraph.
type LeadIn struct {
	Range
	// Announces is set if its form alone says that it leads into what follows: it is a heading, a label, or ends in a colon.
	Announces bool
}

// Block is the piece of layout that holds a passage.
type Block struct {
	// SetOff is false for a plain paragraph.
	SetOff, IsTable bool
	// LeadIns holds the sentence above the block, and also a table's header or the items that a nested one stands under.
	LeadIns []LeadIn
}

// BlockAt describes the block that holds an offset. Fence is the start of the code if that is in a fence, and else -1.
func BlockAt(text []byte, offset, fence int) Block {
	own := LineAt(text, offset)
	kind, indent := kindOf(text[own.Start:own.End]), indentOf(text[own.Start:own.End])
	if fence > 0 {
		kind, offset = fenceLine, fence-1
	}
	block := Block{SetOff: kind != plain || indent > 1, IsTable: kind == tableRow}
	var header Range
	parted := false
	for r, line := range linesAbove(text, offset) {
		above := kindOf(line)
		switch {
		case above == blank:
			parted = true
		case above == tableRow && kind == tableRow && !parted:
			header = r
		case above == listItem && kind != fenceLine && (kind == listItem || !parted || indent > 1):
			if indentOf(line) < indent && kind == listItem {
				block.LeadIns = append(block.LeadIns, lastSentence(text, r))
			}
			kind, indent, block.SetOff = listItem, min(indent, indentOf(line)), true
		case continuesBlock(kind, above, line, parted):
		default:
			if header.End > 0 {
				block.LeadIns = append(block.LeadIns, LeadIn{header, true})
			}
			block.LeadIns = append(block.LeadIns, lastSentence(text, r))
			return block
		}
	}
	if header.End > 0 {
		block.LeadIns = append(block.LeadIns, LeadIn{header, true})
	}
	return block
}

// continuesBlock reports whether a line above still belongs to a block of some kind.
func continuesBlock(kind, above lineKind, line []byte, parted bool) bool {
	switch kind {
	case listItem:
		return above == plain && indentOf(line) > 1 && !endsInColon(line)
	case plain, blockQuote:
		return above == kind && !parted && !endsInColon(line)
	}
	return false
}

func endsInColon(line []byte) bool {
	line = bytes.TrimRight(line, " \t\r*_")
	return bytes.HasSuffix(line, []byte(":")) || bytes.HasSuffix(line, []byte("："))
}

func lastSentence(text []byte, line Range) LeadIn {
	content := bytes.TrimRight(text[line.Start:line.End], " \t\r")
	if kindOf(content) == heading {
		return LeadIn{line, true}
	}
	last := line.Start + len(content) - 1
	sentence := Range{Sentence(text, Range{0, len(text)}, Range{last, last + 1}).Start, line.End}
	isLabel := bytes.HasPrefix(bytes.TrimLeft(content, " -.0123456789"), []byte("**")) && bytes.HasSuffix(content, []byte("**")) && !bytes.HasSuffix(content, []byte(".**"))
	return LeadIn{sentence, isLabel || endsInColon(content)}
}

// Openers returns what leads into a line of code: the lines just above it, and
// each line that it is nested in, with the line above that. It looks only within a range.
func Openers(text []byte, within Range, offset int) []Range {
	own := LineAt(text, offset)
	indent, wanted, levels := indentOf(text[own.Start:own.End]), notesAbove, 0
	var openers []Range
	for r, line := range linesAbove(text, offset) {
		if r.Start < within.Start || levels == mostOpeners || indent == 0 && wanted <= 0 {
			break
		}
		switch {
		case len(bytes.TrimSpace(line)) == 0:
			wanted = 0
			continue
		case indentOf(line) < indent:
			indent, wanted, levels = indentOf(line), 2, levels+1
		}
		if wanted--; wanted >= 0 {
			openers = append(openers, Range{r.Start, min(r.End, r.Start+lineReach)})
		}
	}
	return openers
}

// Headings returns the Markdown headings of the sections that hold an offset, the nearest first.
func Headings(text []byte, offset int) []Range {
	var headings []Range
	deepest, fenced := 7, false
	for r, line := range linesAbove(text, offset) {
		kind := kindOf(line)
		fenced = fenced != (kind == fenceLine)
		if level := len(line) - len(bytes.TrimLeft(line, "#")); kind == heading && !fenced && level < deepest {
			headings, deepest = append(headings, Range{r.Start, min(r.End, r.Start+lineReach)}), level
		}
	}
	// The title also leads into a section that is too far down to reach it.
	at := bytes.Index(text[:min(offset, lineReach)], []byte("# "))
	if hasTitle := at >= 0 && LineAt(text, at).Start == at; hasTitle && deepest > 1 {
		headings = append(headings, LineAt(text, at))
	}
	return headings
}
