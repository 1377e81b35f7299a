package deeds

import (
	"slices"
)

// These follow data into and out of the functions that a snippet defines.

// function has an action for each parameter and for the result, which all of its calls share.
type function struct {
	parameters []value
	result     *action
}

type call struct {
	name      string
	action    *action
	arguments []value
}

// joinCalls leads the arguments of the snippet's own functions into them, and their results out.
func (r *codeReader) joinCalls() {
	for _, c := range r.calls {
		f := r.functions[c.name]
		if f == nil {
			r.joinCallbacks(c)
			continue
		}
		for i, argument := range c.arguments {
			if argument.label != "" {
				if i = slices.IndexFunc(f.parameters, func(p value) bool { return p.word == argument.label }); i < 0 {
					// The last parameter gathers the keywords that have none of their own.
					i = len(f.parameters) - 1
				}
			}
			if i >= 0 && i < len(f.parameters) {
				f.parameters[i].from.feed(argument.from, exact)
			}
		}
		c.action.inputs = []link{{f.result, exact}}
	}
}

// joinCallbacks leads a call's arguments into the functions that it is given by name, as a thread or a timer is.
func (r *codeReader) joinCallbacks(c call) {
	for _, argument := range c.arguments {
		if f := r.functions[argument.word]; f != nil && argument.word != "" && len(f.parameters) > 0 {
			f.parameters[0].from.feed(c.action, whole)
		}
	}
}

// definition reads a function from its name on.
func (r *codeReader) definition() value {
	name := ""
	if r.next.kind == nameToken {
		name = r.take().text
	}
	if !r.next.is("(") {
		return value{}
	}
	f := r.define(r.bracketed())
	if name != "" {
		r.functions[name] = f
	}
	if r.language == pythonLanguage {
		// Its body runs on to the next definition, as far as "return" is concerned.
		r.function = f
		return value{}
	}
	// A return type may stand before the body.
	for i := 0; i < maxMarks && !r.next.is("{") && !r.next.is("\n") && !isCloser(r.next); i++ {
		r.take()
	}
	return r.body(f)
}

// lambda reads one of Python's nameless functions from its parameters on.
func (r *codeReader) lambda() value {
	var parameters []value
	for ; (r.next.kind == nameToken || r.next.is(",")) && len(parameters) < maxMarks; r.take() {
		if r.next.kind == nameToken {
			parameters = append(parameters, value{word: r.next.text})
		}
	}
	if !r.next.is(":") {
		return value{}
	}
	r.take()
	return r.body(r.define(parameters))
}

// define binds a function's parameters. Those of a callback get whatever its call has.
func (r *codeReader) define(parameters []value) *function {
	f := &function{result: r.add(r.last.start, r.last.end)}
	f.result.shared, r.fallbackEnd = true, 0
	for _, p := range parameters {
		p = value{word: firstOf(p.label, p.word), items: p.items, from: r.add(r.last.start, r.last.end)}
		if p.word == "self" || p.word == "cls" {
			continue
		}
		p.from.shared = r.callee == nil
		p.from.feed(r.callee, exact)
		f.parameters = append(f.parameters, p)
		r.assign(p, value{text: placeholder(p.from), from: p.from}, false)
	}
	return f
}

func (r *codeReader) body(f *function) value {
	defer func(outer *function, callee *action) { r.function, r.callee = outer, callee }(r.function, r.callee)
	r.function, r.callee = f, nil
	if r.next.is("{") {
		r.bracketed()
	} else if r.brackets++; r.brackets <= maxBrackets {
		f.result.feed(r.statement(false).from, exact)
		r.brackets--
	} else {
		r.brackets--
	}
	return value{text: placeholder(f.result), from: f.result, function: f}
}
