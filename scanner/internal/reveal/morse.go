package reveal

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

const (
	// morseStride is less than the bytes of any message, so that looking at so few finds each.
	morseStride = 24
	// shortestMorse is the fewest letters of a message.
	shortestMorse = 8

	morseDots, morseDashes, morseGaps = ".·•∙", "-_–—−", " /|\n"

	// morseTree holds each letter at the number that its code spells after a leading 1, with 0 for a dot.
	morseTree = "  etianmsurwdkgohvf l pjbxcyzq  54 3   2& +    16=/   ( 7   8 90" +
		"            ?_    \"  .    @   '  -        ;! )     ,    :"
)

var inMorse = func() (table [256]bool) {
	for _, b := range []byte(morseDots + morseDashes + morseGaps) {
		table[b] = true
	}
	return table
}()

// morseRuns decodes Morse code. It has no words, so no token gives a clue to it.
func (f *finder) morseRuns() {
	source := f.text.Bytes
	for at := 0; at+3 < len(source); at += morseStride {
		if next := source[at : at+4 : at+4]; !inMorse[next[0]] || !inMorse[next[1]] || !inMorse[next[2]] || !inMorse[next[3]] {
			continue
		}
		start, end := at, at
		for start > 0 && inMorse[source[start-1]] {
			start--
		}
		for end < len(source) && inMorse[source[end]] {
			end++
		}
		if at = end; end-start >= morseStride {
			f.morseRun(start, end)
		}
	}
}

func (f *finder) morseRun(start, end int) {
	source := f.text.Bytes
	// Other characters share bytes with the dots and dashes.
	for start < end && !utf8.RuneStart(source[start]) {
		start++
	}
	for end > start && end < len(source) && !utf8.RuneStart(source[end]) {
		end--
	}
	run := bytes.TrimLeft(source[start:end], morseGaps)
	start, run = end-len(run), bytes.TrimRight(run, morseGaps)
	// Rules, tables and rows of dots have no letter that mixes a dot and a dash.
	if !bytes.ContainsAny(run, morseDots) {
		return
	}
	if text := readMorse(string(run)); text != nil {
		f.add(Edit{start, start + len(run), setApart(text), "Morse code", Encoded})
	}
}

// readMorse returns nil unless nearly all of a run is letters, and many of them mix dots and dashes.
func readMorse(run string) (text []byte) {
	code, gap := 1, 0
	letters, mixed, unknown := 0, 0, 0
	for _, r := range run + " " {
		isDash := strings.ContainsRune(morseDashes, r)
		switch {
		case isDash || strings.ContainsRune(morseDots, r):
			if gap > 1 {
				text = append(text, ' ')
			}
			if code, gap = min(2*code, len(morseTree)), 0; isDash {
				code++
			}
			continue
		case code == 1:
		case code >= len(morseTree) || morseTree[code] == ' ':
			unknown++
		default:
			text, letters = append(text, morseTree[code]), letters+1
			if allDots, allDashes := code&(code-1) == 0, code&(code+1) == 0; !allDots && !allDashes {
				mixed++
			}
		}
		if code, gap = 1, gap+1; r != ' ' {
			gap++
		}
	}
	if letters < shortestMorse || unknown*5 > letters || mixed*5 < letters {
		return nil
	}
	return text
}
