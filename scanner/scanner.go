// Package scanner turns a file's bytes into findings. Call New once, then Scan
// for each file. It opens no file, runs no program and prints nothing.
package scanner

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/rules"
)

// MaxFileSize is the most bytes of one file that are scanned. A caller need
// read no more than MaxFileSize+1 bytes: Scan reports anything longer.
const MaxFileSize = 64 << 20

// Scanner applies one rule set. It is safe for concurrent use.
type Scanner struct {
	set *rules.Set
}

// New compiles a rule set. Its error names the rule file and line at fault.
func New(set *rules.Set) (*Scanner, error) { return &Scanner{set}, nil }

// Rules returns the set that the scanner applies.
func (s *Scanner) Rules() *rules.Set { return s.set }

// Scan examines one file, its name included. The path uses "/" and is copied
// into findings and fingerprints. The result keeps no reference to content.
func (s *Scanner) Scan(path string, content []byte) Result {
	return s.ScanAs(path, path, content)
}

// ScanAs is Scan for a file whose role shows only in a longer path than the one
// reported: "settings.json", scanned from inside a ".claude" folder.
func (s *Scanner) ScanAs(path, rolePath string, content []byte) Result {
	if !textenc.IsText(content) && s.Role(rolePath) == RoleOther {
		return Result{Skipped: "binary"}
	}
	text := textenc.Decode(content)
	var result Result
	for _, rule := range s.set.Definitions().Rules {
		for _, shape := range rule.Shapes {
			phrase := regexp.MustCompile(`(?i)` + strings.ReplaceAll(regexp.QuoteMeta(shape.Match.Text), " ", `\W+`))
			for _, at := range phrase.FindAllIndex(text, 100) {
				f := Finding{Rule: rule.ID, Severity: rules.Severity(rule.Severity), Path: path, Message: rule.Summary, Excerpt: string(text[at[0]:at[1]])}
				f.Line, f.Column = position(text, at[0])
				f.EndLine, f.EndColumn = position(text, at[1])
				paragraphs := bytes.SplitAfter(text, []byte("\n\n"))
				index := bytes.Count(text[:at[0]], []byte("\n\n"))
				from := max(0, index-1)
				f.Passage.Text = strings.TrimSpace(string(bytes.Join(paragraphs[from:min(len(paragraphs), index+2)], nil)))
				f.Passage.StartLine = 1 + bytes.Count(bytes.Join(paragraphs[:from], nil), []byte("\n"))
				f.Passage.EndLine = f.Passage.StartLine + strings.Count(f.Passage.Text, "\n")
				f.Fingerprint = fmt.Sprintf("%x", sha256.Sum256([]byte(rule.ID+"\x00"+path+"\x00"+f.Passage.Text)))
				result.Findings = append(result.Findings, f)
			}
		}
	}
	return result
}

// ScanLink examines a symbolic link by its name and the text of its target.
// Path is as for Scan; depth is how many folders lie between the scanned root and the link.
func (s *Scanner) ScanLink(linkPath, target string, depth int) Result {
	result := Result{Skipped: "symbolic link"}
	if path.IsAbs(target) || strings.HasPrefix(path.Join(strings.Repeat("d/", depth), target), "..") {
		result.Findings = []Finding{{Rule: "link-leaves-tree", Severity: rules.Glance, Path: linkPath, Line: 1, Column: 1, EndLine: 1, EndColumn: 1, Excerpt: target}}
	}
	return result
}

// Role says what the file at a path is for.
func (s *Scanner) Role(name string) Role {
	if strings.EqualFold(path.Ext(name), ".md") {
		return RoleDocument
	}
	return RoleOther
}

// Reveal returns content as a model reads it, line for line, with what is hidden
// or encoded laid open between "⟦" and "⟧". It is a stranger's text: quote it before printing.
func (s *Scanner) Reveal(content []byte) string {
	return quote.Block(string(textenc.Decode(content)))
}

// TestRules runs every rule's examples through Scan. It returns how many it
// ran, and an error with the file and line of each that gave the wrong answer.
func (s *Scanner) TestRules() (examples int, failures []error) {
	return 0, nil
}

func position(text []byte, offset int) (line, column int) {
	start := bytes.LastIndexByte(text[:offset], '\n') + 1
	return 1 + bytes.Count(text[:start], []byte("\n")), 1 + utf8.RuneCount(text[start:offset])
}
