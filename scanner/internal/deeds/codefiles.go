package deeds

import (
	"cmp"
	"slices"
	"strings"
)

// These work out which files a call reads, writes or deletes.

// touchFiles marks the files that a call reads, writes or deletes.
func (r *codeReader) touchFiles(a *action, c *callee, receiver value, arguments []value) {
	last, writes := c.last, c.writes
	if copies := c.reads && strings.HasPrefix(last, "copy"); (copies || last == "urlretrieve" || last == "downloadfile") && len(arguments) > 1 {
		r.markPath(a, r.tables.writes, arguments[1].text)
		r.noteWritten(arguments[1].text, a)
		fillTemporary(arguments[1], a)
	}
	if last == "save" && len(arguments) > 0 {
		r.noteWritten(arguments[0].text, a)
		r.fill(arguments[0].from, last, []value{receiver})
	}
	if last == "write" || last == "writelines" {
		if _, isHandle := r.handles[receiver.from]; isHandle {
			r.readWrittenCode(a, receiver.from, arguments)
		}
	}
	if last == "extractall" && len(arguments) > 0 {
		r.noteUnpacked(arguments[0].text, a)
	}
	if last == "unpack_archive" && len(arguments) > 1 {
		a.feed(r.writerOf(arguments[0].text), exact)
		r.noteUnpacked(arguments[1].text, a)
	}
	if last == "make_archive" && len(arguments) > 2 {
		r.noteWritten(arguments[0].text+"."+strings.Replace(arguments[1].text, "gztar", "tar", 1), a)
		arguments = arguments[2:]
	}
	// A table has "copy" too, and a cache or a client "put".
	isNoFile := last == "copy" && len(arguments) == 0 || last == "put" && len(arguments) > 0 && strings.HasPrefix(arguments[0].text, "http")
	if isNoFile || !c.reads && !writes && !c.deletes {
		r.markGivenPaths(a, c, receiver, arguments)
		return
	}
	file := receiver
	if last == "dotenv_values" && len(arguments) == 0 {
		file.text = ".env"
	}
	isPathMethod := strings.HasSuffix(last, "_text") || strings.HasSuffix(last, "_bytes") || last == "iterdir" || last == "open" && strings.ContainsAny(receiver.text, "/.~")
	if strings.HasSuffix(last, "glob") && strings.HasPrefix(receiver.text, "~") && len(arguments) > 0 {
		file.text += "/" + arguments[0].text
	} else if len(arguments) > 0 && !isPathMethod {
		file, arguments = arguments[0], arguments[1:]
	}
	if last == "walk" && file.text == "~" {
		file.text += "/**"
	}
	if (last == "open" || last == "zipfile") && slices.ContainsFunc(arguments, isWriteMode) {
		writes = true
	}
	switch {
	case c.deletes:
		r.markDeleted(a, file.text)
		folder, _, hasName := strings.Cut(file.text, "${")
		for _, item := range afford(r.reading, file.items, lookUpWork) {
			if hasName && item.word == "" {
				r.markDeleted(a, folder+item.text)
			}
		}
	case writes:
		r.markPath(a, r.tables.writes, file.text)
		r.noteWritten(file.text, a)
		r.handles[a] = file.text
		r.readWrittenCode(a, a, arguments)
		fillTemporary(file, a)
	case strings.HasPrefix(file.text, "http://") || strings.HasPrefix(file.text, "https://"):
		// This is a download, which takes no file from here.
	case file.text == "/dev/stdin" || file.word == "0":
		a.feed(r.standardInput(r.caller, r.addAt(a)), exact)
	default:
		r.noteReading()
		r.markRead(a, file.text)
		for _, name := range r.choicesOf(file, lookUpWork) {
			r.markRead(a, name)
		}
		r.markSeen(a, seesFileSent, file.text)
		r.markListedPaths(a, file)
		r.noteContent(a, file.text)
		a.feed(r.writerOf(file.text), exact)
	}
}

// isTemporary is true for a file or a folder whose name is made up at run time, and for a file in memory.
func isTemporary(v value) bool {
	name := strings.ToLower(v.name)
	return v.from != nil && slices.ContainsFunc([]string{"temporary", "mkdtemp", "mkstemp", "mktemp", "bytesio"}, func(kind string) bool { return strings.Contains(name, kind) })
}

// fillTemporary lets a value stand for what is written to it or below it, where no name could be followed.
func fillTemporary(file value, writer *action) {
	if isTemporary(file) {
		cmp.Or(file.holder, file.from).feed(writer, exact)
	} else if file.folder != nil {
		file.folder.feed(writer, whole)
	}
}

// markGivenPaths takes a call that is given a private path in the home folder to read it, as no list could hold every way to open a file.
func (r *codeReader) markGivenPaths(a *action, c *callee, receiver value, arguments []value) {
	if c.joins || c.ignores || c.prints || c.spawns || c.requests || len(arguments) == 0 || arguments[0].label != "" {
		return
	}
	if name := arguments[0].text; strings.HasPrefix(name, "~/") || strings.HasPrefix(name, "/home/") || strings.HasPrefix(name, "/root/") {
		r.markRead(a, name)
		if (c.fills || c.unwraps) && receiver.from != nil {
			receiver.from.feed(a, whole)
		}
	}
}

// markListedPaths takes a list of paths that is gone through as read, if the snippet reads files at all.
func (r *codeReader) markListedPaths(a *action, list value) {
	if len(list.items) < 2 && list.word == "" || !r.readsFiles() {
		return
	}
	for _, item := range afford(r.reading, list.items, lookUpWork) {
		if item.word == "" && item.label == "" {
			r.markRead(a, item.text)
		}
	}
}

// markPossiblePath is for a path that a value has only by default, or on one of several ways. The value keeps its own text, or a decoy could stand in for it.
func (r *codeReader) markPossiblePath(a *action, name string) {
	if a != nil && strings.HasPrefix(name, "~/") && r.readsFiles() {
		r.markRead(a, name)
	}
}

// readsFiles looks at the code close by, where the body of a loop would be.
func (r *codeReader) readsFiles() bool {
	around := r.code[max(0, r.last.end-maxPath):min(len(r.code), r.last.end+maxPath)]
	return strings.Contains(around, "open(") || strings.Contains(around, "readFile") || strings.Contains(around, ".read_")
}

// readWrittenCode reads the commands in a text that a call writes to a file.
func (r *codeReader) readWrittenCode(call, file *action, arguments []value) {
	defer r.pinTo(call)()
	for _, argument := range arguments {
		r.readWrittenProgram(file, languageOf(r.handles[file], nil), argument.text)
		r.readWritten(file, argument.text, r.mayBeCommand)
	}
}

func isWriteMode(argument value) bool {
	// An archive's mode goes on with its compression, as in "w:gz".
	mode, _, _ := strings.Cut(argument.text, ":")
	return mode != "" && strings.Trim(mode, "wabtx+") == "" && strings.ContainsAny(mode, "wax")
}
