package deeds

import (
	"cmp"
	"slices"
	"strings"
)

// These say what a name stands for at each point of a program. A function's own names end with it, and what is
// assigned in a block that may not run only adds to what the name held before.

// block is a pair of brackets, a function, or in Python an indented body.
type block struct {
	// indent is that of the line which opens it in Python. A statement that is indented no further ends it.
	indent int
	// home is the index of the innermost function's block, or -1. outer is the function that was being defined before this block.
	home  int
	outer *function
	// changes holds what each name stood for before the block first set it, in the order of the text.
	changes []change
	changed map[string]int
	// isRound is set for round brackets, whose declarations hold for what follows them.
	isRound, isClass bool
	// isConstructor is set where an object's fields get their first values, whatever another class has called so.
	isConstructor bool
}

type change struct {
	word     string
	earlier  value
	wasBound bool
	// isOwn is set for a name that ends with the block, and isGlobal for one that Python is told to share.
	isOwn, isGlobal bool
}

// neverDedents is the indent of a block that a bracket ends.
const neverDedents = -1

// enter starts a block. What it returns is valid until the next one starts.
func (r *codeReader) enter(indent int) *block {
	r.blocks = append(r.blocks, block{indent: indent, home: r.home(), outer: r.function})
	return &r.blocks[len(r.blocks)-1]
}

func (r *codeReader) home() int {
	if len(r.blocks) == 0 {
		return -1
	}
	return r.blocks[len(r.blocks)-1].home
}

// closeTo ends blocks until so many are left.
func (r *codeReader) closeTo(count int) {
	for len(r.blocks) > count {
		b := r.blocks[len(r.blocks)-1]
		r.blocks, r.function = r.blocks[:len(r.blocks)-1], b.outer
		for _, c := range b.changes {
			switch {
			case c.isOwn && c.wasBound:
				r.names[c.word] = c.earlier
			case c.isOwn:
				delete(r.names, c.word)
			case c.wasBound && b.isConstructor && len(r.blocks) > 0:
				// The new value stands alone up to the end of its class. What follows that may use either class.
				later := r.names[c.word]
				r.names[c.word] = c.earlier
				r.changeIn(len(r.blocks)-1, c.word)
				r.names[c.word] = later
			case c.wasBound:
				r.names[c.word] = r.either(c.earlier, r.names[c.word])
			}
		}
	}
}

// followIndent ends the blocks that the next statement stands outside of, if it starts a line of Python.
// The first line counts as not indented, since a tag or a list's mark may have stood before it.
func (r *codeReader) followIndent() {
	if r.language != pythonLanguage || r.brackets > 0 || !r.last.is("\n") {
		return
	}
	r.indent = r.next.start - r.last.end
	count := len(r.blocks)
	for count > 0 && r.blocks[count-1].indent >= r.indent {
		count--
	}
	r.closeTo(count)
}

// changeIn returns a block's record of a name, which it starts if there is none.
func (r *codeReader) changeIn(index int, word string) *change {
	b := &r.blocks[index]
	i, isKnown := b.changed[word]
	if !isKnown {
		if b.changed == nil {
			b.changed = map[string]int{}
		}
		r.spend(tokenWork)
		earlier, wasBound := r.names[word]
		i, b.changed[word] = len(b.changes), len(b.changes)
		b.changes = append(b.changes, change{word: word, earlier: earlier, wasBound: wasBound})
	}
	return &b.changes[i]
}

// declareIn makes a name a block's own, which hides any other of that name until the block ends.
func (r *codeReader) declareIn(index int, word string) {
	if index < 0 {
		return
	}
	if c := r.changeIn(index, word); !c.isOwn && !c.isGlobal {
		c.isOwn = true
		delete(r.names, word)
	}
}

// declaration says how a statement brings its names into being.
type declaration uint8

const (
	undeclared declaration = iota
	inBlock
	inFunction
)

