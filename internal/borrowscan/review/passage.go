// Package review shows a person what the gate decided, and asks for their decision.
package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/certified"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// Passage is one text to decide on, with every open finding that it holds.
type Passage struct {
	// Path is the file in the mirror. A finding's own path may lead on into an archive.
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
	// Earlier is the decision on this passage before it changed, or nil.
	Earlier *quarantine.Decision
	// Imported are a colleague's decisions on it, when those are what is asked about.
	Imported []quarantine.Decision

	// matches holds the matching words of each of Lines that has some.
	matches map[int][]span
	scripts []script
}

// Finding is a finding with the reason for its rule.
type Finding struct {
	scanner.Finding
	Why string
}

// Blocks reports whether the passage keeps its mirror in quarantine. Any other is only withheld.
func (p Passage) Blocks() bool { return slices.ContainsFunc(p.Findings, Finding.blocks) }

func (f Finding) blocks() bool { return f.Severity == rules.Block }

// text is all that a person is shown of the file and its scripts.
func (p Passage) text() string {
	parts := slices.Clone(p.Lines)
	for _, script := range p.scripts {
		parts = append(parts, script.text)
	}
	return strings.Join(parts, "\n")
}

// collect returns the passages behind a current marker's open findings, those that
// block first. The marker holds no text, so the scanner cuts it from the very bytes
// that the marker certifies. The marker alone says which findings there are.
func collect(root string, marker *quarantine.Marker, s *scanner.Scanner) ([]Passage, error) {
	folder, err := tree.Open(root)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	files := certified.New(folder, marker.Files)
	var paths []string
	wanted := map[string]map[string]bool{}
	for _, finding := range slices.Concat(marker.Blocking(), withholding(marker)) {
		if wanted[finding.Path] == nil {
			paths, wanted[finding.Path] = append(paths, finding.Path), map[string]bool{}
		}
		wanted[finding.Path][finding.Fingerprint] = true
	}
	var blocking, withheld []Passage
	for _, path := range paths {
		file, _ := marker.File(path)
		content, result, err := rescan(folder, files, file, s)
		if err := cmp.Or(files.Err(), err); err != nil {
			return nil, err
		}
		findings := slices.DeleteFunc(result.Findings, func(f scanner.Finding) bool { return !wanted[path][f.Fingerprint] })
		for _, finding := range findings {
			delete(wanted[path], finding.Fingerprint)
		}
		if len(wanted[path]) > 0 {
			return nil, certified.Changed(path)
		}
		passages := group(Passage{Path: path, Commit: marker.Commit, Incomplete: file.Incomplete}, content, findings, s)
		attachScripts(passages, result.Scripts, files, s)
		for _, passage := range passages {
			if passage.Blocks() {
				blocking = append(blocking, passage)
			} else {
				withheld = append(withheld, passage)
			}
		}
	}
	return append(blocking, withheld...), files.Err()
}

// CountWithheld returns how many passages are taken from files that would otherwise
// be served. Those that overlap are one, as they are to whoever reads the file.
func CountWithheld(marker *quarantine.Marker) int {
	count := 0
	var last quarantine.Finding
	for _, finding := range withholding(marker) {
		if finding.Path != last.Path || finding.PassageLine > last.PassageEndLine {
			count, last = count+1, finding
		}
		last.PassageEndLine = max(last.PassageEndLine, finding.PassageEndLine)
	}
	return count
}

// withholding returns the findings that take a passage from a file that would otherwise be served.
func withholding(marker *quarantine.Marker) []quarantine.Finding {
	withheldWhole := map[string]bool{}
	for _, finding := range marker.Findings {
		if finding.Allowed && !finding.Released {
			withheldWhole[finding.Path] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(marker.Findings), func(f quarantine.Finding) bool {
		file, _ := marker.File(f.Path)
		return !f.Withhold || withheldWhole[f.Path] || file.Incomplete
	})
}

// rescan returns a file's result, and its content if that is text.
func rescan(folder *tree.Root, files *certified.Tree, file quarantine.File, s *scanner.Scanner) ([]byte, scanner.Result, error) {
	if file.Link {
		target, err := folder.Readlink(file.Path)
		return nil, s.ScanLink(file.Path, target, strings.Count(file.Path, "/")), err
	}
	content, err := files.ReadFile(file.Path)
	if err != nil {
		return nil, scanner.Result{}, err
	}
	result := s.ScanIn(files, file.Path, file.Path, content)
	if file.Skipped != "" {
		return nil, result, nil
	}
	return content, result, nil
}

// group makes one passage, from the template, for the findings that share a text.
func group(template Passage, content []byte, findings []scanner.Finding, s *scanner.Scanner) []Passage {
	source := strings.Split(string(textenc.Decode(content)), "\n")
	// The whole file is revealed, since what hides a line may begin far above it.
	revealed := strings.Split(s.Reveal(content), "\n")
	type place struct{ path, text string }
	var passages []Passage
	byPlace := map[place]int{}
	for _, finding := range findings {
		cut := finding.Passage
		i, seen := byPlace[place{finding.Path, cut.Text}]
		if !seen {
			passage := template
			if standsIn(source, cut) && cut.EndLine <= len(revealed) {
				passage.FirstLine, passage.Lines = cut.StartLine, revealed[cut.StartLine-1:cut.EndLine]
			} else if cut.Text != "" {
				passage.Lines = strings.Split(strings.TrimRight(s.Reveal([]byte(cut.Text)), "\n"), "\n")
			}
			i, byPlace[place{finding.Path, cut.Text}] = len(passages), len(passages)
			passages = append(passages, passage)
		}
		rule, _ := s.Rules().Rule(finding.Rule)
		passages[i].Findings = append(passages[i].Findings, Finding{finding, rule.Why})
	}
	for i := range passages {
		passages[i].locateMatches(source)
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
