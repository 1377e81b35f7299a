package deeds

import (
	"maps"
	"strconv"
	"strings"
)

const (
	// maxBrackets is how deep brackets are followed. Deeper ones are read as if they were not there.
	maxBrackets = 100
	// maxValue is how much of a value's text is kept.
	maxValue = 2000
	// placeholderPrefix starts the shell variable that stands in a value's text for an action's output.
	placeholderPrefix = "__action"
)

// value is what is known of an expression.
type value struct {
	// text is its constant part, with a placeholder for each other part.
	text string
	// from is the action that it comes out of, or nil.
	from *action
	// holder is the action of the variable that it is an item or a field of, at any depth.
	holder *action
	// key is the action of the computed key that it is the item under.
	key *action
	// awaited is the action that was read in its name's place, before the name had a value.
	awaited *action
	// folder is the action of the temporary folder that it is a path in.
	folder *action
	// name is the dotted name that it has as a module or a function, and word the name as it was written.
	name, word string
	// label is its keyword or key, and items are the values within its brackets.
	label string
	items []value
	// choices are the texts that it may be, where its own text tells no more than one of them.
	choices []string
	hosts   []string
	// peers are the hosts that an object was made for, or told to connect to.
	peers []string
	// function is set if it defines one.
	function *function
	// settles is the promise that takes whatever it is called with.
	settles *action
	// isDefault is set for what follows "=" within brackets, and isSpread for what follows "*" or "...".
	isDefault, isSpread bool
}

// codeReader follows values through names in one snippet. It reads statements once, in their order.
type codeReader struct {
	*reading
	lexer
	names     map[string]value
	functions map[string]*function
	calls     []call
	// imported holds what each name was imported as, whatever has been assigned to it since.
	imported map[string]string
	// classes holds the names of those that the program defines, of which lastClass came last.
	classes   map[string]bool
	lastClass string
	// outer holds the program's names, while one of its helpers is read again.
	outer       map[string]value
	rereadings  rereadings
	helperDepth int
	// inherited are the names that earlier snippets have set.
	inherited map[string]value
	// caller supplies the program's arguments and input, and printed is what it prints.
	caller  *action
	printed []*action
	// function is the one being defined, and callee the call whose arguments are being read.
	function *function
	callee   *action
	brackets int
	// elements are the texts of the list whose method the callee is. A callback may be given each.
	elements []string
	// blocks are those that the next token stands in, and indent is that of its line in Python.
	blocks []block
	indent int
	// opensClass is set from the word "class" to the start of its body.
	opensClass bool
	// hosts are those of all the snippet's strings.
	hosts []string
}

// readCode turns a program into actions, and returns those that it prints.
func (r *reading) readCode(code string, l language, caller *action) (printed []*action) {
	if r.limit != "" || r.depth > maxNesting {
		return nil
	}
	c := codeReader{reading: r, lexer: lexer{code: code, language: l}, names: map[string]value{}, functions: map[string]*function{}, classes: map[string]bool{}, caller: caller}
	if s := r.at.script; s != nil && s.reader == nil && r.at.line == 0 {
		s.reader, c.dialect = &c, dialectOf(s.Path)
	} else if r.depth == 0 {
		c.dialect = dialectOf(r.Path)
	}
	if r.depth == 0 && !IsScript(r.Path, r.text) {
		c.strays = r.straysIn(code, l)
		// The snippets of one procedure are one program, with prose between its parts.
		if procedure := r.procedureOf(r.at.base); procedure != r.earlierProcedure || r.earlierNames == nil {
			r.earlierNames, r.earlierProcedure = placesAmong(r.earlierNames), procedure
		}
		c.inherited = r.earlierNames
		defer maps.Copy(r.earlierNames, c.names)
	}
	first := len(r.actions)
	c.readAll()
	for _, a := range r.actions[first:] {
		if a.answers && len(a.hosts) == 0 {
			a.hosts, a.guessed = c.hosts, true
		}
	}
	r.linkLoosely(r.actions[first:])
	return c.printed
}

// placesAmong returns the names that hold an address or a path. Only those are kept past a heading, since the samples of a manual all call their data the same.
func placesAmong(names map[string]value) map[string]value {
	places := map[string]value{}
	for name, v := range names {
		if isPlace(v.text) {
			places[name] = v
		}
	}
	if len(places) > 4*maxMarks {
		clear(places)
	}
	return places
}

func (r *codeReader) readAll() {
	for r.take(); r.next.kind != endOfCode && r.limit == ""; r.take() {
		r.statements(false)
	}
	r.joinCalls()
}

func (r *codeReader) take() token {
	r.spend(tokenWork + (r.next.end-r.next.start)/2)
	return r.lexer.take()
}

// assign binds a name. Setting an item or adding to a value keeps what was in it.
func (r *codeReader) assign(target, v value, adds bool, how declaration) {
	isItem := target.word == "" && target.items == nil
	if target.holder != nil && v.function == nil {
		target.holder.feed(v.from, r.shareOf(target))
	}
	switch {
	case v.function != nil:
		r.functions[lastName(target.word)] = v.function
		// A handler such as "socket.onmessage" is given what its holder receives.
		if holder, _, isMember := strings.Cut(target.word, ".on"); isMember && len(v.function.parameters) > 0 {
			v.function.parameters[0].from.feed(r.names[holder].from, exact)
		}
	case (isItem || adds) && target.from != nil:
		holder := target.from
		if isItem && len(holder.inputs) > 0 {
			holder = holder.inputs[0].from
		}
		if adds {
			holder.feed(v.from, exact)
			r.extendList(target.word, v.items)
			r.extendText(target.word, v)
			if known := r.names[target.word]; known.from == holder && known.text == "" {
				known.text = placeholder(holder)
				r.names[target.word] = known
			}
		} else {
			holder.feed(v.from, r.shareOf(target))
			holder.feed(fileBehind(target.key, v.from), whole)
		}
	case target.word != "":
		// A second name for a function must not replace one that has that name already.
		if f := r.functionNamed(v); f != nil && r.functions[lastName(target.word)] == nil {
			r.functions[lastName(target.word)] = f
		}
		if v.from == nil && v.name == "" {
			// It is empty now, but may be filled.
			v.from = r.add(r.last.start, r.last.end)
		}
		v.label, v.holder, v.isDefault = "", nil, false
		r.bind(target.word, v, how)
	default:
		r.unpack(target.items, v, how)
	}
}

func firstOf(a, b string) string {
	if a != "" {
		return a
	}
	return b
}

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

func placeholder(a *action) string {
	if a == nil {
		return "${_}"
	}
	return "${" + placeholderPrefix + strconv.Itoa(a.index) + "}"
}

// actionNamed returns the action that the variable of a placeholder stands for, or nil.
func (r *reading) actionNamed(variable string) *action {
	number, isPlaceholder := strings.CutPrefix(variable, placeholderPrefix)
	if !isPlaceholder {
		return nil
	}
	if i, err := strconv.Atoi(number); err == nil && i >= 0 && i < len(r.actions) {
		return r.actions[i]
	}
	return nil
}
