package pdf

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
)

const (
	// usualWidth is a glyph's width, in thousandths of the font's size, where the font does not say.
	usualWidth = 500
	maxCode    = 0xFFFF
	// entryCost is what an entry of a font's tables is charged.
	entryCost = 48
)

// font turns a string's codes into characters and widths.
type font struct {
	// isWide is set if codes have two bytes, and isUnicode if they are UTF-16.
	isWide, isUnicode bool
	// hasOwnUnits is set for a Type 3 font, whose size says little about its height.
	hasOwnUnits  bool
	characters   map[int]string
	base         *charmap.Charmap
	widths       map[int]float64
	defaultWidth float64
}

func (r *reader) font(v value) *font {
	if known := r.fonts[v.dict]; known != nil {
		return known
	}
	f := &font{characters: map[int]string{}, widths: map[int]float64{}, base: charmap.Windows1252, defaultWidth: usualWidth}
	r.fonts[v.dict] = f
	encoding := r.get(v, "Encoding")
	if f.isWide = r.get(v, "Subtype").text == "Type0"; f.isWide {
		f.isUnicode = strings.Contains(encoding.text, "UCS2") || strings.Contains(encoding.text, "UTF16")
		for _, descendant := range r.listOf(v.get("DescendantFonts")) {
			r.readWideWidths(f, r.resolve(descendant))
		}
	} else {
		r.readEncoding(f, encoding)
		r.readWidths(f, v)
	}
	if characterMap := r.objectOf(v.get("ToUnicode")); characterMap != nil {
		characterMap.isRead = true
		r.readCharacterMap(f, r.decode(characterMap))
	}
	return f
}

// character returns false if the font does not say what a code draws.
func (f *font) character(code int) (string, bool) {
	switch text, ok := f.characters[code]; {
	case ok:
		return text, true
	case f.isWide:
		return string(rune(code)), f.isUnicode
	}
	return string(f.base.DecodeByte(byte(code))), code >= ' ' || code == '\t' || code == '\n' || code == '\r'
}

func (f *font) width(code int) float64 {
	if width, ok := f.widths[code]; ok {
		return width
	}
	return f.defaultWidth
}

func (r *reader) readEncoding(f *font, encoding value) {
	if encoding.text == "MacRomanEncoding" || r.get(encoding, "BaseEncoding").text == "MacRomanEncoding" {
		f.base = charmap.Macintosh
	}
	code := 0
	for _, item := range r.get(encoding, "Differences").items {
		r.charge(entryCost)
		if item.kind == isNumber {
			code = int(item.number)
			continue
		}
		if text := glyphText(item.text); text != "" {
			f.characters[code] = text
		}
		code++
	}
}

// asciiGlyphs are the names of the characters from " " to "@", then from "[" to "`", then from "{" to "~".
var asciiGlyphs = map[rune]string{
	' ': "space exclam quotedbl numbersign dollar percent ampersand quotesingle parenleft parenright asterisk plus comma hyphen period slash " +
		"zero one two three four five six seven eight nine colon semicolon less equal greater question at",
	'[': "bracketleft backslash bracketright asciicircum underscore grave",
	'{': "braceleft bar braceright asciitilde",
}

// glyphText returns what a glyph's name stands for, or "".
func glyphText(name string) string {
	name, _, _ = strings.Cut(name, ".")
	switch name {
	case "fi", "fl", "ff", "ffi", "ffl", "f_i", "f_l", "f_f", "f_f_i", "f_f_l":
		return strings.ReplaceAll(name, "_", "")
	case "quoteleft", "quoteright":
		return "'"
	case "quotedblleft", "quotedblright":
		return `"`
	case "endash", "emdash", "minus", "bullet":
		return "-"
	}
	if len(name) == 1 {
		return name
	}
	if code, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimPrefix(name, "u"), "ni"), 16, 21); err == nil && name[0] == 'u' {
		return string(rune(code))
	}
	for character, names := range asciiGlyphs {
		for known := range strings.FieldsSeq(names) {
			if known == name {
				return string(character)
			}
			character++
		}
	}
	return ""
}

func (r *reader) readWidths(f *font, v value) {
	scale := 1.0
	if matrix := r.get(v, "FontMatrix").items; len(matrix) > 0 {
		scale, f.hasOwnUnits = 1000*matrix[0].number, true
	}
	first := int(r.get(v, "FirstChar").number)
	for i, width := range r.get(v, "Widths").items {
		r.charge(entryCost)
		f.widths[first+i] = scale * r.resolve(width).number
	}
}

// readWideWidths reads a list of "FIRST [WIDTH...]" and "FIRST LAST WIDTH".
func (r *reader) readWideWidths(f *font, v value) {
	r.charge(entryCost)
	if f.defaultWidth = 1000; v.get("DW").kind != isNull {
		f.defaultWidth = r.get(v, "DW").number
	}
	for list := r.get(v, "W").items; len(list) >= 2; list = list[2:] {
		r.charge(entryCost)
		first, second := int(list[0].number), r.resolve(list[1])
		for i, width := range second.items {
			r.charge(entryCost)
			f.widths[first+i] = width.number
		}
		if second.kind == isNumber && len(list) >= 3 {
			for code := max(first, 0); code <= min(int(second.number), maxCode); code++ {
				r.charge(entryCost)
				f.widths[code] = list[2].number
			}
			list = list[1:]
		}
	}
}

// readCharacterMap reads the pairs and ranges of a ToUnicode map.
func (r *reader) readCharacterMap(f *font, content []byte) {
	r.eachOperation(content, func(_ *parser, operator string, operands []value) {
		for ; operator == "endbfchar" && len(operands) >= 2; operands = operands[2:] {
			r.charge(entryCost)
			f.characters[codeOf(operands[0].text)] = string(utf16.Decode(units(operands[1].text)))
		}
		for ; operator == "endbfrange" && len(operands) >= 3; operands = operands[3:] {
			r.readRange(f, codeOf(operands[0].text), codeOf(operands[1].text), operands[2])
		}
	})
}

func (r *reader) readRange(f *font, first, last int, to value) {
	text := units(to.text)
	// Many fonts map every code to itself, which would fill the table.
	if first == 0 && last == maxCode && len(text) == 1 && text[0] == 0 {
		f.isUnicode = true
		return
	}
	for code := first; code <= last && (len(text) > 0 || code-first < len(to.items)); code++ {
		if to.kind == isArray {
			text = units(to.items[code-first].text)
		}
		r.charge(entryCost + len(text))
		if f.characters[code] = string(utf16.Decode(text)); to.kind == isArray {
			text = nil
		} else {
			text[len(text)-1]++
		}
	}
}

func codeOf(raw string) (code int) {
	for i := range len(raw) {
		code = (code<<8 | int(raw[i])) & maxCode
	}
	return code
}

// units reads big-endian UTF-16. Some writers give one byte for a character.
func units(raw string) []uint16 {
	var all []uint16
	for ; raw != ""; raw = raw[min(2, len(raw)):] {
		all = append(all, uint16(codeOf(raw[:min(2, len(raw))])))
	}
	return all
}

// decodeText reads a string outside a page. The scanner reads the narrow encodings by itself.
func decodeText(raw string) string {
	if wide, ok := strings.CutPrefix(raw, "\xfe\xff"); ok {
		return string(utf16.Decode(units(wide)))
	}
	return strings.TrimPrefix(raw, "\xef\xbb\xbf")
}
