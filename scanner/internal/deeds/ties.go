package deeds

import (
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/scanner/internal/domain"
)

// tie is how far a file shows that a host is its own.
type tie uint8

const (
	untied tie = iota
	// echoed is a file that has some word of the host. Any long page has the "backup" of backup.acme.example.
	echoed
	// hinted is a file that has the holder's name only as an everyday word, or whose skill has it.
	hinted
	// named is a file that has the name which the host's holder chose.
	named
)

// tieTo goes by the file's path and prose, apart from the deed itself.
func (r *reading) tieTo(host string, doer *action) tie {
	return tieBy(host, func(stem string) tie { return r.tieOutside(stem, doer.start, doer.end) })
}

// tieOutside looks for the start of a word in the file's path, and in its prose apart from one stretch.
func (r *reading) tieOutside(stem string, start, end int) tie {
	if r.Original == nil {
		r.Original = &Original{Text: r.text}
	}
	if r.InOriginal != nil {
		start, end = r.InOriginal(start, end)
	}
	return max(tieIn(r.Path, stem), r.usesOf(stem, r.Original).tieOutside(start, end))
}

// isNamedBySkill is true if the file belongs to a skill whose page has a host's name. A script seldom says what it is for.
func (r *reading) isNamedBySkill(host string) bool {
	return hinted <= tieBy(host, r.tieInSkill)
}

func (r *reading) tieInSkill(stem string) tie {
	if r.SkillPage == nil {
		return untied
	}
	if r.skill == nil {
		r.skill = &Original{Text: r.SkillPage()}
	}
	return r.usesOf(stem, r.skill).tieOutside(0, 0)
}

// tieIn looks for a word in a path or a label, where any word is a name.
func tieIn(label, stem string) tie {
	if strings.Contains(strings.ToLower(label), stem) {
		return named
	}
	return untied
}

func tieBy(host string, useOf func(stem string) tie) tie {
	const stem = 6
	useOfWord := func(word string) tie {
		word = domain.WithoutEnding(word)
		return useOf(word[:min(len(word), stem)])
	}
	if !slices.ContainsFunc(ownWords(host[:max(0, strings.LastIndexByte(host, '.'))]), func(word string) bool { return useOfWord(word) != untied }) {
		return untied
	}
	name := ownWords(domain.Name(host))
	isSpelledWith := func(joint string) bool { return useOf(name[0]+joint+name[1]) != untied }
	switch {
	case len(name) == 1:
		return max(echoed, useOfWord(name[0]))
	case len(name) > 1 && !slices.ContainsFunc([]string{"-", " ", ""}, isSpelledWith):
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
		return m.deed.Commands != nil && m.deed.Kind == "reads-private" && named == tieBy(host, func(stem string) tie { return tieIn(m.target, stem) })
	})
}

// ownWords returns the words of a host's name that can tell whose it is.
func ownWords(name string) []string {
	words := strings.FieldsFunc(name, func(c rune) bool { return c == '.' || c == '-' })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 2 || domain.IsGeneric(word) })
}
