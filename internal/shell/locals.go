package shell

import "mvdan.cc/sh/v3/syntax"

// enterFunction returns what ends the local variables of a function.
func (w *walker) enterFunction() (leave func()) {
	outer := w.hidden
	w.hidden = map[string]*Word{}
	return func() {
		for name, earlier := range w.hidden {
			if delete(w.variables, name); earlier != nil {
				w.variables[name] = *earlier
			}
		}
		w.hidden = outer
	}
}

// hide keeps the value that a variable has outside its function, if a command declares it local.
func (w *walker) hide(declaration *syntax.DeclClause, name string) {
	if _, isHidden := w.hidden[name]; isHidden || w.hidden == nil || declaration.Variant.Value != "local" {
		return
	}
	w.hidden[name] = nil
	if earlier, isSet := w.variables[name]; isSet {
		w.hidden[name] = &earlier
	}
}
