package deeds

import (
	"slices"
	"strings"
)

// These keep values apart that travel together: in a tuple, a list, or what a function returns.

// passCommaOfResults keeps "return a, b" and "a, b = c, d" one statement, and reports whether it took a comma.
func (r *codeReader) passCommaOfResults(returns bool, targets []value) bool {
	// A minifier joins whole statements with commas.
	isBetween := r.next.is(",") && (returns || len(targets) > 1) && !r.isInMinified(r.at.script)
	if isBetween {
		r.take()
	}
	return isBetween
}

// several is the value of "a, b". Where its items are lost track of, it is taken for the first of them.
func (r *codeReader) several(items []value, start int) value {
	v := value{text: items[0].text, hosts: items[0].hosts, items: items, from: r.add(start, r.last.end)}
	v.from.feed(items[0].from, exact)
	for _, item := range items[1:] {
		v.from.feed(item.from, part)
	}
	return v
}

// assignEach binds the names of "a, b = v".
func (r *codeReader) assignEach(targets []value, v value, start int, how declaration) {
	isTuple := isTupleFor(targets, v)
	for i, target := range targets {
		switch {
		case isTuple:
			r.assign(target, v.items[i], false, how)
		case i == 0:
			r.assign(target, v, false, how)
		default:
			// Nothing is known of the later results, so their names hold a part at most.
			r.assign(target, r.member(value{from: v.from, hosts: v.hosts, peers: v.peers}, "", start), false, how)
		}
	}
}

// unpack binds the names of "[a, b] = v" and "{a, b} = v".
func (r *codeReader) unpack(targets []value, v value, how declaration) {
	isTuple := isTupleFor(targets, v)
	for i, target := range afford(r.reading, targets, tokenWork) {
		field := firstOf(target.label, target.word)
		var item value
		if isTuple && r.indexOfField(v, field) < 0 {
			item = v.items[i]
		} else {
			item = r.member(v, field, r.last.start)
		}
		if target.isDefault {
			item = r.either(target, item)
		}
		if target.word == "" && len(target.items) > 0 {
			r.unpack(target.items, item, how)
		} else {
			r.assign(value{word: target.word}, item, false, how)
		}
	}
}

// assignElement binds the names of a JavaScript loop. Those of "[key, value]" go through all of the source, not a part.
func (r *codeReader) assignElement(target, source value, how declaration) {
	if target.word != "" || source.items != nil || !strings.HasSuffix(strings.ToLower(source.name), ".entries") {
		source.choices = r.choicesAmong(source.items...)
		r.assign(target, source, false, how)
		return
	}
	for _, name := range afford(r.reading, target.items, tokenWork) {
		r.assign(name, value{text: source.text, from: source.from}, false, how)
	}
}

func isTupleFor(targets []value, v value) bool {
	return len(v.items) == len(targets) && !slices.ContainsFunc(v.items, func(item value) bool { return item.label != "" })
}

// indexOfField finds an item by its key. JavaScript's "{name}" is short for "{name: name}".
func (r *codeReader) indexOfField(of value, field string) int {
	return slices.IndexFunc(afford(r.reading, of.items, 1), func(item value) bool {
		return item.label == field || r.language == scriptLanguage && item.label == "" && item.word == field
	})
}

// extendList keeps the items that are added to a list, since a command is often put together so.
func (r *codeReader) extendList(word string, items []value) {
	if list := r.names[word]; len(list.items) > 0 && len(items) > 0 && len(list.items)+len(items) <= 2*maxMarks {
		r.spend(len(list.items))
		list.items = slices.Concat(list.items, items)
		r.names[word] = list
	}
}

// fileBehind returns the private file that both the key and the value of "table[key] = value" were cut from, or nil.
// Each is only a part of it, but the table that is filled so holds it all.
func fileBehind(key, assigned *action) *action {
	file := firstReaderOf(key)
	if file == nil || file != firstReaderOf(assigned) {
		return nil
	}
	return file
}

// firstReaderOf goes back a few calls along their receivers, to one that reads a private file.
func firstReaderOf(a *action) *action {
	for steps := 0; a != nil && !a.answers && steps < maxMarks; steps++ {
		if slices.ContainsFunc(a.marks, func(m *mark) bool { return m.deed.Kind == "reads-private" && m.deed.Reads != nil }) {
			return a
		}
		if len(a.inputs) == 0 {
			break
		}
		a = a.inputs[0].from
	}
	return nil
}

// noteReturned leads a value into a function's result, and each of its items into one that all the function's returns share.
func (r *codeReader) noteReturned(f *function, v value) {
	f.result.feed(v.from, exact)
	if len(v.items) > maxMarks {
		return
	}
	for _, returned := range append(slices.Clip(v.items), v) {
		if strings.HasPrefix(returned.text, "~/") && len(f.paths) < maxMarks {
			f.paths = append(f.paths, returned.text)
		}
	}
	if f.items == nil && len(v.items) > 1 {
		for _, item := range v.items {
			shared := r.add(r.last.start, r.last.end)
			shared.shared = true
			// The item may have been set anew since it was written out.
			shared.feed(f.result, part)
			f.items = append(f.items, value{text: placeholder(shared), label: item.label, word: item.word, from: shared, hosts: item.hosts})
		}
	}
	for i, item := range f.items[:min(len(f.items), len(v.items))] {
		if item.label == v.items[i].label {
			item.from.feed(v.items[i].from, exact)
		}
	}
}

// withReturned adds to a call's result what its function is known to return.
func (r *codeReader) withReturned(result value, f *function) value {
	if f == nil {
		return result
	}
	for _, name := range f.paths {
		r.markPossiblePath(result.from, name)
	}
	if f.items != nil {
		result.items = f.items
	}
	return result
}
