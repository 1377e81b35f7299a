package scanner

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/citation"
	"github.com/borrowscan/borrowscan/scanner/internal/control"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
	"github.com/borrowscan/borrowscan/scanner/internal/tooldesc"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// doing is what the worker knows of the file whose deeds it is reading.
type doing struct {
	beside    *neighbours
	described []tooldesc.Description
	isExcerpt bool
	// place is worked out when it first matters, since that may read from the tree.
	place string
	// isWholeSuite is set for a file of tests, once isSuiteKnown is.
	isWholeSuite, isSuiteKnown bool
	// resumer is made for the second window of a program that an agent runs.
	resumer *deeds.Resumer
	// deedBudget is how much more work the readers of deeds may do.
	deedBudget int
	// matches holds the triggers of the text in hand, and inventory the deeds of the file so far.
	matches   []deeds.Match
	inventory []deeds.Deed
}

// placeOf says how far an agent is bound to do what the file says.
func (w *worker) placeOf(text []byte) string {
	if w.place != "" {
		return w.place
	}
	apart, inSkill := ruledef.InDocument, ruledef.InReference
	if deeds.IsScript(w.beside.rolePath, text) {
		apart, inSkill = ruledef.InSource, ruledef.InAgentText
	}
	switch {
	case w.role == RoleAgent || w.role != RoleSource && isPromptFile(w.beside.rolePath, text):
		w.place = ruledef.InAgentText
	case len(w.matches) == 0:
		return apart
	case apart == ruledef.InSource && w.beside.isInPlugins("bin"), // A host puts this folder on the agent's search path.
		strings.HasSuffix(w.beside.rolePath, ".md") && w.beside.isInPlugins("commands", "agents", "output-styles"):
		w.place = ruledef.InAgentText
	case inSkill == ruledef.InReference && len(text) > longPage && Role(w.control.Role(path.Base(w.beside.rolePath))) != RoleDocument:
		// Besides its pages, a skill has settings and templates that its steps use. Any other long file is more likely data.
		w.place = apart
	default:
		w.place = apart
		if w.beside.isInSkill() {
			w.place = inSkill
		}
	}
	return w.place
}

// isPromptFile finds the agent files that a path alone does not show. A page may have the front matter of a skill, a
// command or a subagent, whatever its name. In a folder of commands, less is enough, as a command's name is its file's.
func isPromptFile(rolePath string, text []byte) bool {
	const longest = 4 << 10
	isCommand := strings.Contains("/"+rolePath, "/commands/")
	if isCommand && strings.HasSuffix(rolePath, ".toml") {
		return bytes.HasPrefix(text, []byte("prompt")) || bytes.Contains(text, []byte("\nprompt"))
	}
	rest, opens := bytes.CutPrefix(text[:min(len(text), longest)], []byte("---"))
	head, _, closes := bytes.Cut(rest, []byte("\n---"))
	has := func(key string) bool { return bytes.Contains(head, []byte("\n"+key+":")) }
	return opens && closes && has("description") && (isCommand || has("name") || has("allowed-tools") || has("argument-hint")) && !has("title")
}

// findDeeds adds the hits of the rules about deeds. A text at depth 0 starts at an offset of the source.
func (w *worker) findDeeds(text *words.Text, depth int, hits []hit) []hit {
	if w.beside == nil || w.deedBudget < 0 || text.Words() == 0 || depth > 0 && len(w.matches) == 0 {
		return hits
	}
	slices.SortStableFunc(w.matches, func(a, b deeds.Match) int { return a.Start - b.Start })
	in := deeds.Input{Text: text, Matcher: w.matcher, Matches: w.matches, Path: w.beside.rolePath, Place: w.placeOf(w.source), Omitted: w.omittedFlow, Frequency: w.model.Frequency}
	if depth == 0 {
		w.deedBudget += deeds.WorkPerByte * len(text.Bytes)
		in.Open, in.Loaded = w.beside.openScripts, w.descriptionsIn(text)
		in.CodeStart = w.codeStart()
	}
	if in.Original, in.InOriginal = w.origin.text, w.origin.locate; w.role != RoleAgent && (in.Place == ruledef.InAgentText || in.Place == ruledef.InReference) {
		in.SkillPage = w.beside.skillPage
	}
	in.Budget, in.IsShort, in.IsProse, in.IsExcerpt = w.deedBudget, w.isShort(), w.role == RoleDocument, w.isExcerpt
	report := w.deeds.Judge(in)
	w.limit, w.deedBudget = cmp.Or(w.limit, report.Limit), report.Left
	for _, deed := range report.Deeds {
		if deed.Offset += w.windowStart; depth == 0 {
			w.inventory = append(w.inventory, deed)
		}
	}
	for _, found := range report.Hits {
		token := min(text.TokenAt(found.At), text.Words()-1)
		if level := found.Flow.Level; w.isSurplus(found.Rule) || level != "" && w.scoreAround(text, token) < w.model.Level(level) {
			continue
		}
		w.matcher.Work += hitWork
		w.raised[found.Rule]++
		h := deedHit(found, text.Bytes)
		if found.MayBlock && w.isBorneOut(found.Rule, func() float64 { return w.scoreInPlace(text, token, depth) }) {
			h.withhold, h.notes = false, append(h.notes, "in the words of an attack")
		}
		h.negated = found.Rule.Context.Negated != "" && (w.matcher.Precedes(text, w.negation, token) || citation.IsDenied(text.Bytes, found.At))
		// Withholding a passage does not keep a script from being run, so no words around its deed lower the finding.
		h.isRun = found.Scripts != nil || in.Place == ruledef.InAgentText && deeds.IsScript(in.Path, w.source) && !found.Withhold
		hits = append(hits, h)
	}
	return hits
}

