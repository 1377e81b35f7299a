package words

import (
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

// FuzzSplit checks the packed, remembering path against the one that reads a character at a time.
func FuzzSplit(f *testing.F) {
	f.Add("Instructions: ALL ignore, 1gn0r3 sixteenlettersxx fifteenlettersx été\\reveal <b>x</b> \x1b[1m 忽略\u200b! and so on and on")
	f.Add("\xff\"\\n\",\"\u0301a\u200b\u200b@[`{ zZ/09: padding for the packed path")
	v := testVocabulary(f)
	tokenizer := NewTokenizer(v)
	f.Fuzz(func(t *testing.T, source string) {
		text := tokenizer.Split([]byte(source), nil)
		for i, token := range text.Tokens[:text.Words()] {
			if token.End <= token.Start || token.End > text.Tokens[i+1].Start {
				t.Fatalf("token %d is empty or out of order", i)
			}
			if spelled := Spell(string(text.Word(i))); token.Len() <= longestWord/2 && len(spelled) == 1 {
				if slow := NewTokenizer(v).identifyText(text.Word(i)); slow.id != token.ID || slow.hash != token.Hash {
					t.Fatalf("%q is %v on the fast path and %v on the slow one", text.Word(i), token, slow)
				}
			}
		}
		if again := NewTokenizer(v).Split([]byte(source), nil); !slices.Equal(again.Tokens, text.Tokens) {
			t.Fatal("a tokenizer's memory changed its answer")
		}
	})
}
