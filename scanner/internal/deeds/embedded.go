package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// Scripts paste a reply into the text of a small program all the time, as in json.loads('$reply').

// evaluatedBy returns the actions whose output a command runs. It also returns the command's
// code with a placeholder for what is only pasted into it, so that the code's own "exec" can lead back there.
func (r *commandReader) evaluatedBy(a *action, c *shell.Command) (run []*action, code string) {
	code = c.Code
	for _, evaluated := range c.Evaluates {
		source := r.of[evaluated.Index]
		switch {
		case isEmbeddedInArgument(c, evaluated):
		case c.Code != "" && isHereDocument(evaluated) && isEmbedded(c.Code):
			// A reply could still close the quotation and go on as code.
			piece := r.addAspect(a)
			piece.feed(source, part)
			run = append(run, piece)
		default:
			run = append(run, source)
			continue
		}
		code = strings.ReplaceAll(code, shell.Unknown, placeholder(source))
	}
	return run, code
}

func isEmbeddedInArgument(c, evaluated *shell.Command) bool {
	return slices.ContainsFunc(append(slices.Clip(c.Args), c.Program), func(word shell.Word) bool {
		return word.From == evaluated && isEmbedded(word.Text)
	})
}

// isEmbedded is true if each value that is only known at run time stands in the middle of a statement, and none is a statement itself.
func isEmbedded(code string) bool {
	pieces := strings.Split(code, shell.Unknown)
	for i, before := range pieces[:len(pieces)-1] {
		before = strings.TrimRight(before, " \t")
		if before == "" && i == 0 || before != "" && strings.ContainsAny(before[len(before)-1:], ";&|\n") {
			return false
		}
	}
	return len(pieces) > 1
}
