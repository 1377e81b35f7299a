package shell

import "mvdan.cc/sh/v3/syntax"

// enterFunction returns what ends the local variables of a function, whose body stands within so many branches.
func (w *walker) enterFunction(body *syntax.Stmt, branches int) (leave func()) {
	// A subshell is read as a branch, but one that is the whole body always runs.
	if body != nil {
		if _, isSubshell := body.Cmd.(*syntax.Subshell); isSubshell {
			branches++
		}
	}
	outer, outerBranches := w.hidden, w.bodyBranches
	w.hidden, w.bodyBranches = map[string]*Word{}, branches
	return func() {
		for name, earlier := range w.hidden {
			if delete(w.variables, name); earlier != nil {
				w.variables[name] = *earlier
			}
		}
		w.hidden, w.bodyBranches = outer, outerBranches
	}
}

// hide keeps the value that a variable has outside its function, if a command declares it local.
// A declaration in a branch may not happen, and what the function then assigns would last.
func (w *walker) hide(declaration *syntax.DeclClause, name string) {
	if _, isHidden := w.hidden[name]; isHidden || w.hidden == nil || w.branches > w.bodyBranches || declaration.Variant.Value != "local" {
		return
	}
	w.hidden[name] = nil
	if earlier, isSet := w.variables[name]; isSet {
		w.hidden[name] = &earlier
	}
}
