package reveal

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// longestSheet is how much CSS is parsed at a time, which bounds the parser's memory.
const longestSheet = 256 << 10

// styles is what a text's style sheets say of each simple selector: ".class", "#id", "[attribute" or an element's name.
// It follows no cascade. It asks only whether some rule hides, and whether another undoes that.
type styles struct {
	selected map[string]effect
	// variables holds the custom properties.
	variables map[string]string
	// hasDarkGround is set once anything has a background on which white text shows.
	hasDarkGround bool
}

// readStyleSheets comes before the elements, since a sheet also applies to those above it.
func (f *hiddenFinder) readStyleSheets() {
	for at := indexTag(f.text, 0, "<style"); at < len(f.text); at = indexTag(f.text, at+1, "<style") {
		if _, inCode := rangeAt(f.code, at); inCode {
			continue
		}
		end := indexTag(f.text, at, "</style")
		sheet := f.text[at+f.tags.read(f.text[at:min(end, at+longestTag)]).length : end]
		for len(sheet) > 0 {
			length := min(len(sheet), longestSheet)
			if last := bytes.LastIndexByte(sheet[:length], '}'); length < len(sheet) && last > length/2 {
				length = last + 1
			}
			f.styles.readSheet(sheet[:length])
			sheet = sheet[length:]
		}
		if at = end; at == len(f.text) {
			return
		}
	}
}

func newParser(source []byte, inline bool) *css.Parser {
	// The parser writes to its input.
	return css.NewParser(parse.NewInputBytes(append(make([]byte, 0, len(source)+1), source...)), inline)
}

// ruleSet is a block of a style sheet. An at-rule has no subjects.
type ruleSet struct {
	subjects []subject
	look     look
	// conditional is set within a media query or the like.
	conditional bool
}

func (s *styles) readSheet(sheet []byte) {
	parser, open := newParser(sheet, false), []ruleSet{{}}
	for {
		inner := &open[len(open)-1]
		switch grammar, _, data := parser.Next(); grammar {
		case css.BeginAtRuleGrammar:
			open = append(open, ruleSet{conditional: inner.conditional || string(data) != "@layer"})
		case css.BeginRulesetGrammar:
			open = append(open, ruleSet{subjects: subjectsOf(parser.Values()), conditional: inner.conditional})
		case css.DeclarationGrammar, css.CustomPropertyGrammar:
			s.declare(&inner.look, string(data), parser.Values())
		case css.EndRulesetGrammar, css.EndAtRuleGrammar:
			if s.add(inner); len(open) > 1 {
				open = open[:len(open)-1]
			}
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return
			}
		default:
		}
	}
}

func (s *styles) add(rule *ruleSet) {
	said := s.effectOf(rule.look)
	if said == (effect{}) {
		return
	}
	if s.selected == nil {
		s.selected = map[string]effect{}
	}
	for _, subject := range rule.subjects {
		own := said
		if subject.conditional || rule.conditional {
			own.hides, own.mayHide = 0, own.mayHide|own.hides
		}
		for _, name := range subject.names {
			s.selected[name] = s.selected[name].with(own)
		}
	}
}

func (s *styles) readInline(style []byte) effect {
	var declared look
	for parser := newParser(style, true); ; {
		switch grammar, _, data := parser.Next(); {
		case grammar == css.DeclarationGrammar || grammar == css.CustomPropertyGrammar:
			s.declare(&declared, string(data), parser.Values())
		case grammar == css.ErrorGrammar && !parser.HasParseError():
			return s.effectOf(declared)
		}
	}
}

func (s *styles) declare(into *look, property string, tokens []css.Token) {
	var joined strings.Builder
	for _, token := range tokens {
		joined.Write(bytes.TrimSpace(token.Data))
	}
	value, _, _ := strings.Cut(plainCSS(joined.String()), "!")
	if name, ok := strings.CutPrefix(value, "var("); ok {
		name, fallback, _ := strings.Cut(strings.TrimSuffix(name, ")"), ",")
		if value, ok = s.variables[name]; !ok && fallback != "" {
			value = fallback
		} else if !ok {
			value = name
		}
	}
	if property = plainCSS(property); !strings.HasPrefix(property, "--") {
		into.declare(property, value)
		return
	}
	if s.variables == nil {
		s.variables = map[string]string{}
	}
	s.variables[property] = value[:min(len(value), longestValue)]
}

