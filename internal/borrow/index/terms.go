package index

import (
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// searchable prepares text for SQLite's tokenizer, which splits at spaces and
// punctuation. A script written without spaces becomes overlapping pairs of characters.
func searchable(text string) string {
	if isASCII(text) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text) * 2)
	var previous rune // the last character, if it is of such a script
	for _, r := range norm.NFKC.String(text) + " " {
		unspaced := isUnspaced(r)
		if !unspaced && quote.Invisible(r) {
			continue
		}
		if previous != 0 {
			// A run's last character stands alone, so that every character starts a term.
			out.WriteByte(' ')
			out.WriteRune(previous)
			if unspaced {
				out.WriteRune(r)
			} else {
				out.WriteByte(' ')
			}
		}
		if previous = r; !unspaced {
			previous = 0
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// isUnspaced includes Korean, whose spaced words carry their particles.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && isWordCharacter(r) && (r == 'ー' || unicode.In(r,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func isWordCharacter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

var wordInCamelCase = regexp.MustCompile(`([a-z])([A-Z])`)

func splitCamelCase(name string) string { return wordInCamelCase.ReplaceAllString(name, "$1 $2") }

// searchablePath also offers the words of a name such as KubeAPIDown.md.
func searchablePath(name string) string {
	name = strings.ToValidUTF8(strings.TrimSuffix(name, path.Ext(name)), " ")
	if base := path.Base(name); wordInCamelCase.MatchString(base) {
		name += " " + splitCamelCase(base)
	}
	return searchable(name)
}
