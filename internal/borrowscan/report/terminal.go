package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// How much is listed on a terminal before it is folded into counts.
const (
	mostInFull   = 3
	mostFolders  = 4
	mostRepeats  = 5
	mostRows     = 20
	listsTheRest = "--verbose lists them"
)

// writeForTerminal puts what matters most last, where it stays on the screen.
func (r *Report) writeForTerminal(w io.Writer, style Style) {
	var blocks, glances []scanner.Finding
	for _, f := range r.Findings {
		if f.Severity == rules.Block {
			blocks = append(blocks, f)
		} else {
			glances = append(glances, f)
		}
	}
	if style.Verbose || len(r.Skipped) <= mostInFull {
		r.writeSkipped(w, style)
	} else {
		r.writeSkippedCounts(w, style)
	}
	if merged := r.mergeRepeats(glances); style.Verbose || len(glances) <= mostInFull {
		r.writeFindings(w, style, merged)
	} else {
		r.writeGlanceCounts(w, style, glances)
	}
	r.writeInventory(w, style)
	r.writeSkills(w, style)
	r.writeFindings(w, style, r.mergeRepeats(blocks))
}

// mergeRepeats groups the findings that differ only in their place.
func (r *Report) mergeRepeats(findings []scanner.Finding) [][]scanner.Finding {
	return groupBy(findings, func(f scanner.Finding) [3]string { return [3]string{f.Rule, r.describe(f), f.Excerpt} })
}

// groupBy keeps the order in which the keys first appear.
func groupBy[T any, Key comparable](items []T, key func(T) Key) [][]T {
	var groups [][]T
	index := map[Key]int{}
	for _, item := range items {
		i, known := index[key(item)]
		if !known {
			i, groups = len(groups), append(groups, nil)
			index[key(item)] = i
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

func largestFirst[T any](groups [][]T) [][]T {
	slices.SortStableFunc(groups, func(a, b []T) int { return len(b) - len(a) })
	return groups
}

func (r *Report) writeSkippedCounts(w io.Writer, style Style) {
	writeHeading(w, style, "Not scanned:", listsTheRest)
	for _, alike := range largestFirst(groupBy(r.Skipped, func(skip Skip) string { return skip.Reason })) {
		paths := make([]string, len(alike))
		for i, skip := range alike {
			paths[i] = skip.Path
		}
		fmt.Fprintln(w, style.Field(fmt.Sprintf("%5d ", len(alike)), alike[0].Reason+": "+countByFolder(paths)))
	}
	fmt.Fprintln(w)
}

func (r *Report) writeGlanceCounts(w io.Writer, style Style, glances []scanner.Finding) {
	writeHeading(w, style, "To glance at:", listsTheRest)
	for _, alike := range largestFirst(groupBy(glances, func(f scanner.Finding) string { return f.Rule })) {
		paths, withheld := make([]string, len(alike)), 0
		for i, f := range alike {
			if paths[i] = f.Path; f.Withhold {
				withheld++
			}
		}
		title := style.Severity(alike[0].Rule, rules.Glance)
		if withheld > 0 {
			title += fmt.Sprintf(" (%d withheld)", withheld)
		}
		fmt.Fprintf(w, "%5d %s\n%s\n", len(alike), title, style.Field("      ", countByFolder(paths)))
	}
	fmt.Fprintln(w)
}

func writeHeading(w io.Writer, style Style, title, note string) {
	if title = style.Paint(title, color.Bold); note != "" {
		title += " " + style.Paint("("+note+")", color.Faint)
	}
	fmt.Fprintln(w, title)
}

// countByFolder says where paths lie, by the first name in which they differ: "in docs/: api/ (12), index.md (1)".
func countByFolder(paths []string) string {
	shared := paths[0][:strings.LastIndexByte(paths[0], '/')+1]
	for _, path := range paths {
		for !strings.HasPrefix(path, shared) {
			shared = shared[:strings.LastIndexByte(shared[:len(shared)-1], '/')+1]
		}
	}
	counts := map[string]int{}
	for _, path := range paths {
		name := path[len(shared):]
		if end := strings.IndexByte(name, '/'); end >= 0 {
			name = name[:end+1]
		}
		counts[name]++
	}
	places := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	switch isOneFullFolder := len(places) > mostFolders && len(places) == len(paths); {
	case len(places) == 1:
		return "in " + leadingPath(shared+places[0])
	case isOneFullFolder:
		return "in " + leadingPath(cmp.Or(shared, "./"))
	}
	for i, place := range places {
		places[i] = fmt.Sprintf("%s (%d)", leadingPath(place), counts[place])
	}
	if shared != "" {
		shared = leadingPath(shared) + ": "
	}
	return "in " + shared + joinUpTo(places, mostFolders)
}

// joinUpTo lists at most limit items, and counts the rest.
func joinUpTo(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}
