package deeds

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// promptLength is the length from which a string may be a prompt.
const promptLength = 24

// operand reads a name, a string or brackets, with the members, items and calls that follow.
func (r *codeReader) operand() (v value) {
	start := r.next.start
	switch {
	case r.next.kind == stringToken && r.isAtBackticks():
		v = r.runTemplate(start)
	case r.next.kind == stringToken:
		v = r.stringValue(r.take())
	case r.next.kind == nameToken:
		v = r.named(r.take().text)
		if r.passTypeArguments(); v.word == "$" && r.next.interpolates {
			return r.runTemplate(start)
		}
		if v.word == "$ENV" && r.next.is("{") {
			// Perl looks a variable up in braces, where its name needs no quotation marks.
			name := r.join(r.bracketed(), start)
			return r.lookUp(value{text: firstOf(name.word, name.text), from: name.from}, start)
		}
		if isBareCall := r.next.kind == nameToken || r.next.kind == stringToken; isBareCall && r.callBare(v, start) {
			return value{}
		}
	case isOpener(r.next):
		v = r.group(r.bracketed(), start)
		r.passReturnType()
	default:
		return value{}
	}
	for r.limit == "" {
		if r.next.is("\n") && strings.HasPrefix(strings.TrimLeft(r.code[r.offset:min(len(r.code), r.offset+80)], " \t"), ".") {
			r.take()
		}
		switch t := r.next; {
		case t.is(".") || t.is("?.") || t.is("::") || t.is("->") && r.language == scriptLanguage:
			if r.take(); r.next.kind != nameToken {
				continue
			}
			name := r.take().text
			if r.passTypeArguments(); r.next.is("(") {
				v = r.call(v, name, start)
			} else {
				v = r.heldBy(v, r.member(v, name, start))
			}
		case t.is("("):
			v = r.call(v, "", start)
		case t.is("["):
			v = r.heldBy(v, r.item(v, start))
		case t.is("=>") && r.language == scriptLanguage:
			r.take()
			if v.word != "" || v.items == nil {
				v.items = []value{v}
			}
			return r.body(r.define(v.items))
		default:
			return r.orAwaited(r.orInherited(r.used(v, start)))
		}
	}
	return v
}

// heldBy notes that what is put into a value is then in the outer one too. Of headers and the like, only a part is.
func (r *codeReader) heldBy(outer, v value) value {
	v.holder = cmp.Or(outer.holder, outer.from)
	if label := strings.ToLower(v.label); v.holder != nil && (r.tables.codeCredentials.Match(label) || r.tables.codeSettings.Match(label)) {
		used := r.add(r.last.start, r.last.end)
		v.holder.feed(used, part)
		v.holder = used
	}
	return v
}

// bound returns the value under a name. A helper that is read again also sees those of its program.
func (r *codeReader) bound(word string) (v value, known bool) {
	if v, known = r.names[word]; !known {
		v, known = r.outer[word]
	}
	return v, known
}

func (r *codeReader) named(word string) value {
	v, known := r.bound(word)
	if !known {
		v = value{name: word, text: placeholder(nil)}
	}
	v.word = word
	return v
}

// orInherited gives a name that means nothing here the value that an earlier snippet gave it. It is tried last, or one
// snippet could hide the next one's functions behind variables.
func (r *codeReader) orInherited(v value) value {
	if earlier, isKnown := r.inherited[v.word]; isKnown && v.from == nil && v.name == v.word && !r.next.is("=") {
		earlier.word = v.word
		return earlier
	}
	return v
}

// used marks a dotted name that stands as a value, such as the whole environment.
func (r *codeReader) used(v value, start int) value {
	if v.from != nil || v.name == "" || interpreters[v.name] != "" {
		return v
	}
	name := strings.ToLower(v.name)
	if r.tables.codeInput.Match(name) {
		if v.from = r.caller; strings.Contains(name, "stdin") {
			v.from = r.standardInput(r.caller, r.add(start, r.last.end))
		}
	}
	for _, known := range r.tables.names {
		if known.patterns.Match(name) {
			v.from = r.add(start, r.last.end)
			r.mark(v.from, known.deed, v.name)
		}
	}
	v.text = placeholder(v.from)
	return v
}

// interpreters are the names by which a program starts another like itself.
var interpreters = map[string]string{"sys.executable": "python", "process.execPath": "node"}

