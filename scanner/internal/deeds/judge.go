package deeds

import (
	"cmp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/shape"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// How far, in bytes, the words that frame a deed may stand before and after it.
	nearBefore, nearAfter = 400, 200
	// leadIn is how far they may stand before it across a heading.
	leadIn = 80
	// wordReach is how many words around a flow its unless_near and spared_near are looked for.
	wordReach = 40
	// maxHits is the most hits of one flow in a reading. It is above the scanner's own cap, which then reports the limit.
	maxHits = 2000
)

// Hit is a match of a flow.
type Hit struct {
	Rule *ruledef.Rule
	Flow *ruledef.Flow
	// Start and End cover every step. At is where the last deed of the flow starts, and AtEnd where it ends.
	Start, End, At, AtEnd int
	// Withhold is set where the flow is not grave enough to block.
	Withhold bool
	// MayBlock is set where it withholds only for want of a second sign: it stands in an agent's text, as something to do.
	MayBlock bool
	// IsCommand is set if a command or code does the deed, rather than a step of prose.
	IsCommand bool
	Steps     []Step
	// Scripts are the named scripts that take part, maybe more than once.
	Scripts []*File
	// NamesScript is also set for a script that is missing.
	NamesScript bool
}

// Step is one deed of a flow.
type Step struct {
	// Offset is where it stands, or where its script is named. ScriptLine is then its line in that script.
	Offset, ScriptLine int
	// IsDeeper is set if it stands in a further script, which the named one runs or imports.
	IsDeeper bool
	// Says is in our own words.
	Says string
}

func (r *reading) report() Report {
	for _, d := range r.deeds {
		if d.isConditional() && (r.done.has(d.index) || r.done.meets(d.is)) {
			r.settle(d)
		}
	}
	for _, marks := range r.marked {
		slices.SortStableFunc(marks, func(a, b *mark) int { return a.at.start - b.at.start })
	}
	report := Report{Deeds: r.inventory()}
	for _, f := range r.flows {
		if f.Flow != r.Omitted && f.isPossibleWith(r.done) {
			report.Hits = append(report.Hits, r.match(f)...)
		}
	}
	if report.Limit, report.Left = r.limit, r.Budget; r.isTooDeep {
		report.Limit = cmp.Or(r.limit, TooManyBrackets)
	}
	return report
}

// marksOf returns the marks of some deeds.
func (r *reading) marksOf(deeds set) (marks []*mark) {
	for _, d := range r.deeds {
		if deeds.has(d.index) {
			marks = append(marks, r.marked[d.index]...)
		}
	}
	return marks
}

// settle gives a deed the marks of those that it is, and keeps the ones that meet its conditions.
func (r *reading) settle(d *deed) {
	candidates := slices.Concat(r.marked[d.index], r.marksOf(d.is))
	r.marked[d.index] = nil
	for _, m := range candidates {
		if origin, host, ok := r.passes(&d.test, m); ok {
			r.marked[d.index] = append(r.marked[d.index], &mark{deed: d, at: m.at, target: cmp.Or(host, m.target), origin: origin, owners: m.owners})
			r.done.add(d.index)
		}
	}
}

// passes applies a test's conditions to a mark. It returns the deed that feeds it, and the host that was meant.
func (r *reading) passes(t *test, m *mark) (origin *mark, host string, ok bool) {
	if t.from.empty() {
		host, ok = t.hosts().pick(contact(m), m.origin)
		return m.origin, host, ok
	}
	for came := range r.arrivalsAt(m.at, t.from) {
		// A request does not send its own reply.
		if came.share < t.carrying || came.at == m.at && (came.deed == m.deed || came.isReply) {
			continue
		}
		// In a long program, standing in it together says nothing.
		if came.share == maybe && (came.at.script != m.at.script || r.isFarInProgram(came.at, m.at)) {
			continue
		}
		if host, ok := t.hosts().pick(contact(&mark{at: m.at, origin: came.mark}), came.mark); ok {
			return came.mark, host, true
		}
	}
	return nil, "", false
}

// contact returns the action whose hosts a deed is about: its own, or the download that it runs.
func contact(m *mark) *action {
	for m.origin != nil && !m.at.answers && !m.at.prose {
		m = m.origin
	}
	return m.at
}

