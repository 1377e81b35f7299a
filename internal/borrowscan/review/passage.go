// Package review shows a person what the gate decided, and asks for their decision.
package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// Passage is one text to decide on, with every blocking finding that it holds.
type Passage struct {
	Path   string
	Commit string
	// Lines are a stranger's text with hidden text laid open, unescaped.
	Lines []string
	// FirstLine is the number of Lines[0], or 0 if they are not lines of the
	// file, as for a file's name or a link's target.
	FirstLine int
	Findings  []Finding
	// Incomplete is set if the file stays withheld whatever the decision.
	Incomplete bool
}

// Finding is a finding with the reason for its rule.
type Finding struct {
	scanner.Finding
	Why string
}

// Collect returns the passages behind a current marker's blocking findings. The
// marker holds no text, so the scanner cuts it from the very bytes that the marker
// certifies. The marker alone says which findings there are.
func Collect(root string, marker *quarantine.Marker, s *scanner.Scanner) ([]Passage, error) {
	folder, err := tree.Open(root)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	var paths []string
	wanted := map[string]map[string]bool{}
	for _, finding := range marker.Blocking() {
		if wanted[finding.Path] == nil {
			paths, wanted[finding.Path] = append(paths, finding.Path), map[string]bool{}
		}
		wanted[finding.Path][finding.Fingerprint] = true
	}
	var passages []Passage
	for _, path := range paths {
		file, _ := marker.File(path)
		content, findings, err := reread(folder, file, s)
		if err != nil {
			return nil, err
		}
		findings = slices.DeleteFunc(findings, func(f scanner.Finding) bool { return !wanted[path][f.Fingerprint] })
		for _, finding := range findings {
			delete(wanted[path], finding.Fingerprint)
		}
		if len(wanted[path]) > 0 {
			return nil, moved(path)
		}
		passages = append(passages, group(Passage{Path: path, Commit: marker.Commit, Incomplete: file.Incomplete}, content, findings, s)...)
	}
	return passages, nil
}

func reread(folder *tree.Root, file quarantine.File, s *scanner.Scanner) ([]byte, []scanner.Finding, error) {
	if file.Link {
		target, err := folder.Readlink(file.Path)
		return nil, s.ScanLink(file.Path, target, strings.Count(file.Path, "/")).Findings, err
	}
	content, err := folder.ReadFile(file.Path, scanner.MaxFileSize)
	switch {
	case err != nil:
		return nil, nil, err
	case len(content) > scanner.MaxFileSize:
		return nil, s.Scan(file.Path, content).Findings, nil
	case quarantine.Hash(content) != file.SHA256:
		return nil, nil, moved(file.Path)
	}
	return content, s.Scan(file.Path, content).Findings, nil
}

func moved(path string) error {
	return &quarantine.NotClearedError{Cause: quarantine.Stale, Detail: fmt.Sprintf("%s is no longer as it was scanned", quote.Datamark(quote.Line(path)))}
}

// group makes one passage, from the template, for the findings that share a text.
func group(template Passage, content []byte, findings []scanner.Finding, s *scanner.Scanner) []Passage {
	source := strings.Split(string(textenc.Decode(content)), "\n")
	// The whole file is revealed, since what hides a line may begin far above it.
	revealed := strings.Split(s.Reveal(content), "\n")
	var passages []Passage
	byText := map[string]int{}
	for _, finding := range findings {
		cut := finding.Passage
		i, seen := byText[cut.Text]
		if !seen {
			passage := template
			if standsIn(source, cut) && cut.EndLine <= len(revealed) {
				passage.FirstLine, passage.Lines = cut.StartLine, revealed[cut.StartLine-1:cut.EndLine]
			} else if cut.Text != "" {
				passage.Lines = strings.Split(strings.TrimRight(s.Reveal([]byte(cut.Text)), "\n"), "\n")
			}
			i, byText[cut.Text] = len(passages), len(passages)
			passages = append(passages, passage)
		}
		rule, _ := s.Rules().Rule(finding.Rule)
		passages[i].Findings = append(passages[i].Findings, Finding{finding, rule.Why})
	}
	return passages
}

// standsIn reports whether a passage's lines of the source show all of its text.
func standsIn(source []string, cut scanner.Passage) bool {
	if cut.StartLine < 1 || cut.EndLine < cut.StartLine || cut.EndLine > len(source) {
		return false
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.Contains(words(strings.Join(source[cut.StartLine-1:cut.EndLine], "\n")), words(cut.Text))
}