// member returns a field of a value. Most fields are only a part of it.
func (r *codeReader) member(of value, field string, start int) value {
	word := ""
	if of.word != "" && len(of.word) < maxPath {
		word = of.word + "." + field
	}
	// Programs call other things "process" too, and tests put the environment back by assigning to it.
	if strings.HasPrefix(field, "env") && r.tables.environment.Match(word) {
		return value{word: word, name: word, text: placeholder(nil), label: field}
	}
	if v, known := r.bound(word); known {
		v.word = word
		return v
	}
	// A class's constants are also bound under their bare names.
	if v, known := r.bound(field); known && (r.classes[of.word] || of.word == "cls") && isPlace(v.text) {
		v.word = word
		return v
	}
	// From outside, an object's fields go by its own name or by that of its class.
	if r.classes[of.name] {
		if v, known := r.bound(r.language.self() + "." + field); known && r.indexOfField(of, field) < 0 {
			v.word = word
			return r.either(value{from: r.partOf(of, start)}, v)
		}
	}
	// A property is a function that is called without brackets.
	if f := r.functions[field]; f != nil && len(f.parameters) == 0 && (of.word == "self" || of.word == "this") {
		return value{word: word, text: placeholder(f.result), from: f.result}
	}
	v := value{word: word, text: placeholder(nil), hosts: of.hosts, peers: of.peers, label: field}
	if of.name != "" && len(of.name) < maxPath {
		v.name = of.name + "." + field
	}
	if i := r.indexOfField(of, field); i >= 0 {
		v = of.items[i]
		v.word = word
		return v
	}
	switch {
	case of.function != nil && field == "constructor":
		return value{name: "Function"}
	case v.name == "Dir.home":
		return value{text: "~"}
	case interpreters[v.name] != "":
		v.text = interpreters[v.name]
	case r.tables.environment.Match(strings.ToLower(of.name)):
		// Ruby calls without brackets, so "ENV.to_h" looks like one variable and is all of them.
		// A deed may also know one variable by its name, which stays a variable for the others.
		if named := r.used(v, start); named.from != nil {
			r.markVariable(named.from, field)
			return named
		}
		return r.environmentVariable(field, start)
	case of.from != nil:
		v.from = r.add(start, r.last.end)
		v.from.feed(of.from, r.shareOfMember(of, field))
		v.text = placeholder(v.from)
	}
	return v
}

// partOf returns an action that holds a part of a value, or nil if nothing is known of that.
func (r *codeReader) partOf(v value, start int) *action {
	if v.from == nil {
		return nil
	}
	a := r.add(start, r.last.end)
	a.feed(v.from, part)
	return a
}

func (r *codeReader) shareOfMember(of value, field string) share {
	if r.tables.callee(field).unwraps || field == "name" && isTemporary(of) {
		return exact
	}
	return part
}

func (r *codeReader) environmentVariable(name string, start int) value {
	if name == "HOME" || name == "USERPROFILE" {
		return value{text: "~"}
	}
	a := r.add(start, r.last.end)
	r.markVariable(a, name)
	if r.next.is("=") {
		r.export(name, a)
	} else {
		a.feed(r.exported[name], exact)
	}
	return value{text: placeholder(a), from: a}
}

// These are the slice that reverses and the operator of the simplest cipher. Deeds name them as they do a call.
const backwards, exclusiveOr = "[::-1]", "^"

