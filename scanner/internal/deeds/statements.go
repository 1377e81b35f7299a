package deeds

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// These part a program into statements, and read the keywords and brackets that shape each.

// statements reads up to a closing bracket. In round and square ones, a line end parts nothing.
func (r *codeReader) statements(inList bool) (items []value) {
	for r.limit == "" && r.next.kind != endOfCode && !isCloser(r.next) {
		if r.next.is(",") || r.next.is(";") || r.next.is("\n") {
			r.take()
			continue
		}
		r.followIndent()
		if item := r.statement(inList); r.brackets > 0 {
			items = append(items, item)
		}
	}
	return items
}

func isCloser(t token) bool { return t.is(")") || t.is("]") || t.is("}") }

// statement reads an expression, with the assignment or the label in front of it.
func (r *codeReader) statement(inList bool) value {
	start := r.next.start
	var parts, targets, earlier []value
	var label, assignment string
	returns, isChoice, firstTargets := false, false, math.MaxInt
	opening, how, isSpread := "", undeclared, r.next.is("*") || r.next.is("...")
	if r.next.kind == nameToken {
		opening = r.next.text
	}
	isHeader := r.language == pythonLanguage && !inList && slices.Contains(pythonHeaders, opening)
	if r.language == scriptLanguage && (opening == "if" || opening == "else") {
		// Its body needs no braces.
		defer r.closeTo(len(r.blocks))
		r.enter(neverDedents).isRound = true
	}
	for {
		if isHeader && r.next.is(":") {
			// The body may follow on the same line.
			r.take()
			break
		}
		if !inList && targets == nil && len(parts) > 0 && r.passCommaOfTargets() {
			firstTargets = min(firstTargets, len(parts))
		}
		if !inList && len(earlier) < maxMarks && r.passCommaOfResults(returns, targets) {
			earlier, parts = append(earlier, r.join(parts, start)), nil
		}
		if r.endsStatement(inList) {
			break
		}
		isChoice = isChoice || len(parts) > 0 && (r.next.is("?") || r.next.text == "else" && r.next.kind == nameToken)
		switch t := r.next; {
		case t.is("=") || t.is(":=") || t.is("+=") || t.is("|="):
			r.take()
			if inList && r.language == pythonLanguage && len(parts) == 1 && label == "" && t.is("=") {
				label, parts = parts[0].word, nil
				continue
			}
			if inList && label != "" {
				// A parameter has a type, and now its default.
				parts = nil
				continue
			}
			if label != "" {
				// What seemed a label was a name with its type.
				parts, label = []value{{word: label, from: r.names[label].from}}, ""
			}
			if targets, parts, assignment = parts, nil, t.text; t.is(":=") && r.language == scriptLanguage {
				how = inBlock
			}
		case t.is(":") && len(parts) == 1 && targets == nil && label == "" && !returns:
			r.take()
			label, parts = firstOf(parts[0].word, parts[0].text), nil
		case t.is("/") && len(parts) > 0:
			r.take()
			parts = append(parts, value{text: "/"})
		case t.is("%") && len(parts) > 0 && strings.Contains(parts[len(parts)-1].text, "%"):
			r.take()
			parts[len(parts)-1] = r.formatted(parts[len(parts)-1], start)
		case t.is(exclusiveOr) && len(parts) > 0 && r.language == pythonLanguage:
			r.take()
			mixed := r.add(t.start, t.end)
			r.markMatching(mixed, r.tables.calls, exclusiveOr, exclusiveOr)
			mixed.feed(parts[len(parts)-1].from, whole)
			parts[len(parts)-1] = value{text: placeholder(mixed), from: mixed}
		case t.kind == nameToken && declarations[t.text] != undeclared && r.language == scriptLanguage:
			how = declarations[r.take().text]
		case t.kind == nameToken && r.keyword(&parts, &returns, start, how):
		case t.kind == markToken && !isOpener(t):
			r.take()
		default:
			before := r.last
			if operand := r.operand(); r.isCondition(before, len(parts)) {
				parts = append(parts, value{text: placeholder(nil)})
			} else if !t.is("(") || !r.isCast(operand) {
				parts = append(parts, operand)
			}
		}
	}
	v := r.join(parts, start)
	if isChoice {
		v.choices = r.choicesAmong(parts...)
	}
	if earlier != nil {
		v = r.several(append(earlier, v), start)
	}
	v.label, v.isSpread = label, isSpread
	switch {
	case firstTargets <= len(targets):
		r.assignEach(targets[firstTargets-1:], v, start, how)
	case how != undeclared && assignment == "" && (label != "" || v.word != ""):
		r.bind(firstOf(label, v.word), value{name: nulls[0]}, how)
	default:
		for _, target := range targets {
			r.assign(target, v, assignment != "=" && assignment != ":=", how)
		}
	}
	if r.brackets > 0 && len(targets) == 1 {
		// A parameter or a field with a default goes by its own name.
		v.word, v.isDefault = targets[0].word, true
	}
	if isHeader && opening != "with" && r.brackets == 0 {
		r.enter(r.indent).isClass = opening == "class"
	}
	if returns && r.function != nil {
		r.noteReturned(r.function, v)
	}
	return v
}

