package tooldesc

// functions is the part of a codeReader that follows Python's decorators and docstrings.
type functions struct {
	// decorator is set from a tool's decorator until its function's signature ends.
	decorator *group
	// decoratorEnd is where the name of the last tool decorator ends.
	decoratorEnd int
	// signatureDepth is the depth of the signature that is being read, or zero.
	signatureDepth int
	// current is the last function, until its body begins.
	current *function
	// undecorated are the functions with docstrings, and registered the names that were passed to a registration.
	undecorated        []*function
	registered         nameSet
	closedRegistration bool
}

type function struct {
	name       []byte
	tool       *tool
	parameters [][]byte
	docstring  value
}

// startDecorator reads the dotted name after "@".
func (r *codeReader) startDecorator(name []byte) {
	for r.token.is(".") {
		if r.advance(); r.token.kind == identifier {
			name = r.spelling(r.token)
			r.advance()
		}
	}
	if r.language == python && isRegistration(name) && len(r.groups) == 1 {
		r.decorator, r.decoratorEnd = &group{firstValue: len(r.values), firstKey: len(r.keys)}, r.previous.end
	}
}

func (r *codeReader) opensDecorator() bool {
	return r.decorator != nil && r.token.start == r.decoratorEnd
}

func (r *codeReader) endDecorator(g *group) {
	if r.decorator != nil {
		r.decorator.name = g.name
	}
}

func (r *codeReader) startFunction() {
	if r.token.kind == identifier && len(r.groups) == 1 {
		r.current, r.signatureDepth = &function{name: r.spelling(r.token)}, 2
		r.top().pendingKey = nil
	}
}

func (r *codeReader) inSignature() bool { return len(r.groups) == r.signatureDepth }

func (r *codeReader) endSignature(signature *group) {
	f := r.current
	r.signatureDepth = 0
	if r.decorator == nil {
		f.parameters = append(f.parameters, r.keys[signature.firstKey:]...)
		r.keys = r.keys[:signature.firstKey]
		return
	}
	if r.decorator.name != nil {
		f.name = r.decorator.name
	}
	f.tool = r.newTool(f.name)
	r.decorator.firstValue, r.decorator.firstKey = min(r.decorator.firstValue, len(r.values)), min(r.decorator.firstKey, len(r.keys))
	r.claim(f.tool, r.decorator)
	r.decorator = nil
}

// awaitsDocstring is true for a string that follows the colon of a signature.
func (r *codeReader) awaitsDocstring(before token) bool {
	return r.current != nil && len(r.groups) == 1 && before.is(":")
}

func (r *codeReader) setDocstring(docstring value) {
	f := r.current
	if r.current, r.signatureDepth = nil, 0; f.tool != nil {
		r.claims = append(r.claims, claim{f.tool, docstring})
	} else {
		f.docstring, r.undecorated = docstring, append(r.undecorated, f)
	}
}

// register notes a function that is passed to a registration, as in add_tool(search).
func (r *codeReader) register(name []byte) {
	if r.registered == nil {
		r.registered = nameSet{}
	}
	r.registered[string(name)] = true
}

func (r *codeReader) claimRegisteredFunctions() {
	for _, f := range r.undecorated {
		if !r.registered[string(f.name)] {
			continue
		}
		t := r.newTool(f.name)
		for _, parameter := range f.parameters {
			t.parameters[nameKey(parameter)] = true
		}
		r.claims, r.definesTools = append(r.claims, claim{t, f.docstring}), true
	}
}
