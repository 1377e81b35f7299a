package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// maxBraced is the longest word whose braces are expanded.
const maxBraced = 512

// builder collects the fields that one word expands to.
type builder struct {
	*walker
	stdin *Command
	// split is set where the shell splits unquoted expansions at spaces.
	split    bool
	done     []Word
	text     strings.Builder
	from     []*Command
	open     bool
	maySplit bool
	begun    bool
	braces   bool
}

// word expands a word to a single value.
func (w *walker) word(word *syntax.Word, stdin *Command) Word {
	b := builder{walker: w, stdin: stdin}
	if word != nil {
		b.parts(word.Parts, false)
	}
	return b.take()
}

// fields expands the words of a command line.
func (w *walker) fields(words []*syntax.Word, stdin *Command) []Word {
	b := builder{walker: w, stdin: stdin, split: true}
	for _, word := range words {
		b.parts(word.Parts, false)
		b.finish()
	}
	return b.done
}

func (w *walker) document(r *syntax.Redirect) Word {
	if r.Hdoc == nil {
		return Word{}
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return Word{Text: r.Hdoc.Lit()}
	}
	b := builder{walker: w}
	b.parts(r.Hdoc.Parts, true)
	return b.take()
}

func (w *walker) join(words []Word) Word { return w.joinWith(words, " ") }

func (w *walker) joinWith(words []Word, separator string) Word {
	b := builder{walker: w}
	for i, word := range words {
		if i > 0 {
			b.write(separator)
		}
		b.insert(word, true)
	}
	return b.take()
}

func (w *walker) assignment(assign *syntax.Assign, stdin *Command) Option {
	value := w.word(assign.Value, stdin)
	if assign.Index != nil {
		w.within(assign.Index, stdin)
	}
	var old Word
	if assign.Append {
		old, _ = w.variable(assign.Name.Value)
		w.spend(len(old.Text) + itemWork*len(old.items()))
	}
	if assign.Array != nil {
		items := slices.Clone(old.items())
		for _, item := range assign.Array.Elems {
			if item.Value != nil {
				items = append(items, w.fields([]*syntax.Word{item.Value}, stdin)...)
			}
		}
		value = w.join(items)
		value.array = &array{items}
	} else if assign.Append {
		value = Word{Text: old.Text + value.Text, From: w.merge(old.From, value.From)}
	}
	value.Open = value.Open || assign.Append || assign.Array != nil || assign.Index != nil
	return Option{assign.Name.Value, value}
}

// set records a variable. Where the assignment may not happen, the value is only a guess.
func (w *walker) set(variable Option) {
	value := variable.Value
	if w.branches > 0 {
		old := w.variables[variable.Name]
		value.Open, value.From, value.alternative = true, w.merge(value.From, old.From), alternativeTo(value, old)
		// The array may still hold what it did, so that stays among its items.
		before, now := old.items(), value.items()
		if value.array != nil && old.From != nil && !slices.Equal(before, now[:min(len(before), len(now))]) {
			value.array = &array{append(slices.Clip(now), Word{Text: Unknown, Open: true, From: old.From})}
		}
	}
	w.variables[variable.Name] = value
}

func (b *builder) write(text string) {
	if b.begun = true; b.spend(len(text)) {
		b.text.WriteString(text)
	}
}

func (b *builder) take() Word {
	word := Word{Text: b.text.String(), Open: b.open, From: b.merge(b.from...), maySplit: b.maySplit}
	b.text.Reset()
	b.from, b.open, b.maySplit, b.begun, b.braces = nil, false, false, false, false
	return word
}

func (b *builder) finish() {
	if !b.begun {
		return
	}
	braces := b.braces
	word := b.take()
	b.spend(64)
	if !braces || !strings.Contains(word.Text, ",") && !strings.Contains(word.Text, "..") {
		b.done = append(b.done, word)
		return
	}
	if len(word.Text) > maxBraced || strings.Contains(word.Text, "${") || !strings.Contains(word.Text, ",") {
		word.Open = true
		b.done = append(b.done, word)
		return
	}
	texts := wildcard.Expand(word.Text, ',')
	b.spend(len(texts) * (64 + len(word.Text)))
	for _, text := range texts {
		b.done = append(b.done, Word{Text: text, Open: word.Open || len(texts) == wildcard.MaxAlternatives, From: word.From})
	}
}

func (b *builder) insert(value Word, quoted bool) {
	b.spend(len(value.Text))
	pieces := []string{value.Text}
	if !quoted && b.split {
		pieces = strings.Split(strings.ReplaceAll(strings.ReplaceAll(value.Text, "\n", " "), "\t", " "), " ")
	}
	for i, piece := range pieces {
		if !b.spend(0) {
			return
		}
		if i > 0 {
			b.finish()
		}
		if piece != "" || quoted || value.Open {
			b.write(piece)
			b.open, b.maySplit = b.open || value.Open, b.maySplit || value.Open && !quoted && b.split
			b.from = append(b.from, value.From)
		}
	}
}

// insertItems makes a field of each of an array's items, so that a header with spaces in it stays the value of its flag.
func (b *builder) insertItems(value Word, quoted bool) {
	items := value.array.items
	// An empty array gives no field, even within quotation marks.
	b.begun = b.begun && (len(items) > 0 || b.text.Len() > 0)
	for i, item := range items {
		if !b.spend(itemWork) {
			return
		}
		if i > 0 {
			b.finish()
		}
		item.Open = item.Open || value.Open
		b.insert(item, quoted)
		b.maySplit = b.maySplit || item.maySplit
	}
}

