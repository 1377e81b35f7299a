package deeds

import "slices"

// These follow a value that is one of several spelled-out texts: each of a list in turn, an entry of a table, or what a branch chose.

// choicesAmong returns the texts that any of some values may be.
func (r *codeReader) choicesAmong(values ...value) (choices []string) {
	if !r.canSpare() {
		return nil
	}
	for _, v := range afford(r.reading, values, 1) {
		if v.choices != nil {
			choices = append(choices, r.choicesOf(v, 1)...)
		} else if isWrittenOut(v) && len(v.items) == 0 {
			choices = append(choices, v.text)
		}
	}
	// Without this, each "a = a ? a : b" would double them.
	slices.Sort(choices)
	return slices.Compact(choices)
}

// choicesOf charges for going through a value's choices. There are none once no work can be spared.
func (r *codeReader) choicesOf(v value, workEach int) []string {
	if !r.canSpare() {
		return nil
	}
	r.spend(min(workEach*len(v.choices), r.Budget-r.reserve))
	return v.choices
}

// anyChoice reports whether a value passes a test as it stands, or as any text that it may be.
func (r *codeReader) anyChoice(test func(text string) bool) func(value) bool {
	return func(v value) bool { return test(v.text) || slices.ContainsFunc(r.choicesOf(v, 1), test) }
}

// spawnChoices reads the other commands that a call may start than the one that has been read.
func (r *codeReader) spawnChoices(a *action, v value, read string) {
	for _, command := range r.choicesOf(v, 1) {
		if command != read && r.canSpare() {
			r.readStarted(a, command)
		}
	}
}

// rereadElement reads the element of a comprehension again, now that the names of its loop are known.
func (r *codeReader) rereadElement(start, end int, item value) (again *action) {
	if end-start > maxPath || !slices.ContainsFunc(item.choices, r.isNamedByDeed) {
		return nil
	}
	return r.expression(r.code[start:end], token{start: start, end: end}).from
}
