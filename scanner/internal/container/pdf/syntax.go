package pdf

import (
	"bytes"
	"encoding/hex"
	"strconv"
	"strings"
)

const (
	// maxValues bounds the values that are held at once, and maxDepth their nesting.
	maxValues = 2_000_000
	maxDepth  = 64
	// maxOperands is for the values before one operator, and for the styles that a page has saved.
	maxOperands = 200_000
	// valueCost is what reading a value is charged beyond its bytes, and dictionaryCost how many values a map is worth.
	valueCost      = 8
	dictionaryCost = 8
)

type kind uint8

const (
	isNull kind = iota
	isEnd
	isNumber
	isString
	isName
	// isKeyword is an operator, a closing bracket, or any other bare word.
	isKeyword
	isArray
	isDictionary
	isReference
)

// value is any of PDF's. Text holds a string, name or keyword, and number also a reference.
type value struct {
	kind   kind
	number float64
	text   string
	items  []value
	dict   *dictionary
}

type dictionary map[string]value

// get does not follow a reference.
func (v value) get(key string) value {
	if v.dict == nil {
		return value{}
	}
	return (*v.dict)[key]
}

func (v value) is(keyword string) bool { return v.kind == isKeyword && v.text == keyword }

// parser reads the syntax that objects, pages and character maps share. It takes any bytes.
type parser struct {
	reader *reader
	rest   []byte
}

const (
	spaces     = "\x00\t\n\f\r "
	delimiters = "()<>[]{}/%"
)

func isSpace(b byte) bool { return b <= ' ' && strings.IndexByte(spaces, b) >= 0 }

func endsWord(b byte) bool { return isSpace(b) || strings.IndexByte(delimiters, b) >= 0 }

// next reads one value, and charges for it.
func (p *parser) next() value {
	before := len(p.rest)
	v := p.value(0)
	p.reader.charge(before - len(p.rest))
	return v
}

func (p *parser) value(depth int) value {
	p.reader.charge(valueCost)
	if p.reader.values--; p.reader.values < 0 || depth > maxDepth {
		panic(stop{errTooDense})
	}
	if p.skipSpace(); len(p.rest) == 0 {
		return value{kind: isEnd}
	}
	switch first := p.rest[0]; {
	case p.take("<<"):
		return p.dictionary(depth)
	case p.take(">>"):
		return value{kind: isKeyword, text: ">>"}
	case p.take("["):
		return value{kind: isArray, items: p.itemsUpTo("]", depth)}
	case p.take("("):
		return value{kind: isString, text: p.literalString()}
	case p.take("<"):
		return value{kind: isString, text: p.hexString()}
	case p.take("/"):
		return value{kind: isName, text: unescapeName(p.word())}
	case endsWord(first):
		p.rest = p.rest[1:]
		return value{kind: isKeyword, text: string(first)}
	}
	word := p.word()
	if strings.IndexByte("0123456789+-.", word[0]) >= 0 {
		// Viewers take a malformed number for zero.
		number, _ := strconv.ParseFloat(word, 32)
		if whole, err := strconv.Atoi(word); err == nil {
			number = float64(whole)
		}
		return value{kind: isNumber, number: number}
	}
	return value{kind: isKeyword, text: word}
}

func (p *parser) take(prefix string) (found bool) {
	p.rest, found = bytes.CutPrefix(p.rest, []byte(prefix))
	return found
}

func (p *parser) skipSpace() {
	for inComment := false; len(p.rest) > 0; p.rest = p.rest[1:] {
		b := p.rest[0]
		if inComment = b == '%' || inComment && b != '\n' && b != '\r'; !inComment && !isSpace(b) {
			return
		}
	}
}

func (p *parser) word() string {
	end := 0
	for end < len(p.rest) && !endsWord(p.rest[end]) {
		end++
	}
	word := string(p.rest[:end])
	p.rest = p.rest[end:]
	return word
}

// itemsUpTo reads the items of an array or dictionary, and joins each "N G R" into a reference.
func (p *parser) itemsUpTo(closing string, depth int) []value {
	var items []value
	for {
		item := p.value(depth + 1)
		switch last := len(items) - 2; {
		case item.kind == isEnd || item.is(closing) || item.is("endobj"):
			return items
		case item.is("R") && last >= 0:
			items = append(items[:last], value{kind: isReference, number: items[last].number})
		default:
			items = append(items, item)
		}
	}
}

func (p *parser) dictionary(depth int) value {
	p.reader.values -= dictionaryCost
	items, entries := p.itemsUpTo(">>", depth), dictionary{}
	for i := 0; i+1 < len(items); i++ {
		if items[i].kind == isName {
			entries[items[i].text] = items[i+1]
			i++
		}
	}
	return value{kind: isDictionary, dict: &entries}
}

func (p *parser) literalString() string {
	var text []byte
	for depth := 1; len(p.rest) > 0; {
		b := p.rest[0]
		p.rest = p.rest[1:]
		switch b {
		case '\\':
			text = p.appendEscape(text)
			continue
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return string(text)
			}
		}
		text = append(text, b)
	}
	return string(text)
}

func (p *parser) appendEscape(text []byte) []byte {
	if len(p.rest) == 0 || p.take("\r\n") || p.take("\n") || p.take("\r") {
		return text
	}
	code, digits := byte(0), 0
	for ; digits < min(3, len(p.rest)) && p.rest[digits] >= '0' && p.rest[digits] <= '7'; digits++ {
		code = code<<3 | (p.rest[digits] - '0')
	}
	if digits == 0 {
		code, digits = p.rest[0], 1
		if i := strings.IndexByte("nrtbf", code); i >= 0 {
			code = "\n\r\t\b\f"[i]
		}
	}
	p.rest = p.rest[digits:]
	return append(text, code)
}

func (p *parser) hexString() string {
	var inside, digits []byte
	inside, p.rest, _ = bytes.Cut(p.rest, []byte(">"))
	for _, b := range inside {
		if strings.IndexByte("0123456789abcdefABCDEF", b) >= 0 {
			digits = append(digits, b)
		}
	}
	// A last digit alone is the high one, and an odd one past that is dropped.
	text, _ := hex.AppendDecode(nil, append(digits, '0'))
	return string(text)
}

func unescapeName(name string) string {
	if !strings.Contains(name, "#") {
		return name
	}
	var plain []byte
	for i := 0; i < len(name); i++ {
		if decoded, err := hex.DecodeString(name[i+1 : min(i+3, len(name))]); name[i] == '#' && err == nil && len(decoded) == 1 {
			plain, i = append(plain, decoded[0]), i+2
		} else {
			plain = append(plain, name[i])
		}
	}
	return string(plain)
}
