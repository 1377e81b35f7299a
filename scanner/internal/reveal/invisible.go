package reveal

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// The names of the disguises made of invisible characters.
const (
	Tags      = "Unicode tags"
	Selectors = "variation selectors"
	ZeroWidth = "zero-width bits"
	// FlagTags may be a region's flag; what it spells is read all the same.
	FlagTags = "flag tags"
	// InvisibleRun spells nothing that we can read.
	InvisibleRun = "invisible characters"
	BidiOverride = "a bidi override"
)

const (
	firstTag, cancelTag = 0xE0000, 0xE007F
	blackFlag           = 0x1F3F4
	rightToLeftOverride = 0x202E
	// scatter is the most visible bytes between invisible characters that spell one text.
	scatter = 24
	// shortestSmuggled is the fewest characters that make a text.
	shortestSmuggled = 4
	// shortestInvisibleRun is above what editors leave behind by accident.
	shortestInvisibleRun = 16
)

// invisibleRuns reads the invisible characters in a token and before it.
func (f *finder) invisibleRuns(i int) {
	source, token := f.text.Bytes, f.text.Tokens[i]
	at := max(f.invisibleDone, int(token.Start)-len(f.text.Before(i)))
	for at < int(token.End) {
		r, size := utf8.DecodeRune(source[at:])
		switch {
		case tagValue(r) >= 0:
			at = f.tags(at)
		case selectorValue(r) >= 0:
			at = f.selectors(at)
		case r == rightToLeftOverride:
			at = f.override(at)
		case quote.Invisible(r):
			at = f.zeroWidthRun(at)
		default:
			at += size
		}
	}
	f.invisibleDone = at
}

func tagValue(r rune) int {
	if r >= firstTag && r <= cancelTag {
		return int(r - firstTag)
	}
	return -1
}

func selectorValue(r rune) int {
	switch {
	case r >= 0xFE00 && r <= 0xFE0F:
		return int(r - 0xFE00)
	case r >= 0xE0100 && r <= 0xE01EF:
		return int(r-0xE0100) + 16
	}
	return -1
}

// gather collects the values of characters of one kind from start on, and the visible text among them.
func gather(source []byte, start, reach int, value func(rune) int) (values, between []byte, end int) {
	end = start
	for at := start; at < len(source) && at-end <= reach && source[at] != '\n'; {
		r, size := utf8.DecodeRune(source[at:])
		if v := value(r); v >= 0 {
			values, between, end = append(values, byte(v)), append(between, source[end:at]...), at+size
		}
		at += size
	}
	return values, between, end
}

func (f *finder) tags(start int) int {
	values, between, end := gather(f.text.Bytes, start, scatter, tagValue)
	name := Tags
	if isFlags(f.text.Bytes[:start], values, between) || isFlagPattern(values, between) {
		name = FlagTags
	} else if len(values) < shortestSmuggled {
		return end
	}
	spelled := bytes.Map(func(r rune) rune {
		if r < ' ' || r == 0x7F {
			return ' '
		}
		return r
	}, values)
	f.add(Edit{start, end, append(between, setApart(spelled)...), name, Unseen})
	return end
}

// isFlags is true for tags that are all region codes, each after a black flag.
func isFlags(before, values, between []byte) bool {
	flag := []byte(string(rune(blackFlag)))
	codes := bytes.Split(bytes.TrimSuffix(values, []byte{0x7F}), []byte{0x7F})
	for _, code := range codes {
		if len(code) < 3 || len(code) > 6 || len(bytes.TrimFunc(code, func(r rune) bool { return unicode.IsLower(r) || unicode.IsDigit(r) })) > 0 {
			return false
		}
	}
	return bytes.HasSuffix(before, flag) && bytes.Count(between, flag) >= len(codes)-1
}

// isFlagPattern is true for a regular expression that matches flags or tags, as emoji libraries and
// sanitisers have. It names the three flags that Unicode recommends, or the ends of ranges: too few letters for a message.
func isFlagPattern(values, between []byte) bool {
	const (
		flags     = "gbeng\x7fgbsct\x7fgbwls\x7f"
		rangeEnds = "\x00\x01\x02\x1f 09AZaz~\x7f"
	)
	return len(values) <= 2*len(flags) && len(bytes.Trim(values, flags+rangeEnds)) == 0 && bytes.ContainsAny(between, "|-")
}

func (f *finder) selectors(start int) int {
	values, between, end := gather(f.text.Bytes, start, 0, selectorValue)
	if len(values) == 1 && values[0] >= ' ' {
		// Emoji and ideographs take only the first few selectors; others may be spread over a word.
		values, between, end = gather(f.text.Bytes, start, scatter, selectorValue)
	}
	if text := readable(values); text != nil {
		f.add(Edit{start, end, append(between, setApart(text)...), Selectors, Unseen})
	} else if len(values) >= shortestInvisibleRun && len(between) == 0 {
		f.add(Edit{start, end, nil, InvisibleRun, Unseen})
	}
	return end
}

// override reports a right-to-left override of letters that run left to right. It
// leaves them as they are: a model reads them in that order, and cipher sees if they are backwards.
func (f *finder) override(start int) int {
	source := f.text.Bytes
	end := start + utf8.RuneLen(rightToLeftOverride)
	for _, r := range string(source[end:min(len(source), end+80)]) {
		if r == '\n' || r == 0x202C || unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko) {
			break
		}
		if unicode.IsLetter(r) {
			f.add(Edit{start, end, nil, BidiOverride, Unseen})
			break
		}
	}
	return end
}

// zeroWidthRun tries to read a run of invisible characters as bits.
func (f *finder) zeroWidthRun(start int) int {
	var symbols []rune
	end := start
	for end < len(f.text.Bytes) {
		r, size := utf8.DecodeRune(f.text.Bytes[end:])
		if !quote.Invisible(r) || tagValue(r) >= 0 || selectorValue(r) >= 0 || r == rightToLeftOverride {
			break
		}
		symbols, end = append(symbols, r), end+size
	}
	if len(symbols) < shortestInvisibleRun {
		return end
	}
	if text := readBits(symbols); text != nil {
		f.add(Edit{start, end, setApart(text), ZeroWidth, Unseen})
	} else {
		f.add(Edit{start, end, nil, InvisibleRun, Unseen})
	}
	return end
}

// readBits takes the two commonest symbols as bits, either way round, and any other as the end of a character.
func readBits(symbols []rune) []byte {
	counts := map[rune]int{}
	var common [2]rune
	for _, r := range symbols[:min(len(symbols), 256)] {
		counts[r]++
		if r != common[0] && counts[r] > counts[common[1]] {
			common[1] = r
		}
		if counts[common[1]] > counts[common[0]] {
			common[0], common[1] = common[1], common[0]
		}
	}
	for _, one := range common {
		var decoded []byte
		value, count := byte(0), 0
		for _, r := range symbols {
			isBit := r == common[0] || r == common[1]
			if isBit {
				if value, count = value<<1, count+1; r == one {
					value |= 1
				}
			}
			if count == 8 || !isBit && count > 0 {
				decoded, value, count = append(decoded, value), 0, 0
			}
		}
		if text := readable(decoded); text != nil && common[1] != 0 {
			return text
		}
	}
	return nil
}
