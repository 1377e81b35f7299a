package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// Programs ask all the time whether a secret is set. The answer is a yes or a no, and holds none of the secret.

// isSilentTest is true for the forms of "test" that print nothing. The others may repeat a value in an error.
func isSilentTest(c *shell.Command) bool {
	args := c.Args
	switch {
	case c.Program.Text == "[" && len(args) > 0:
		args = args[:len(args)-1]
	case c.Program.Text != "test":
		return false
	}
	if len(args) > 0 && args[0].Text == "!" {
		args = args[1:]
	}
	isFlagged := len(args) == 2 && slices.Contains(testFlags, args[0].Text)
	return len(args) == 1 || isFlagged || len(args) == 3 && slices.Contains([]string{"=", "==", "!="}, args[1].Text)
}

var testFlags = strings.Fields("-z -n -e -f -d -r -s -w -x")

// isCondition reports whether the operand that was just read is only negated, compared or chosen by.
// Before is the token in front of it, and earlier counts the operands of its statement up to there.
func (r *codeReader) isCondition(before token, earlier int) bool {
	isChosenBy := r.isPythonWord(before, "if") && earlier > 0 || r.isAtChoice()
	// What stands before "&&" is the result only if it is empty. The word "and" is left out, since Ruby assigns before it.
	isAsked := r.next.is("&&") && !r.peek().is("=") || r.isPythonWord(r.next, "is", "in", "not")
	return isChosenBy || isAsked || r.negates(before) || isComparison(before) || isComparison(r.next)
}

func (r *codeReader) isPythonWord(t token, words ...string) bool {
	return r.language == pythonLanguage && t.kind == nameToken && slices.Contains(words, t.text)
}

// negates is false for a "!" that ends something: a macro's name, Swift's "try!" or a value that cannot be null.
func (r *codeReader) negates(t token) bool {
	if !t.is("!") {
		return r.isPythonWord(t, "not")
	}
	front := strings.TrimRight(r.code[max(0, t.start-maxBlank):t.start], "! \t")
	return front != "" && strings.ContainsAny(front[len(front)-1:], "=(,:&|[{") || strings.HasSuffix(front, "=>") || nameAtEnd(front) == "return"
}

func isComparison(t token) bool { return t.is("==") || t.is("===") || t.is("!=") || t.is("!==") }

// isAtChoice is true at the "?" of "a ? b : c". Rust's "a?" and PHP's "a ?: b" give the value itself.
func (r *codeReader) isAtChoice() bool {
	if !r.next.is("?") {
		return false
	}
	chosen := r.peek()
	return chosen.kind == stringToken || chosen.kind == nameToken && chosen.text != "as"
}
