package deeds

import (
	"cmp"
	"slices"
	"strings"
)

// These follow data into and out of the functions that a snippet defines.

// function has an action for each parameter and for the result, which all of its calls share.
type function struct {
	parameters []value
	result     *action
	// items stand for those of the tuple or table that it returns, and paths are those that it spells out there.
	items []value
	paths []string
	// reader is that of the program which defines it.
	reader *codeReader
	body   string
	// acts is set if it starts a program, makes a request or writes a file, or calls a function that does.
	// reads is set if it reads a file or a variable of the environment.
	acts, reads bool
	// rest is the parameter that gathers all further arguments, counted from 1.
	rest int
}

type call struct {
	name string
	// function is set for one that is called where it is written.
	function  *function
	action    *action
	arguments []value
	// class is set for a method of an object. The call counts only if the program defines that class.
	class string
	// within is set for a method that a class calls on itself.
	within string
	// isOfModule is set for a method of something that the program does not define.
	isOfModule bool
	// isReread is set once the function has been read again with these arguments, and returned is what it then gave back.
	isReread bool
	returned *action
}

// joinCalls leads the arguments of the snippet's own functions into them, and their results out.
func (r *codeReader) joinCalls() {
	for _, c := range r.calls {
		f := r.functionOf(c)
		if f == nil {
			r.joinCallbacks(c)
			continue
		}
		if !c.isReread {
			c.returned = r.reread(f, c)
		}
		for i, argument := range c.arguments {
			if p, ok := f.parameterFor(i, argument); ok {
				p.from.feed(argument.from, exact)
			}
		}
		switch {
		case r.classes[c.name]:
			// An object holds what it was made from.
		case c.isOfModule && f.reader == r:
			// This is more likely a library's function that has the name of one of the program's own.
			c.action.feed(f.result, exact)
		default:
			c.action.inputs = []link{{f.result, exact}}
		}
		c.action.feed(c.returned, exact)
	}
}

// functionOf returns nil for a call of something that the program does not define.
func (r *codeReader) functionOf(c call) *function {
	if c.class != "" && !r.classes[c.class] {
		return nil
	}
	return cmp.Or(c.function, r.functions[firstOf(c.class, c.within)+"."+c.name], r.functions[c.name])
}

// functionNamed returns the program's own function that a bare name stands for, or nil.
func (r *codeReader) functionNamed(v value) *function {
	if v.word == "" || v.from != nil {
		return nil
	}
	return r.functions[v.word]
}

// noteOwnCall works out from its receiver which of the program's functions a call may be to, and returns that as noteCall does.
func (r *codeReader) noteOwnCall(a *action, receiver value, method string, arguments []value) *function {
	c := call{name: method, action: a, arguments: arguments}
	switch {
	case method == "" && receiver.function != nil:
		c.function = receiver.function
	case method != "" && receiver.name == "super":
		// The parent's method goes by its bare name.
	case method != "" && receiver.word == r.language.self():
		c.within = r.lastClass
	case method == "" || receiver.from == nil || r.holdsFunction(receiver, method):
		c.name, c.isOfModule = firstOf(method, receiver.word), method != "" && receiver.from == nil && !r.classes[receiver.word]
	case receiver.name != "" && !strings.Contains(receiver.name, "."):
		c.class = receiver.name
	default:
		if slices.ContainsFunc(arguments, func(v value) bool { return r.functionNamed(v) != nil }) {
			r.joinCallbacks(c)
		}
		return nil
	}
	return r.noteCall(c)
}

// noteCall keeps a call until all functions are known. It returns its function, if that is known already.
func (r *codeReader) noteCall(c call) *function {
	f := r.functionOf(c)
	if f != nil {
		if f.acts {
			r.noteActing()
		}
		c.returned, c.isReread = r.reread(f, c), true
	}
	r.calls = append(r.calls, c)
	return f
}

func (r *codeReader) noteActing() {
	if r.function != nil {
		r.function.acts = true
	}
}

func (r *codeReader) noteReading() {
	if r.function != nil {
		r.function.reads = true
	}
}

