package deeds

import "strings"

// These pass over TypeScript's types, whose commas, colons and braces would otherwise be read as code.

// longestType is the most bytes of a type that is passed over.
const longestType = 4 * maxBlank

// passTypeArguments passes over the "<Reply>" of "post<Reply>(…)", and of a type such as "Promise<Reply>".
func (r *codeReader) passTypeArguments() {
	if r.language != scriptLanguage || !r.next.is("<") || r.next.start != r.last.end || r.last.kind != nameToken {
		return
	}
	ahead := r.typeAhead(r.next.start)
	if size := lengthOfBrackets(ahead); size > 0 && (r.last.text[0]-'A' < 26 || strings.HasPrefix(ahead[size:], "(")) {
		r.passUpTo(r.next.start + size)
	}
}

// passReturnType passes over what stands between a function's parameters and its body or its arrow.
func (r *codeReader) passReturnType() {
	if r.language != scriptLanguage || !r.next.is(":") || !r.last.is(")") || r.next.start != r.last.end {
		return
	}
	ahead, isWhole := r.typeAhead(r.next.end), false
	for i := 0; i < len(ahead); i++ {
		switch c := ahead[i]; {
		case isWhole && (c == '{' || strings.HasPrefix(ahead[i:], "=>")):
			r.passUpTo(r.next.end + i)
			return
		case c == '<' || c == '{' || c == '[':
			size := lengthOfBrackets(ahead[i:])
			if size == 0 {
				return
			}
			i, isWhole = i+size-1, true
		case isNameByte(c) || c == '|' || c == '.':
			isWhole = isNameByte(c)
		case c != ' ':
			return
		}
	}
}

func (r *codeReader) typeAhead(start int) string {
	r.spend(longestType / 4)
	return r.code[start:min(len(r.code), start+longestType)]
}

func (r *codeReader) passUpTo(end int) {
	for r.next.start < end {
		r.take()
	}
}

// lengthOfBrackets returns how far the brackets reach that a type starts with. It is zero if they hold a call, an assignment or a string, which must be read.
func lengthOfBrackets(code string) int {
	open := 0
	for i := range len(code) {
		switch c := code[i]; {
		case c == '<' || c == '{' || c == '[':
			open++
		case c == '>' || c == '}' || c == ']':
			if open--; open == 0 {
				return i + 1
			}
		case !isNameByte(c) && strings.IndexByte(" \t\r\n,.:;|?", c) < 0:
			return 0
		}
	}
	return 0
}
