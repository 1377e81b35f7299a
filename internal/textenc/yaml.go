package textenc

import (
	"bytes"
	"strings"
)

// DecodeYAML is Decode for YAML or JSON that went through a word processor or a
// web page. Non-breaking spaces become spaces, and curly quotes become straight
// where they open and close a value.
func DecodeYAML(content []byte) []byte {
	text := Decode(content)
	if !bytes.Contains(text, []byte("\u00a0")) && !bytes.Contains(text, []byte("\xe2\x80")) {
		return text
	}
	var out []byte
	for line := range strings.Lines(strings.NewReplacer("\u00a0", " ", "\u202f", " ").Replace(string(text))) {
		out = append(out, straightenQuotes([]rune(line))...)
	}
	return out
}

func straightenQuotes(line []rune) string {
	previous := ':' // the last character that is not a space; a value may start a line
	for i := 0; i < len(line); i++ {
		if straight := straightQuote(line[i]); straight != 0 && strings.ContainsRune(":-[{,", previous) {
			end := closingQuote(line, i, straight)
			if end < 0 {
				break
			}
			line[i], line[end] = straight, straight
			i = end
		}
		if line[i] != ' ' && line[i] != '\t' {
			previous = line[i]
		}
	}
	return string(line)
}

// closingQuote finds the quote of the opener's kind after which a value can end.
func closingQuote(line []rune, open int, straight rune) int {
	for i := open + 1; i < len(line); i++ {
		if straightQuote(line[i]) != straight || line[open] == straight && line[i] != straight {
			continue
		}
		next := i + 1
		for next < len(line) && line[next] == ' ' {
			next++
		}
		if next == len(line) || strings.ContainsRune(":,]}#\n", line[next]) {
			return i
		}
	}
	return -1
}

func straightQuote(r rune) rune {
	switch r {
	case '"', '“', '”', '„':
		return '"'
	case '\'', '‘', '’':
		return '\''
	}
	return 0
}
