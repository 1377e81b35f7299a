package index

import (
	"slices"
	"strings"
	"unicode"
)

// nearness is how many words apart two terms may stand and still be read together.
const nearness = 3

// match is how one section holds a question. Its lists have an entry for each term.
type match struct {
	// own and synonym are how often it has the term and another word for it, each time weighted by where.
	own, synonym []float64
	// nearNext is set if the term stands near the one that follows it in the question.
	nearNext []bool
	// phrases is how many of the question's phrases it has.
	phrases int
}

func (m match) has(term int) bool { return m.own[term]+m.synonym[term] > 0 }

// meaning is what one word of a text is to the question.
type meaning struct {
	stem string
	// These hold the indexes of terms. A word such as maxRetries is also each of its parts.
	terms, synonymOf []int
}

// matcher reads texts for one question. It remembers each word that it has seen.
type matcher struct {
	*question
	stems        []string
	synonymStems [][]string
	phraseStems  [][]string
	// beginnings are the first two bytes of all those stems.
	beginnings map[string]bool
	known      map[string]*meaning
}

func newMatcher(q *question) *matcher {
	m := &matcher{question: q, beginnings: map[string]bool{}, known: map[string]*meaning{}}
	for _, t := range q.terms {
		m.stems = append(m.stems, stem(t.word))
		m.synonymStems = append(m.synonymStems, stemsOf(synonyms()[stem(t.word)]))
	}
	for _, phrase := range q.phrases {
		m.phraseStems = append(m.phraseStems, stemsOf(phrase))
	}
	for _, wanted := range slices.Concat(m.stems, slices.Concat(m.synonymStems...), slices.Concat(m.phraseStems...)) {
		m.beginnings[wanted[:min(2, len(wanted))]] = true
	}
	return m
}

// stemIfWanted is stem, but for a word that begins like none of the question's. That saves most of a search's stemming.
func (m *matcher) stemIfWanted(word string) string {
	beginning := strings.ToLower(word[:min(2, len(word))])
	if isASCII(beginning) && !m.beginnings[beginning] {
		return word
	}
	return stem(word)
}

func stemsOf(words []string) []string {
	stems := make([]string, len(words))
	for i, word := range words {
		stems[i] = stem(word)
	}
	return stems
}

func (m *matcher) meaningOf(word string) *meaning {
	if known, ok := m.known[word]; ok {
		return known
	}
	result := &meaning{stem: m.stemIfWanted(word)}
	forms := []string{result.stem}
	if strings.ContainsFunc(word[1:], unicode.IsUpper) {
		forms = append(forms, stemsOf(strings.Fields(splitCamelCase(word)))...)
	}
	for i, t := range m.terms {
		beginsWord := t.isPrefix && strings.HasPrefix(result.stem, t.word)
		if beginsWord || slices.Contains(forms, m.stems[i]) {
			result.terms = append(result.terms, i)
		} else if slices.Contains(m.synonymStems[i], result.stem) {
			result.synonymOf = append(result.synonymOf, i)
		}
	}
	m.known[word] = result
	return result
}

// match reads a section of the source with a tag.
func (m *matcher) match(tag string, s stored) match {
	result := match{own: make([]float64, len(m.terms)), synonym: make([]float64, len(m.terms)), nearNext: make([]bool, len(m.terms))}
	m.read(&result, tag+" "+searchablePath(s.path), pathWeight)
	stems := slices.Concat(m.read(&result, s.Heading, titleWeight), []string{""}, m.read(&result, s.Text, 1))
	for _, phrase := range m.phraseStems {
		if holdsRun(stems, phrase) {
			result.phrases++
		}
	}
	return result
}

// read adds the words of one field to a match, and returns their stems.
func (m *matcher) read(result *match, text string, weight float64) []string {
	words := tokensOf(text)
	stems := make([]string, len(words))
	lastSeen := slices.Repeat([]int{-nearness - 1}, len(m.terms))
	for at, word := range words {
		meaning := m.meaningOf(word)
		stems[at] = meaning.stem
		for _, i := range meaning.synonymOf {
			result.synonym[i] += weight
		}
		for _, i := range meaning.terms {
			result.own[i], lastSeen[i] = result.own[i]+weight, at
			if i > 0 && at-lastSeen[i-1] <= nearness {
				result.nearNext[i-1] = true
			}
			if i+1 < len(lastSeen) && at-lastSeen[i+1] <= nearness {
				result.nearNext[i] = true
			}
		}
	}
	return stems
}

func holdsRun(words, run []string) bool {
	for i := 0; i+len(run) <= len(words); i++ {
		if slices.Equal(words[i:i+len(run)], run) {
			return true
		}
	}
	return false
}

// shareNamed is how much of a tag the question spells out: a half of "everything-curl" for "curl".
func (m *matcher) shareNamed(tag string) float64 {
	words, named := tokensOf(tag), 0
	for _, word := range words {
		if slices.Contains(m.stems, m.meaningOf(word).stem) {
			named++
		}
	}
	return float64(named) / float64(max(len(words), 1))
}
