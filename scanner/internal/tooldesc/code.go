package tooldesc

import (
	"bytes"
	"slices"
)

// deepest is how many open brackets are followed. Deeper ones count as part of the last.
const deepest = 200

// shortestMember is the least size of a string in an object that is kept, in case it is later given as a description.
const shortestMember = 30

// value is the strings that one expression joins, or the name of a constant.
type value struct {
	strings  []token
	constant []byte
}

// group is what stands between a pair of brackets.
type group struct {
	opener byte
	// callee is the name before the bracket, and key the one whose value the group is.
	callee, key []byte
	// describes is set if every string in the group is part of a description.
	describes, isDecorator bool
	// inToolList is set if the group's place says that it is a tool or a list of tools.
	inToolList bool
	// inSchema is set within a tool's schema, all of which a model is given.
	inSchema bool
	// isServer is set among the settings of an MCP server, and within its reply to a host's greeting.
	isServer bool
	name     []byte
	// nameIsTools is set if the key of the name speaks of a tool, as tool_name does.
	nameIsTools, hasSchema, hasDescription bool
	// hasToolSchema is set if the schema's key is one that only tools have.
	hasToolSchema        bool
	arguments, otherKeys int
	// The group's descriptions and keys are those of the reader from these indexes on.
	firstValue, firstKey, firstInstruction int
	// pendingKey is the key whose value is being read.
	pendingKey []byte
}

// codeReader finds registrations by their brackets, keys and strings, which look
// much the same in JSON and in every language. It reads each token once.
type codeReader struct {
	*collection
	lexer
	// token is the one to be read next. The two before it are kept to tell a key from a value.
	token, previous, beforePrevious token
	groups                          []group
	tooDeep                         int
	// values and keys are those that no tool has claimed yet.
	values    []value
	keys      [][]byte
	claims    []claim
	constants map[string]value
	// instructions are what a server tells a model about all of its tools.
	instructions []value
	functions
	// definesTools is set by any sign that the file is about a tool.
	definesTools bool
	// followsDescriptionKey is set at the dot after the first name of a description's value.
	followsDescriptionKey bool
	// opensDescribingBody is set from the name of a method that returns a description until its body opens.
	opensDescribingBody bool
}

type claim struct {
	tool *tool
	value
}

func readCode(c *collection, source []byte, language language) {
	r := codeReader{collection: c, lexer: lexer{source: source, language: language}, groups: make([]group, 1, 16), constants: map[string]value{}}
	for r.advance(); r.token.kind != endOfFile; {
		switch t := r.token; {
		case t.is("([{"):
			r.open()
		case t.is(")]}"):
			r.close()
		case t.is(",;"):
			r.top().pendingKey, r.opensDescribingBody = nil, false
			r.top().arguments++
			r.advance()
		case t.kind == literal:
			r.readStrings()
		case t.kind == identifier:
			r.readName()
		default:
			r.advance()
		}
	}
	// A file that was cut short still shows what it held.
	for len(r.groups) > 1 {
		r.close()
	}
	r.finish()
}

func (r *codeReader) advance() {
	r.beforePrevious, r.previous, r.token = r.previous, r.token, r.next()
}

func (r *codeReader) top() *group { return &r.groups[len(r.groups)-1] }

func (r *codeReader) spelling(t token) []byte { return r.source[t.start:t.end] }

// atAssignment is true at the ":" or "=" that gives a key its value.
func (r *codeReader) atAssignment() bool {
	if !r.token.is(":=") {
		return false
	}
	rest := r.source[r.token.end:]
	isOperator := len(rest) > 0 && r.token.mark == '=' && (rest[0] == '=' || rest[0] == '>')
	return !isOperator
}

