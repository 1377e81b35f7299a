package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// Quoting has left no line break to escape.
var (
	escapeMessage  = strings.NewReplacer("%", "%25").Replace
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace
)

// WriteGitHub prints the report as annotations for GitHub Actions. GitHub shows
// ten of each level, and logs only a message, so each message names its place and rule.
func (r *Report) WriteGitHub(w io.Writer) {
	for _, skip := range r.Skipped {
		if skip.Err != nil {
			r.annotate(w, "error", scanner.Finding{Path: skip.Path, Line: 1}, "borrowscan", "Not scanned: "+skip.Reason)
		} else {
			fmt.Fprintf(w, "not scanned: %s (%s)\n", quote.Line(skip.Path), skip.Reason)
		}
	}
	// The ten warnings go to withheld passages first.
	for _, isWithheld := range []bool{true, false} {
		for _, f := range r.Findings {
			if rule := r.Rules[f.Rule]; f.Withhold == isWithheld {
				text := f.Rule + ": " + withExcerpt(r.describe(f), f.Excerpt) + " " + rule.Why + " " + rule.Advice
				r.annotate(w, level(f.Severity), f, "borrowscan "+f.Rule, Prose(text))
			}
		}
	}
	for _, deed := range r.Deeds {
		if r.IsAdded {
			text := "now " + verbOf(deed) + " " + markedExcerpt(targetOf(deed))
			r.annotate(w, "notice", scanner.Finding{Path: deed.Path, Line: max(deed.Line, 1)}, "borrowscan", text)
		}
	}
	verdict, counts := r.tally()
	fmt.Fprintf(w, "%s: %s\n", verdict, counts)
}

func (r *Report) annotate(w io.Writer, level string, at scanner.Finding, title, text string) {
	place := "file=" + escapeProperty(quote.Line(r.onDisk(at.Path))) + ","
	switch {
	case r.Commits > 0 && strings.HasPrefix(at.Path, CommitPrefix):
		place = ""
	case r.onDisk(at.Path) != at.Path:
	// GitHub takes columns only within one line.
	case at.EndLine == at.Line:
		place += fmt.Sprintf("line=%d,endLine=%d,col=%d,endColumn=%d,", at.Line, at.Line, at.Column, max(at.Column, at.EndColumn))
	default:
		place += fmt.Sprintf("line=%d,endLine=%d,", at.Line, max(at.Line, at.EndLine))
	}
	text = fmt.Sprintf("%s:%d: %s", leadingPath(at.Path), at.Line, text)
	fmt.Fprintf(w, "::%s %stitle=%s::%s\n", level, place, escapeProperty(title), escapeMessage(text))
}

// level is a severity's name in annotations and in SARIF.
func level(severity rules.Severity) string {
	if severity == rules.Block {
		return "error"
	}
	return "warning"
}

func withExcerpt(message, excerpt string) string {
	message = strings.TrimSuffix(message, ".")
	if excerpt == "" {
		return message + "."
	}
	return message + `: "` + markedExcerpt(excerpt) + `"`
}
