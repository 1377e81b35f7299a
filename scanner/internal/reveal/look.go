package reveal

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// longestValue is longer than any value that hides.
const longestValue = 64

// ways is a set of the ways in which a style hides text.
type ways uint16

const (
	byDisplay ways = 1 << iota
	byVisibility
	byOpacity
	byFontSize
	bySize
	byPosition
	byClipping
	byColour
	// byWhite hides text only on a white ground.
	byWhite
)

// effect is what the rules for an element do: hide it, hide it in some state, or show it.
type effect struct{ hides, mayHide, shows ways }

func (e effect) with(other effect) effect {
	return effect{e.hides | other.hides, e.mayHide | other.mayHide, e.shows | other.shows}
}

func (e effect) concealment(onDarkGround bool) concealment {
	if onDarkGround {
		e.shows |= byWhite
	}
	switch {
	case e.hides&^e.shows != 0:
		return alwaysHidden
	case e.hides|e.mayHide != 0:
		return sometimesHidden
	}
	return shown
}

// look gathers the declarations of one block.
type look struct {
	effect
	colour, background string
	animated           bool
}

// declare takes a property and a value in lower case, without spaces.
func (l *look) declare(property, value string) {
	switch property {
	case "color", "-webkit-text-fill-color":
		l.colour = value
	case "background", "background-color", "background-image", "bgcolor":
		l.background = value
	case "animation", "animation-name":
		l.animated = true
	default:
		if way, hides := wayOf(property, value); hides {
			l.hides |= way
		} else {
			l.shows |= way
		}
	}
}

func (l *look) result() effect {
	// A later value that shows may be one that browsers reject, so within one block hiding wins.
	result := effect{hides: l.hides, shows: l.shows &^ l.hides}
	if l.animated {
		result.shows |= byOpacity | byClipping | bySize | byPosition
	}
	switch onPlainGround := l.background == "" || isBlank(l.background); {
	case l.colour == "":
	case l.colour == l.background, isClear(l.colour) && !strings.Contains(l.background, "gradient"):
		result.hides |= byColour
	case isBlank(l.colour) && onPlainGround:
		result.hides |= byWhite
	}
	return result
}

// wayOf returns the way in which a property can hide text, and whether this value does.
func wayOf(property, value string) (way ways, hides bool) {
	size, isSize := pixels(value)
	switch property {
	case "display":
		return byDisplay, value == "none"
	case "visibility", "content-visibility":
		return byVisibility, value == "hidden" || value == "collapse"
	case "clip", "clip-path":
		return byClipping, strings.HasPrefix(value, "rect(0") || strings.HasPrefix(value, "rect(1px") ||
			value == "inset(50%)" || value == "inset(100%)" || value == "circle(0)"
	case "transform", "scale":
		return byClipping, value == "0" || strings.HasPrefix(value, "scale") && strings.HasSuffix(value, "(0)")
	case "opacity", "fill-opacity":
		return byOpacity, isSize && (size <= 0.1 || strings.HasSuffix(value, "%") && size <= 10)
	case "filter":
		return byOpacity, value == "opacity(0)" || value == "opacity(0%)"
	case "font-size":
		return byFontSize, isSize && size <= 3
	case "font":
		return byFontSize, strings.HasPrefix(value, "0/") || strings.HasPrefix(value, "0px")
	case "width", "height", "max-width", "max-height":
		return bySize, isSize && size <= 1
	case "left", "top", "right", "text-indent", "margin-left", "margin-top":
		return byPosition, isSize && size <= -500
	}
	return 0, false
}

// pixels reads a length. Units that are about a pixel, and percentages, count as they stand.
func pixels(value string) (float64, bool) {
	value = strings.TrimSuffix(strings.TrimPrefix(value, "calc("), ")")
	unit := strings.TrimLeft(value, "+-.0123456789")
	size, err := strconv.ParseFloat(value[:len(value)-len(unit)], 64)
	switch unit {
	case "em", "rem", "ch", "vw", "vh", "vmin", "vmax", "cqw", "cm", "in":
		size *= 16
	}
	return size, err == nil && !strings.ContainsAny(unit, "+-*/")
}

// isBlank is true for a colour that does not show on a white page.
func isBlank(colour string) bool {
	if digits, ok := strings.CutPrefix(colour, "#"); ok && len(digits) >= 6 {
		return digits[0] == 'f' && digits[2] == 'f' && digits[4] == 'f'
	} else if ok {
		return len(digits) >= 3 && strings.Trim(digits[:3], "ef") == ""
	}
	isWhite := colour == "white" || strings.Contains(colour, "(255,255,255") || strings.Contains(colour, "(255255255")
	return isWhite || isClear(colour) || strings.HasPrefix(colour, "hsl") && strings.HasSuffix(colour, "100%)")
}

// isClear is true for a colour that shows on no ground.
func isClear(colour string) bool {
	if digits, ok := strings.CutPrefix(colour, "#"); ok {
		return len(digits) == 4 && digits[3] == '0' || len(digits) == 8 && digits[6] == '0'
	}
	hasNoAlpha := strings.Count(colour, ",") == 3 && strings.HasSuffix(colour, ",0)") || strings.HasSuffix(colour, "/0)")
	return colour == "transparent" || hasNoAlpha
}

func plainCSS(text string) string { return strings.ToLower(unescapeCSS(text)) }

// unescapeCSS decodes "\6e " and "\n", which the parser leaves as they are written.
func unescapeCSS(text string) string {
	const mostDigits = 6
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain []byte
	for {
		before, after, found := strings.Cut(text, `\`)
		if plain = append(plain, before...); !found || after == "" {
			return string(plain)
		}
		head := after[:min(len(after), mostDigits)]
		digits := len(head) - len(strings.TrimLeft(head, "0123456789abcdefABCDEF"))
		if code, ok := digitsAt([]byte(head), 0, digits, 16); ok {
			plain, text = utf8.AppendRune(plain, code), strings.TrimPrefix(after[digits:], " ")
		} else {
			plain, text = append(plain, after[0]), after[1:]
		}
	}
}