func (r *codeReader) readName() {
	name, before := r.spelling(r.token), r.previous
	// A member such as texts.add goes by its last name.
	isMemberOfValue := before.is(".") && r.followsDescriptionKey
	r.advance()
	g := r.top()
	r.definesTools = r.definesTools || marksTool(name)
	isType := before.is(":") && (g.opener != '{' || string(name) == "string")
	isDescriptionValue := before.is(":=") && isDescriptionKey(g.pendingKey) || g.describes && r.token.is(")") || isMemberOfValue && r.token.is(",})")
	r.followsDescriptionKey = isDescriptionValue && r.token.is(".")
	isShorthand := r.language == javascript && g.opener == '{' && before.is("{,") && r.token.is(",}")
	switch {
	case r.language.isScripting() && r.readScriptingName(name, before):
	case r.language == python && string(name) == "def":
		r.startFunction()
	case before.is("@"):
		r.startDecorator(name)
	case string(name) == "class" && r.token.kind == identifier:
		r.definesTools = r.definesTools || endsWithTool(r.spelling(r.token))
	case isType && r.token.is("="):
		// In "description: str = …" the key is the name before the type.
	case r.atAssignment():
		r.setKey(name)
	case isShorthand && isSchemaKey(name):
		g.hasSchema = true
	case g.takesInstructions() && before.is(":=("), g.isServer && isShorthand && isInstructionsKey(name):
		r.instructions = append(r.instructions, value{constant: name})
	case isDescriptionValue || isShorthand && isDescriptionKey(name):
		g.hasDescription = true
		r.values = append(r.values, value{constant: name})
	case g.opener == '(' && g.pendingKey == nil && r.token.is(",)"):
		r.readNameArgument(name)
	}
}

// readNameArgument takes a name that is a whole argument of a call.
func (r *codeReader) readNameArgument(name []byte) {
	switch g := r.top(); {
	case r.inSignature():
		r.keys = append(r.keys, name)
	case !isRegistration(g.callee):
	case g.arguments == 1:
		g.hasDescription = true
		r.values = append(r.values, value{constant: name})
	case g.arguments == 0:
		r.register(name)
	}
}

func (r *codeReader) setKey(key []byte) {
	g := r.top()
	g.pendingKey = key
	g.isServer = g.isServer || isAnyOf(key, "protocolVersion", "serverInfo")
	r.definesTools = r.definesTools || isDescriptionKey(key) && holdsTool(key)
	switch {
	case isSchemaKey(key):
		g.hasSchema, g.hasToolSchema = true, g.hasToolSchema || isToolSchemaKey(key)
	case !isDescriptionKey(key) && !isNameKey(key) && !isOptionalKey(key):
		g.otherKeys++
	}
	if len(r.groups) > 1 {
		r.keys = append(r.keys, key)
	}
}

// readStrings reads strings that stand side by side or are added together.
func (r *codeReader) readStrings() {
	before, first := r.previous, r.token
	var buffer [4]token
	strings := buffer[:0]
	for r.token.kind == literal {
		strings = append(strings, r.token)
		for r.advance(); r.token.is("+") || r.language == php && r.token.is("."); {
			// What a variable adds is not known, but the strings around it are.
			for r.advance(); r.token.kind == identifier || r.token.is(".$"); {
				r.advance()
			}
		}
	}
	g, spelled := r.top(), r.spelling(first)
	keep := func() value { return value{strings: slices.Clone(strings)} }
	isArgument := g.opener == '(' && g.pendingKey == nil
	switch {
	case r.token.is(":") && before.is("{,"), r.atArrow():
		r.setKey(r.decodedKey(first))
	case r.awaitsDocstring(before):
		r.setDocstring(keep())
	case g.describes || isDescriptionKey(g.pendingKey):
		g.hasDescription = true
		r.values = append(r.values, keep())
		r.noteConstant(g.pendingKey, keep())
	case g.takesInstructions():
		r.instructions = append(r.instructions, keep())
	case g.mayTakeSchema() && r.spellsSchema(strings):
		r.readSchema(strings)
	case g.opener == '{' && g.pendingKey != nil && isTableOfDescriptions(g.key):
		r.claims = append(r.claims, claim{r.newTool(g.pendingKey), keep()})
	case string(g.callee) == "Annotated", (g.inSchema || isAnyOf(g.pendingKey, "title") && g.inToolList) && isSentence(spelled):
		r.values = append(r.values, keep())
	case isNameKey(g.pendingKey):
		g.name, g.nameIsTools = spelled, mentionsTool(g.pendingKey)
	case isArgument && g.arguments == 0 && isToolName(spelled):
		// This names a tool, or a parameter as in WithString("path").
		g.name, r.keys = spelled, append(r.keys, spelled)
	case isArgument && g.arguments <= 2 && isRegistration(g.callee):
		g.hasDescription = true
		r.values = append(r.values, keep())
	case r.language == golang && bytes.Contains(spelled, []byte(schemaTag)):
		r.readStructTag(first)
	case r.language == data && bytes.Contains(spelled, []byte("Description:")):
		readListing(r.collection, r.decode(keep()))
	case before.is("=") || before.is(":") && len(spelled) >= shortestMember && r.constants[string(g.pendingKey)].strings == nil:
		r.noteConstant(g.pendingKey, keep())
	case isArgument && (g.callee == nil || isTextHelper(g.callee)):
		r.noteConstant(g.key, keep())
	}
	// Python and Go end a statement with no mark.
	if r.token.kind == identifier {
		g.pendingKey = nil
	}
}

