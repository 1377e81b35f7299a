package ignore

import (
	"fmt"
	"regexp"
	"strings"
)

// go-gitignore turns a line into a regexp by replacing text, passes unknown
// symbols through as regexp syntax, and mishandles "?", "[!a]" and anchoring. So
// it is handed lines with nothing left to replace: no ".", "*", "?" or inner "/".
const (
	slash    = `\x{2f}`
	nameChar = `[^\x{2f}]`
	anyChar  = `[\x{0}-\x{ff}]`
)

// translate returns the library's line for a glob that must match a whole path.
func translate(glob string) (line string, ok bool) {
	var out strings.Builder
	runes := []rune(glob)
	for i := 0; i < len(runes); i++ {
		switch runes[i] {
		case '*':
			i = writeStars(&out, runes, i)
		case '?':
			out.WriteString(nameChar)
		case '[':
			if i, ok = writeClass(&out, runes, i); !ok {
				return "", false
			}
		case '\\':
			if i++; i == len(runes) {
				return "", false
			}
			fallthrough
		default:
			fmt.Fprintf(&out, `\x{%x}`, runes[i])
		}
	}
	// The library lets a match begin and end at any "/", unless told otherwise.
	return `\A` + out.String() + `\z`, glob != ""
}

// writeStars translates the run of stars at start, and returns the last index that it used.
func writeStars(out *strings.Builder, runes []rune, start int) int {
	end := start
	for end < len(runes) && runes[end] == '*' {
		end++
	}
	crossesFolders := end-start > 1 && (start == 0 || runes[start-1] == '/')
	switch {
	case crossesFolders && end == len(runes):
		out.WriteString(anyChar + "{0,}")
	case crossesFolders && runes[end] == '/':
		out.WriteString("(|" + anyChar + "+" + slash + ")")
		return end
	default:
		out.WriteString(nameChar + "{0,}")
	}
	return end - 1
}

// writeClass translates the brackets that open at start, and returns where they close.
func writeClass(out *strings.Builder, runes []rune, start int) (end int, ok bool) {
	var members [256]bool
	i := start + 1
	negated := i < len(runes) && (runes[i] == '!' || runes[i] == '^')
	if negated {
		i++
	}
	for first := i; i == first || i >= len(runes) || runes[i] != ']'; i++ {
		if i, ok = addMembers(&members, runes, i); !ok {
			return 0, false
		}
	}
	// No path holds this character; it keeps the class from being empty.
	out.WriteString(`[\x{100}`)
	for b, member := range members {
		if member != negated && b != '/' {
			fmt.Fprintf(out, `\x{%x}`, b)
		}
	}
	out.WriteString("]")
	return i, true
}

// addMembers adds the character, range or "[:name:]" at i, and returns its last index.
func addMembers(members *[256]bool, runes []rune, i int) (end int, ok bool) {
	const longestClass = len("[:xdigit:]")
	if name, _, closed := strings.Cut(string(runes[min(i, len(runes)):min(i+longestClass, len(runes))]), ":]"); closed && strings.HasPrefix(name, "[:") {
		class, err := regexp.Compile("[" + name + ":]]")
		if err != nil {
			return 0, false
		}
		for b := range members {
			members[b] = members[b] || class.MatchString(string(rune(b)))
		}
		return i + len(name) + 1, true
	}
	if i, ok = literalAt(runes, i); !ok {
		return 0, false
	}
	low := runes[i]
	members[low] = true
	if i+2 < len(runes) && runes[i+1] == '-' && runes[i+2] != ']' {
		if i, ok = literalAt(runes, i+2); !ok {
			return 0, false
		}
		for r := low; r <= runes[i]; r++ {
			members[r] = true
		}
	}
	return i, true
}

// literalAt steps over a backslash.
func literalAt(runes []rune, i int) (int, bool) {
	if i < len(runes) && runes[i] == '\\' {
		i++
	}
	return i, i < len(runes)
}
