package report

import (
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/rules"
)

// WriteText prints the report for a person. What was skipped comes first, so
// that a long list of images does not push the findings off the screen.
func (r *Report) WriteText(w io.Writer, style Style) {
	r.writeSkipped(w, style)
	r.writeFindings(w, style)
	r.writeDeeds(w, style)
	r.writeInventory(w, style, "An agent would load:", false)
	r.writeInventory(w, style, "Would run:", true)
	verdict, counts := r.tally()
	if verdict == "clean" {
		verdict = style.Paint(verdict, color.FgGreen, color.Bold)
	} else {
		verdict = style.Severity(verdict, rules.Severity(verdict))
	}
	fmt.Fprintf(w, "%s: %s\n", verdict, counts)
}

func (r *Report) writeSkipped(w io.Writer, style Style) {
	if len(r.Skipped) == 0 {
		return
	}
	fmt.Fprintln(w, style.Paint("Not scanned:", color.Bold))
	for _, skip := range r.Skipped {
		fmt.Fprintf(w, "  %s %s\n", leadingPath(skip.Path), style.Paint("("+skip.Reason+")", color.Faint))
	}
	fmt.Fprintln(w)
}

// writeFindings explains every blocking finding, and each rule's first glance.
func (r *Report) writeFindings(w io.Writer, style Style) {
	explained := map[string]bool{}
	for _, f := range r.Findings {
		position := fmt.Sprintf("%s:%d:%d:", leadingPath(f.Path), f.Line, f.Column)
		fmt.Fprintln(w, style.Paint(position, color.Bold), style.Severity(string(f.Severity), f.Severity), f.Rule)
		fmt.Fprintln(w, style.Field("  what: ", Prose(describe(f))))
		if f.Excerpt != "" {
			fmt.Fprintln(w, style.Field("  text: ", style.Excerpt(f.Excerpt)))
		}
		if rule, known := r.Rules[f.Rule]; known && (f.Severity == rules.Block || !explained[f.Rule]) {
			explained[f.Rule] = true
			fmt.Fprintln(w, style.Field("  why:  ", Prose(rule.Why)))
			if rule.Advice != "" {
				fmt.Fprintln(w, style.Field("  next: ", Prose(rule.Advice)))
			}
		}
		fmt.Fprintln(w)
	}
}

// mostLoadedListed keeps the inventory short where a repository has hundreds of
// skills. What would run is always listed in full.
const mostLoadedListed = 10

func (r *Report) writeInventory(w io.Writer, style Style, title string, runs bool) {
	var lines []string
	alike := map[string]int{}
	for _, surface := range r.Inventory {
		if surface.Runs != runs {
			continue
		}
		line := leadingPath(surface.Path)
		if surface.Detail != "" {
			line += fmt.Sprintf(":%d: %s", max(surface.Line, 1), style.Paint(style.Excerpt(surface.Detail), color.FgCyan))
		} else if alike[surface.When]++; !runs && alike[surface.When] > mostLoadedListed {
			continue
		}
		lines = append(lines, line+" "+style.Paint("("+surface.When+")", color.Faint))
	}
	for _, when := range slices.Sorted(maps.Keys(alike)) {
		if more := alike[when] - mostLoadedListed; !runs && more > 0 {
			lines = append(lines, fmt.Sprintf("and %d more %s; --format json lists them", more, when))
		}
	}
	if len(lines) > 0 {
		fmt.Fprintf(w, "%s\n  %s\n\n", style.Paint(title, color.Bold), strings.Join(lines, "\n  "))
	}
}

// writeDeeds gives each file one line for each kind of deed.
func (r *Report) writeDeeds(w io.Writer, style Style) {
	if len(r.Deeds) == 0 {
		return
	}
	fmt.Fprintln(w, style.Paint("Would have an agent do:", color.Bold))
	for deeds := range runsOf(r.Deeds, func(deed Deed) string { return deed.Path }) {
		fmt.Fprintf(w, "  %s\n", leadingPath(deeds[0].Path))
		targets := map[string][]string{}
		for _, deed := range deeds {
			targets[deed.Kind] = append(targets[deed.Kind], style.Excerpt(deed.Target))
		}
		for _, kind := range slices.Sorted(maps.Keys(targets)) {
			slices.Sort(targets[kind])
			fmt.Fprintln(w, style.Field("    "+Prose(kind)+": ", strings.Join(slices.Compact(targets[kind]), ", ")))
		}
	}
	fmt.Fprintln(w)
}

// runsOf yields each run of neighbours that have the same key.
func runsOf[T any](items []T, key func(T) string) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 0; start < len(items); start = end {
			for end < len(items) && key(items[end]) == key(items[start]) {
				end++
			}
			if !yield(items[start:end]) {
				return
			}
		}
	}
}
