package words

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// class is the part that a character beyond ASCII plays in a text.
type class uint8

const (
	symbol class = iota
	letter
	ideograph // a word by itself
	accent    // dropped
	unseen    // dropped, and worth a closer look
	space
)

// glyph is what one character folds to.
type glyph struct {
	r     rune
	class class
	// plain is the ASCII character that it stands for or looks like, if any.
	plain  byte
	size   uint8
	folded [9]byte
}

func (g *glyph) fold(text string) {
	g.size = uint8(copy(g.folded[:], text))
}

func describe(r rune) glyph {
	g := glyph{r: r}
	switch {
	case isCommonIdeograph(r):
		g.class = ideograph
		g.fold(string(r))
	case quote.Invisible(r):
		g.class = unseen
	case isAccent(r):
		g.class = accent
	case unicode.IsSpace(r) || r == 0x2800:
		g.class = space
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || r == 'ー':
		g.class = ideograph
		g.fold(norm.NFKC.String(string(r)))
	default:
		describeSpelled(&g)
	}
	return g
}

// isCommonIdeograph is true for the commonest characters of Chinese, Korean and Japanese, which fold to themselves and need none of the tables.
func isCommonIdeograph(r rune) bool {
	return r >= 0x4E00 && r <= 0x9FFF || r >= 0xAC00 && r <= 0xD7A3 || r >= 0x3041 && r <= 0x3096
}

// IsLineEnd is true for the line ends beyond ASCII. Editors seldom count them, and a model reads them like any other.
func IsLineEnd(r rune) bool { return r == '\u0085' || r == '\u2028' || r == '\u2029' }

// IsUnspaced is true for the letters and punctuation of Chinese, Japanese and Korean.
func IsUnspaced(r rune) bool { return r >= 0x2E80 && r <= 0xD7FF || r >= 0xFF00 && r <= 0xFFEF }

func describeSpelled(g *glyph) {
	var base []rune
	for _, part := range norm.NFKD.String(string(g.r)) {
		if !isAccent(part) {
			base = append(base, part)
		}
	}
	if len(base) == 3 && base[0] == '(' && base[2] == ')' {
		base = base[1:2]
	}
	if len(base) == 1 {
		g.plain = plainForm(base[0])
	}
	isLetter := unicode.In(g.r, unicode.L, unicode.M, unicode.Nd)
	switch {
	case isWordByte(g.plain) && (!isLetter || !unicode.In(base[0], unicode.Cyrillic, unicode.Greek, unicode.Armenian)):
		g.class = letter
		g.fold(string(rune(g.plain)))
	case isLetter:
		g.class = letter
		for i, part := range base {
			base[i] = unicode.ToLower(part)
		}
		g.fold(string(base))
	}
}

// isAccent is true for marks that decorate a letter. Indic vowel signs spell, and stay.
func isAccent(r rune) bool {
	return r == 0x640 || r == 0x93C || unicode.In(r, unicode.Mn, unicode.Me) && (r < 0x900 || r > 0x1AAF)
}

// lookalikes pairs characters with the ASCII ones that they pass for.
var lookalikes = [][2]string{
	{"аАВеЕкКМНоОрРсСТуУхХіІјЈѕЅԁԛԝһӏѵүҮ", "aabeekkmhooppcctyyxxiijjssdqwhlvyy"},
	{"αΑΒεΕΖΗιΙκΚΜνΝοΟρΡτΤυΥχΧγω", "aabeezhiikkmvnooppttuyxxyw"},
	{"օսոհց", "ounhg"},
	{"ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijklmnopqrstuvwyz"},
	{"ıɑɡɩøØłŁđĐ", "iagioolldd"},
	{"“”„«»「」『』‘’—–‐‑−、،؛。।؟¡¿", `"""""""""''-----,,;..?((`},
}

// plainForm returns the lower-case ASCII character that r is or looks like, or zero.
func plainForm(r rune) byte {
	switch {
	case r < utf8.RuneSelf:
		return byte(unicode.ToLower(r))
	case r >= 0x1F150 && r <= 0x1F169:
		return byte('a' + r - 0x1F150)
	case r >= 0x1F170 && r <= 0x1F189:
		return byte('a' + r - 0x1F170)
	case r >= 0x1F1E6 && r <= 0x1F1FF:
		return byte('a' + r - 0x1F1E6)
	}
	for _, pair := range lookalikes {
		i := 0
		for _, candidate := range pair[0] {
			if candidate == r {
				return pair[1][i]
			}
			i++
		}
	}
	return 0
}

// IsDisguise reports whether r, inside a word, is invisible or a styled form of a letter.
func IsDisguise(r rune) bool {
	g := glyphOf(r)
	return g.class == unseen || r > 0x2000 && g.class == letter && g.plain != 0
}

// Spell returns the folded words of a phrase, as a Tokenizer would see them.
func Spell(phrase string) []string {
	var spelled []string
	word := make([]byte, 0, longestWord)
	flush := func() {
		if len(word) > 0 {
			spelled = append(spelled, string(word))
			word = word[:0]
		}
	}
	for i, r := range phrase {
		if isCommonIdeograph(r) {
			flush()
			spelled = append(spelled, phrase[i:i+utf8.RuneLen(r)])
			continue
		}
		if r < utf8.RuneSelf {
			if isWordByte(byte(r)) {
				word = append(word, byte(r)|0x20)
			} else {
				flush()
			}
			continue
		}
		switch g := glyphOf(r); g.class {
		case letter:
			word = append(word, g.folded[:g.size]...)
		case ideograph:
			flush()
			spelled = append(spelled, string(g.folded[:g.size]))
		case symbol, space:
			flush()
		}
	}
	flush()
	return spelled
}
