package index

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// These bound the work that one question can ask for.
const (
	maxTerms   = 48
	maxPhrases = 4
)

// stopWords are how an English question is put, not what it is about. Other
// languages' small words weigh little only because they are frequent.
var stopWords = strings.Fields(`a about again already also an and another any are as at be been both but by can cannot
	could did do does doesn don each even every for from get had has have here how i if in instead into is it its just
	like many may me might much must my need of on one only or other our rather s should so some still such t than that
	the their them then there these they this to too us use using very want was way we were what when where which while
	who why will with would you your`)

// question is what the user asked, ready to be searched for.
type question struct {
	// terms are in the order in which they were typed.
	terms []term
	// phrases are the words that stood in double quotes, small ones included.
	phrases [][]string
	// isList is set for bare keywords, any one of which is worth finding.
	isList bool
}

// term is one word of a question.
type term struct {
	word string
	// isPrefix is set if it stands for every word that begins with it.
	isPrefix bool
	// count is how many sections of all the searched stores hold it.
	count int
}

// query is the term in FTS5's syntax. A word is a run of letters and digits, so nothing that the user types is syntax.
func (t term) query() string {
	if t.isPrefix {
		return quoted(t.word) + "*"
	}
	return quoted(t.word)
}

func quoted(words ...string) string { return `"` + strings.Join(words, " ") + `"` }

var inDoubleQuotes = regexp.MustCompile(`["“„«]([^"“”„«»]+)["”“»]`)

func parseQuestion(text string) *question {
	words := wordsOf(text)
	q := &question{isList: true}
	var small []term
	for i, word := range words {
		letters := []rune(word)
		switch {
		case isLoneUnspaced(word):
			// The pair before it says more.
			if i == 0 || !strings.HasSuffix(words[i-1], word) {
				q.terms = appendNew(q.terms, term{word: word, isPrefix: true})
			}
		case len(letters) > 4 && unicode.In(letters[0], unicode.Cyrillic, unicode.Greek):
			// The stemmer knows only English, and these languages inflect their endings.
			q.terms = appendNew(q.terms, term{word: string(letters[:max(4, len(letters)-2)]), isPrefix: true})
		case slices.Contains(stopWords, word):
			small = appendNew(small, term{word: word})
			q.isList = q.isList && slices.Contains([]string{"and", "or"}, word)
		default:
			q.terms = appendNew(q.terms, term{word: word})
		}
	}
	if len(q.terms) == 0 {
		q.terms = small
	}
	for _, match := range inDoubleQuotes.FindAllStringSubmatch(text, maxPhrases) {
		phrase := wordsOf(match[1])
		// In the text, the run of characters may go on past the phrase.
		if last := len(phrase) - 1; last > 0 && isLoneUnspaced(phrase[last]) {
			phrase = phrase[:last]
		}
		if len(phrase) > 1 {
			q.phrases = append(q.phrases, phrase[:min(len(phrase), maxTerms)])
		}
	}
	return q
}

func appendNew(terms []term, t term) []term {
	if len(terms) == maxTerms || slices.Contains(terms, t) {
		return terms
	}
	return append(terms, t)
}

func isLoneUnspaced(word string) bool {
	letters := []rune(word)
	return len(letters) == 1 && isUnspaced(letters[0])
}

// tokensOf splits text as the index does, and keeps the letter case.
func tokensOf(text string) []string {
	return strings.FieldsFunc(searchable(text), func(r rune) bool { return !isWordCharacter(r) })
}

func wordsOf(text string) []string { return tokensOf(strings.ToLower(text)) }

// stem returns the form in which two words are compared: "Cafés" and "cafe" have the same.
func stem(word string) string {
	word = strings.ToLower(word)
	if first := []rune(word)[0]; !unicode.Is(unicode.Latin, first) {
		return word
	}
	return english.Stem(strings.Map(withoutAccent, norm.NFD.String(word)), true)
}

func withoutAccent(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

//go:embed synonyms.txt
var synonymGroups string

// synonyms lists, by a word's stem, the words that can stand for it.
var synonyms = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(synonymGroups) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		group := strings.Fields(line)
		for i, word := range group {
			all[stem(word)] = slices.Concat(all[stem(word)], group[:i], group[i+1:])
		}
	}
	return all
})
