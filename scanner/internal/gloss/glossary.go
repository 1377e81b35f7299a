// Package gloss translates clauses of other languages into English, word for
// word. The result is no good English, but it is enough for rules and a scorer
// that know no other language to tell what a step asks for.
package gloss

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// Glossary holds the English for the words that matter to the rules. It is safe for concurrent use.
type Glossary struct {
	vocabulary *words.Vocabulary
	// startingWith holds, by the ID of a word, the phrases that may start with it, the most telling first.
	startingWith [][]phrase
}

// phrase is one foreign way to say something.
type phrase struct {
	parts []part
	*meaning
	// second is the word that must follow the first, if that is one exact word. It spares a look at the parts.
	second words.ID
}

// part is a word, or with isStem any word that begins so.
type part struct {
	id     words.ID
	isStem bool
}

type meaning struct {
	english string
	kind
}

// kind is a section of the glossary.
type kind struct {
	// isVerb words move to the front of their object, and a sentence is only translated if it has a word that isCue.
	isVerb, isCue bool
}

var sections = map[string]kind{"[words]": {}, "[cues]": {isCue: true}, "[verbs]": {isVerb: true}, "[cue verbs]": {isVerb: true, isCue: true}}

// Parse reads a glossary. rules/glossary.txt describes the format.
func Parse(text string) (*Glossary, error) {
	g := &Glossary{vocabulary: words.NewVocabulary(strings.Count(text, ","))}
	var phrases []phrase
	var section kind
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if next, isHeading := sections[line]; isHeading {
			section = next
			continue
		}
		english, spellings, found := strings.Cut(line, ": ")
		if !found {
			return nil, fmt.Errorf("the glossary's line %q has no colon", line)
		}
		meant := &meaning{english, section}
		for spelling := range strings.SplitSeq(spellings, ", ") {
			parts, err := g.partsOf(spelling)
			if err != nil {
				return nil, err
			}
			phrases = append(phrases, phrase{parts: parts, meaning: meant})
		}
	}
	g.index(phrases)
	return g, nil
}

func (g *Glossary) partsOf(spelling string) (parts []part, err error) {
	for field := range strings.FieldsSeq(spelling) {
		for _, word := range words.Spell(field) {
			id, err := g.vocabulary.Add(word)
			if err != nil {
				return nil, err
			}
			parts = append(parts, part{id: id})
		}
		if last := len(parts) - 1; last >= 0 && strings.HasSuffix(field, "*") {
			parts[last].isStem = true
			if parts[last].id, err = g.vocabulary.AddStem(parts[last].id); err != nil {
				return nil, err
			}
		}
	}
	if parts == nil {
		return nil, fmt.Errorf("the glossary's entry %q has no word", spelling)
	}
	return parts, nil
}

func (g *Glossary) index(phrases []phrase) {
	g.startingWith = make([][]phrase, g.vocabulary.Size())
	extensions := g.vocabulary.Extensions()
	for _, p := range phrases {
		if len(p.parts) > 1 && !p.parts[1].isStem {
			p.second = p.parts[1].id
		}
		first := p.parts[0]
		g.startingWith[first.id] = append(g.startingWith[first.id], p)
		if first.isStem {
			for _, longer := range extensions[first.id] {
				g.startingWith[longer] = append(g.startingWith[longer], p)
			}
		}
	}
	spelled := func(p phrase) int { return len(g.vocabulary.Spelling(p.parts[0].id)) }
	for _, rivals := range g.startingWith {
		slices.SortStableFunc(rivals, func(a, b phrase) int { return cmp.Or(len(b.parts)-len(a.parts), spelled(b)-spelled(a)) })
	}
}

// lookUp returns the longest phrase that some words start with.
func (g *Glossary) lookUp(ids []words.ID) (phrase, bool) {
	for _, p := range g.startingWith[ids[0]] {
		if len(p.parts) <= len(ids) && (p.second == 0 || p.second == ids[1]) && g.spells(ids[1:], p.parts[1:]) {
			return p, true
		}
	}
	return phrase{}, false
}

func (g *Glossary) spells(ids []words.ID, parts []part) bool {
	for i, p := range parts {
		if ids[i] != p.id && (!p.isStem || !g.vocabulary.Extends(ids[i], p.id)) {
			return false
		}
	}
	return true
}
