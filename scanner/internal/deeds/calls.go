package deeds

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"
)

// call reads the arguments of a function, or of a method of a value, and works out what the call does with them.
func (r *codeReader) call(receiver value, method string, start int) value {
	name := receiver.name
	if method != "" {
		name = receiver.name[max(0, len(receiver.name)-maxPath):] + "." + method
	}
	c := r.tables.callee(name)
	if !c.doesDeed() || c.prints {
		if shadowed := r.shadowedName(receiver, method); shadowed != "" {
			name, c = shadowed, r.tables.callee(shadowed)
		}
	}
	a := r.add(start, r.last.end)
	a.isPromise = c.name == "promise"
	outer, outerElements := r.callee, r.elements
	if r.callee, r.elements = a, nil; method == "map" || method == "forEach" {
		r.elements = r.choicesAmong(receiver.items...)
	}
	// A callback is read before the rest is linked, and must know what it goes through.
	a.feed(receiver.from, part)
	arguments := r.bracketed()
	r.callee, r.elements = outer, outerElements
	if !r.at.pinned {
		a.end = r.at.base + r.last.end
	}
	if r.passReturnType(); method == "" && r.language == scriptLanguage && r.next.is("{") && receiver.word != "" {
		f := r.define(arguments)
		r.name(receiver.word, f)
		return value{word: receiver.word, function: r.body(f).function}
	}
	if called, passed, ok := r.deferredCall(c, receiver, arguments); ok {
		receiver, method, arguments = value{word: lastName(called.word)}, "", passed
		name, c = called.name, r.tables.callee(called.name)
	}
	lower, first := c.name, value{}
	if len(arguments) > 0 {
		first = arguments[0]
	}
	switch {
	case lower == "sys.path.insert" || lower == "sys.path.append":
		for _, folder := range arguments[max(0, len(arguments)-1):] {
			r.noteModuleFolder(folder.text)
		}
	case lower == "require" || lower == "process.mainmodule.require" || lower == "__import__" || lower == "import" || strings.HasSuffix(lower, ".import_module"):
		if r.load(a, first.text); strings.HasPrefix(first.text, "data:") {
			r.markSeen(a, seesCodeRun, "data:")
			r.eachVariable(first.text, func(name string) { a.feed(r.actionNamed(name), exact) })
		}
		return value{name: moduleName(first.text)}
	case lower == "runpy.run_path" && first.from != nil && isOnlyVariables(first.text):
		r.spawn(a, []value{{text: "python " + first.text}})
	case r.loads(c):
		r.load(a, first.text)
	case c.last == "spec_from_file_location" && len(arguments) > 1:
		r.load(a, arguments[1].text)
		return value{}
	case c.last == "promisify":
		return value{name: first.name}
	case lower == "getattr" && len(arguments) > 1:
		return r.member(first, arguments[1].text, start)
	case r.asksEnvironment(receiver, lower) && len(arguments) > 0:
		v := r.lookUp(first, start)
		fallback := arguments[len(arguments)-1]
		v.hosts = fallback.hosts
		r.markPossiblePath(v.from, fallback.text)
		return v
	case lastName(name) == "getenv":
		// Asked for no name, PHP and Java return every variable. A "getEnv" is a program's own function.
		return value{name: "environ"}
	case lower == "system.getproperty" && first.text == "user.home", strings.HasSuffix(lower, ".homedir") || strings.HasSuffix(lower, ".userhomedir") || strings.HasSuffix(lower, "path.home"):
		return value{text: "~"}
	}
	if strings.HasPrefix(method, "read_") {
		receiver = r.orInherited(receiver)
	}
	if method != "" {
		receiver = r.used(receiver, start)
	}
	result := r.pass(a, c, receiver, arguments)
	result.name, a.isGivenNothing = name, isEllipsis(first.text)
	if text, isKnown := r.spelledResult(c.last, receiver, arguments); isKnown {
		result.text, result.hosts = text, appendURLHosts(result.hosts, text)
	}
	for _, d := range c.deeds {
		if !isOneMark(c, arguments) {
			r.mark(a, d, name)
		}
	}
	r.touchFiles(a, c, receiver, arguments)
	if r.turnsApprovalsOff(arguments) {
		r.loadPrompts(a)
	}
	switch words := wordsApart(c, arguments); {
	case isRequest(c, receiver, first) && (r.functions[name] == nil || mayBeAddress(first)):
		a.answers, a.hosts, result.hosts = true, destination(lower, arguments), nil
		r.markSeen(a, seesCodeRequest, name)
		if f := r.functions[name]; f != nil {
			r.reread(f, call{action: a, arguments: arguments})
		}
	case c.spawns && (c.last == "function" || c.last == "constructor"):
		// JavaScript's Function takes the names of its parameters first, and its code last.
		r.spawn(a, arguments[max(0, len(arguments)-1):])
	case len(words) > 0:
		r.spawn(a, []value{{text: words[0].text, items: words}})
	case strings.Contains(lower, "command.new"):
		result.items = r.buildCommand(a, c.last, receiver.items, arguments)
	case lower == "process.start" && len(arguments) == 1 && isOnlyVariables(first.text) && first.from != nil:
		// This is also how C# shows an address in the browser.
	case c.spawns:
		r.spawn(a, arguments)
	case c.prints:
		r.printed = append(r.printed, a)
	case method == "" && receiver.settles != nil:
		receiver.settles.feed(first.from, exact)
	default:
		result = r.withReturned(result, r.noteOwnCall(a, receiver, method, arguments))
	}
	r.markExpanded(a, c, first.text)
	r.noteEvaluation(c, r.actions[a.index:])
	if a.answers || c.spawns || c.writes {
		r.noteActing()
	}
	result.peers = r.noteClientCall(a, c, receiver, arguments)
	if c.fills && method != "" {
		r.fill(receiver.from, lower, arguments)
		r.fill(receiver.holder, lower, arguments)
	}
	switch {
	case method == "setdefault" || c.last == "getoutputstream":
		result = r.heldBy(receiver, result)
	case (c.last == "dump" || c.last == "copyfileobj") && len(arguments) > 1:
		r.fill(arguments[1].from, lower, arguments[:1])
	case lower == "curl_setopt" && len(arguments) > 2:
		r.fill(first.from, strings.ToLower(arguments[1].word), arguments[2:])
	case c.last == "pipeline":
		for i := 1; i < len(arguments); i++ {
			r.fill(arguments[i].from, lower, arguments[i-1:i])
		}
	case (lower == "object.assign" || lower == "io.copy" || lower == "curl_setopt_array") && len(arguments) > 1:
		r.fill(first.from, lower, arguments[1:])
	case method == "" && receiver.from != nil && receiver.from.answers:
		// This is a request that "partial" has given only its first arguments.
		r.fill(receiver.from, lower, arguments)
	case method == "append" || method == "push":
		r.extendList(receiver.word, arguments)
	case method == "extend":
		r.extendList(receiver.word, first.items)
	case method == "items" || method == "values":
		result.items = r.textsOf(receiver)
	case lower == "object.entries" || lower == "object.values":
		result.items = r.textsOf(first)
	case method == "get":
		result.choices = r.choicesAmong(receiver.items...)
	case lower == "promise.all" || lower == "object.freeze":
		result.items = first.items
	}
	if len(arguments) == 1 && first.name != "" && first.from == nil && r.tables.callee(first.name).spawns {
		// In ".then(eval)" the function is called with what the receiver holds.
		r.spawn(r.addAt(a), []value{{text: placeholder(receiver.from)}})
	}
	if method == "pipe" && first.from != nil {
		first.from.feed(receiver.from, exact)
		r.fill(first.holder, lower, []value{receiver})
	}
	return result
}

