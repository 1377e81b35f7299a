package deeds

import "slices"

// A language has more ways to pass a value on than can be followed, and an attacker needs only one of them.
// So within one program, whatever could do harm together is also linked by the least share.

// linkLoosely leads private data into a program's requests, and the results of its deeds into the code that it evaluates.
func (r *reading) linkLoosely(program []*action) {
	r.linkEach(program, takesPrivateData, func(a *action) bool { return a.answers && isComputed(a) })
	r.linkEach(program, bringsCode, func(a *action) bool { return a.evaluates })
}

func (r *reading) linkEach(program []*action, isSource, isSink func(*action) bool) {
	if !slices.ContainsFunc(program, isSink) {
		return
	}
	// One action between them keeps the links as few as the actions.
	var between *action
	for _, a := range program {
		if a.inString || !isSource(a) {
			continue
		}
		if between == nil {
			between = r.addAt(a)
		}
		between.feed(a, maybe)
	}
	for _, a := range program {
		if isSink(a) {
			a.feed(between, maybe)
		}
	}
}

func takesPrivateData(a *action) bool {
	return !a.onlyUsed && slices.ContainsFunc(a.marks, isReadWhole)
}

// bringsCode is true for any deed, since the rules say which ones count.
func bringsCode(a *action) bool { return len(a.marks) > 0 && !a.evaluates }

// isComputed is false for a request that is given nothing but constants, and so can carry nothing.
func isComputed(request *action) bool {
	return request.hasOpenValue || slices.ContainsFunc(request.inputs, func(in link) bool { return !in.from.literal })
}

// noteEvaluation marks what a call of the language's own evaluator runs. Programs start commands through helpers all the time, so those are left out.
func (r *codeReader) noteEvaluation(c *callee, started []*action) {
	isEvaluator := c.last == "eval" || c.last == "function" || c.last == "exec" && r.language == pythonLanguage
	if !c.spawns || !isEvaluator {
		return
	}
	for _, a := range started {
		a.evaluates = a.evaluates || slices.ContainsFunc(a.marks, func(m *mark) bool { return m.deed.sees(seesCodeRun) })
	}
}