// declare applies a declaration to one name. In Python any plain name that a function assigns is its own.
func (r *codeReader) declare(word string, how declaration) {
	top := len(r.blocks) - 1
	switch {
	case top < 0 || strings.ContainsAny(word, ".@"):
	case how == inBlock && !r.blocks[top].isRound:
		r.declareIn(top, word)
	case how == inBlock:
		// This is the head of a loop, whose body is not part of its brackets.
		if _, isBound := r.names[word]; !isBound {
			r.declareIn(r.home(), word)
		}
	case how == inFunction || r.language == pythonLanguage && word[0] != '$':
		r.declareIn(r.home(), word)
	}
}

// shareGlobals reads the names after Python's "global".
func (r *codeReader) shareGlobals() {
	for ; r.next.kind == nameToken || r.next.is(","); r.take() {
		if r.home() >= 0 && r.next.kind == nameToken {
			r.changeIn(r.home(), r.next.text).isGlobal = true
		}
	}
}

// bind gives a name a value.
func (r *codeReader) bind(word string, v value, how declaration) {
	r.declare(word, how)
	earlier := r.names[word]
	if v.from == nil && slices.Contains(nulls, v.name) {
		v = r.unset()
	} else {
		v.awaited = nil
	}
	if earlier.awaited != nil {
		// A function above may run after this one, and so read what is only assigned here.
		earlier.awaited.feed(v.from, exact)
		v.awaited = earlier.awaited
	}
	top := len(r.blocks) - 1
	if top >= 0 {
		r.changeIn(top, word)
	}
	r.names[word] = v
	if top >= 0 && r.blocks[top].isClass && v.function == nil {
		r.names[r.language.self()+"."+word] = v
	}
}

var nulls = []string{"None", "null", "undefined", "nil"}

func (l language) self() string {
	if l == scriptLanguage {
		return "this"
	}
	return "self"
}

// unset is the value of a name that is still to be given one.
func (r *codeReader) unset() value {
	a := r.add(r.last.start, r.last.end)
	return value{text: placeholder(a), from: a, awaited: a}
}

// orAwaited lets a function pass on a field or a constant that is only set further down.
func (r *codeReader) orAwaited(v value) value {
	if v.from != nil || v.name != v.word || r.function == nil || r.callee == nil || r.next.is("=") {
		return v
	}
	owner, field, _ := strings.Cut(v.word, ".")
	isField := owner == r.language.self() && field != ""
	isConstant := field == "" && len(owner) > 1 && owner[0]-'A' < 26 && owner == strings.ToUpper(owner) && r.imported[owner] == ""
	if _, isBound := r.bound(v.word); isBound || !isField && !isConstant {
		return v
	}
	awaited := r.unset()
	awaited.name, awaited.word = v.name, v.word
	r.names[v.word] = awaited
	return awaited
}

// either is the value of a name after a block that may or may not have given it the later one.
func (r *codeReader) either(earlier, later value) value {
	switch {
	case earlier.from == later.from, isEmpty(earlier):
		return later
	case isEmpty(later):
		earlier.awaited = cmp.Or(earlier.awaited, later.awaited)
		return earlier
	case later.from != nil && later.from.answers:
		// What is later written to a connection must still reach the request itself.
		return later
	}
	v := later
	if earlier.text != later.text && len(earlier.choices) < maxMarks {
		v.choices = r.choicesAmong(earlier, later)
	}
	v.hosts = slices.Clip(v.hosts)
	for _, host := range earlier.hosts {
		v.hosts = appendHost(v.hosts, host)
	}
	if earlier.from != nil {
		v.from = r.add(r.last.start, r.last.end)
		v.from.feed(later.from, exact)
		v.from.feed(earlier.from, exact)
	}
	switch isSpelled := isSpelledOut(later.text); {
	case isPlace(earlier.text) && !isSpelled:
		v.text = earlier.text
	case later.text == placeholder(later.from) || !isSpelled && earlier.text == placeholder(earlier.from):
		v.text = placeholder(v.from)
	}
	return v
}

// isEmpty is true for a value that is known to hold nothing of note: a null, a number, or a list that nothing was put into.
func isEmpty(v value) bool {
	if v.from == nil {
		return v.name == "" || isNumber(v.name)
	}
	isUnfilled := v.from == v.awaited || len(v.from.inputs)+len(v.from.marks) == 0 && !v.from.shared && !v.from.answers
	return isUnfilled && v.name == "" && len(v.items) == 0 && (v.text == "" || v.text == placeholder(v.from))
}