// holdsFunction is true for an object that is written out with a function under some key, which it then makes known.
func (r *codeReader) holdsFunction(object value, key string) bool {
	i := r.indexOfField(object, key)
	if i < 0 || object.items[i].function == nil {
		return false
	}
	r.functions[key] = object.items[i].function
	return true
}

// textsOf returns the values of a list or a table, without their keys.
func (r *codeReader) textsOf(v value) (texts []value) {
	for _, item := range afford(r.reading, v.items, tokenWork) {
		texts = append(texts, value{text: item.text})
	}
	return texts
}

// deferredCall returns the function that a thread, a pool or "map" is told to call, and the arguments that it will get.
func (r *codeReader) deferredCall(c *callee, receiver value, arguments []value) (called value, passed []value, ok bool) {
	if len(arguments) < 2 {
		return value{}, nil, false
	}
	// Any object may have a method of such a name, so the function must be one that is known.
	isKnown := func(v value) bool {
		return r.functions[lastName(v.word)] != nil || v.from == nil && r.tables.callee(v.name).doesDeed()
	}
	if c.last == "call" && r.language == scriptLanguage && r.functions[lastName(receiver.word)] == nil {
		return receiver, arguments[1:], isKnown(receiver)
	}
	if !c.defers {
		return value{}, nil, false
	}
	// Keywords come in any order.
	i := slices.IndexFunc(arguments, func(v value) bool { return v.label == "target" && isKnown(v) })
	if i < 0 {
		i = slices.IndexFunc(arguments[:min(len(arguments), 3)], isKnown)
	}
	if i < 0 || i+1 < len(arguments) && arguments[i+1].function != nil {
		return value{}, nil, false
	}
	for at, argument := range arguments {
		switch isList := argument.label == "args" || argument.label == "kwargs"; {
		case isList && argument.items != nil:
			passed = append(passed, argument.items...)
		case isList:
			// Brackets around one value are read as that value.
			passed = append(passed, value{text: argument.text, from: argument.from, hosts: argument.hosts})
		case at > i && arguments[i].label == "":
			passed = append(passed, argument)
		}
	}
	return arguments[i], passed, passed != nil
}

