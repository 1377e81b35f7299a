// Package screen takes the passages that must not reach a model out of a tool's
// result. A result is a JSON value of any shape: only the strings that lose a
// passage change, and every other byte stays.
package screen

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/borrowscan/borrowscan/internal/withhold"
	"github.com/borrowscan/borrowscan/scanner"
)

// File is a file whose text a result may show.
type File struct {
	// Tree, Path and RolePath are as for [scanner.Scanner.ScanIn].
	Tree           scanner.Tree
	Path, RolePath string
	// Released reports whether a person has let a finding in this file through. It may be nil.
	Released func(scanner.Finding) bool
}

// Document stands for text that comes from no file.
var Document = File{Path: "result.md", RolePath: "result.md"}

// Frame tells the text that a tool gave from the lines that a host put around it.
type Frame func(text string) (head, body, tail string)

// Screen judges the result of one call.
type Screen struct {
	Scanner *scanner.Scanner
	// Files give the result its role. With none it is judged as a document.
	Files []File
	// Foreign is set for a stranger's text, which loses the passages that a
	// glance withholds as well as those that block.
	Foreign bool
	// Frame may be nil.
	Frame Frame
}

// Withheld is a passage that was taken out.
type Withheld struct {
	withhold.Passage
	// Text is a stranger's, unescaped.
	Text string
}

// maxNesting is how often JSON inside a string is opened.
const maxNesting = 4

// Apply returns the result with a note in place of each passage, and those passages.
func (s Screen) Apply(result json.RawMessage) (json.RawMessage, []Withheld, error) {
	value, err := hujson.Parse(result)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the tool's result: %w", err)
	}
	withheld := s.value(&value, 0)
	return value.Pack(), withheld, nil
}

// value screens each string of a JSON value. Strings of one line are judged together,
// which is quicker, and finds an order that is split over several of them.
func (s Screen) value(root *hujson.Value, depth int) (withheld []Withheld) {
	var fields []*hujson.Value
	var all jsonStrings
	all.gather(root)
	for _, v := range all.texts {
		text := textOf(v)
		if len(s.Files) == 0 && isField(text) {
			fields = append(fields, v)
		} else if screened, lost := s.framed(text, depth); lost != nil {
			v.Value, withheld = hujson.String(screened), append(withheld, lost...)
		}
	}
	// A stranger can also spell an order in keys, a word in each.
	return slices.Concat(withheld, s.fields(fields), s.keys(all.keys))
}

func (s Screen) framed(text string, depth int) (string, []Withheld) {
	head, body, tail := "", text, ""
	if s.Frame != nil && depth == 0 {
		head, body, tail = s.Frame(text)
	}
	body, withheld := s.text(body, depth)
	return head + body + tail, withheld
}

func (s Screen) text(text string, depth int) (string, []Withheld) {
	var inJSON []Withheld
	// An API's answer is one long line of JSON. Its strings are judged as what they say, and lose a passage, not the line.
	if len(s.Files) == 0 && depth < maxNesting {
		if screened, lost, ok := s.json(text, depth); ok {
			return screened, lost
		}
		text, inJSON = s.jsonLines(text, depth)
	}
	var findings []scanner.Finding
	for _, view := range views(text) {
		findings = append(findings, s.stopping(view)...)
	}
	text, withheld := replace(text, findings)
	return text, append(inJSON, withheld...)
}

// json screens text that is a JSON object or list, and reports whether it is one.
func (s Screen) json(text string, depth int) (string, []Withheld, bool) {
	if !looksLikeJSON(text) || !json.Valid([]byte(text)) {
		return text, nil, false
	}
	value, err := hujson.Parse([]byte(text))
	if err != nil {
		return text, nil, false
	}
	withheld := s.value(&value, depth+1)
	return value.String(), withheld, true
}