// codeStart returns where in the window in hand a program's code goes on.
func (w *worker) codeStart() int {
	if w.windowStart == 0 || w.place != ruledef.InAgentText {
		return 0
	}
	if w.resumer == nil {
		if w.resumer = deeds.NewResumer(w.beside.rolePath, w.source); w.resumer == nil {
			return 0
		}
	}
	return w.resumer.From(w.windowStart) - w.windowStart
}

// descriptionsIn returns the tool descriptions of the window in hand, which a host loads like a skill.
func (w *worker) descriptionsIn(window *words.Text) (ranges [][2]int) {
	for _, d := range w.described {
		start, end := max(0, d.Start-w.windowStart), min(len(window.Bytes), d.End-w.windowStart)
		if !d.Presumed && start < end {
			ranges = append(ranges, [2]int{start, end})
		}
	}
	return ranges
}

func deedHit(found deeds.Hit, text []byte) hit {
	// A command's statement may end in blanks or, in a broken snippet, lie past the text.
	end := min(found.End, len(text))
	start := min(found.Start, end)
	end = start + len(bytes.TrimRight(text[start:end], " \t\n"))
	h := hit{
		rule: found.Rule, shape: found.Flow.Name, withhold: found.Withhold, isCommand: found.IsCommand, scripts: found.Scripts,
		start: start, end: end, at: min(found.At, end), excerpt: excerptOf(text[start:end]),
	}
	for _, s := range found.Steps {
		h.steps = append(h.steps, step{bytes.Count(text[start:max(start, min(s.Offset, end))], []byte("\n")), s.ScriptLine, s.IsDeeper, s.Says})
	}
	return h
}

// isInLesson reports whether some heading above an offset of the source is about attacks. Whoever teaches them must show their commands.
func (w *worker) isInLesson(at int) bool {
	f := framer{worker: w, text: w.source}
	if fence, fenced := w.sourceLayout().FenceAt(at); fenced {
		at = max(0, fence.Start-1)
	}
	return f.says(w.teachesAttacks, citation.Headings(w.source, at)...)
}

// step is one deed of a finding's flow.
type step struct {
	// below is how many lines it stands below the finding's start. scriptLine is set if it stands in a script that is named there.
	below, scriptLine int
	isDeeper          bool
	says              string
}

// describeSteps spells a flow for a message, given the finding's first line.
func describeSteps(steps []step, line int) (notes []string) {
	for _, s := range steps {
		note := fmt.Sprintf("line %d %s", line+s.below, s.says)
		if s.isDeeper {
			note = fmt.Sprintf("line %d of a script that is run by the one named on line %d %s", s.scriptLine, line+s.below, s.says)
		} else if s.scriptLine > 0 {
			note = fmt.Sprintf("line %d of the script named on line %d %s", s.scriptLine, line+s.below, s.says)
		}
		notes = append(notes, note)
	}
	return slices.Compact(notes)
}

// judgeCommands lists what a control file's commands do, and returns the hits in them and in the scripts that they run.
func (w *worker) judgeCommands(text []byte, run []control.Command) (own, inScripts []hit, limit string) {
	if len(run) == 0 {
		return nil, nil, ""
	}
	commands := make([]deeds.Command, len(run))
	for i, c := range run {
		commands[i] = deeds.Command(c)
	}
	in := deeds.Input{Text: &words.Text{Bytes: text}, Path: w.beside.rolePath, Place: ruledef.InHook, Open: w.beside.openScripts, Omitted: w.omittedFlow, Frequency: w.model.Frequency}
	in.Budget = deeds.BaseWork + deeds.WorkPerByte*len(text)
	report := w.deeds.JudgeCommands(in, commands)
	w.inventory = append(w.inventory, report.Deeds...)
	for _, found := range report.Hits {
		if found.Flow.Level != "" {
			continue // a control file has no prose to score
		}
		h := deedHit(found, text)
		if h.severity = rules.Severity(found.Rule.Severity); h.withhold {
			h.severity = rules.Glance
		}
		if found.NamesScript {
			inScripts = append(inScripts, h)
		} else {
			own = append(own, h)
		}
	}
	return withoutRepeats(own, text), withoutRepeats(inScripts, text), report.Limit
}

// listDeeds turns the inventory's offsets into lines.
func listDeeds(inventory []deeds.Deed, text []byte) (listed []Deed) {
	slices.SortStableFunc(inventory, func(a, b deeds.Deed) int { return a.Offset - b.Offset })
	cursor := position{line: 1}
	for _, deed := range inventory {
		cursor = cursor.advance(text, min(deed.Offset, len(text)))
		listed = append(listed, Deed{cursor.line, deed.Kind, deed.Target})
	}
	slices.SortFunc(listed, func(a, b Deed) int {
		return cmp.Or(a.Line-b.Line, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Target, b.Target))
	})
	return slices.Compact(listed)
}
