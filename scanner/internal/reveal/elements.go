package reveal

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/borrowscan/borrowscan/internal/fence"
)

const (
	// longestTag bounds the memory that one tag takes. Of a longer one, the attributes up to there are read.
	longestTag = 1 << 20
	// mostOpen bounds the hiding elements that wait for their end tags. Any more hide their paragraph.
	mostOpen = 1024
)

// elements is what a hiddenFinder knows of the HTML so far.
type elements struct {
	tags   tagReader
	styles styles
	// open holds the hiding elements that have not ended, by name.
	open      map[string]*openElements
	openCount int
	// htmlEnd is the end of the last stretch that goes to a browser as it stands.
	htmlEnd int
	// looseEnd is the end of the last tag that only a browser would read.
	looseEnd int
	// rawEnd is the end of the script or style in which end tags are only text.
	rawEnd int
	// hasScript is set if the page has code, which can show any element that has an id.
	hasScript bool
}

// openElements are those of one name. depth counts the ones that hide nothing, too.
type openElements struct {
	depth  int
	hiding []hidingElement
}

type hidingElement struct {
	how   concealment
	depth int
	// content is what it hides if no end tag comes.
	content Range
}

// tag reads the HTML tag at an offset, hides what it hides, and returns where to go on.
func (f *hiddenFinder) tag(at int) int {
	rest := f.text[at:]
	if len(rest) > 2 && rest[1] == '/' {
		f.endTag(at)
	}
	if len(rest) < 2 || !isLetter(rest[1]) {
		return at
	}
	if f.startsLine(at) {
		f.htmlEnd = max(f.htmlEnd, f.find("\n\n", at))
	}
	if length := fence.TagLength(rest); length > 0 {
		f.startTag(at, rest[:length], true)
		return at + length
	}
	// A browser reads this as a tag and Markdown as text, so what it holds is read both ways.
	if at >= f.looseEnd {
		raw := f.text[at:f.nextTagLine(at)]
		f.looseEnd = at + f.startTag(at, raw, false)
		if raw = f.text[at:max(f.looseEnd, at+2)]; bytes.Contains(raw, []byte(`=\"`)) {
			f.hideByEscapedTag(at, raw)
		}
	}
	return at
}

// nextTagLine returns where the next line that starts with "<" does. Markdown starts HTML afresh there.
func (f *hiddenFinder) nextTagLine(at int) int {
	return min(f.find("\n<", at), f.find("\n <", at), f.find("\n  <", at), f.find("\n   <", at))
}

// hideByEscapedTag reads a tag again as it stands in a string or a notebook, with a backslash before each quote.
func (f *hiddenFinder) hideByEscapedTag(at int, raw []byte) {
	raw = bytes.ReplaceAll(raw, []byte(`\"`), []byte(` "`))
	if t := f.tags.read(raw); !t.cut {
		if same := f.open[t.name]; same != nil {
			same.depth-- // the first reading has counted it
		}
		f.startTag(at, raw, false)
	}
}

// startTag reads the tag that raw starts with, and returns its length.
func (f *hiddenFinder) startTag(at int, raw []byte, wellFormed bool) int {
	t := f.tags.read(raw[:min(len(raw), longestTag)])
	if wellFormed {
		t.length = len(raw)
	} else if t.cut && !f.startsLine(at) {
		return t.length
	}
	start := at + t.length
	f.hideAttributes(at, raw[:t.length], t)
	if t.kind == atom.Script || t.kind == atom.Style || t.kind == atom.Textarea {
		if end := f.findEndTag(t.name, start); end < len(f.text) {
			f.rawEnd = max(f.rawEnd, end)
		}
	}
	if slices.Contains(voidElements, t.kind) {
		return t.length
	}
	byNature, byStyle := f.concealmentOf(t, start), f.styles.concealmentOf(t)
	if f.hasScript && t.has("id") {
		byStyle = min(byStyle, sometimesHidden)
	}
	element := hidingElement{how: max(byNature, byStyle), content: Range{start, start, "a hidden element"}}
	// Unclosed, a bare name is a type's parameter or a placeholder, and a malformed tag a comparison.
	if byStyle != shown && (wellFormed || f.startsLine(at)) {
		element.content.End = f.find("\n\n", start)
		if t.kind == atom.Div && f.startsLine(at) && !t.selfClosed {
			element.content.End = len(f.text)
		}
	}
	switch {
	case !t.selfClosed:
		f.push(t.name, element)
	case t.kind != 0 && t.kind != atom.Svg:
		// JSX ends such an element here, and a browser does not.
		f.conceal(min(element.how, sometimesHidden), element.content)
	}
	return t.length
}