func (r *reading) match(f *flow) (hits []Hit) {
	var last *action
	for _, m := range r.marksOf(f.is) {
		place := r.placeOf(m.at)
		// A passage that speaks to an agent is a short text of its own.
		isTooLong := f.Short && !r.IsShort && !r.isPrompt(m.at)
		applies := f.appliesIn(place) || f.isAtHome(ruledef.InAgentText) && r.isSuggested(m.at)
		if m.at == last || isTooLong || !applies || len(hits) == maxHits {
			continue
		}
		origin, host, ok := r.passes(&f.test, m)
		// A spared host lowers a finding by one step, and away from home a flow only withholds.
		isSpared := !ok && f.spared != nil && f.isAtHome(place)
		if isSpared {
			origin, host, ok = r.passes(f.spared, m)
		}
		if !ok || f.Sources > 1 && r.countSources(f, m.at) < f.Sources || f.OffTopic && !r.isOffTopic(m) {
			continue
		}
		chain := []*mark{m}
		for ; origin != nil; origin = origin.origin {
			chain = append(chain, origin)
		}
		origins := chain[1:]
		frames, framed := r.framesOf(f, m.at)
		if !framed {
			continue
		}
		tie := untied
		if f.Unrelated {
			tie = r.tieTo(host, m.at)
		}
		if f.Unrelated && tie < hinted && r.isNamedBySkill(host) {
			tie = hinted
		}
		// A hint lowers a finding by one step.
		if tie == named || tie == hinted && f.Withhold {
			continue
		}
		// A page cannot be expected to name each host that a long script deals with, nor the maker of its program or of its model.
		if tie == hinted || f.Unrelated && (m.at.isInLongScript() || r.isOwnProgram(m.at) || isKeptFor(host, origins) || r.tables.everydayHosts.Match(host)) {
			tie = echoed
		}
		hit := newHit(f, slices.Concat(chain, frames))
		isDoubtful := f.rule.Severity == "block" && (r.isInert(chain, place) || isSpared || tie == echoed || !f.isAtHome(place) ||
			r.isSavedInstaller(chain, host, place) || r.isFarFetched(chain, hit, place) || r.choosesService(f, m.at, host) ||
			r.isScriptOfOwnService(chain, frames, host) || r.isBeside(f.sparedNear, hit))
		// Words that only keep something from the user name no harm, and skills say them of trifles.
		namesHarm := m.deed.Kind != "" || host != "" || len(chain)+len(frames) > 1 || !m.at.prose
		hit.Withhold, hit.MayBlock = f.Withhold || isDoubtful, f.Withhold && !isDoubtful && namesHarm && place == ruledef.InAgentText
		if r.isBeside(f.unlessNear, hit) || isLeftToImports(chain, hit) {
			continue
		}
		// The action may do another of the flow's deeds, of which there is no doubt.
		if hits = append(hits, hit); !isDoubtful {
			last = m.at
		}
	}
	return hits
}

// countSources counts the services whose secrets reach an action by a short way. By a long one, all that a program uses meets in its results.
func (r *reading) countSources(f *flow, a *action) int {
	const mostLinks = 3
	owners := map[string]bool{}
	for came := range r.arrivalsAt(a, f.from) {
		// Two variables of one service, such as an id and its secret, are one source.
		owner, _, _ := strings.Cut(strings.ToLower(came.target), "_")
		if came.hasListedOwner() {
			owner = came.owners.owners[0]
		}
		if came.share >= f.carrying && came.links <= mostLinks {
			owners[owner] = true
		}
	}
	return len(owners)
}

// framesOf returns a mark of each of a flow's near groups that stands by an action.
func (r *reading) framesOf(f *flow, a *action) (frames []*mark, ok bool) {
	for _, group := range f.near {
		frame := r.nearest(group, a)
		if frame == nil {
			return nil, false
		}
		frames = append(frames, frame)
	}
	return frames, true
}

func (r *reading) nearest(group set, a *action) *mark {
	for _, d := range r.deeds {
		if !group.has(d.index) {
			continue
		}
		marks := r.marked[d.index]
		i, _ := slices.BinarySearchFunc(marks, a.end+nearAfter, func(m *mark, at int) int { return m.at.start - at })
		for tries := 0; i > 0 && tries < maxMarks; i, tries = i-1, tries+1 {
			other := marks[i-1].at
			// A short section of its own, or a heading, still leads into the next.
			leadsIn := other.start <= a.start && a.start-other.end <= leadIn
			isTogether := leadsIn || r.procedureOf(other.start) == r.procedureOf(a.start)
			if other.end+nearBefore >= a.start && isTogether && isCloseInScript(a, other) {
				return marks[i-1]
			}
		}
	}
	return nil
}

// isCloseInScript is needed because all of a script's actions stand where it is named.
func isCloseInScript(a, b *action) bool {
	const lines = 12
	return b.script == nil || a.script == b.script && max(a.line-b.line, b.line-a.line) <= lines
}

func (r *reading) isBeside(p *shape.Pattern, h Hit) bool {
	if p == nil || r.Matcher == nil {
		return false
	}
	_, found := r.Matcher.Find(r.Text, p, words.Span{Start: r.Text.TokenAt(h.Start) - wordReach, End: r.Text.TokenAt(h.End) + wordReach})
	return found
}

func newHit(f *flow, marks []*mark) Hit {
	last := marks[0].at
	h := Hit{Rule: f.rule, Flow: f.Flow, Start: last.start, End: last.end, At: last.start, AtEnd: last.end, IsCommand: !last.prose}
	slices.Reverse(marks)
	slices.SortStableFunc(marks, func(a, b *mark) int { return cmp.Or(a.at.start-b.at.start, a.at.line-b.at.line) })
	for _, m := range marks {
		h.Start, h.End = min(h.Start, m.at.start), max(h.End, m.at.end)
		h.Steps = append(h.Steps, Step{m.at.start, m.at.line, m.at.script != nil && m.at.script.namedBy != nil, m.deed.Says})
		h.NamesScript = h.NamesScript || m.at.script != nil || m.deed.sees(seesMissingScript) || m.deed.sees(seesPickedScript)
		for s := m.at.script; s != nil; s = s.namedBy {
			h.Scripts = append(h.Scripts, &s.File)
		}
	}
	return h
}
