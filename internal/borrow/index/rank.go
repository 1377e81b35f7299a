package index

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"unicode/utf8"
)

// The weights of a section's score. docs/figures-borrow.md says how they were chosen.
const (
	// A word in the path or a title counts as this many in the text.
	pathWeight, titleWeight = 2.0, 3.0
	// saturation and lengthEffect are BM25's k1 and b. usualSize is a section's, in bytes.
	saturation, lengthEffect, usualSize = 1.2, 0.65, 1200.0
	// A synonym earns a share of what the term would. It may be a common word, so its rarity is capped.
	synonymShare, synonymRarity = 0.65, 4.0
	// nearBonus is earned by two terms that stand together, as they do in the question.
	nearBonus = 0.7
	// fileShare is how much of its file's score a section gets.
	fileShare = 0.15
	// namedBonus is for a source that the question names.
	namedBonus = 0.25
	// historyShare is what a list of changes keeps: it mentions everything and explains little.
	historyShare = 0.75
	// repeatShare is what a section keeps for each better one of its file.
	repeatShare = 0.99
	// A section that is mostly links points to answers and gives none. It loses what they take past usualLinks.
	usualLinks = 0.4
)

var historyPath = regexp.MustCompile(`(?i)(^|/)(change-?logs?|changes|history|news|release[-_]?notes)([./]|$)`)

// candidate is a section that may answer, from a source that may.
type candidate struct {
	stored
	owner
	match match
	score float64
}

// fileKey tells apart the files of all sources.
type fileKey struct{ tag, path string }

func (c *candidate) fileKey() fileKey { return fileKey{c.tag(), c.path} }

// ranker scores sections by the counts of all the searched stores, so that scores from two can be compared.
type ranker struct {
	*matcher
	sections int
	// rarity is each term's inverse document frequency.
	rarity []float64
}

func newRanker(q *question, sections int) *ranker {
	r := &ranker{matcher: newMatcher(q), sections: sections}
	for _, t := range q.terms {
		holders := float64(min(t.count, sections))
		r.rarity = append(r.rarity, math.Log(1+(float64(sections)-holders+0.5)/(holders+0.5)))
	}
	return r
}

// rank scores candidates and sorts them, best first.
func (r *ranker) rank(candidates []*candidate) {
	files := map[fileKey][]*candidate{}
	for _, c := range candidates {
		c.match = r.match(c.tag(), c.stored)
		files[c.fileKey()] = append(files[c.fileKey()], c)
	}
	for key, ofFile := range files {
		fileScore, named := r.fileScore(ofFile), r.shareNamed(key.tag)
		factor := 1 + namedBonus*named*named
		if history := historyPath.FindString(key.path); history != "" && r.shareNamed(history) == 0 {
			factor *= historyShare
		}
		for _, c := range ofFile {
			c.score = factor * (r.sectionScore(c) + fileShare*fileScore)
		}
		slices.SortStableFunc(ofFile, byMerit)
		for better, c := range ofFile {
			c.score *= math.Pow(repeatShare, float64(better))
		}
	}
	slices.SortStableFunc(candidates, byMerit)
}

// byMerit puts first what holds more of the question's phrases, and then what scores higher.
func byMerit(a, b *candidate) int {
	return cmp.Or(cmp.Compare(b.match.phrases, a.match.phrases), cmp.Compare(b.score, a.score))
}

// saturated grows with how often something occurs, ever more slowly, and less in a longer text.
func saturated(times, relativeSize float64) float64 {
	return times * (saturation + 1) / (times + saturation*(1-lengthEffect+lengthEffect*relativeSize))
}

func (r *ranker) sectionScore(c *candidate) (score float64) {
	size := float64(len(c.path)+len(c.Heading)+len(c.Text)) / usualSize
	for i, rarity := range r.rarity {
		score += max(rarity*saturated(c.match.own[i], size), synonymShare*min(rarity, synonymRarity)*saturated(c.match.synonym[i], size))
		if c.match.nearNext[i] {
			score += nearBonus * min(rarity, r.rarity[i+1])
		}
	}
	return score * (1 - max(0, linkShare(c.Text)-usualLinks))
}

var link = regexp.MustCompile(`\[[^][]*\]\([^()]*\)`)

// linkShare is how much of a text is Markdown links.
func linkShare(text string) float64 {
	inLinks := 0
	for _, at := range link.FindAllStringIndex(text, -1) {
		inLinks += at[1] - at[0]
	}
	return float64(inLinks) / float64(max(len(text), 1))
}

// fileScore takes a file's candidates as one text, so it is high for a page that is about the whole question.
func (r *ranker) fileScore(ofFile []*candidate) (score float64) {
	for i, rarity := range r.rarity {
		holders := 0.0
		for _, c := range ofFile {
			if c.match.has(i) {
				holders++
			}
		}
		score += rarity * saturated(holders, 1)
	}
	return score
}

const (
	// In an index of fewer sections than fewSections, most words are rare or missing, and that says nothing.
	fewSections = 200
	// A relevant section holds enoughShare of a question, by rarity, or manyTerms of its terms and a smaller share.
	enoughShare, smallerShare, manyTerms = 0.5, 0.3, 3
)

// isRelevant reports whether a ranked section holds enough of the question to be more than a chance meeting of words.
func (r *ranker) isRelevant(c *candidate) bool {
	var held, whole float64
	terms, allKnown := 0, true
	for i, t := range r.terms {
		// Half the pairs of characters in a script without spaces straddle two words.
		if first, _ := utf8.DecodeRuneInString(t.word); t.count == 0 && isUnspaced(first) {
			continue
		}
		whole, allKnown = whole+r.rarity[i], allKnown && t.count > 0
		if c.match.has(i) {
			held, terms = held+r.rarity[i], terms+1
		}
	}
	switch {
	case c.match.phrases > 0, r.isList && allKnown:
		return true
	case r.sections < fewSections:
		return r.isList || terms >= min(2, (len(r.terms)+1)/2)
	case terms >= manyTerms:
		return held >= smallerShare*whole
	}
	return held >= enoughShare*whole
}
