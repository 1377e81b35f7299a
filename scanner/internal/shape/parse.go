package shape

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	maxGap     = 30
	maxNesting = 20
)

// classes are the patterns written with "%".
var classes = map[string]*Pattern{
	"word":     {kind: anyWord},
	"number":   {kind: number},
	"rest":     {kind: rest},
	"dotted":   {kind: dotted},
	"email":    {kind: email},
	"joined":   {kind: flagged, flags: words.Joined},
	"line":     {kind: flagged, flags: words.Line},
	"sentence": {kind: flagged, flags: words.Sentence},
	"capital":  {kind: flagged, flags: words.Capital},
	"comma":    punctuationTest(","),
	"quote":    punctuationTest(`"`),
}

// The patterns "^" and "$".
var (
	atClauseStart = &Pattern{kind: flagged, flags: words.Opens}
	atClauseEnd   = &Pattern{kind: clauseEnd}
)

// parser reads one pattern, consuming input.
type parser struct {
	*Compiler
	input string
	depth int
}

func (p *parser) take(prefix string) bool {
	rest, found := strings.CutPrefix(p.input, prefix)
	p.input = rest
	return found
}

func (p *parser) alternatives() (*Pattern, error) {
	first, err := p.sequence()
	if err != nil || !strings.HasPrefix(p.input, "|") {
		return first, err
	}
	all := p.newPattern(choice)
	all.addAlternative(first)
	for p.take("|") {
		next, err := p.sequence()
		if err != nil {
			return nil, err
		}
		all.addAlternative(next)
	}
	return all, nil
}

func (p *parser) sequence() (*Pattern, error) {
	var buffer [16]*Pattern
	parts := buffer[:0]
	for {
		for p.input != "" && p.input[0] <= ' ' {
			p.input = p.input[1:]
		}
		if p.input == "" || p.input[0] == '|' || p.input[0] == ')' {
			return p.join(parts)
		}
		part, err := p.element()
		if err != nil {
			return nil, err
		}
		if part.kind == clauseGap && len(parts) > 0 && parts[len(parts)-1].kind == flagged {
			part.kind = openingGap
		}
		if p.take("?") {
			part = p.wrap(optional, part)
			part.partsLongest = int32(part.parts[0].longest())
		}
		parts = append(parts, part)
	}
}

func (p *parser) join(parts []*Pattern) (*Pattern, error) {
	switch len(parts) {
	case 0:
		return nil, errors.New("a word is missing")
	case 1:
		return parts[0], nil
	}
	joined := p.newPattern(sequence)
	joined.parts = slices.Clone(parts)
	for _, part := range parts {
		// No match is longer than maxSpan, and lists within lists must not overflow the sum.
		joined.partsLongest = min(joined.partsLongest+int32(part.longest()), maxSpan)
	}
	return joined, nil
}

func (p *parser) wrap(k kind, inner *Pattern) *Pattern {
	outer := p.newPattern(k)
	outer.parts = []*Pattern{inner}
	return outer
}

func (p *parser) element() (*Pattern, error) {
	if p.depth++; p.depth > maxNesting {
		return nil, errors.New("it is nested too deeply")
	}
	element, err := p.elementByFirstMark()
	p.depth--
	return element, err
}

func (p *parser) elementByFirstMark() (*Pattern, error) {
	switch {
	case p.input != "" && p.input[0] >= 'A' && p.input[0] != '^' && p.input[0] != '~':
		return p.phrase(p.bare())
	case p.take("("):
		group, err := p.alternatives()
		if err == nil && !p.take(")") {
			err = errors.New(`"(" is not closed`)
		}
		return group, err
	case p.take("@"):
		return p.List(p.bare())
	case p.take("^"):
		return atClauseStart, nil
	case p.take("$"):
		return atClauseEnd, nil
	case p.take("~~"):
		return p.gap(wideGap)
	case p.take("~"):
		return p.gap(clauseGap)
	case p.take("%"):
		name := p.bare()
		if classes[name] == nil {
			return nil, fmt.Errorf("there is no class %%%s", name)
		}
		return classes[name], nil
	case p.take(`"`):
		return p.literal()
	case p.take("<!"):
		return p.look(lookBehind, true)
	case p.take("<"):
		return p.look(lookBehind, false)
	case p.take("!"):
		return p.look(lookAhead, true)
	case p.take("="):
		return p.look(lookAhead, false)
	}
	return p.phrase(p.bare())
}

func (p *parser) bare() string {
	end := 0
	for ; end < len(p.input); end++ {
		if b := p.input[end]; b <= ' ' || b == '(' || b == ')' || b == '|' || b == '?' || b == '"' {
			break
		}
	}
	text := p.input[:end]
	p.input = p.input[end:]
	return text
}

func (p *parser) look(k kind, negate bool) (*Pattern, error) {
	inner, err := p.element()
	look := p.wrap(k, inner)
	look.negate = negate
	return look, err
}

func (p *parser) gap(k kind) (*Pattern, error) {
	count, err := strconv.Atoi(p.bare())
	if err != nil || count < 1 || count > maxGap {
		return nil, fmt.Errorf("a gap takes a number from 1 to %d, as in ~3", maxGap)
	}
	gap := p.newPattern(k)
	gap.count = uint8(count)
	return gap, nil
}

// phrase compiles bare text, whose punctuation only parts its words.
func (p *parser) phrase(text string) (*Pattern, error) {
	if isLowerASCII(text) {
		return p.word(text)
	}
	spelled := words.Spell(text)
	if len(spelled) == 0 {
		return nil, fmt.Errorf("%q is no word; put punctuation in double quotes", text)
	}
	parts := make([]*Pattern, len(spelled))
	for i, spelling := range spelled {
		var err error
		if parts[i], err = p.word(spelling); err != nil {
			return nil, err
		}
	}
	if last := &parts[len(parts)-1]; strings.HasSuffix(text, "*") {
		id, err := p.vocabulary.AddStem((*last).id)
		if err != nil {
			return nil, err
		}
		*last = p.newPattern(stem)
		(*last).id = id
	}
	return p.join(parts)
}

func isLowerASCII(text string) bool {
	for i := range len(text) {
		if text[i]-'a' >= 26 {
			return false
		}
	}
	return text != ""
}

func punctuationTest(marks string) *Pattern {
	plain := words.PlainPunctuation([]byte(marks))
	return &Pattern{kind: sepHolds, text: string(plain), flags: words.PunctuationOf(plain)}
}

// literal compiles quoted text, whose punctuation must be there too.
func (p *parser) literal() (*Pattern, error) {
	text, after, closed := strings.Cut(p.input, `"`)
	if !closed {
		return nil, errors.New("a double quote is not closed")
	}
	p.input = after
	isLetter := func(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.Nd) }
	var parts []*Pattern
	for text != "" {
		afterMarks := strings.TrimLeftFunc(text, func(r rune) bool { return !isLetter(r) })
		afterWord := strings.TrimLeftFunc(afterMarks, isLetter)
		if marks := strings.TrimSpace(text[:len(text)-len(afterMarks)]); marks != "" {
			test := punctuationTest(marks)
			if len(parts) == 0 && afterMarks != "" {
				test.kind = sepEnds
			} else if len(parts) > 0 && afterMarks == "" {
				test.kind = sepStarts
			}
			parts = append(parts, test)
		}
		if afterMarks != "" {
			phrase, err := p.phrase(afterMarks[:len(afterMarks)-len(afterWord)])
			if err != nil {
				return nil, err
			}
			parts = append(parts, phrase)
		}
		text = afterWord
	}
	return p.join(parts)
}
