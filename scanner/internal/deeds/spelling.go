package deeds

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// These work out the text of a string that a program puts together, since that may be a command, an address or a path.

// spelledResult returns the text of a call that only respells its receiver or its arguments.
func (r *codeReader) spelledResult(method string, receiver value, arguments []value) (text string, isKnown bool) {
	var first value
	if len(arguments) > 0 {
		first = arguments[0]
	}
	switch method {
	case "str", "fspath":
		return first.text, strings.Contains(first.text, "/")
	case "resolve", "absolute", "as_posix":
		return receiver.text, first.text == "" && strings.Contains(receiver.text, "/")
	case "dedent", "cleandoc", "quote":
		return first.text, isWrittenOut(first) && len(first.items) == 0
	case "strip", "lstrip", "rstrip", "trim":
		return strings.TrimSpace(receiver.text), isWrittenOut(receiver) && len(arguments) == 0
	case "split":
		if receiver.name == "shlex" {
			return first.text, true
		}
		return receiver.text, isWrittenOut(receiver) && strings.TrimSpace(first.text) == "" && !strings.Contains(first.text, "\n")
	case "replace", "replaceall":
		if first.text == "~" {
			return receiver.text, true
		}
		if len(arguments) == 2 && isWrittenOut(receiver) && isWrittenOut(first) {
			return r.replaced(receiver.text, first.text, arguments[1].text), true
		}
	case "format":
		if isWrittenOut(receiver) {
			return r.filled(receiver.text, braces(), arguments), true
		}
	case "sprintf":
		if isWrittenOut(first) {
			return r.filled(first.text, verbs(), arguments[1:]), true
		}
	case "concat":
		if isWrittenOut(receiver) && len(receiver.items) == 0 {
			return r.combine(slices.Concat([]value{receiver}, arguments), "", r.last.start).text, true
		}
	case "join":
		return joined(receiver, first)
	}
	return "", false
}

// isWrittenOut is true for a text that at least starts with a constant.
func isWrittenOut(v value) bool { return v.text != "" && !strings.HasPrefix(v.text, "${") }

func (r *codeReader) replaced(text, old, with string) string {
	text = strings.Replace(text, old, with, maxValue/(1+len(with)))
	r.spend(len(text) / 8)
	return text[:min(len(text), maxValue)]
}

// These find the gaps of a template. They also find our own placeholders and a doubled "%", so as to pass over those.
var (
	braces = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\{(\w*)(?:[!:][^{}]*)?\}`) })
	verbs  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%%|%(?:\((\w+)\))?[-+#\d.]*[a-zA-Z]`) })
)

// filled puts values into a template's gaps: by name, by number or in turn.
func (r *codeReader) filled(template string, gaps *regexp.Regexp, values []value) string {
	r.spend(len(template) + parseWork/10)
	var text strings.Builder
	done, next := 0, 0
	for _, gap := range gaps.FindAllStringSubmatchIndex(template, -1) {
		if template[gap[0]] == '$' || template[gap[1]-1] == '%' || text.Len() > maxValue {
			continue
		}
		name := template[max(0, gap[2]):max(0, gap[3])]
		i, err := strconv.Atoi(name)
		if name == "" {
			i, next = next, next+1
		} else if err != nil {
			i = r.indexOfField(value{items: values}, name)
		}
		filling := placeholder(nil)
		if i >= 0 && i < len(values) {
			filling = values[i].text
		}
		text.WriteString(template[done:gap[0]] + filling)
		done = gap[1]
	}
	return text.String() + template[done:]
}

// formatted reads the right side of Python's "template % values".
func (r *codeReader) formatted(template value, start int) value {
	right := r.operand()
	values := right.items
	if len(values) == 0 {
		values = []value{right}
	}
	v := r.join([]value{template, right}, start)
	v.text, v.items = r.filled(template.text, verbs(), values), nil
	v.hosts = appendURLHosts(v.hosts, v.text)
	return v
}

// joined takes both orders, since JavaScript calls "join" on the list, and Python on the separator.
func joined(list, separator value) (text string, isKnown bool) {
	if len(separator.items) > 1 {
		list, separator = separator, list
	}
	if len(list.items) < 2 || len(separator.text) > 1 {
		return "", false
	}
	var pieces []string
	for _, item := range list.items[:min(len(list.items), 4*maxMarks)] {
		pieces = append(pieces, item.text[:min(len(item.text), maxPath)])
	}
	text = strings.Join(pieces, separator.text)
	return text, !strings.Contains(text, "${")
}

// extendText follows "name += text".
func (r *codeReader) extendText(word string, added value) {
	known := r.names[word]
	if !isWrittenOut(known) || len(known.items)+len(added.items) > 0 || len(known.text)+len(added.text) > maxValue {
		return
	}
	r.spend(len(known.text) / 8)
	known.text += added.text
	known.hosts = appendURLHosts(known.hosts, known.text)
	r.names[word] = known
}
