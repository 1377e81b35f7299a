// Package quote makes foreign text safe to print to a terminal or an agent.
package quote

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ExcerptLimit is the most characters that an excerpt has.
const ExcerptLimit = 160

// Invisible reports whether r draws nothing although a model reads it.
func Invisible(r rune) bool {
	if r < 0xAD {
		return false
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Line returns s on one line, with control, bidi and invisible characters and
// bytes that are not UTF-8 spelled as escapes.
func Line(s string) string {
	var out strings.Builder
	for s != "" {
		shown, size := firstOnLine(s)
		out.WriteString(shown)
		s = s[size:]
	}
	return out.String()
}

// Block escapes the characters that Line does, but keeps line breaks and tabs.
func Block(s string) string {
	var out strings.Builder
	for s != "" {
		shown, size := first(s)
		if s[0] == '\n' || s[0] == '\t' {
			shown = s[:1]
		}
		out.WriteString(shown)
		s = s[size:]
	}
	return out.String()
}

// Excerpt returns s as one escaped line of at most ExcerptLimit characters, with its secrets masked.
func Excerpt(s string) string {
	// Far more than is shown, so that a secret is still known by what follows it.
	const mostMasked = 2048
	if s = strings.Join(strings.Fields(s), " "); len(s) > mostMasked {
		s = Mask(s[:mostMasked]) + "…"
	} else {
		s = Mask(s)
	}
	var out strings.Builder
	count, fitsWithEllipsis := 0, 0
	for s != "" {
		shown, size := firstOnLine(s)
		if count += utf8.RuneCountInString(shown); count > ExcerptLimit {
			return out.String()[:fitsWithEllipsis] + "…"
		}
		out.WriteString(shown)
		if count < ExcerptLimit {
			fitsWithEllipsis = out.Len()
		}
		s = s[size:]
	}
	return out.String()
}

// Datamark replaces spaces by "·", so that a report does not deliver the payload it quotes.
func Datamark(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || unicode.Is(unicode.Zs, r) {
			return '·'
		}
		return r
	}, s)
}

// firstOnLine is first for a line that may reach a CI log, where GitHub's
// runner obeys "##[command]" anywhere in a line.
func firstOnLine(s string) (shown string, size int) {
	if strings.HasPrefix(s, "##[") {
		return `#\x23`, 2
	}
	return first(s)
}

// first returns how the first character of s is shown, and its size in s.
func first(s string) (shown string, size int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r == '\n':
		return `\n`, 1
	case r == '\r':
		return `\r`, 1
	case r == '\t':
		return `\t`, 1
	case r < ' ' || r == 0x7F || r == utf8.RuneError && size == 1:
		return fmt.Sprintf(`\x%02x`, s[0]), 1
	case r >= utf8.RuneSelf && (Invisible(r) || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Co)):
		return fmt.Sprintf(`\u{%04X}`, r), size
	}
	return s[:size], size
}