// jsonLines screens the JSON that ends a line, as in a log, an error or an answer with its headers.
func (s Screen) jsonLines(text string, depth int) (_ string, withheld []Withheld) {
	const maxTries = 4
	lines := strings.SplitAfter(text, "\n")
	for i, line := range lines {
		for start, tries := 0, 0; tries < maxTries; start, tries = start+1, tries+1 {
			next := strings.IndexAny(line[start:], "{[")
			if next < 0 {
				break
			}
			start += next
			if screened, lost, ok := s.json(line[start:], depth); ok {
				lines[i], withheld = line[:start]+screened, append(withheld, lost...)
				break
			}
		}
	}
	return strings.Join(lines, ""), withheld
}

// fields judges strings as the paragraphs of one text. A finding takes the strings that it touches.
func (s Screen) fields(values []*hujson.Value) (withheld []Withheld) {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = textOf(v)
	}
	touched := make([][]scanner.Finding, len(values))
	for _, finding := range s.stopping(strings.Join(texts, "\n\n")) {
		first, last := finding.Line/2, min((finding.EndLine-1)/2, len(values)-1)
		if finding.Line == 0 {
			last = len(values) - 1
		}
		// With no place of its own, it takes all of each.
		finding.Line = 0
		for i := first; i <= last; i++ {
			touched[i] = append(touched[i], finding)
		}
	}
	for i, findings := range touched {
		if screened, lost := replace(texts[i], findings); lost != nil {
			values[i].Value, withheld = hujson.String(screened), append(withheld, lost...)
		}
	}
	return withheld
}

func (s Screen) keys(keys []*hujson.Value) []Withheld {
	if !s.Foreign || len(s.Files) > 0 {
		return nil
	}
	return s.fields(keys)
}

// stopping returns the findings whose passages must go. One on line 0 takes the whole text.
func (s Screen) stopping(text string) (findings []scanner.Finding) {
	if text == "" {
		return nil
	}
	files := s.Files
	if len(files) == 0 {
		files = []File{Document}
	}
	for _, file := range files {
		result := s.Scanner.ScanIn(file.Tree, file.Path, file.RolePath, []byte(text))
		if result.Skipped != "" {
			// The model reads it, however binary it looks.
			result = s.Scanner.ScanAs(file.Path, Document.RolePath, []byte(text))
		}
		for _, finding := range result.Findings {
			switch {
			case result.Incomplete:
				finding.Line = 0
			case !s.stops(finding), file.Released != nil && file.Released(finding):
				continue
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

func (s Screen) stops(finding scanner.Finding) bool {
	if s.Foreign {
		return withhold.Stops(finding)
	}
	return withhold.Blocks(finding)
}

func replace(text string, findings []scanner.Finding) (string, []Withheld) {
	if len(findings) == 0 {
		return text, nil
	}
	lines := strings.Split(lineEnds.Replace(text), "\n")
	for i := range findings {
		f := &findings[i]
		f.Passage.StartLine = max(f.Passage.StartLine, extent(lines, f.Line, -1))
		f.Passage.EndLine = min(f.Passage.EndLine, extent(lines, f.EndLine, +1))
	}
	passages := withhold.Found([]byte(text), findings, func(scanner.Finding) bool { return true })
	var withheld []Withheld
	for _, p := range passages {
		last := min(p.EndLine, len(lines))
		withheld = append(withheld, Withheld{p, strings.Join(lines[min(p.StartLine-1, last):last], "\n")})
	}
	return string(passages.Replace([]byte(text))), withheld
}

// lineEnds has lines counted as the scanner counts them.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Blank returns the result with a note in place of every text, for when it could not be judged.
func Blank(result json.RawMessage) json.RawMessage {
	note := hujson.String("[withheld: the guard could not screen this]")
	value, err := hujson.Parse(result)
	if err != nil {
		return json.RawMessage(note)
	}
	var all jsonStrings
	all.gather(&value)
	for _, v := range all.texts {
		v.Value = note
	}
	return value.Pack()
}
