package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
)

// WriteGitHub prints the report as annotations for GitHub Actions.
func (r *Report) WriteGitHub(w io.Writer) {
	// Quoting has left no line break to escape.
	message := strings.NewReplacer("%", "%25").Replace
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace
	for _, skip := range r.Skipped {
		if skip.Err != nil {
			fmt.Fprintf(w, "::error file=%s,title=borrowscan::Not scanned: %s\n", property(quote.Line(skip.Path)), message(skip.Reason))
		} else {
			// A step shows only a few annotations, so these stay in the log.
			fmt.Fprintf(w, "not scanned: %s (%s)\n", quote.Line(skip.Path), skip.Reason)
		}
	}
	for _, f := range r.Findings {
		span := fmt.Sprintf("line=%d,endLine=%d", f.Line, max(f.Line, f.EndLine))
		// GitHub takes columns only within one line.
		if f.EndLine <= f.Line {
			span += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, max(f.Column, f.EndColumn))
		}
		rule := r.Rules[f.Rule]
		text := Prose(withExcerpt(describe(f), f.Excerpt) + " " + rule.Why + " " + rule.Advice)
		fmt.Fprintf(w, "::%s file=%s,%s,title=%s::%s\n",
			level(f.Severity), property(quote.Line(f.Path)), span, property("borrowscan "+f.Rule), message(text))
	}
	verdict, counts := r.tally()
	fmt.Fprintf(w, "%s: %s\n", verdict, counts)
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