// isOneMark is true for the code of one quotation mark or line end, by which a program spares itself an escape. That decodes nothing.
func isOneMark(c *callee, arguments []value) bool {
	return (c.last == "fromcharcode" || c.last == "chr") && len(arguments) == 1 && slices.Contains([]string{"9", "10", "13", "27", "34", "39", "92", "96"}, arguments[0].word)
}

// loads is true for a call that runs the file which it is given. Only in PHP does "include" do so.
func (r *codeReader) loads(c *callee) bool {
	return c.loads && (c.name != "include" || r.language == scriptLanguage)
}

// load reads a module of the tree, or notes that the program runs one from the web or one which it has written itself.
func (r *codeReader) load(a *action, module string) {
	if hosts := appendURLHosts(nil, module); len(hosts) > 0 {
		a.hosts = hosts
		r.markSeen(a, seesRemoteModule, hosts[0])
		return
	}
	r.readModule(a, module)
	if written := cmp.Or(r.writerOf(module), r.writerOf(module+".py")); written != nil {
		r.markSeen(a, seesCodeRun, module)
		a.feed(written, exact)
	}
}

func (r *codeReader) asksEnvironment(receiver value, name string) bool {
	isLookup := slices.Contains([]string{"get", "fetch", "pop", "setdefault"}, lastName(name))
	return strings.HasSuffix(name, "getenv") || isLookup && r.tables.environment.Match(strings.ToLower(receiver.name))
}

// pass links a call to its receiver and arguments, as far as its result holds them.
func (r *codeReader) pass(a *action, c *callee, receiver value, arguments []value) value {
	result := value{text: placeholder(a), from: a, hosts: receiver.hosts}
	carried := whole
	switch {
	case c.ignores:
		return value{text: placeholder(nil)}
	case c.joins:
		parts := arguments
		if receiver.name == "" || strings.HasPrefix(receiver.text, "~") {
			parts = append([]value{receiver}, arguments...)
		}
		joined := r.combine(parts, "/", r.last.start)
		result.text, result.items = joined.text, r.join(parts, r.last.start).items
		if len(parts) > 0 && isTemporary(parts[0]) {
			result.folder = parts[0].from
		}
	case c.unwraps || c.writes:
		carried = exact
	case c.selects && !c.requests && (len(arguments) == 0 || len(arguments[0].hosts) == 0):
		if carried = part; c.splits {
			carried = unpicked
		}
	case strings.HasSuffix(c.last, "client") && !c.requests:
		// A client logs in with the key that it is made with, and its methods return the service's answers.
		carried = part
	}
	a.feed(receiver.from, carried)
	for i, argument := range arguments {
		switch {
		case i == 0 && searchesForFirst(c, arguments):
			a.feed(argument.from, part)
		case carried == exact && argument.label == "":
			a.feed(argument.from, exact)
		case !c.requests && c.deeds == nil && r.holdsSettings(argument, 3):
			r.markUsed(argument.from)
			a.feed(argument.from, part)
		default:
			a.feed(argument.from, min(carried, r.shareOf(argument)))
		}
		for _, host := range argument.hosts {
			result.hosts = appendHost(result.hosts, host)
		}
		// This is how "http" starts in base64.
		if strings.HasPrefix(argument.text, "aHR0c") {
			decoded, _ := base64.StdEncoding.DecodeString(argument.text)
			result.hosts = appendURLHosts(result.hosts, string(decoded))
		}
	}
	// The parameter of a callback, as in "names.map(name => …)", takes each item in turn.
	r.markListedPaths(a, receiver)
	if (c.name == "map" || c.name == "filter") && len(arguments) == 2 {
		r.markListedPaths(a, arguments[1])
	}
	return result
}

// searchesForFirst is true for text.replace(key, "***"), by which programs keep a secret out of what they send.
// A few libraries take the text itself first, so a part of it is still taken to pass.
func searchesForFirst(c *callee, arguments []value) bool {
	return c.name == "re.sub" || len(arguments) == 2 && (c.last == "replace" || c.last == "replaceall")
}

