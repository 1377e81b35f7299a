package deeds

import (
	"slices"
	"strings"
)

// imports reads the forms that give a module's functions other names.
func (r *codeReader) imports() bool {
	rest := importStatement(r.code[r.next.start:min(len(r.code), r.next.start+maxValue)])
	r.spend(len(rest))
	line := strings.Fields(strings.Map(func(c rune) rune {
		if strings.ContainsRune("{},;()'\"", c) {
			return ' '
		}
		return c
	}, rest))
	if r.language == scriptLanguage && len(line) > 1 && line[0] == "from" {
		// This ends "export … from", which runs its module as an import does.
		r.load(r.add(r.next.start, r.next.end), line[1])
	}
	isKey := len(line) > 0 && strings.HasSuffix(line[0], ":")
	if len(line) < 2 || isKey || strings.HasPrefix(rest, "import(") || line[0] == "from" && !slices.Contains(line, "import") {
		return false
	}
	module, prefix, names := line[1], "", line[1:]
	if i := slices.Index(line, "from"); i == 0 && len(line) > 3 {
		prefix, names = line[1]+".", line[3:]
	} else if i > 0 && i+1 < len(line) {
		module, prefix, names = line[i+1], moduleName(line[i+1])+".", line[1:i]
	}
	naming := r.add(r.next.start, r.next.end)
	r.load(naming, module)
	for i, name := range names {
		switch isDefault := r.language == scriptLanguage && !strings.Contains(rest, "{"); {
		case isDefault:
			r.names[name] = value{name: strings.TrimSuffix(prefix, ".")}
		case i >= 2 && names[i-1] == "as":
			r.names[name] = value{name: prefix + names[i-2]}
		default:
			r.names[name] = value{name: prefix + name}
		}
		if r.imported == nil {
			r.imported = map[string]string{}
		}
		r.imported[name] = r.names[name].name
		if r.language == pythonLanguage && name != "as" && name != "*" && (i == 0 || names[i-1] != "as") && prefix+name != module {
			// Each name of a list may be a module of its own.
			r.readModule(naming, prefix+name)
		}
	}
	for r.next.kind != endOfCode && !r.next.is("\n") && !r.next.is(";") && !r.next.is("(") && !r.next.is("{") {
		r.take()
	}
	return true
}

// importStatement cuts off what follows an import, whose list of names may take several lines.
func importStatement(code string) string {
	line := code[:min(lengthUpTo(code, "\n"), lengthUpTo(code, ";"))]
	if !strings.HasSuffix(strings.TrimSpace(line), "{") && !strings.HasSuffix(strings.TrimSpace(line), "(") {
		return line
	}
	closer := min(lengthUpTo(code, "}"), lengthUpTo(code, ")"))
	return code[:closer+min(lengthUpTo(code[closer:], "\n"), lengthUpTo(code[closer:], ";"))]
}

// shadowedName returns the dotted name that a call would have if no variable had taken its first word, where that does a deed.
// Blocks are only known roughly, in some languages not at all, so a variable called "exec" could otherwise hide the real one far below it.
func (r *codeReader) shadowedName(receiver value, method string) string {
	word, members, hasMembers := strings.Cut(receiver.word, ".")
	name, isImported := r.imported[word]
	if !isImported {
		// Of an object that is merely called "request", the methods are its own.
		if name = word; method != "" || hasMembers || strings.Contains(receiver.name, ".") {
			return ""
		}
	}
	if name == "" || name == receiver.name || r.functions[word] != nil {
		return ""
	}
	if name = strings.Join(slices.DeleteFunc([]string{name, members, method}, func(part string) bool { return part == "" }), "."); !r.tables.callee(name).doesDeed() {
		return ""
	}
	return name
}

func moduleName(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "node:"), "/", ".")
}