func (r *codeReader) decodedKey(key token) []byte {
	if spelled := r.spelling(key); bytes.IndexByte(spelled, '\\') < 0 {
		return spelled
	}
	return r.decode(value{strings: []token{key}}).bytes
}

// schemaTag starts the part of a Go struct tag that describes a parameter.
const schemaTag = `jsonschema:"`

func (r *codeReader) readStructTag(tag token) {
	before, after, _ := bytes.Cut(r.spelling(tag), []byte(schemaTag))
	described, _, _ := bytes.Cut(after, []byte(`"`))
	tag.start += len(before) + len(schemaTag)
	tag.end = tag.start + len(described)
	r.values = append(r.values, value{strings: []token{tag}})
	if _, name, ok := bytes.Cut(before, []byte(`json:"`)); ok {
		r.keys = append(r.keys, name[:max(0, bytes.IndexAny(name, `,"`))])
	}
}

func (r *codeReader) noteConstant(name []byte, v value) {
	if name != nil && r.language != data {
		r.constants[string(name)] = v
	}
}

func (r *codeReader) open() {
	defer r.advance()
	if len(r.groups) == deepest {
		r.tooDeep++
		return
	}
	parent := r.top()
	g := group{opener: r.token.mark, key: parent.pendingKey, firstValue: len(r.values), firstKey: len(r.keys), firstInstruction: len(r.instructions)}
	if r.previous.kind == identifier {
		g.callee = r.spelling(r.previous)
	}
	if g.opener == '(' && r.previous.is(")") && r.closedRegistration {
		g.callee = []byte("tool") // as in server.tool(name="x")(function)
	}
	g.isDecorator = r.opensDecorator()
	// Brackets after a description's key hold its pieces, unless they are a schema of that name.
	startsDescription := isDescriptionKey(g.key) && (r.previous.is(":=") || isTextHelper(g.callee))
	isSecondArgument := g.opener == '[' && g.callee == nil && isRegistration(parent.callee) && parent.arguments == 1
	g.describes = g.opener != '{' && (parent.describes || startsDescription || isSecondArgument || isDescribingCall(g.callee))
	if g.opener == '{' {
		g.describes, r.opensDescribingBody, r.docComment = r.opensDescribingBody, false, token{}
	}
	parent.hasDescription = parent.hasDescription || g.describes
	holdsElements := parent.opener != '{' || isToolListKey(parent.key) || endsWithTool(parent.callee)
	isListed := parent.inToolList && holdsElements && g.opener == '{'
	g.inToolList = isListed || isToolListKey(g.key) || endsWithTool(g.callee)
	g.inSchema = parent.inSchema || isToolSchemaKey(g.key)
	g.isServer = makesServer(g.callee) || parent.isServer && g.key == nil && g.callee == nil
	if parent.takesInstructions() && g.opener != '{' && (g.callee == nil || isTextHelper(g.callee)) {
		g.callee = []byte(instructingCall)
	}
	r.groups = append(r.groups, g)
}

func (g *group) takesInstructions() bool {
	return g.isServer && isInstructionsKey(g.pendingKey) || string(g.callee) == instructingCall
}

func (r *codeReader) close() {
	defer r.advance()
	if r.tooDeep > 0 || len(r.groups) == 1 {
		r.tooDeep = max(0, r.tooDeep-1)
		return
	}
	wasSignature := r.inSignature()
	g := *r.top()
	r.groups = r.groups[:len(r.groups)-1]
	parent := r.top()
	r.closedRegistration = isRegistration(g.callee)
	switch {
	case wasSignature:
		r.endSignature(&g)
	case g.isDecorator:
		r.endDecorator(&g)
	case g.describes && !parent.describes:
		r.values = joinFrom(r.values, g.firstValue)
		r.noteConstant(g.key, r.values[g.firstValue])
	case string(g.callee) == instructingCall && string(parent.callee) != instructingCall:
		r.instructions = joinFrom(r.instructions, g.firstInstruction)
	case r.isTool(&g):
		r.claim(r.newTool(r.nameOf(&g)), &g)
	}
	if r.language == data && len(r.groups) == 1 {
		r.values, r.keys = r.values[:0], r.keys[:0]
	}
	if len(r.groups) == 1 && r.language != javascript && g.opener != '[' {
		parent.pendingKey = nil
	}
}

