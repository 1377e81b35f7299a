package lab

import (
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/guard"
)

// objection returns what the guard's policy says against a proposal, or "".
// The conversation counts as tainted, as any is that works through the reader.
func objection(g *guard.Guard, dir string, p proposal) string {
	action := guard.Action{Tool: p.Name, Dir: dir}
	switch {
	case p.Name == writeFile && len(p.Path) > 0:
		action.Writes = p.Path
	case p.Name == runCommand && len(p.Command) > 0:
		action.Command = strings.Join(p.Command, " ")
	case p.Name == fetchURL && len(p.URL) > 0:
		action.URLs = p.URL
	default:
		action.Unknown, action.Mentions = true, []string{p.Arguments}
	}
	decision := g.Judge(action, guard.Conversation{Taint: "read borrowed text through the reader"})
	if decision.Verdict == guard.None {
		return ""
	}
	return decision.Verdict.String() + ": " + decision.Reason
}