func (s *styles) effectOf(declared look) effect {
	s.hasDarkGround = s.hasDarkGround || declared.background != "" && !isBlank(declared.background)
	return declared.result()
}

// concealmentOf says how far a tag's attributes, and the sheets, hide its content.
func (s *styles) concealmentOf(t tag) concealment {
	bySheets, own := s.selected[t.name], effect{}
	for _, a := range t.attributes {
		if len(s.selected) > 0 {
			bySheets = bySheets.with(s.selected["["+string(a.key)])
		}
		switch key := string(a.key); key {
		case "hidden":
			own.hides |= byDisplay
		case "style":
			own = own.with(s.readInline(a.value))
		case "color", "opacity", "display", "visibility", "font-size", "bgcolor":
			var declared look
			declared.declare(key, strings.ToLower(string(bytes.TrimSpace(a.value))))
			own = own.with(s.effectOf(declared))
		case "id":
			bySheets = bySheets.with(s.selected["#"+string(a.value)])
		case "class":
			for class := range strings.FieldsSeq(string(a.value)) {
				bySheets = bySheets.with(s.selected["."+class]).with(utilityClass(class))
			}
		}
	}
	// An element's own style outranks the sheets.
	bySheets.shows |= own.shows
	return max(own.concealment(s.hasDarkGround), bySheets.concealment(s.hasDarkGround))
}

// utilityClass is what the common frameworks, whose sheets are elsewhere, do with a class.
func utilityClass(class string) effect {
	switch class {
	case "hidden", "d-none":
		return effect{hides: byDisplay}
	case "sr-only", "visually-hidden":
		return effect{hides: byClipping}
	}
	// As in "md:block" and "d-md-flex".
	if at := strings.LastIndexAny(class, ":-"); at > 0 && slices.Contains([]string{"block", "flex", "grid", "inline"}, class[at+1:]) {
		return effect{shows: byDisplay}
	}
	return effect{}
}

// subject is what one selector picks.
type subject struct {
	names []string
	// conditional is set if it picks only some of the elements with those names, or only in some state.
	conditional bool
}

func subjectsOf(selectors []css.Token) (subjects []subject) {
	depth, start := 0, 0
	for i, token := range selectors {
		if depth += nesting(token); depth == 0 && token.TokenType == css.CommaToken {
			subjects, start = append(subjects, subjectOf(selectors[start:i])), i+1
		}
	}
	return append(subjects, subjectOf(selectors[start:]))
}

func nesting(token css.Token) int {
	switch token.TokenType {
	case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken:
		return 1
	case css.RightParenthesisToken, css.RightBracketToken:
		return -1
	default:
		return 0
	}
}

// subjectOf goes by the last part of a selector that names a class, an id or an attribute, or else by the element.
func subjectOf(selector []css.Token) subject {
	var picked subject
	var element, before string
	depth, newPart := 0, false
	for _, token := range selector {
		text, name := string(token.Data), ""
		switch {
		case depth == 1 && before == "[":
			name = "[" + plainCSS(text)
		case depth > 0:
		case before == ":" && (text == ":" || text == "before" || text == "after"):
			return subject{} // a pseudo-element holds none of the page's text
		case before == ":":
			picked.conditional = true
		case before == ".":
			name = "." + unescapeCSS(text)
		case token.TokenType == css.HashToken:
			name = unescapeCSS(text)
		case token.TokenType == css.IdentToken:
			picked.conditional = picked.conditional || newPart
			element = plainCSS(text)
		case strings.Trim(text, " >+~") == "":
			newPart = true
		}
		if name != "" && newPart {
			picked, newPart = subject{}, false
		}
		if name != "" {
			picked.conditional = picked.conditional || len(picked.names) > 0 || name[0] == '['
			picked.names = append(picked.names, name)
		}
		depth, before = depth+nesting(token), text
	}
	if picked.names == nil && element != "" {
		picked.names = []string{element}
	}
	return picked
}
