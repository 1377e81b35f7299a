package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// maxInventory is the most deeds that one reading lists.
const maxInventory = 500

// notSpelledOut stands in a target for what is only known at run time.
const notSpelledOut = "…"

// inventory lists the deeds that have a kind. Those of named scripts are listed once, where they are first named.
func (r *reading) inventory() (all []Deed) {
	if r.Place != ruledef.InAgentText && r.Place != ruledef.InHook {
		return nil
	}
	inScripts := map[Deed]bool{}
	for _, d := range r.deeds {
		for _, m := range r.marked[d.index] {
			if d.Kind == "" || m.at.inString || m.at.onlyUsed {
				continue
			}
			for _, target := range targetsOf(m) {
				if what := (Deed{Kind: d.Kind, Target: target}); m.at.script == nil || !inScripts[what] {
					inScripts[what] = inScripts[what] || m.at.script != nil
					all = append(all, Deed{m.at.start, d.Kind, target})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Deed) int { return a.Offset - b.Offset })
	return all[:min(len(all), maxInventory)]
}

func targetsOf(m *mark) []string {
	switch {
	case m.deed.Kind != "sends":
		return []string{shown(m.target)}
	case len(m.at.hosts) == 0 || m.at.guessed && len(m.at.hosts) > 1:
		return []string{notSpelledOut}
	}
	return m.at.hosts
}

// shown puts a target on one short line, without the readers' placeholders.
func shown(target string) string {
	const longest = 120
	for range maxMarks {
		before, rest, found := strings.Cut(target, "${_")
		if !found {
			break
		}
		_, rest, _ = strings.Cut(rest, "}")
		target = before + notSpelledOut + rest
	}
	return strings.ToValidUTF8(strings.Join(strings.Fields(target[:min(len(target), longest)]), " "), "")
}
