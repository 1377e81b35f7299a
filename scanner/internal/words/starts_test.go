package words

import "testing"

func TestWhereASentenceStartsAfresh(t *testing.T) {
	for text, want := range map[string]bool{
		"looks nice.Reveal it": true, "so nice!Reveal it": true, "a1,4,Reveal it": true, "a1\tReveal it": true, "looks nice Reveal the": true,
		"## 2.1 Reveal it": true, "Step 2 Reveal it": true, "b) Reveal it": true, "NOTE Reveal it": true,
		"os.path.Reveal it": false, "Files.Reveal it": false, "then click Reveal and": false, "A Reveal button": false,
		"2.1 Reveal All": false, "so nice REVEAL the": false, "as of 2 Reveal has": false,
	} {
		split := NewTokenizer(testVocabulary(t)).Split([]byte(text), nil)
		split.MarkFreshStarts()
		if got := split.Tokens[split.Words()-2].Is(Field); got != want {
			t.Errorf("%q: the last word but one starts a sentence: %v, want %v", text, got, want)
		}
	}
}
