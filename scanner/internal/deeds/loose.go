package deeds

import "slices"

// linkLoosely says that each of a program's requests may carry whatever private thing it takes whole.
// A language has more ways to pass a value on than can be followed, and an attacker needs only one of them.
func (r *reading) linkLoosely(program []*action) {
	var taken *action
	for _, a := range program {
		if !a.onlyUsed && !a.inString && slices.ContainsFunc(a.marks, isReadWhole) {
			if taken == nil {
				taken = r.addAt(a)
			}
			taken.feed(a, maybe)
		}
	}
	for _, a := range program {
		// A request that is given nothing but its address can carry nothing.
		if taken != nil && a.answers && slices.ContainsFunc(a.inputs, func(in link) bool { return !in.from.literal }) {
			a.feed(taken, maybe)
		}
	}
}
