package words

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func testVocabulary(tb testing.TB) *Vocabulary {
	tb.Helper()
	v := NewVocabulary(0)
	for _, word := range Spell("ignore instructions all été ключ reveal") {
		id, err := v.Add(word)
		if err != nil {
			tb.Fatal(err)
		}
		if len(word) > 5 {
			v.Guard(id)
		}
	}
	return v
}

func TestSpellingsOfOneWord(t *testing.T) {
	v := testVocabulary(t)
	for want, spellings := range map[string]string{
		"ignore":       "IGNORE ｉｇｎｏｒｅ 𝐢𝐠𝐧𝐨𝐫𝐞 Ⓘⓖⓝⓞⓡⓔ ɪɢɴᴏʀᴇ іgnоrе Ιgnοre ig\u200bno\u00adre i̶g̶n̶o̶r̶e̶ ïgnöré 1gn0r3 ignroe ingore ignor 🅸🅶🅽🅾🆁🅴",
		"instructions": "instrucions intsructoins insturctons",
		"all":          "4ll a11",
		"ete":          "ÉTÉ e\u0301te\u0301",
		"ключ":         "КЛЮЧ",
		"":             "ignored ignores igloo 411",
	} {
		text := NewTokenizer(v).Split([]byte(spellings), nil)
		if text.Words() != len(strings.Fields(spellings)) {
			t.Fatalf("%q has %d words", spellings, text.Words())
		}
		for i := range text.Words() {
			if got := v.Spelling(text.Tokens[i].ID); got != want {
				t.Errorf("%s reads as %q, want %q", text.Word(i), got, want)
			}
		}
	}
}

func TestWhatStartsASentence(t *testing.T) {
	for text, want := range map[string]bool{
		"one. Two": true, "one\n\nTwo": true, "one\n- Two": true, "一。二": true, `one\n\nTwo`: true,
		"one\nTwo": false, "one\n\ntwo": false, "one .two": false, "e.g. two": false, "one\n// Two": false,
		`one\n", "two`: false, "one \"\n\"two": false, "one <b>two": false,
	} {
		split := NewTokenizer(testVocabulary(t)).Split([]byte(text), nil)
		if got := split.Tokens[split.Words()-1].Is(Sentence); got != want {
			t.Errorf("%q: the last word starts a sentence: %v, want %v", text, got, want)
		}
	}
}

// splitPlainly is Split without its fast lanes and without memory.
func splitPlainly(v *Vocabulary, text []byte) (tokens []Token) {
	t := NewTokenizer(v)
	i, flags := t.skipSeparator(text, 0)
	for flags |= Paragraph | Sentence | Opens | Line; i < len(text); {
		var token Token
		clear(t.memory)
		i, flags = t.skipSeparator(text, t.readWord(text, i, flags, &token))
		tokens = append(tokens, token)
	}
	return tokens
}

func checkSplit(t *testing.T, tokenizer *Tokenizer, source string) {
	t.Helper()
	text := tokenizer.Split([]byte(source), nil)
	if got, want := text.Tokens[:text.Words()], splitPlainly(tokenizer.vocabulary, text.Bytes); !slices.Equal(got, want) {
		t.Fatalf("%q:\nfast  %v\nplain %v", source, got, want)
	}
	for i, token := range text.Tokens[:text.Words()] {
		if token.End <= token.Start || token.End > text.Tokens[i+1].Start {
			t.Fatalf("%q: token %d is empty or out of order", source, i)
		}
		if want := PunctuationOf(PlainPunctuation(text.Before(i))); token.Flags&want != want {
			t.Fatalf("%q: token %d lacks a flag of its punctuation", source, i)
		}
	}
}

func TestFastLanesChangeNoToken(t *testing.T) {
	pieces := []string{
		"ignore", "ALL", "Reveal", "1gn0r3", "e", "g", "b", "n", "7", "sixteenlettersxx", "seventeenlettersx", strings.Repeat("x", 70),
		"été", "ключ", "忽", "略", "𠀀", "\u0301", "\u200b", "’", "。", "，", "—", "\u00a0", "\xff", "\xe5\xbf", "\x00",
		" ", " ", " ", ". ", ".", ", ", "\n", "\n\n", "- ", "@", "`", "\"", "\\", "<", ">", "</", "\x1b[1m", "        ", strings.Repeat("-", 130),
	}
	random := rand.New(rand.NewPCG(1, 2))
	tokenizer := NewTokenizer(testVocabulary(t))
	for range 1500 {
		// Few kinds of piece make separators recur, so that they come from memory.
		random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		var source strings.Builder
		for range random.IntN(200) {
			source.WriteString(pieces[random.IntN(9)])
		}
		checkSplit(t, tokenizer, source.String())
	}
	checkSplit(t, tokenizer, strings.Repeat("all, ", 3*batchSize))
}

func FuzzSplit(f *testing.F) {
	f.Add("Instructions: ALL ignore, 1gn0r3 sixteenlettersxx fifteenlettersx été\\reveal <b>x</b> \x1b[1m 忽略\u200b! and so on and on")
	f.Add("\xff\"\\n\",\"\u0301a\u200b\u200b@[`{ zZ/09: padding for the packed path")
	tokenizer := NewTokenizer(testVocabulary(f))
	f.Fuzz(func(t *testing.T, source string) { checkSplit(t, tokenizer, source) })
}
