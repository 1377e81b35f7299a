package prose

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/fence"
)

// heading starts at a line and takes up size lines, its underline included.
type heading struct {
	line, size, level int
	title             string
}

// outline is a document's structure. Finding it is one pass over the lines: a
// full Markdown parser takes quadratic time on hostile input.
type outline struct {
	// title is from the front matter, and ranks above all others.
	title    heading
	headings []heading
	// fenced marks the lines inside a block that should not be cut.
	fenced []bool
}

// maxHeadings bounds the passages that one file can make. Later headings are plain text.
const maxHeadings = 20000

func (o *outline) add(h heading) {
	if len(o.headings) < maxHeadings {
		o.headings = append(o.headings, h)
	}
}

func outlineOf(kind markup, lines []string) outline {
	o := outline{fenced: make([]bool, len(lines))}
	switch kind {
	case markdown:
		o.readMarkdown(lines)
	case restructuredText:
		o.readRestructuredText(lines)
	case asciiDoc:
		o.readASCIIDoc(lines)
	}
	return o
}

func (o *outline) readMarkdown(lines []string) {
	start := o.readFrontMatter(lines)
	inBlock := o.markFences(lines, start)
	for i := start; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		run := leadingRun(text)
		switch {
		case inBlock[i], strings.HasPrefix(lines[i], "    "), strings.HasPrefix(lines[i], "\t"), text == "":
		case run[0] == '#':
			o.addPrefixed(i, run, text)
		case (i == start || isBlank(lines[i-1])) && i+1 < len(lines) && !strings.ContainsAny(run, "-*+>|<="):
			if under := strings.TrimRight(lines[i+1], " \t"); len(under) > 1 && under == leadingRun(under) && strings.ContainsAny(under, "=-") {
				o.add(heading{i, 2, 1 + strings.IndexByte("=-", under[0]), text})
				i++
			}
		}
	}
}

// markFences fills in fenced from a line on. It returns the lines of each block, the one that opens it too.
func (o *outline) markFences(lines []string, start int) (inBlock []bool) {
	inBlock = make([]bool, len(lines))
	line, offset := start, 0
	for _, block := range fence.Written([]byte(strings.Join(lines[start:], "\n"))).Blocks {
		for ; offset < block.End; line, offset = line+1, offset+len(lines[line])+1 {
			inBlock[line], o.fenced[line] = offset >= block.Start, offset > block.Start
		}
	}
	return inBlock
}

// readFrontMatter returns the first line after the front matter, if there is any.
func (o *outline) readFrontMatter(lines []string) int {
	if len(lines) == 0 || lines[0] != "---" && lines[0] != "+++" {
		return 0
	}
	end := 1 + slices.Index(lines[1:], lines[0])
	if end == 0 {
		return 0
	}
	for i, line := range lines[:end] {
		if value, ok := strings.CutPrefix(line, "title:"); ok {
			o.title = heading{line: i, size: 1, title: strings.Trim(value, ` "'>|`)}
		}
	}
	return end + 1
}

// addPrefixed adds a heading such as "## Title" or "== Title".
func (o *outline) addPrefixed(line int, run, text string) {
	title := text[len(run):]
	if len(run) > 6 || !strings.HasPrefix(title, " ") && !strings.HasPrefix(title, "\t") {
		return
	}
	if bare := strings.TrimRight(title, run[:1]); strings.HasSuffix(bare, " ") {
		title = bare
	}
	// An anchor such as {#usage} or {/*usage*/} is no part of the title.
	if open := strings.LastIndexByte(title, '{'); open > 0 && strings.HasSuffix(title, "}") && strings.IndexAny(strings.TrimSpace(title[open+1:]), "#/") == 0 {
		title = title[:open]
	}
	o.add(heading{line, 1, len(run), strings.TrimSpace(title)})
}

// readRestructuredText ranks each style of underline by where it first appears.
func (o *outline) readRestructuredText(lines []string) {
	var styles []string
	for i := 0; i+1 < len(lines); i++ {
		if i > 0 && !isBlank(lines[i-1]) || isBlank(lines[i]) {
			continue
		}
		size, title, under := 2, lines[i], adornment(lines[i+1])
		over := adornment(lines[i])
		if over != "" && i+2 < len(lines) && adornment(lines[i+2]) == over {
			size, title, under = 3, strings.TrimSpace(lines[i+1]), over
		} else if over != "" {
			continue
		}
		if under == "" || title == "" || title[0] == ' ' || len(under) < min(4, utf8.RuneCountInString(title)) {
			continue
		}
		style := strings.Repeat(under[:1], size)
		if !slices.Contains(styles, style) {
			styles = append(styles, style)
		}
		o.add(heading{i, size, 1 + slices.Index(styles, style), title})
		i += size - 1
	}
}

// adornment returns a line that repeats one punctuation mark, or else "".
func adornment(line string) string {
	line = strings.TrimRight(line, " \t")
	if len(line) < 2 || line != leadingRun(line) || !strings.ContainsAny(line[:1], "=-`:.'\"~^_*+#<>") {
		return ""
	}
	return line
}

func (o *outline) readASCIIDoc(lines []string) {
	delimiter := ""
	for i, line := range lines {
		text := strings.TrimRight(line, " \t")
		run := leadingRun(text)
		switch {
		case delimiter != "":
			o.fenced[i] = true
			if text == delimiter {
				delimiter = ""
			}
		case run == "```", run == text && len(run) >= 4 && strings.ContainsAny(run[:1], "-./+"):
			delimiter = run
		case strings.HasPrefix(run, "="), strings.HasPrefix(run, "#"):
			o.addPrefixed(i, run, text)
		}
	}
}

// leadingRun returns the first byte of s with its repetitions.
func leadingRun(s string) string {
	end := 0
	for end < len(s) && s[end] == s[0] {
		end++
	}
	return s[:end]
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }
