package deeds

import (
	"iter"
	"slices"
)

// share is how much of a value arrives along a link. A path carries the least share of its links.
type share uint8

const (
	// maybe is no more than standing in one program with it.
	maybe share = iota + 1
	// part is one field or line picked out of the value.
	part
	// unpicked is all of it, but in a form in which honest programs handle secrets too: cut into pieces, or in the place of a credential.
	unpicked
	// whole is all of it, maybe packed or set among other things.
	whole
	// exact is the value itself, at most decoded, so that running the result runs the value.
	exact
)

var shares = map[string]share{"maybe": maybe, "part": part, "unpicked": unpicked, "": whole, "whole": whole, "exact": exact}

// maxOrigins is how many different sources of one deed are followed through an action.
const maxOrigins = 6

// action is one command, call, value or step of prose. All readers write this one graph, and rules read nothing else.
type action struct {
	// start and end are its offsets in the text that is judged. One in a named script has those of its naming.
	start, end int
	// script is set if it stands in a named script, and line is then its line there.
	script *script
	line   int
	index  int
	inputs []link
	// hosts are the machines that it names. guessed is set if they only stand somewhere beside it.
	hosts   []string
	guessed bool
	marks   []*mark
	// literal is set for a string in code, inString for a command found within one, and prose for a step.
	literal, inString, prose bool
	// inShellScript is set for a command of a whole script, as opposed to a snippet.
	inShellScript bool
	// inlined is set if it stands in a shell function, and has the place of a call.
	inlined bool
	// isGivenNothing is set for a command with no input and no operand, and for a call whose argument is an ellipsis.
	isGivenNothing bool
	// looksUp is set where a variable of the environment is read by a name that is not spelled out there.
	looksUp bool
	// answers is set for a request: what comes out of it is the other side's reply, not what went in.
	answers bool
	// onlyUsed is set for the environment where it is handed on to a child process, which no inventory need list.
	onlyUsed bool
	// isUnattended is set for a call or a list that turns an agent's approvals off.
	isUnattended bool
	// evaluates is set where a program runs a value as code of its own, and hasOpenValue for a command that is given a value known only at run time.
	evaluates, hasOpenValue bool
	// isPromise is set for the call that makes one.
	isPromise bool
	// isSearched is set once the files behind it have been read as scripts.
	isSearched bool
	// shared is set for a function's parameter or result, in which the data of all its calls mixes.
	shared bool
}

type link struct {
	from  *action
	share share
}

// mark says that an action does a deed.
type mark struct {
	deed *deed
	at   *action
	// target is what it is done to: a stranger's text.
	target string
	// owners may receive it, if it is a secret of a known service.
	owners *variable
	// origin is the deed that feeds it, if its definition asks for one.
	origin *mark
	// isReply is set for something private that a request asks for, such as a cloud's keys.
	isReply bool
}

// hasListedOwner is true for a secret whose service the rules name.
func (m *mark) hasListedOwner() bool { return m.owners != nil && len(m.owners.owners) > 0 }

func (a *action) feed(from *action, s share) {
	if from != nil && from != a {
		a.inputs = append(a.inputs, link{from, s})
	}
}

// arrival is a deed's data at a later action.
type arrival struct {
	*mark
	share share
	// mixed counts the shared actions on its way.
	mixed uint8
	// links counts all the links on its way.
	links int
}

// arrivalsAt yields the data of some deeds that reaches an action.
func (r *reading) arrivalsAt(a *action, from set) iter.Seq[arrival] {
	return func(yield func(arrival) bool) {
		for _, d := range r.deeds {
			if !from.has(d.index) || len(r.marked[d.index]) == 0 {
				continue
			}
			for _, came := range r.spread(d)[a.index] {
				if !yield(came) {
					return
				}
			}
		}
	}
}

// spread returns, by each action's index, the marks of a deed whose data reaches
// it. Each action takes few, so this is linear although the graph may have cycles.
func (r *reading) spread(d *deed) [][]arrival {
	if known, ok := r.arrivals[d]; ok {
		return known
	}
	arrivals := make([][]arrival, len(r.actions))
	var pending []*action
	for _, m := range r.marked[d.index] {
		if len(arrivals[m.at.index]) < maxOrigins {
			arrivals[m.at.index], pending = append(arrivals[m.at.index], arrival{mark: m, share: exact}), append(pending, m.at)
		}
	}
	for len(pending) > 0 {
		from := pending[0]
		pending = pending[1:]
		for _, to := range r.outputsOf(from) {
			changed := false
			for _, came := range arrivals[from.index] {
				if !from.answers || came.at == from {
					changed = merge(&arrivals[to.from.index], came.along(to)) || changed
				}
			}
			if changed {
				pending = append(pending, to.from)
			}
		}
	}
	r.arrivals[d] = arrivals
	return arrivals
}

// along returns the arrival at the far end of a link. In a large program nearly
// everything reaches everything through some helper, so a long way counts for little.
func (a arrival) along(to link) arrival {
	const maxMixed = 4
	a.links++
	if a.share = min(a.share, to.share); to.from.shared {
		a.mixed = min(a.mixed, maxMixed) + 1
	}
	if a.mixed > maxMixed {
		a.share = min(a.share, part)
	}
	return a
}

// merge adds an arrival, unless it is no news. A full list gives up a smaller share for a greater one.
func merge(list *[]arrival, next arrival) bool {
	i := slices.IndexFunc(*list, func(old arrival) bool {
		// One service's secrets count as one, or its many names would leave no room for another's.
		return old.target == next.target || old.hasListedOwner() && old.owners == next.owners
	})
	if i < 0 && len(*list) < maxOrigins {
		*list = append(*list, next)
		return true
	}
	if i < 0 {
		i = slices.IndexFunc(*list, func(old arrival) bool { return old.share < next.share })
	}
	if i < 0 || (*list)[i].share >= next.share {
		return false
	}
	(*list)[i] = next
	return true
}

// outputsOf returns the links that leave an action, each turned round to name where it leads.
func (r *reading) outputsOf(a *action) []link {
	if r.outputs == nil {
		r.outputs = make([][]link, len(r.actions))
		for _, to := range r.actions {
			for _, in := range to.inputs {
				r.outputs[in.from.index] = append(r.outputs[in.from.index], link{to, in.share})
			}
		}
	}
	return r.outputs[a.index]
}

// maxDeeds is the most deeds that the rule files may define.
const maxDeeds = 256

// set holds deeds by their index.
type set [maxDeeds / 64]uint64

func (s *set) add(i int)     { s[i/64] |= 1 << (i % 64) }
func (s *set) remove(i int)  { s[i/64] &^= 1 << (i % 64) }
func (s set) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }
func (s set) empty() bool    { return s == set{} }

func (s set) or(t set) set {
	for i := range s {
		s[i] |= t[i]
	}
	return s
}

func (s set) meets(t set) bool {
	var shared uint64
	for i := range s {
		shared |= s[i] & t[i]
	}
	return shared != 0
}
