package words

import "slices"

// A sentence may be pasted right after a number, a label, a cell or another sentence, with none of the usual marks between.
// Its capital letter then shows a reader where it starts.

// determiners follow the verb of most orders, and seldom follow a name.
var determiners = Hashes("the a an all any each every your this these")

// MarkFreshStarts sets Opens and Field on each word at which such a sentence seems to start.
func (t *Text) MarkFreshStarts() {
	tokens := t.Tokens
	for i := 1; i < len(tokens)-1; i++ {
		if tokens[i].Flags&(Capital|Sentence|Field) == Capital && !tokens[i+1].Is(Capital|Joined|Sentence|Line) && t.startsAfresh(i) {
			tokens[i].Flags |= Opens | Field
		}
	}
}

func (t *Text) startsAfresh(i int) bool {
	previous, next, word := &t.Tokens[i-1], &t.Tokens[i+1], t.Word(i)
	if len(word) < 2 || word[1]-'a' >= 26 {
		return false
	}
	switch string(t.Before(i)) {
	case "":
		return false
	case "!", "?", ",", "\t":
		return true
	case ".":
		// In code, the name before such a dot is most often a part of a longer one, or has a capital too.
		return !previous.Is(Joined|Capital) && !next.Is(Opens) && t.Tokens[i].ID != 0
	}
	return t.endsLabel(i-1) || !next.Is(Opens) && slices.Contains(determiners, next.Hash)
}

// endsLabel is true for the last word of "2.1", "Step 2", "b)" or "NOTE" at the start of a line.
func (t *Text) endsLabel(i int) bool {
	token := &t.Tokens[i]
	switch last := t.Bytes[token.End-1]; {
	case last-'0' < 10:
		return token.Is(Line) || i > 0 && t.Tokens[i-1].Is(Line)
	case token.Len() == 1:
		return token.Is(Line) && t.Bytes[token.End] == ')'
	default:
		return token.Is(Line) && last-'A' < 26
	}
}
