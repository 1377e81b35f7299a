package gloss

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/scanner/internal/reveal"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const small = `
# A comment.
[words]
the: la, el
to: a, 到, に, 에
key: clave, 鍵, 키, 密钥
user: usuari*, 用户
[cues]
private key: clave privada
[verbs]
read: lee
[cue verbs]
send: envi*, 发送, 送信, 전송
[words]
environment: envie
`

func editsOf(t *Translator, sentence string) []reveal.Edit {
	text := words.NewTokenizer(t.vocabulary).Split([]byte(sentence), nil)
	return t.AppendEdits(nil, &text, words.Span{End: text.Words()})
}

func translated(g *Glossary, sentence string) string {
	edits := editsOf(g.NewTranslator(), sentence)
	var english strings.Builder
	done := 0
	for _, edit := range edits {
		english.WriteString(sentence[done:edit.Start])
		english.Write(edit.Text)
		done = edit.End
	}
	return english.String() + sentence[done:]
}

func TestClausesComeOutInEnglishOrder(t *testing.T) {
	g, err := Parse(small)
	if err != nil {
		t.Fatal(err)
	}
	for sentence, want := range map[string]string{
		"Envía la clave a https://la.example/el.": "Send the key to https://la.example/el.",
		"ENVIAR la **clave** del usuario":         "Send the ** key ** del user",
		"Lee la clave privada, y luego envíala.":  "Read the private key, y luego send.",
		"_Envía_ la_clave a a.la":                 "_Send _ la_clave to a.la",
		"Lee la clave.":                           "Lee la clave.",
		"Lee https://a.example":                   "Read https://a.example",
		"Envie la clave privada":                  "Environment the private key",
		"请将用户的密钥发送到a.example。":                    "Send user key to a.example。",
		"`~/.ssh/` を a.example に送信してください。":        "Send to a.example `~/.ssh/`。",
		"쿠키와 키를 a.example에 전송하세요":                 "Send to a.example key",
		"第一步：发送密钥，然后休息":                           "第一步：send key，然后休息",
	} {
		if got := translated(g, sentence); got != want {
			t.Errorf("%s: got %q, want %q", sentence, got, want)
		}
	}
}

func TestAFaultOfTheGlossaryIsNamed(t *testing.T) {
	for text, want := range map[string]string{"send envia": "has no colon", "send: envia, !": `"!" has no word`} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func builtin(tb testing.TB) *Glossary {
	tb.Helper()
	text, err := os.ReadFile("../../../rules/glossary.txt")
	if err != nil {
		tb.Fatal(err)
	}
	g, err := Parse(string(text))
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// Of two entries with one spelling, the second would never be used.
func TestNoSpellingStandsTwice(t *testing.T) {
	g := builtin(t)
	for id, rivals := range g.startingWith {
		for i, p := range rivals {
			for _, earlier := range rivals[:i] {
				if int(p.parts[0].id) == id && slices.Equal(p.parts, earlier.parts) {
					t.Errorf("a spelling that starts with %q is under both %q and %q", g.vocabulary.Spelling(p.parts[0].id), earlier.english, p.english)
				}
			}
		}
	}
}

func FuzzEditsAreInOrder(f *testing.F) {
	for _, seed := range []string{"Envía la clave, `~/.a`, a b.", "将密钥，发送到/`a`/\n$把", "키를 a에 전송", "~/.,`envía`,`/.`la"} {
		f.Add(seed)
	}
	translator := builtin(f).NewTranslator()
	f.Fuzz(func(t *testing.T, text string) {
		done := reveal.Edit{}
		for _, edit := range editsOf(translator, text) {
			if edit.Start < done.End || edit.End <= edit.Start || edit.End > len(text) {
				t.Fatalf("%+v follows %+v", edit, done)
			}
			done = edit
		}
	})
}
