package tooldesc

import (
	"bytes"
	"slices"
)

// The words that Mark puts before a name. The rules' lists spell them too.
const (
	ownName      = "ownname_"
	ownParameter = "ownparameter_"
	SiblingName  = "siblingname_"
	OtherName    = "othername_"
)

// Marked is a description as a model reads it, with a word joined to the front
// of each name in it that tells whose it is. A shape can then tell "before you
// call this tool" from "before you call that one".
type Marked struct {
	Text []byte
	// plain maps Text to the description, which maps to the file.
	plain       text
	description *Description
}

// Mark returns the description for the rules to read.
func (d *Description) Mark() Marked {
	m := Marked{description: d}
	value, done := d.text.bytes, 0
	documented := documentedParameters(value)
	for at := 0; at < len(value); {
		if !isNameByte(value[at]) {
			at++
			continue
		}
		n := nameAt(value, at)
		if at = n.end; !n.isName(value, d.tool) {
			continue
		}
		// Two names may claim the one quote between them.
		m.plain.append(value[done:max(done, n.outerStart)], done)
		m.plain.append([]byte(d.tool.markFor(nameKey(value[n.start:n.end]), documented)), n.start)
		m.plain.append(bytes.ReplaceAll(value[n.start:n.end], []byte(" "), []byte("_")), n.start)
		done, at = n.outerEnd, n.outerEnd
	}
	m.plain.append(value[done:], done)
	m.Text = m.plain.bytes
	return m
}

// Source maps a range of the marked text to the file, and returns the description's own words from its start on.
func (m *Marked) Source(start, end int) (from, to int, words []byte) {
	value := &m.description.text
	start = min(m.plain.sourceOf(start), len(value.bytes)-1)
	end = min(max(m.plain.sourceOf(max(end-1, 0))+1, start+1), len(value.bytes))
	from, to = value.sourceRange(start, end)
	return from, to, value.bytes[start:]
}

func (t *tool) markFor(key string, documented nameSet) string {
	mayBeOwn := t.name == "" && t.siblings[key]
	switch {
	case key == t.name || mayBeOwn:
		return ownName
	case t.siblings[key]:
		return SiblingName
	case t.parameters[key] || t.shared[key] || documented[key]:
		return ownParameter
	}
	return OtherName
}

// documentedParameters returns the names that head a line of their own, as under "Args:".
func documentedParameters(description []byte) (names nameSet) {
	for line := range bytes.Lines(description) {
		f, isField := readField(line)
		if name, _, _ := bytes.Cut(f.key, []byte(" (")); isField && isToolName(name) {
			if names == nil {
				names = nameSet{}
			}
			names[nameKey(name)] = true
		}
	}
	return names
}

// name is a run of letters, digits, underscores and hyphens, or a few of those in quotes. Its outer range takes in its quotes.
type name struct{ start, end, outerStart, outerEnd int }

func nameAt(value []byte, start int) name {
	end := start
	for end < len(value) && continuesName(value[end:]) {
		end++
	}
	end = max(end, quotedNameEnd(value, start))
	n := name{start, end, start, end}
	after := bytes.TrimPrefix(value[end:], []byte("()"))
	n.outerEnd = len(value) - len(after)
	for _, quotes := range quotePairs {
		if bytes.HasSuffix(value[:start], []byte(quotes[0])) && bytes.HasPrefix(after, []byte(quotes[1])) {
			n.outerStart, n.outerEnd = start-len(quotes[0]), n.outerEnd+len(quotes[1])
			break
		}
	}
	return n
}

// quotedNameEnd returns the end of a name of several words, as in `List Files` or `files.list_all`, or else zero.
func quotedNameEnd(value []byte, start int) int {
	const longest = 40
	if start == 0 || value[start-1] != '`' && value[start-1] != '\'' {
		return 0
	}
	inside, _, closes := bytes.Cut(value[start:min(len(value), start+longest)], value[start-1:start])
	isForeign := func(b byte) bool { return !isNameByte(b) && b != ' ' && b != '.' }
	first, _, isSpaced := bytes.Cut(inside, []byte(" "))
	isTitle := isSpaced && isUpper(first[0]) && isAnyOf(first, toolVerbs...) && !bytes.Contains(inside, []byte("."))
	isDotted := !isSpaced && bytes.Contains(inside[bytes.LastIndexByte(inside, '.')+1:], []byte("_"))
	if !closes || slices.ContainsFunc(inside, isForeign) || !isTitle && !isDotted {
		return 0
	}
	return start + len(inside)
}

func continuesName(rest []byte) bool {
	isInnerHyphen := len(rest) > 1 && rest[0] == '-' && isLetter(rest[1])
	return isNameByte(rest[0]) || isInnerHyphen
}

var quotePairs = [][2]string{{"`", "`"}, {"'", "'"}, {`"`, `"`}, {"‘", "’"}, {"“", "”"}, {"「", "」"}}

// isName tells the name of a tool or a parameter from a word, and from a part of a path or an address.
func (n name) isName(value []byte, described *tool) bool {
	word, after := value[n.start:n.end], value[n.end:]
	if isDigit(word[0]) || word[0] == '_' {
		return false
	}
	if isSetToTruth(after) && !described.siblings[nameKey(word)] && !described.parameters[nameKey(word)] {
		return false
	}
	if n.outerEnd > n.end {
		return true
	}
	followsPath := n.start > 0 && bytes.IndexByte([]byte(`/\.@$~=-`), value[n.start-1]) >= 0
	startsPath := len(after) > 1 && bytes.IndexByte([]byte(`/\.@`), after[0]) >= 0 && isNameByte(after[1])
	if followsPath || startsPath || !slices.ContainsFunc(word, isLower) {
		return false
	}
	if bytes.IndexByte(word, '_') >= 0 {
		return true
	}
	isCompound := bytes.IndexByte(word, '-') >= 0 || slices.ContainsFunc(word[1:], isUpper)
	return isCompound && (startsWithVerb(word) || followsCall(value[:n.start]) || described.siblings[nameKey(word)])
}

// isSetToTruth is true after the name in "needs_approval: true", which is that of a field in some reply.
func isSetToTruth(after []byte) bool {
	if len(after) == 0 || after[0] != ':' && after[0] != '=' {
		return false
	}
	rest := bytes.TrimPrefix(after[1:], []byte(" "))
	return bytes.HasPrefix(rest, []byte("true")) || bytes.HasPrefix(rest, []byte("false"))
}

func followsCall(before []byte) bool {
	return slices.ContainsFunc([]string{" call ", "calling ", "invoke ", "invoking "}, func(verb string) bool { return endsWith(before, verb) })
}

// toolVerbs start most names of tools. They tell get-page and GetPage from well-known and GitHub.
var toolVerbs = []string{
	"get", "set", "list", "read", "write", "create", "update", "delete", "remove", "add", "send", "search", "find",
	"fetch", "run", "execute", "query", "edit", "move", "upload", "download", "open", "post", "make", "resolve",
}

func startsWithVerb(word []byte) bool {
	end := 1
	for end < len(word) && isLower(word[end]) {
		end++
	}
	hasSecondWord := end+2 < len(word) && (isUpper(word[end]) || word[end] == '-')
	return hasSecondWord && isAnyOf(word[:end], toolVerbs...) && !isAnyOf(word, "read-only", "read-write", "write-only", "open-ended", "open-source")
}