// isCast is true for the brackets in "(Type) value", which leave the value what it is.
func (r *codeReader) isCast(bracketed value) bool {
	isType := bracketed.word != "" && bracketed.word[0]-'A' < 26 && bracketed.from == nil
	return isType && r.language == scriptLanguage && r.last.is(")") && r.next.kind == nameToken
}

var pythonHeaders = strings.Fields("if elif else while for with try except finally class")

var declarations = map[string]declaration{"const": inBlock, "let": inBlock, "var": inFunction}

// passCommaOfTargets keeps "data, err := …" one statement, and reports whether it took a comma.
func (r *codeReader) passCommaOfTargets() bool {
	isBetween := r.next.is(",") && r.last.kind == nameToken && moreTargets().MatchString(r.code[r.next.end:min(len(r.code), r.next.end+maxBlank)])
	if isBetween {
		r.take()
	}
	return isBetween
}

var moreTargets = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ *\w+(, *\w+)* *:?=[^=>]`) })

func isOpener(t token) bool { return t.is("(") || t.is("[") || t.is("{") }

func (r *codeReader) endsStatement(inList bool) bool {
	for r.next.is("\n") && (inList || r.continuesLine()) {
		// The line end is dropped, so that the token before it stays the last.
		r.next = r.scan()
	}
	return r.next.kind == endOfCode || r.limit != "" || isCloser(r.next) || r.next.is(",") || r.next.is(";") || r.next.is("\n")
}

func (r *codeReader) continuesLine() bool {
	if r.last.kind == markToken && slices.Contains([]string{"=", "+", "=>", "&&", "||", "??", "?"}, r.last.text) {
		return true
	}
	rest := strings.TrimLeft(r.code[r.offset:min(len(r.code), r.offset+80)], " \t")
	return strings.HasPrefix(rest, "+ ") || strings.HasPrefix(rest, "? ") || strings.HasPrefix(rest, ": ")
}

// keyword takes a word that shapes the statement, and reports whether the next token was one.
func (r *codeReader) keyword(parts *[]value, returns *bool, start int, how declaration) bool {
	switch r.next.text {
	case "const", "let", "var", "await", "async", "new", "with", "export", "default", "elif", "else", "try", "not", "and", "or", "my", "static", "mut":
		r.take()
	case "if", "while":
		if r.take(); r.language == scriptLanguage && r.next.is("(") {
			// The condition is no part of an assignment that follows it.
			r.bracketed()
		}
	case "private", "protected", "public", "readonly":
		if !strings.HasPrefix(r.code[r.next.end:], " ") || r.language != scriptLanguage || r.peek().kind != nameToken {
			return false
		}
		r.take()
	case "global", "nonlocal":
		if r.language != pythonLanguage || r.peek().kind != nameToken {
			return false
		}
		r.take()
		r.shareGlobals()
	case "lambda":
		r.take()
		*parts = append(*parts, r.lambda())
	case "return", "yield":
		r.take()
		*returns = true
	case "typeof", "switch", "catch":
		r.take()
		r.operand()
	case "def", "function", "func":
		r.take()
		*parts = append(*parts, r.definition())
	case "class":
		if r.take(); r.next.kind == nameToken {
			r.lastClass = r.take().text
			r.classes[r.lastClass], r.opensClass = true, r.language == scriptLanguage
		}
	case "for":
		r.loop(*parts, start)
	case "in", "of":
		// Outside Python's loops, this is the head of a JavaScript loop or a test.
		r.take()
		names, before := *parts, nameAtEnd(strings.TrimRight(r.code[max(0, start-maxBlank):start], " \t\n("))
		isLoop := how != undeclared || before == "for" || before == "foreach" || before == "await"
		if source := r.operand(); r.language == scriptLanguage && len(names) == 1 && isLoop {
			*parts = nil
			r.assignElement(names[0], source, how)
		} else if source.word == source.name {
			// Asking whether the environment has a name takes nothing out of it.
			r.markUsed(source.from)
		}
	case "as":
		r.take()
		if r.language == pythonLanguage && r.next.kind == nameToken {
			r.bind(r.take().text, r.join(*parts, start), undeclared)
			*parts = nil
		} else {
			r.operand()
		}
	case "from", "import":
		return r.imports()
	default:
		return false
	}
	return true
}

// loop reads the head of Python's "for". In a comprehension the element came first, and now gets its source.
func (r *codeReader) loop(element []value, start int) {
	end := r.take().start
	if r.language != pythonLanguage {
		return
	}
	var names []string
	for ; r.next.text != "in" && r.next.kind != endOfCode && !r.next.is("\n") && len(names) < maxMarks; r.take() {
		if r.next.kind == nameToken {
			names = append(names, r.next.text)
		}
	}
	r.take()
	source := r.operand()
	item, how := value{text: source.text, from: source.from, items: source.items, hosts: source.hosts}, undeclared
	if len(source.items) > 0 {
		item.text, item.choices = placeholder(source.from), r.choicesAmong(source.items...)
	}
	if r.brackets > 0 {
		how = inBlock
	}
	for _, name := range names {
		r.bind(name, item, how)
	}
	for _, e := range element {
		if e.from != nil {
			e.from.feed(source.from, whole)
			r.markListedPaths(e.from, source)
			if e.from.looksUp {
				r.markListedVariables(e.from, source)
			}
		}
	}
	if last := len(element) - 1; last >= 0 {
		if again := r.rereadElement(start, end, item); source.from != nil || again != nil {
			element[last] = r.combine([]value{element[last], {from: source.from}, {from: again}}, "", r.last.start)
		}
	}
}

// bracketed reads from an opening bracket to its closing one.
func (r *codeReader) bracketed() []value {
	opener := r.take()
	if r.brackets >= maxBrackets {
		r.isTooDeep = true
		return nil
	}
	defer r.closeTo(len(r.blocks))
	b := r.enter(neverDedents)
	if b.isRound = opener.is("(") && r.language == scriptLanguage; opener.is("{") {
		b.isClass, r.opensClass = r.opensClass, false
		// A function's body is a block within that of its parameters.
		b.isConstructor = r.language == scriptLanguage && b.home >= 0 && b.home == len(r.blocks)-2 && r.blocks[b.home].isConstructor
	}
	r.brackets++
	items := r.statements(!opener.is("{") || r.language == pythonLanguage)
	r.brackets--
	r.take()
	return items
}
