package shape

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// Compiler turns pattern text into Patterns that share one vocabulary.
type Compiler struct {
	vocabulary *words.Vocabulary
	lists      map[string][]ruledef.Pattern
	// compiled holds each list by name; nil while it is being compiled.
	compiled map[string]*Pattern
	singles  []*Pattern
	spare    []Pattern
}

// placedError already names its file and line.
type placedError struct{ error }

// NewCompiler returns a compiler for patterns that may name the lists.
func NewCompiler(lists map[string][]ruledef.Pattern) *Compiler {
	entries := 0
	for _, list := range lists {
		entries += len(list)
	}
	return &Compiler{
		vocabulary: words.NewVocabulary(entries), lists: lists,
		compiled: make(map[string]*Pattern, len(lists)), singles: make([]*Pattern, 0, entries),
	}
}

// Vocabulary returns the words of all that was compiled.
func (c *Compiler) Vocabulary() *words.Vocabulary { return c.vocabulary }

// Compile returns nil for empty text. Its error points into the rule file.
func (c *Compiler) Compile(source ruledef.Pattern) (*Pattern, error) {
	if source.Text == "" {
		return nil, nil
	}
	p := parser{Compiler: c, input: plainSpaces(source.Text)}
	pattern, err := p.alternatives()
	if err == nil && p.input != "" {
		err = errors.New(`")" closes nothing`)
	}
	if err != nil && !errors.As(err, new(placedError)) {
		err = placedError{source.Source.Errorf("pattern %q: %w", source.Text, err)}
	}
	return pattern, err
}

// plainSpaces takes a no-break space, which editors put in unasked, for a space.
func plainSpaces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", " "), "\u202f", " ")
}

// List compiles a named list, once.
func (c *Compiler) List(name string) (*Pattern, error) {
	if list, met := c.compiled[name]; met {
		if list == nil {
			return nil, fmt.Errorf("list %q contains itself", name)
		}
		return list, nil
	}
	entries := c.lists[name]
	if len(entries) == 0 {
		return nil, fmt.Errorf("there is no list %q", name)
	}
	c.compiled[name] = nil
	list := c.newPattern(choice)
	list.ids = make([]words.ID, 0, len(entries))
	defer func() { c.compiled[name] = list }()
	for _, entry := range entries {
		// Most entries are one plain word, which needs no pattern of its own.
		if isLowerASCII(entry.Text) {
			if id, err := c.vocabulary.Add(entry.Text); err == nil {
				list.addWord(id)
				continue
			}
		}
		if shared, isList := ruledef.ListName(entry.Text); isList && c.lists[shared] != nil {
			entry.Text = pathsAsWords(c.lists[shared])
		}
		pattern, err := c.Compile(entry)
		if err != nil {
			return nil, err
		}
		list.addAlternative(pattern)
	}
	return list, nil
}

// pathsAsWords turns a list of path patterns into a word pattern, so that prose rules need no list of their own.
func pathsAsWords(paths []ruledef.Pattern) string {
	var phrases []string
	for _, entry := range paths {
		for _, name := range wildcard.Alternatives(entry.Text) {
			if name = strings.TrimRight(name, "/*"); !strings.ContainsAny(name, `*!$"`) {
				phrases = append(phrases, `"`+name+`"`)
			}
		}
	}
	return strings.Join(slices.Compact(phrases), "|")
}

// GuardSpelling makes misspellings of a list's single words count as those words.
func (c *Compiler) GuardSpelling(list *Pattern) {
	for _, id := range list.ids {
		c.vocabulary.Guard(id)
	}
}

func (p *Pattern) addAlternative(alternative *Pattern) {
	switch {
	case alternative == nil:
	case alternative.kind == word:
		p.addWord(alternative.id)
	default:
		p.parts, p.partsLongest = append(p.parts, alternative), max(p.partsLongest, int32(alternative.longest()))
	}
}

func (p *Pattern) addWord(id words.ID) {
	p.ids, p.partsLongest = append(p.ids, id), max(p.partsLongest, 1)
}

// newPattern allocates in blocks: compiling is part of every start-up.
func (c *Compiler) newPattern(k kind) *Pattern {
	if len(c.spare) == 0 {
		c.spare = make([]Pattern, 256)
	}
	p := &c.spare[0]
	p.kind, c.spare = k, c.spare[1:]
	return p
}

// word returns the one pattern for a folded word.
func (c *Compiler) word(spelling string) (*Pattern, error) {
	id, err := c.vocabulary.Add(spelling)
	if err != nil {
		return nil, err
	}
	for int(id) >= len(c.singles) {
		c.singles = append(c.singles, nil)
	}
	if c.singles[id] == nil {
		c.singles[id] = c.newPattern(word)
		c.singles[id].id = id
	}
	return c.singles[id], nil
}
