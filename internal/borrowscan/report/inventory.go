package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"
)

// mostLoadedListed keeps the inventory short where a repository has hundreds of
// skills. What would run is always listed in full.
const mostLoadedListed = 10

func (r *Report) writeInventory(w io.Writer, style Style) {
	now := ""
	if r.IsAdded {
		now = "now "
	}
	r.writeDeeds(w, style, now)
	r.writeSurfaces(w, style, "An agent would "+now+"load:", false)
	r.writeSurfaces(w, style, "Would "+now+"run:", true)
}

func (r *Report) writeSurfaces(w io.Writer, style Style, title string, runs bool) {
	var lines []string
	alike := map[string]int{}
	for _, repeats := range groupBy(r.Inventory, func(surface Surface) Surface {
		if style.folds() && surface.Detail != "" {
			surface.Path, surface.Line = "", 0
		}
		return surface
	}) {
		surface := repeats[0]
		if surface.Runs != runs {
			continue
		}
		line, when := leadingPath(surface.Path), surface.When
		if surface.Detail != "" {
			line += fmt.Sprintf(":%d: %s", max(surface.Line, 1), style.Paint(style.Excerpt(surface.Detail), color.FgCyan))
		}
		if alike[when]++; !runs && !style.Verbose && alike[when] > mostLoadedListed {
			continue
		}
		if len(repeats) > 1 && style.folds() {
			when += fmt.Sprintf("; %d times", len(repeats))
		}
		lines = append(lines, line+" "+style.Paint("("+when+")", color.Faint))
	}
	for _, when := range slices.Sorted(maps.Keys(alike)) {
		if more := alike[when] - mostLoadedListed; !runs && !style.Verbose && more > 0 {
			lines = append(lines, fmt.Sprintf("and %d more %s; %s", more, when, listsTheRest))
		}
	}
	if len(lines) > 0 {
		fmt.Fprintf(w, "%s\n  %s\n\n", style.Paint(title, color.Bold), strings.Join(lines, "\n  "))
	}
}

// writeDeeds lists the deeds of each file. A terminal gets those of each skill, or of all together if there are many.
func (r *Report) writeDeeds(w io.Writer, style Style, now string) {
	ownerOf := func(deed Deed) string {
		for folder := range r.skillsAbove(deed.Path) {
			if style.folds() {
				return folder + "/"
			}
		}
		return deed.Path
	}
	owners := groupBy(r.Deeds, ownerOf)
	switch title := "Would " + now + "have an agent do:"; {
	case len(owners) == 0:
		return
	case style.folds() && len(owners) > mostLoadedListed:
		writeHeading(w, style, title, fmt.Sprintf("in %d skills and files; %s", len(owners), listsTheRest))
		writeDeedsByKind(w, style, "  "+now, r.Deeds)
	default:
		writeHeading(w, style, title, "")
		for _, deeds := range owners {
			fmt.Fprintf(w, "  %s\n", leadingPath(ownerOf(deeds[0])))
			writeDeedsByKind(w, style, "    "+now, deeds)
		}
	}
	fmt.Fprintln(w)
}

func writeDeedsByKind(w io.Writer, style Style, margin string, deeds []Deed) {
	kinds := groupBy(deeds, func(deed Deed) string { return deed.Kind })
	slices.SortFunc(kinds, func(a, b []Deed) int { return strings.Compare(a[0].Kind, b[0].Kind) })
	for _, alike := range kinds {
		var targets []string
		for _, same := range largestFirst(groupBy(alike, func(deed Deed) string { return deed.Target })) {
			targets = append(targets, style.Excerpt(targetOf(same[0])))
		}
		limit := len(targets)
		if style.folds() {
			limit = mostLoadedListed
		}
		fmt.Fprintln(w, style.Field(margin+verbOf(alike[0])+" ", joinUpTo(targets, limit)))
	}
}

// verbOf words a deed's kind for a sentence. Any request is of the kind "sends", even one that only fetches.
func verbOf(deed Deed) string {
	if deed.Kind == "sends" {
		return "contacts"
	}
	return Prose(deed.Kind)
}

// targetOf spells out the scanner's mark for a value that is known only when the code runs.
func targetOf(deed Deed) string {
	if deed.Target == "…" {
		return "(unknown)"
	}
	return deed.Target
}