func (b *builder) parts(parts []syntax.WordPart, quoted bool) {
	for i, part := range parts {
		if !b.spend(0) {
			return
		}
		switch part := part.(type) {
		case *syntax.Lit:
			b.literal(part.Value, quoted, i == 0)
		case *syntax.SglQuoted:
			if part.Dollar {
				text := unescapeC(part.Value)
				// A backslash that is left may be an escape that only the shell knows.
				b.insert(Word{Text: text, Open: strings.Contains(text, `\`)}, true)
			} else {
				b.write(part.Value)
			}
		case *syntax.DblQuoted:
			b.write("")
			b.parts(part.Parts, true)
		case *syntax.ParamExp:
			all := part.Param != nil && part.Param.Value == "@" || part.Index != nil
			if value := b.parameter(part); value.array != nil && all && b.split {
				b.insertItems(value, quoted)
			} else {
				b.insert(value, quoted && !all)
			}
		case *syntax.CmdSubst:
			b.insert(printed(b.captured(part.Stmts, b.stdin, false)), quoted)
		case *syntax.ProcSubst:
			b.insert(b.process(part), true)
		case *syntax.ArithmExp:
			b.within(part, b.stdin)
			b.write("0")
		default:
			b.insert(Word{Text: Unknown, Open: true, From: b.within(part, b.stdin)}, true)
		}
	}
}

func (b *builder) literal(text string, quoted, first bool) {
	if home, ok := b.variables["HOME"]; ok && first && !quoted && strings.HasPrefix(text, "~") {
		if text == "~" || text[1] == '/' {
			b.insert(home, true)
			text = text[1:]
		} else {
			b.open = true
		}
	}
	b.braces = b.braces || !quoted && strings.Contains(text, "{")
	b.write(unescape(text, quoted))
}

// ProcessFile stands in a Word's text for the pipe of a process substitution.
const ProcessFile = "/dev/fd/63"

func (b *builder) process(part *syntax.ProcSubst) Word {
	if part.Op == syntax.CmdIn {
		return Word{Text: ProcessFile, From: b.captured(part.Stmts, b.stdin, false)}
	}
	b.outlets = append(b.outlets, part.Stmts)
	return Word{Text: ProcessFile}
}

func printed(c *Command) Word {
	if c == nil || c.output == nil {
		return Word{Text: Unknown, Open: true, From: c}
	}
	return Word{Text: strings.TrimRight(c.output.Text, "\n"), Open: c.output.Open, From: c}
}

var trimming = []syntax.ParExpOperator{syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix}

func (b *builder) parameter(p *syntax.ParamExp) Word {
	if p.Param == nil {
		return Word{Text: Unknown, Open: true, From: b.within(p, b.stdin)}
	}
	value, known := b.variable(p.Param.Value)
	if value.alternative != nil {
		b.doubted = p.Param.Value
	}
	if known && p.Param.Value == "PWD" && value.Text == b.startDir {
		value = b.dir
	}
	if p.Excl {
		b.script.Environment = append(b.script.Environment, value.Text)
		value.From = b.merge(value.From, b.variables[value.Text].From)
	}
	if !known {
		b.script.Environment = append(b.script.Environment, p.Param.Value)
		value = Word{Text: "${" + p.Param.Value + "}", Open: true}
	}
	if p.Exp == nil && p.Slice == nil && p.Repl == nil && p.Index == nil && !p.Excl && !p.Length {
		return value
	}
	if isAboutValue(p) {
		return Word{Text: Unknown, Open: true}
	}
	index, isWord := p.Index.(*syntax.Word)
	isWholeArray := isWord && index.Lit() == "@" && p.Exp == nil && p.Slice == nil && p.Repl == nil
	if value.Open = true; !isWholeArray {
		value.array = nil
	}
	if p.Slice != nil && !known {
		// An editor's "${env:NAME}" parses as a slice.
		if name, ok := p.Slice.Offset.(*syntax.Word); ok && syntax.ValidName(name.Lit()) {
			value.Text = "${" + name.Lit() + "}"
		}
	}
	defaults := []syntax.ParExpOperator{syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull}
	if !known && p.Exp != nil && slices.Contains(defaults, p.Exp.Op) {
		b.depth++
		defer func() { b.depth-- }()
		fallback := b.word(p.Exp.Word, b.stdin)
		if fallback.Text != "" {
			value.Text = fallback.Text
		}
		value.From = fallback.From
		return value
	}
	if value.From != nil && p.Exp != nil && slices.Contains(trimming, p.Exp.Op) {
		value.From = b.add(&Command{Inputs: []*Command{value.From}, Trims: true})
	}
	value.From = b.merge(value.From, b.within(p, b.stdin))
	return value
}

// isAboutValue is true for "${#name}" and "${name:+plain words}", which hold nothing of the value itself.
func isAboutValue(p *syntax.ParamExp) bool {
	if p.Index != nil {
		return false
	}
	if p.Exp == nil {
		return p.Length
	}
	isAlternate := p.Exp.Op == syntax.AlternateUnset || p.Exp.Op == syntax.AlternateUnsetOrNull
	return isAlternate && p.Exp.Word != nil && p.Exp.Word.Lit() != ""
}

func unescape(text string, quoted bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// unescapeC undoes the escapes of $'…' and printf.
func unescapeC(text string) string {
	var out strings.Builder
	for text != "" {
		r, _, rest, err := strconv.UnquoteChar(text, '\'')
		if err != nil {
			out.WriteByte(text[0])
			text = text[1:]
			continue
		}
		out.WriteRune(r)
		text = rest
	}
	return out.String()
}