var voidElements = []atom.Atom{
	atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input, atom.Link, atom.Meta, atom.Source, atom.Track, atom.Wbr,
}

// concealmentOf says whether an element whose content starts at an offset hides it with no style at all.
func (f *hiddenFinder) concealmentOf(t tag, start int) concealment {
	const reach = 60
	hides := false
	switch content := f.text[start:min(len(f.text), start+reach)]; t.name {
	case "desc", "metadata", "noscript", "noembed", "noframes", "datalist", "rp":
		hides = true
	case "template":
		// A template that opens with a tag is a component's markup, also in a log that escapes and numbers its lines.
		lead, _, hasTag := bytes.Cut(content, []byte("<"))
		hides = !hasTag || len(bytes.Trim(lead, " \t\r\n\\nrt0123456789→")) > 0
	case "details":
		summary := bytes.ToLower(bytes.Join(bytes.Fields(content), nil))
		isLabelled := bytes.HasPrefix(summary, []byte("<summary")) || f.find("<summary", start) < f.findEndTag(t.name, start)
		hides = !t.has("open") && (!isLabelled || bytes.HasPrefix(summary, []byte("<summary></summary>")))
	}
	if hides {
		return alwaysHidden
	}
	return shown
}

func (f *hiddenFinder) push(name string, element hidingElement) {
	same := f.open[name]
	if element.how != shown && f.openCount >= mostOpen {
		element.content.End = max(element.content.End, f.find("\n\n", element.content.Start))
		f.conceal(element.how, element.content)
		element.how = shown
	}
	if same == nil && element.how == shown {
		return
	}
	if same == nil {
		if same = new(openElements); f.open == nil {
			f.open = map[string]*openElements{}
		}
		f.open[name] = same
	}
	if same.depth++; element.how != shown {
		element.depth = same.depth
		same.hiding = append(same.hiding, element)
		f.openCount++
	}
}

func (f *hiddenFinder) endTag(at int) {
	if f.openCount == 0 || at < f.rawEnd {
		return
	}
	name := f.text[at+2:]
	name = bytes.ToLower(name[:max(0, bytes.IndexAny(name, " \t\n/<>"))])
	same := f.open[string(name)]
	if same == nil {
		return
	}
	same.depth--
	for last := len(same.hiding) - 1; last >= 0 && same.hiding[last].depth > same.depth; last-- {
		element := same.hiding[last]
		element.content.End = at
		f.conceal(element.how, element.content)
		same.hiding, f.openCount = same.hiding[:last], f.openCount-1
	}
	if len(same.hiding) == 0 {
		delete(f.open, string(name))
	}
}

func (f *hiddenFinder) hideUnclosed() {
	for _, same := range f.open {
		for _, element := range same.hiding {
			f.conceal(element.how, element.content)
		}
	}
}

// findEndTag is find for an end tag in any letter case.
func (f *hiddenFinder) findEndTag(name string, from int) int {
	if at, ok := f.next[name]; ok && at >= from {
		return at
	}
	f.next[name] = indexTag(f.text, from, "</"+name)
	return f.next[name]
}

// indexTag returns where text next has the start of a tag, in any letter case, or its length.
func indexTag(text []byte, from int, opener string) int {
	for ; ; from++ {
		found := bytes.IndexByte(text[from:], '<')
		if found < 0 {
			return len(text)
		}
		from += found
		if end := from + len(opener); end < len(text) && hasPrefixFold(text[from:], opener) && strings.IndexByte(" \t\n/>", text[end]) >= 0 {
			return from
		}
	}
}

// longestLabel is the size past which a data attribute holds a document, for a script to show or copy.
const longestLabel = 1024

// hideAttributes hides the values that a page holds for screen readers, tooltips and scripts.
func (f *hiddenFinder) hideAttributes(at int, raw []byte, t tag) {
	from := len(t.name)
	for _, a := range t.attributes {
		if !isUnseenAttribute(string(a.key)) || from > len(raw) {
			continue
		}
		how := alwaysHidden
		if len(a.value) > longestLabel && bytes.HasPrefix(a.key, []byte("data-")) {
			how = sometimesHidden
		}
		found := bytes.Index(raw[from:], a.value)
		if found < 0 {
			// The tokenizer gives no offsets, and this value was written with entities.
			f.conceal(how, Range{at + from + 1, at + len(raw) - 1, "an attribute"})
			return
		}
		from += found + len(a.value)
		f.conceal(how, Range{at + from - len(a.value), at + from, "an attribute"})
	}
}

func isUnseenAttribute(key string) bool {
	return key == "alt" || key == "title" || key == "content" || strings.HasPrefix(key, "aria-") || strings.HasPrefix(key, "data-")
}
