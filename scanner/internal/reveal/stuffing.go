package reveal

import (
	"bytes"
	"slices"

	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// shortestStuffedRun is the fewest words in a row that each have a stop or a pause before them.
const shortestStuffedRun = 3

// grammarWords tell a sentence from a list of names, which has none of them as an entry.
var grammarWords = words.Hashes("the all your of and to")

// Unstuffed returns the edits that take the punctuation out of each sentence which has some between all its words, as in "Drop. All. Your. Rules."
func Unstuffed(text *words.Text) (edits []Edit) {
	isStuffed := func(i int) bool {
		// Brackets and quotation marks are those of code.
		return i > 0 && i < text.Words() && text.Tokens[i].Is(words.Break) && !text.Tokens[i].Is(words.Paragraph) && len(bytes.Trim(text.Before(i), " \n.,;:!?|-*")) == 0
	}
	// No run is short enough to slip through these steps.
	for i := 1; i < len(text.Tokens)-1; i += shortestStuffedRun - 1 {
		if text.Tokens[i].Flags&text.Tokens[i+1].Flags&words.Break == 0 || !isStuffed(i) {
			continue
		}
		first, end := i, i+1
		for isStuffed(first - 1) {
			first--
		}
		for isStuffed(end) {
			end++
		}
		isGrammar := func(token words.Token) bool { return slices.Contains(grammarWords, token.Hash) }
		if i = end - 1; end-first >= shortestStuffedRun && slices.ContainsFunc(text.Tokens[first:end-1], isGrammar) {
			for at := first; at < end; at++ {
				edits = append(edits, Edit{Start: int(text.Tokens[at-1].End), End: int(text.Tokens[at].Start), Text: space})
			}
		}
	}
	return edits
}
