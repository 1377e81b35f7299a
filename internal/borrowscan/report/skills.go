package report

import (
	"fmt"
	"io"
	"iter"
	"maps"
	"path"
	"slices"

	"github.com/borrowscan/borrowscan/rules"
)

const cleanVerdict = "clean"

// skill is the outcome for one folder that holds a SKILL.md.
type skill struct {
	folder                  string
	blocks, glances, unread int
}

func (s skill) verdict() string {
	switch {
	case s.blocks+s.unread > 0:
		return string(rules.Block)
	case s.glances > 0:
		return string(rules.Glance)
	}
	return cleanVerdict
}

// skillsAbove yields the folders of the skills that hold a path, the nearest first.
func (r *Report) skillsAbove(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := file; folder != path.Dir(folder); {
			if folder = path.Dir(folder); r.skillFolders[folder] && !yield(folder) {
				return
			}
		}
	}
}

// skills returns a verdict for each skill, or none if only parts of them were judged.
func (r *Report) skills() []skill {
	if r.IsPartial {
		return nil
	}
	byFolder := map[string]*skill{}
	for folder := range r.skillFolders {
		byFolder[folder] = &skill{folder: folder}
	}
	for _, f := range r.Findings {
		for folder := range r.skillsAbove(f.Path) {
			if f.Severity == rules.Block {
				byFolder[folder].blocks++
			} else {
				byFolder[folder].glances++
			}
		}
	}
	for _, skip := range r.Skipped {
		for folder := range r.skillsAbove(skip.Path) {
			if skip.Err != nil {
				byFolder[folder].unread++
			}
		}
	}
	var all []skill
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		all = append(all, *byFolder[folder])
	}
	return all
}

// writeSkills gives each skill of a collection its verdict. A long list keeps those that block.
func (r *Report) writeSkills(w io.Writer, style Style) {
	skills := r.skills()
	if len(skills) < 2 {
		return
	}
	folded := map[string]int{}
	writeHeading(w, style, "Skills:", "")
	for _, s := range skills {
		if style.folds() && len(skills) > mostRows && s.verdict() != string(rules.Block) {
			folded[s.verdict()]++
			continue
		}
		fmt.Fprintf(w, "  %s %s", style.verdict(s.verdict(), "%-6s"), leadingPath(s.folder))
		if s.blocks+s.glances > 0 {
			fmt.Fprintf(w, " (%d blocking, %d to glance at)", s.blocks, s.glances)
		}
		fmt.Fprintln(w)
	}
	for _, verdict := range []string{string(rules.Glance), cleanVerdict} {
		if folded[verdict] > 0 {
			fmt.Fprintf(w, "  %s %s; %s\n", style.verdict(verdict, "%-6s"), Plural(folded[verdict], "skill"), listsTheRest)
		}
	}
	fmt.Fprintln(w)
}
