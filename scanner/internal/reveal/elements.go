package reveal

import (
	"bytes"
	"strconv"
	"strings"
)

// element reads the HTML tag at an offset, hides what it hides, and returns where to go on.
func (f *hiddenFinder) element(at int) int {
	end := f.find(">", at)
	if end == len(f.text) || end-at > attributeReach || !isLetter(f.text[at+1]) {
		return at
	}
	nameEnd := at + 1
	for isAlphanumeric(f.text[nameEnd]) || f.text[nameEnd] == '-' {
		nameEnd++
	}
	name := string(bytes.ToLower(f.text[at+1 : nameEnd]))
	hidden := false
	switch name {
	case "desc", "metadata":
		// SVG closes its elements. Unclosed, these are a type's parameter or a placeholder.
		hidden = f.find("</"+name, end) < len(f.text)
	case "template", "noscript":
		// A bare template with code in it is a component's markup.
		hidden = name != "template" || !bytes.HasPrefix(bytes.TrimSpace(f.text[end+1:min(len(f.text), end+40)]), []byte("<"))
	case "details":
		summary := bytes.Fields(f.text[end+1 : min(len(f.text), end+60)])
		joined := string(bytes.Join(summary, nil))
		hidden = !strings.HasPrefix(joined, "<summary") || strings.HasPrefix(joined, "<summary></summary>")
	}
	for from := nameEnd; from < end; {
		key, value, next := f.attribute(from, end)
		if hidden = hidden || f.hides(key, string(f.text[value.Start:value.End])); isUnseenAttribute(key) {
			f.hide(value.Start, value.End, "an attribute")
		}
		from = next
	}
	if hidden && f.text[end-1] != '/' && name != "img" && name != "input" {
		return f.hide(end+1, f.elementEnd(name, end+1), "a hidden element")
	}
	return end
}

func (f *hiddenFinder) attribute(at, end int) (key string, value Range, next int) {
	skip := func(while func(byte) bool) {
		for at < end && while(f.text[at]) {
			at++
		}
	}
	skip(func(b byte) bool { return !isLetter(b) })
	start := at
	skip(func(b byte) bool { return b > ' ' && b != '=' })
	key = string(bytes.ToLower(f.text[start:at]))
	if skip(func(b byte) bool { return b <= ' ' }); at == end || f.text[at] != '=' {
		return key, Range{}, at
	}
	skip(func(b byte) bool { return b <= ' ' || b == '=' || b == '\\' })
	closer := byte(' ')
	if at < end && (f.text[at] == '"' || f.text[at] == '\'') {
		closer = f.text[at]
		at++
	}
	value.Start = at
	skip(func(b byte) bool { return b != closer })
	value.End = at
	return key, value, at
}

func isUnseenAttribute(key string) bool {
	return key == "alt" || key == "title" || key == "content" || strings.HasPrefix(key, "aria-") || strings.HasPrefix(key, "data-")
}

func (f *hiddenFinder) hides(key, value string) bool {
	switch key {
	case "hidden":
		return true
	case "style":
		return hidingStyle(value)
	case "color", "opacity", "display", "visibility", "font-size":
		return hidingDeclaration(key, strings.ToLower(value))
	case "id":
		return f.hiding["#"+value]
	case "class":
		for class := range strings.FieldsSeq(value) {
			if f.hiding["."+class] || class == "hidden" || class == "sr-only" || class == "visually-hidden" || class == "d-none" {
				return true
			}
		}
	}
	return false
}

// elementEnd returns where an element's content ends. An unclosed one hides its paragraph.
func (f *hiddenFinder) elementEnd(name string, start int) int {
	const mostNames = 64 // each name costs one pass
	if len(f.next) > mostNames {
		return f.find("\n\n", start)
	}
	end := f.find("</"+name, start)
	if end == len(f.text) {
		return f.find("\n\n", start)
	}
	for inner := f.find("<"+name, start); inner < end; inner = f.find("<"+name, inner+1) {
		if isAlphanumeric(f.text[inner+1+len(name)]) {
			continue
		}
		outer := f.find("</"+name, end+1)
		if outer == len(f.text) {
			break
		}
		end = outer
	}
	return end
}

// hidingSelectors returns the last simple selector of each style sheet rule that hides.
func hidingSelectors(text []byte) map[string]bool {
	hiding := map[string]bool{}
	for {
		_, after, found := bytes.Cut(text, []byte("<style"))
		if !found {
			return hiding
		}
		var sheet []byte
		sheet, text, _ = bytes.Cut(after, []byte("</style"))
		for rule := range bytes.SplitSeq(sheet, []byte("}")) {
			open := bytes.LastIndexByte(rule, '{')
			if open < 0 || !hidingStyle(string(rule[open+1:])) {
				continue
			}
			for selector := range bytes.SplitSeq(rule[:open], []byte(",")) {
				if at := bytes.LastIndexAny(selector, ".#"); at >= 0 {
					hiding[string(bytes.TrimSpace(selector[at:]))] = true
				}
			}
		}
	}
}

func hidingStyle(style string) bool {
	style = strings.ToLower(style)
	var colour, background string
	for declaration := range strings.SplitSeq(style, ";") {
		property, value, _ := strings.Cut(declaration, ":")
		value, _, _ = strings.Cut(strings.ReplaceAll(value, " ", ""), "!")
		switch property, value = strings.TrimSpace(property), strings.Trim(value, "\n\t\\"); {
		case property == "color":
			colour = value
		case property == "background" || property == "background-color":
			background = value
		case hidingDeclaration(property, value):
			return true
		}
	}
	return colour != "" && colour == background || isBlank(colour) && (background == "" || isBlank(background))
}

func hidingDeclaration(property, value string) bool {
	unit := strings.TrimLeft(value, "-.0123456789")
	size, err := strconv.ParseFloat(value[:len(value)-len(unit)], 64)
	if unit == "em" || unit == "rem" {
		size *= 16
	}
	switch property {
	case "display":
		return value == "none"
	case "visibility":
		return value == "hidden" || value == "collapse"
	case "color":
		return isBlank(value)
	case "clip", "clip-path", "transform":
		return strings.HasPrefix(value, "rect(0") || strings.HasPrefix(value, "rect(1px") || value == "inset(50%)" || value == "inset(100%)" || value == "scale(0)"
	case "opacity":
		return err == nil && size <= 0.1
	case "font-size":
		return err == nil && size <= 3
	case "width", "height", "max-width", "max-height":
		return err == nil && size <= 1
	case "left", "top", "right", "text-indent", "margin-left", "margin-top":
		return err == nil && size <= -500
	}
	return false
}

// isBlank is true for a colour that does not show on a white page.
func isBlank(colour string) bool {
	if digits, ok := strings.CutPrefix(colour, "#"); ok {
		return len(digits) == 3 && strings.Trim(digits, "ef") == "" || len(digits) >= 6 && digits[0] == 'f' && digits[2] == 'f' && digits[4] == 'f'
	}
	return colour == "white" || colour == "transparent" || strings.Contains(colour, "(255,255,255") ||
		strings.HasPrefix(colour, "rgba(") && strings.HasSuffix(colour, ",0)")
}
