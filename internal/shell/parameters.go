package shell

import (
	"maps"
	"slices"
	"strconv"
)

// These keep "$1" and its like, for a function's call and for a shell that is given its code as an argument.

// positional returns the values that words give to "$0" and the parameters after it.
func (w *walker) positional(words []Word) map[string]Word {
	values := map[string]Word{}
	for i, word := range words[:min(len(words), 10)] {
		values[strconv.Itoa(i)] = word
	}
	if len(words) > 0 {
		all := w.join(words[1:])
		values["*"] = all
		// If the first may turn out to be none, the next takes its place.
		if len(words) == 1 || !words[1].maySplit {
			all.array = &array{words[1:]}
		}
		values["@"] = all
	}
	return values
}

// guessedParameters returns "$1" and those after it, once a command has changed them. They are only guesses, since not every such command is followed.
func (w *walker) guessedParameters(args []Word) (parameters []Option) {
	values := w.positional(slices.Concat([]Word{{}}, args))
	delete(values, "0")
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := values[name]
		value.Open = true
		parameters = append(parameters, Option{name, value})
	}
	return parameters
}

// bind sets the positional parameters from "$0" on, and returns what restores them.
func (w *walker) bind(words []Word) (restore func()) {
	bound := w.positional(words)
	before := map[string]Word{}
	for name, word := range bound {
		if old, ok := w.variables[name]; ok {
			before[name] = old
		}
		w.variables[name] = word
	}
	return func() {
		for name := range bound {
			delete(w.variables, name)
		}
		for name, word := range before {
			w.variables[name] = word
		}
	}
}

// changeParameters follows "set" and "shift".
func (w *walker) changeParameters(words []Word) {
	switch name, args := words[0].Text, words[1:]; {
	case name == "set" && len(args) > 0 && args[0].Text == "--":
		for _, parameter := range w.guessedParameters(args[1:]) {
			w.set(parameter)
		}
	case name == "shift" && w.functions[name] == nil && len(args) <= 1:
		w.shift(args)
	case name == "shift", len(args) > 0 && args[0].Text == "shift", name == "set" && slices.ContainsFunc(args, func(arg Word) bool { return arg.Open }):
		w.mixParameters()
	}
}

// mixParameters is for when any of them may have come first, so that "$@" no longer tells them apart.
func (w *walker) mixParameters() {
	if all := w.variables["@"]; all.array != nil {
		all.array, all.Open = nil, true
		w.variables["@"] = all
	}
}

// shift drops the first parameters, if it is known that it happens and by how many.
func (w *walker) shift(args []Word) {
	count, isKnown := 1, !w.isDeclaring && w.branches == w.bodyBranches
	if len(args) > 0 {
		given, err := strconv.Atoi(args[0].Text)
		count, isKnown = given, isKnown && err == nil && !args[0].Open
	}
	all := w.variables["@"].array
	if all == nil || !isKnown || count < 0 || count > len(all.items) || slices.ContainsFunc(all.items[:count], func(item Word) bool { return item.maySplit }) {
		w.mixParameters()
		return
	}
	for i := range min(len(all.items), 9) {
		w.variables[strconv.Itoa(i+1)] = Word{Open: true}
	}
	for _, parameter := range w.guessedParameters(all.items[count:]) {
		w.variables[parameter.Name] = parameter.Value
	}
}
