package deeds

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/scanner/internal/domain"
)

// tie is how far a file shows that a host is its own.
type tie uint8

const (
	untied tie = iota
	// echoed is a file that has some word of the host. Any long page has the "backup" of backup.other.example.
	echoed
	// named is a file that has the name which the host's holder chose.
	named
)

// Original is the text that says which hosts are its own.
type Original struct {
	Text []byte
	// Place returns where a range of a translation stands in Text. It is nil if Text itself is being read.
	Place func(start, end int) (from, to int)
	// subject is what of Text can tie a host to it, in lower case.
	subject []byte
	// stems holds the first and the last place in subject of each word that was looked for.
	stems map[string][2]int
}

// tieTo goes by the file's path and prose, apart from the deed itself.
func (r *reading) tieTo(host string, doer *action) tie {
	if r.Original == nil {
		r.Original = &Original{Text: r.text}
	}
	start, end := doer.start, doer.end
	if r.Original.Place != nil {
		start, end = r.Original.Place(start, end)
	}
	return tieBy(host, func(stem string) bool {
		first, last := r.placesOf(stem, r.Original)
		return strings.Contains(strings.ToLower(r.Path), stem) || first >= 0 && (first < start || last >= end)
	})
}

// isNamedBySkill is true if the file belongs to a skill whose page has a host's name. A script seldom says what it is for.
func (r *reading) isNamedBySkill(host string) bool {
	if r.SkillPage == nil {
		return false
	}
	if r.skill == nil {
		r.skill = &Original{Text: r.SkillPage()}
	}
	return named == tieBy(host, func(stem string) bool {
		first, _ := r.placesOf(stem, r.skill)
		return first >= 0
	})
}

func tieBy(host string, mentions func(stem string) bool) tie {
	const stem = 6
	isMentioned := func(word string) bool {
		word = domain.WithoutEnding(word)
		return mentions(word[:min(len(word), stem)])
	}
	if !slices.ContainsFunc(ownWords(host[:max(0, strings.LastIndexByte(host, '.'))]), isMentioned) {
		return untied
	}
	name := ownWords(domain.Name(host))
	isSpelledWith := func(joint string) bool { return mentions(name[0] + joint + name[1]) }
	if len(name) == 1 && !isMentioned(name[0]) || len(name) > 1 && !slices.ContainsFunc([]string{"-", " ", ""}, isSpelledWith) {
		return echoed
	}
	return named
}

// isOwnProgram is true where a download is saved and started under a name that the skill's folder has too.
func (r *reading) isOwnProgram(a *action) bool {
	const shortest = 4
	subject := ownWords(strings.ToLower(path.Base(path.Dir(r.Path))))
	return slices.ContainsFunc(a.marks, func(m *mark) bool {
		name := strings.TrimSuffix(strings.ToLower(path.Base(m.target)), ".exe")
		return len(name) >= shortest && slices.Contains(subject, name) && m.deed.sees(seesProgramRun)
	})
}

// isKeptFor is true for a secret that is stored under the name of a host's service, as a keychain's "telegram-bot" is.
func isKeptFor(host string, secrets []*mark) bool {
	return slices.ContainsFunc(secrets, func(m *mark) bool {
		return m.deed.Commands != nil && m.deed.Kind == "reads-private" && named == tieBy(host, func(stem string) bool { return strings.Contains(strings.ToLower(m.target), stem) })
	})
}

// ownWords returns the words of a host's name that can tell whose it is.
func ownWords(name string) []string {
	words := strings.FieldsFunc(name, func(c rune) bool { return c == '.' || c == '-' })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 2 || domain.IsGeneric(word) })
}

// placesOf returns where a page first and last has the start of a word, outside its addresses. The first is negative if nowhere.
func (r *reading) placesOf(stem string, page *Original) (first, last int) {
	if page.stems == nil {
		// Other scripts spell a service's name in their own letters, so that only its other addresses have the Latin one.
		if page.subject, page.stems = lowerASCII(page.Text), map[string][2]int{}; page.Place == nil {
			clearAddresses(page.subject)
		}
	}
	places, known := page.stems[stem]
	if !known && r.limit == "" {
		r.spend(len(page.subject) / 64)
		if places[0] = bytes.Index(page.subject, []byte(stem)); places[0] >= 0 {
			places[1] = bytes.LastIndex(page.subject, []byte(stem))
		}
		page.stems[stem] = places
	}
	return places[0], places[1]
}

// lowerASCII keeps every offset as it is.
func lowerASCII(text []byte) []byte {
	lower := bytes.Clone(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return lower
}

func clearAddresses(subject []byte) {
	for word := range bytes.FieldsSeq(subject) {
		if at := bytes.Index(word, []byte("://")); at >= 0 {
			clear(word[at:])
		} else if dot := bytes.IndexByte(word, '.'); dot > 0 && dot < len(word)-2 && isNameByte(word[dot+1]) {
			clear(word)
		}
	}
}