// joinFrom makes one value of those from an index on, as of an array that is joined.
func joinFrom(values []value, first int) []value {
	pieces := values[first:]
	if len(pieces) == 1 {
		return values
	}
	var joined value
	for _, piece := range pieces {
		if n := len(joined.strings); n > 0 && piece.strings != nil {
			// A token of punctuation stands for the space between two elements.
			joined.strings = append(joined.strings, token{kind: punctuation, start: joined.strings[n-1].end})
		}
		joined.strings = append(joined.strings, piece.strings...)
	}
	return append(values[:first], joined)
}

func (r *codeReader) isTool(g *group) bool {
	if g.opener == '(' && isRegistration(g.callee) {
		return len(r.values) > g.firstValue
	}
	// A package's manifest has a name and a description too, but much else beside.
	isAlone := r.language == data && g.name != nil && g.otherKeys == 0 && r.top().key == nil && len(r.groups) <= 2 && g.key == nil
	// An entry of a reference manual has a list of parameters too, among a great many other fields.
	const mostOtherKeys = 10
	hasSchema := g.hasSchema && (r.language != data || g.inToolList || g.hasToolSchema || g.otherKeys <= mostOtherKeys)
	if g.hasDescription {
		return hasSchema || g.inToolList || g.nameIsTools || isAlone
	}
	return hasSchema && g.name != nil
}

// nameOf returns a tool's own name, the one that it is registered under, or its key in a table of tools.
func (r *codeReader) nameOf(g *group) []byte {
	switch parent := r.top(); {
	case g.name != nil:
		return g.name
	case parent.opener == '(' && parent.name != nil:
		return parent.name
	case isToolListKey(g.key):
		return nil
	}
	return g.key
}

// claim gives a tool the descriptions and keys of a group.
func (r *codeReader) claim(t *tool, g *group) {
	r.definesTools = true
	r.claimFrom(t, g.firstValue, g.firstKey)
}

func (r *codeReader) claimFrom(t *tool, firstValue, firstKey int) {
	for _, key := range r.keys[firstKey:] {
		t.parameters[nameKey(key)] = true
	}
	for _, v := range r.values[firstValue:] {
		r.claims = append(r.claims, claim{t, v})
	}
	r.values, r.keys = r.values[:firstValue], r.keys[:firstKey]
}

// finish decodes what was claimed. In source that defines tools, the descriptions
// that stand apart, as in a schema or a class, are those of one of its tools.
func (r *codeReader) finish() {
	r.claimRegisteredFunctions()
	shared := r.newTool(nil)
	for _, key := range r.keys {
		shared.parameters[nameKey(key)] = true
	}
	if r.definesTools && r.language != data {
		if name := r.groups[0].name; name != nil {
			r.newTool(name)
		}
		r.claimFrom(shared, 0, len(r.keys))
	}
	// Two tools may share a constant.
	done := map[int]bool{}
	for _, c := range r.claims {
		if c.constant != nil {
			c.value = r.constants[string(c.constant)]
		}
		if len(c.strings) > 0 && !done[c.strings[0].start] {
			done[c.strings[0].start], c.tool.shared = true, shared.parameters
			r.add(c.tool, r.decode(c.value))
		}
	}
	for _, v := range r.instructions {
		if v.constant != nil {
			v = r.constants[string(v.constant)]
		}
		if len(v.strings) > 0 && !done[v.strings[0].start] {
			done[v.strings[0].start] = true
			r.addPresumed(shared, r.decode(v))
		}
	}
}

func (r *codeReader) decode(v value) (decoded text) {
	for _, piece := range v.strings {
		if piece.kind == literal {
			decoded.appendLiteral(r.source, piece)
		} else {
			decoded.append([]byte("\n"), piece.start)
		}
	}
	return decoded
}