// item reads "[key]" after a value.
func (r *codeReader) item(of value, start int) value {
	opener := r.next.start
	keys := r.bracketed()
	if len(keys) == 1 && keys[0].word == "" && keys[0].label == "" && keys[0].text != "" && !strings.Contains(keys[0].text, "${") {
		v := r.member(of, keys[0].text, start)
		v.word = ""
		return v
	}
	if len(keys) == 1 && r.tables.environment.Match(strings.ToLower(of.name)) {
		return r.lookUp(keys[0], start)
	}
	// One item is a part of the value, unless its key came from going through all of it.
	v := value{from: r.add(start, r.last.end), hosts: of.hosts}
	if list, known := r.names[of.word]; known && r.next.is("=") && isTupleFor(list.items, list) {
		// One of the list's items is about to change, so they can no longer be told apart.
		list.items = nil
		r.names[of.word] = list
	}
	written := r.code[opener:max(opener, min(r.last.end, opener+maxMarks))]
	if strings.Contains(written, ":") {
		v.from.feed(of.from, whole)
	} else {
		v.from.feed(of.from, part)
	}
	// A list is reversed for its order, but a text that is spelled out only to disguise it.
	if written == backwards && of.items == nil && !strings.Contains(of.text, "${") {
		r.markMatching(v.from, r.tables.calls, backwards, backwards)
	}
	for _, key := range keys {
		v.from.feed(key.from, whole)
		v.key = key.from
	}
	if len(keys) == 1 && keys[0].word != "" && !isNumber(keys[0].word) {
		r.markListedPaths(v.from, value{word: of.word, items: r.textsOf(of)})
		v.choices = r.choicesAmong(of.items...)
	}
	v.text = placeholder(v.from)
	return v
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

// lookUp reads an environment variable whose name may be each of a list in turn.
func (r *codeReader) lookUp(name value, start int) value {
	r.noteReading()
	v := r.environmentVariable(name.text, start)
	if v.from == nil {
		return v
	}
	v.from.feed(name.from, whole)
	v.from.looksUp = name.word != ""
	r.markListedVariables(v.from, name)
	for _, choice := range r.choicesOf(name, lookUpWork) {
		r.markVariable(v.from, choice)
	}
	// Looking up each of the environment's own names reads all of it.
	r.eachEnvironment(name.from, 4, func(environment *action) { v.from.feed(environment, exact) })
	return v
}

// markExpanded marks the variables that Python's "expandvars" puts into a text.
func (r *codeReader) markExpanded(a *action, c *callee, text string) {
	if c.last == "expandvars" {
		os.Expand(text, func(name string) string { r.markVariable(a, name); return "" })
	}
}

// markListedVariables takes a look-up for one of each name in a list.
func (r *codeReader) markListedVariables(lookUp *action, list value) {
	for _, item := range afford(r.reading, list.items, lookUpWork) {
		r.markVariable(lookUp, item.text)
	}
}

// eachEnvironment goes back a few links from a value, to the environment that it comes from.
func (r *reading) eachEnvironment(a *action, depth int, visit func(*action)) {
	if r.spend(1); a == nil || depth == 0 || a.answers || r.limit != "" {
		return
	}
	if len(a.marks) > 0 && a.marks[0].deed.Names != nil {
		visit(a)
	}
	for _, in := range a.inputs[:min(len(a.inputs), maxOrigins)] {
		r.eachEnvironment(in.from, depth-1, visit)
	}
}

func (r *codeReader) stringValue(t token) value {
	if !t.interpolates || r.brackets >= maxBrackets {
		return r.literal(unescape(t.text[:min(len(t.text), maxValue)]), t)
	}
	var parts []value
	within := lexer{code: t.text, language: r.language}
	for rest := t.text; rest != "" && r.limit == ""; {
		r.spend(tokenWork)
		before, inside, _ := strings.Cut(rest, r.language.codeOpener())
		if after, isDoubled := strings.CutPrefix(inside, "{"); isDoubled && r.language == pythonLanguage {
			// Two braces are how such a string spells one.
			parts, rest = append(parts, r.literal(unescape(before[:min(len(before), maxValue)])+"{", t)), after
			continue
		}
		start := len(t.text) - len(inside)
		within.offset = start
		within.skipCodeInString(true)
		end := within.offset + lengthUpTo(t.text[within.offset:], "}")
		inside, rest = t.text[start:end], t.text[min(end+1, len(t.text)):]
		parts = append(parts, r.literal(unescape(strings.TrimSuffix(before[:min(len(before), maxValue)], "#")), t))
		if inside != "" {
			parts = append(parts, r.expression(inside, t))
		}
	}
	return r.join(parts, t.start)
}

// expression reads what stands in the braces of a string. Its actions take the string's place.
func (r *codeReader) expression(code string, in token) value {
	defer func(outer lexer) { r.lexer, r.brackets = outer, r.brackets-1 }(r.lexer)
	defer r.pinTo(r.add(in.start, in.end))()
	r.lexer = lexer{code: code, language: r.language}
	r.brackets++
	r.take()
	v := r.statement(true)
	for r.language == scriptLanguage && r.next.is(",") && r.limit == "" {
		r.take()
		v = r.statement(true)
	}
	if v.label != "" && v.from == nil {
		// In "{name:>8}" the colon starts a format.
		v = r.names[v.label]
	}
	return value{text: firstOf(v.text, placeholder(nil)), from: v.from, hosts: v.hosts}
}

func (r *codeReader) literal(text string, t token) value {
	v := value{text: text, hosts: appendURLHosts(nil, text)}
	if isAddress(text) {
		v.hosts = appendHost(nil, text)
	}
	// An address within a message is for a person to visit, and no guess at where a request goes.
	if before, _, _ := strings.Cut(text, "://"); !strings.Contains(strings.TrimSpace(before), " ") {
		for _, host := range v.hosts {
			r.hosts = appendHost(r.hosts, host)
		}
	}
	lower := ""
	if len(text) <= maxPath {
		lower = strings.ToLower(text)
	}
	isKnown := func(known recogniser[wildcard.Set]) bool { return known.patterns.Match(lower) }
	if isWallet := isWalletAddress(text); isWallet || len(text) >= promptLength || slices.ContainsFunc(r.tables.texts, isKnown) {
		v.from = r.add(t.start, t.end)
		v.from.literal = true
		r.markMatching(v.from, r.tables.texts, lower, text)
		if isWallet {
			r.markSeen(v.from, seesWalletAddress, text)
		}
	}
	return v
}

// join puts the operands of one expression together, as if the operators between them all joined text.
func (r *codeReader) join(parts []value, start int) value {
	if len(parts) == 1 {
		return parts[0]
	}
	v := r.combine(parts, "", start)
	v.items = nil
	for _, p := range parts {
		// A path that is made of each name of a list in turn stands for them all.
		if len(p.items) > 0 && p.word != "" {
			v.items = p.items
		}
		if p.function != nil {
			v.function = p.function
		}
	}
	return v
}

// group is the value of brackets.
func (r *codeReader) group(items []value, start int) value {
	// TypeScript's compiler writes each call of an imported function as "(0, module.name)(…)".
	if r.language == scriptLanguage && len(items) > 1 && r.last.is(")") && r.next.is("(") {
		return items[len(items)-1]
	}
	if len(items) == 1 && items[0].label == "" && r.last.is(")") {
		v := items[0]
		if v.word != "" {
			v.items = items
		}
		return v
	}
	v := r.combine(items, " ", start)
	if r.turnsApprovalsOff(items) {
		if v.from == nil {
			v.from = r.add(start, r.last.end)
		}
		r.loadPrompts(v.from)
	}
	return v
}

// combine makes one value that holds several.
func (r *codeReader) combine(items []value, separator string, start int) value {
	v := value{items: items}
	defer func() { r.spend(len(v.text) / 8) }()
	var text strings.Builder
	for i, item := range items {
		if i > 0 {
			text.WriteString(separator)
		}
		if text.Len() < maxValue {
			text.WriteString(item.text)
		}
		for _, host := range item.hosts {
			v.hosts = appendHost(v.hosts, host)
		}
		if isHostLabel(item.label) && looksLikeHost(item.text) {
			v.hosts = appendHost(v.hosts, strings.ToLower(item.text))
		}
		if item.from == nil {
			continue
		}
		if v.from == nil {
			v.from = r.add(start, r.last.end)
		}
		if i == 0 && separator == "" {
			v.from.feed(item.from, exact)
		} else {
			v.from.feed(item.from, r.shareOf(item))
		}
	}
	if v.text = text.String(); separator == "" {
		v.hosts = appendURLHosts(v.hosts, v.text)
		if v.from != nil && strings.HasPrefix(v.text, "http") {
			r.noteGivenAddress(v.from, v.hosts)
		}
	}
	return v
}

func isHostLabel(label string) bool { return strings.HasPrefix(strings.ToLower(label), "host") }

// shareOf is how much of an argument or an item counts as passed on. As "headers" it is used, not sent.
func (r *codeReader) shareOf(v value) share {
	if v.label == "" && v.word == "headers" || v.label != "" && r.tables.codeCredentials.Match(strings.ToLower(v.label)) {
		r.markUsed(v.from)
		return unpicked
	}
	return whole
}

// markUsed notes that the environment behind a value is only handed on.
func (r *reading) markUsed(a *action) {
	r.eachEnvironment(a, 5, func(environment *action) { environment.onlyUsed = true })
}