func (f *function) parameterFor(i int, argument value) (parameter value, ok bool) {
	if argument.label != "" {
		if i = slices.IndexFunc(f.parameters, func(p value) bool { return p.word == argument.label }); i < 0 {
			// The last parameter gathers the keywords that have none of their own.
			i = len(f.parameters) - 1
		}
	} else if f.rest > 0 {
		i = min(i, f.rest-1)
	}
	if i < 0 || i >= len(f.parameters) {
		return value{}, false
	}
	return f.parameters[i], true
}

// name makes a function known. A constructor is called by the name of its class.
func (r *codeReader) name(name string, f *function) {
	if name == "__init__" || name == "constructor" {
		name, r.blocks[r.home()].isConstructor = r.lastClass, true
	} else if home := r.home(); home > 0 && r.blocks[home-1].isClass {
		// Several classes may have a method of one name.
		r.functions[r.lastClass+"."+name] = f
	}
	r.functions[name] = f
}

// joinCallbacks leads a call's arguments into the functions that it is given by name, as a thread or a timer is.
func (r *codeReader) joinCallbacks(c call) {
	for _, argument := range c.arguments {
		f := r.functions[argument.word]
		if f == nil || c.class != "" || argument.word == "" {
			continue
		}
		if len(f.parameters) > 0 {
			f.parameters[0].from.feed(c.action, whole)
		} else if argument.from == nil {
			c.action.feed(f.result, whole)
		}
	}
}

// definition reads a function from its name on.
func (r *codeReader) definition() value {
	name := ""
	if r.next.kind == nameToken {
		name = r.take().text
	}
	if r.passTypeArguments(); !r.next.is("(") {
		return value{}
	}
	f := r.define(r.bracketed())
	if name != "" {
		r.name(name, f)
	}
	if r.language == pythonLanguage {
		// A snippet may have lost its indentation. Its function then runs on to the end.
		if r.function, f.body = f, indentedBelow(r.code, r.last.end); strings.TrimSpace(f.body) != "" {
			r.blocks[r.home()].indent = r.indent
		}
		return value{}
	}
	// Other languages have a return type there too, in forms of their own.
	r.passReturnType()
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

// define starts a function's block and binds its parameters. Those of a callback get whatever its call has.
func (r *codeReader) define(parameters []value) *function {
	f := &function{result: r.add(r.last.start, r.last.end), reader: r}
	f.result.shared = true
	b := r.enter(neverDedents)
	b.home = len(r.blocks) - 1
	for _, p := range parameters {
		fallback := p.text
		if p.isSpread && f.rest == 0 {
			f.rest = len(f.parameters) + 1
		}
		p = value{word: firstOf(p.label, p.word), items: p.items, from: r.add(r.last.start, r.last.end)}
		if p.word == "self" || p.word == "cls" {
			continue
		}
		p.from.shared = r.callee == nil
		p.from.feed(r.callee, exact)
		f.parameters = append(f.parameters, p)
		r.markPossiblePath(p.from, fallback)
		given := value{text: placeholder(p.from), from: p.from, choices: r.elements}
		if len(f.parameters) == 1 && r.callee != nil && r.callee.isPromise {
			given.settles = r.callee
		}
		r.assign(p, given, false, inFunction)
		r.elements = nil
	}
	return f
}

// body reads the body of a function that has just been defined, and ends its block.
func (r *codeReader) body(f *function) value {
	defer r.closeTo(r.home())
	defer func(callee *action, outer *function) {
		if r.callee = callee; callee != nil && outer != nil {
			// What a callback does is done by the function that hands it over.
			outer.acts, outer.reads = outer.acts || f.acts, outer.reads || f.reads
		}
	}(r.callee, r.function)
	r.function, r.callee = f, nil
	defer func(start int) {
		if f.body = r.code[start:max(start, r.last.end)]; len(f.body) <= longestHelper && !strings.HasPrefix(f.body, "{") {
			f.body = "return " + f.body
		}
	}(r.next.start)
	if r.next.is("{") {
		r.bracketed()
	} else if r.brackets++; r.brackets <= maxBrackets {
		r.noteReturned(f, r.statement(false))
		r.brackets--
	} else {
		r.brackets--
	}
	return value{text: placeholder(f.result), from: f.result, function: f}
}
