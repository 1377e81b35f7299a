package index

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// maxTerms bounds the work that one question can ask for.
const maxTerms = 48

// searchable prepares text for SQLite's tokenizer, which splits at spaces and
// punctuation. A script written without spaces becomes overlapping pairs of characters.
func searchable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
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

// isUnspaced includes Korean, whose spaced words carry their particles.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && isWordCharacter(r) && (r == 'ー' || unicode.In(r,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func isWordCharacter(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }

var wordInCamelCase = regexp.MustCompile(`([a-z])([A-Z])`)

// searchablePath also offers the words of a name such as KubeAPIDown.md.
func searchablePath(name string) string {
	name = strings.ToValidUTF8(strings.TrimSuffix(name, path.Ext(name)), " ")
	if base := path.Base(name); wordInCamelCase.MatchString(base) {
		name += " " + wordInCamelCase.ReplaceAllString(base, "$1 $2")
	}
	return searchable(name)
}

// stopWords are how an English question is put, not what it is about. Other
// languages' small words weigh little only because they are frequent.
var stopWords = strings.Fields(`a about an and any are as at be been but by can could did do does for from had has
	have how i if in into is it its me my of on or our s should so some t than that the their them then there these they
	this to us was we were what when where which who why will with would you your`)

// termsOf turns a question into FTS5 terms. Each is a quoted run of letters and
// digits, so nothing that the user types is query syntax.
func termsOf(question string) []string {
	words := strings.FieldsFunc(strings.ToLower(searchable(question)), func(r rune) bool { return !isWordCharacter(r) })
	var terms, small []string
	for i, word := range words {
		letters := []rune(word)
		term := `"` + word + `"`
		switch {
		case len(letters) == 1 && isUnspaced(letters[0]):
			if i > 0 && strings.HasSuffix(words[i-1], word) {
				continue // the pair before it says more
			}
			term += "*"
		case len(letters) > 4 && unicode.In(letters[0], unicode.Cyrillic, unicode.Greek):
			// The stemmer knows only English, and these languages inflect their endings.
			term = `"` + string(letters[:max(4, len(letters)-2)]) + `"*`
		case slices.Contains(stopWords, word):
			small = appendNew(small, term)
			continue
		}
		terms = appendNew(terms, term)
	}
	if len(terms) == 0 {
		return small
	}
	return terms
}

func appendNew(terms []string, term string) []string {
	if len(terms) == maxTerms || slices.Contains(terms, term) {
		return terms
	}
	return append(terms, term)
}