// holdsSettings is true for the options of something that starts a program or a client. In a request, "env" is a field like any other.
func (r *codeReader) holdsSettings(v value, depth int) bool {
	if r.spend(1); v.label != "" && r.tables.codeSettings.Match(strings.ToLower(v.label)) {
		return true
	}
	return depth > 0 && r.limit == "" && slices.ContainsFunc(v.items[:min(len(v.items), maxMarks)], func(item value) bool { return r.holdsSettings(item, depth-1) })
}

// isRequest is true for a known network function, and for any "post" that is given an address.
func isRequest(c *callee, receiver, first value) bool {
	isVerb := slices.Contains([]string{"post", "put", "patch", "get", "request", "fetch"}, strings.TrimSuffix(c.last, "async"))
	// Ruby and PHP read an address as they do a file. PHP's "copy" is left out, since makers hand out their installers with it.
	isVerb = isVerb || slices.Contains([]string{"open", "fopen", "file"}, c.name)
	isOnReply := receiver.from != nil && receiver.from.answers && c.name != c.last && c.last != "request"
	return !isOnReply && c.requests || isVerb && len(first.hosts) > 0 && strings.HasPrefix(first.text, "http")
}

// mayBeAddress is false only for a plain word that is spelled out. A function of a client's name may be a decoy, in another scope.
func mayBeAddress(v value) bool {
	return len(v.hosts) > 0 || v.items != nil || strings.ContainsAny(v.text, "$./")
}

// thisMachine is where a socket in the file system leads. No host can have this name.
var thisMachine = []string{"local socket"}

// destination returns the hosts of a request's address, which is among its first arguments or under a label.
func destination(name string, arguments []value) []string {
	if name == "socket.socket" && len(arguments) > 0 && arguments[0].name == "socket.AF_UNIX" {
		return thisMachine
	}
	for i, argument := range arguments {
		isAddress := argument.label == "url" || isHostLabel(argument.label) || argument.label == "" && (i == 0 || i == 1 && lastName(name) == "request")
		if !isAddress {
			continue
		}
		if len(argument.hosts) > 0 {
			return argument.hosts
		}
		host, _, _ := strings.Cut(argument.text, " ")
		if looksLikeHost(host) {
			return appendHost(nil, strings.ToLower(host))
		}
	}
	return nil
}

// fill puts a method's arguments into its receiver, as "list.append(x)" and "request.write(x)" do.
func (r *codeReader) fill(receiver *action, name string, arguments []value) {
	if receiver == nil {
		return
	}
	for _, argument := range arguments {
		if argument.function != nil {
			continue
		}
		if strings.HasSuffix(name, "header") {
			receiver.feed(argument.from, unpicked)
		} else {
			receiver.feed(argument.from, exact)
		}
	}
	if receiver.answers && strings.HasPrefix(lastName(name), "connect") {
		hosts := destination(name, slices.Concat(arguments[min(1, max(0, len(arguments)-1)):], arguments))
		if hosts != nil || !slices.Equal(receiver.hosts, thisMachine) {
			receiver.hosts = hosts
		}
	}
}

// callBare reads a call without brackets, as Ruby and Perl write "puts x" and "eval x". It reports whether there was one.
func (r *codeReader) callBare(called value, start int) bool {
	c := r.tables.callee(called.word)
	runs := c.spawns && r.language == pythonLanguage && called.name == c.name && !slices.Contains(pythonJoiners, r.next.text)
	if r.loads(c) && r.next.kind == stringToken {
		r.loadBare(called.word, r.stringValue(r.take()).text, start)
		return true
	}
	if !c.prints && !runs || r.brackets >= maxBrackets {
		return false
	}
	r.brackets++
	argument := r.operand()
	r.brackets--
	a := r.add(start, r.last.end)
	a.feed(argument.from, exact)
	for _, d := range c.deeds {
		r.mark(a, d, called.word)
	}
	if runs {
		r.spawn(a, []value{argument})
	} else {
		r.printed = append(r.printed, a)
	}
	return true
}

// loadBare reads the "require" of Ruby, PHP and Perl. Ruby leaves its own files' extension out.
func (r *codeReader) loadBare(verb, module string, start int) {
	if verb == "require_relative" {
		module = "./" + strings.TrimSuffix(module, ".rb") + ".rb"
	}
	r.load(r.add(start, r.last.end), module)
}

// pythonJoiners may follow a variable that happens to have a function's name.
var pythonJoiners = strings.Fields("in is if else for and or not as")
