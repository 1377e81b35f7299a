package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/internal/certified"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner"
)

// maxScript is the most bytes of one script that are shown.
const maxScript = 32 << 10

// script is a file that a passage names, and without which its finding would not be as it is.
type script struct {
	path string
	// text is a stranger's, with hidden text laid open.
	text  string
	isCut bool
}

// attachScripts gives their scripts to the passages of one file. A decision on such a
// passage covers the script, so the person must see it too.
func attachScripts(passages []Passage, content []byte, consulted []string, files *certified.Tree, s *scanner.Scanner) {
	var scripts []script
	for _, name := range consulted {
		if text, err := files.ReadFile(name); err == nil && textenc.IsText(text) {
			scripts = append(scripts, script{name, strings.TrimRight(s.Reveal(text[:min(len(text), maxScript)]), "\n"), len(text) > maxScript})
		}
	}
	if len(scripts) == 0 || len(passages) == 0 {
		return
	}
	foundAlone := map[string]bool{}
	for _, finding := range s.Scan(passages[0].Path, content).Findings {
		foundAlone[finding.Fingerprint] = true
	}
	for i, passage := range passages {
		if slices.ContainsFunc(passage.Findings, func(f Finding) bool { return !foundAlone[f.Fingerprint] }) {
			passages[i].scripts = namedIn(strings.Join(passage.Lines, "\n"), scripts)
		}
	}
}

// namedIn returns the scripts whose names stand in text, and those that they name in turn.
func namedIn(text string, scripts []script) []script {
	var named []script
	rest := slices.Clone(scripts)
	for texts := []string{text}; len(texts) > 0; texts = texts[1:] {
		rest = slices.DeleteFunc(rest, func(s script) bool {
			// An import leaves the extension out.
			isNamed := strings.Contains(texts[0], strings.TrimSuffix(path.Base(s.path), path.Ext(s.path)))
			if isNamed {
				named, texts = append(named, s), append(texts, s.text)
			}
			return isNamed
		})
	}
	return named
}

func (p Printer) scripts(passage Passage) []string {
	var rows []string
	for _, s := range passage.scripts {
		rows = append(rows, "")
		for _, text := range p.Fold("It names "+p.foreign(s.path)+":", 2) {
			rows = append(rows, p.Paint("= "+text, color.Bold))
		}
		rows = append(rows, p.showAll(p.rows(Passage{FirstLine: 1, Lines: strings.Split(s.text, "\n")}))...)
		if s.isCut {
			rows = append(rows, p.field("note", fmt.Sprintf("These are only its first %d KiB. Read the rest in the file.", maxScript>>10))...)
		}
	}
	return rows
}
