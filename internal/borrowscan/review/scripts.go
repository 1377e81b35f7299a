package review

import (
	"fmt"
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
func attachScripts(passages []Passage, covered map[string][]string, files *certified.Tree, s *scanner.Scanner) {
	for i, passage := range passages {
		var names []string
		for _, finding := range passage.Findings {
			names = append(names, covered[finding.Fingerprint]...)
		}
		for at, name := range names {
			if slices.Index(names, name) < at {
				continue
			}
			if text, err := files.ReadFile(name); err == nil && textenc.IsText(text) {
				shown := strings.TrimRight(s.Reveal(text[:min(len(text), maxScript)]), "\n")
				passages[i].scripts = append(passages[i].scripts, script{name, shown, len(text) > maxScript})
			}
		}
	}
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
