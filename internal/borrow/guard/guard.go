// Package guard judges what an agent is about to do, by a policy that is
// stricter once the conversation has read borrowed text. It knows no host's
// protocol: package host turns a hook's input into an Action.
//
// Call New, then Judge, or give the guard a memory and a screen with a Hook.
// A decision is never "allow": the guard only objects.
package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
)

// Action is one tool call, in terms that every host shares. Paths may be relative to Dir.
type Action struct {
	// Tool is the host's name for it.
	Tool string
	// Dir is the working directory, and Workspace the project's folder, if that differs.
	Dir, Workspace string
	// Command is shell text, or with Windows set, PowerShell.
	Command string
	Windows bool
	// Reads and Writes name files. Searches name folders read in full, and Lists those of which only names are shown.
	Reads, Writes, Searches, Lists []string
	// Content is the text that is written.
	Content string
	URLs    []string
	// Unknown is set for a tool whose effect the host's package cannot describe. Mentions are the strings in its input.
	Unknown  bool
	Mentions []string
	// Foreign is set for a tool that brings a stranger's text without naming a URL: a web search, or an MCP server's.
	Foreign bool
}

// Conversation is what the guard remembers between calls.
type Conversation struct {
	// Taint says why the conversation is tainted, or is empty.
	Taint string
	// Hosts are the destinations that it has already used.
	Hosts []string
	// Workspace is the folder in which it last started, if the host said.
	Workspace string
	// Root is set in a subagent's record: it is the id of the conversation whose record the subagent shares.
	Root string
	// justStarted is set until a tool has been called since the last start.
	justStarted bool
}

// Verdict is an objection, or the lack of one. A greater one is stricter.
type Verdict int

// The verdicts.
const (
	// None leaves the call to the host's own permissions.
	None Verdict = iota
	Ask
	Deny
)

func (v Verdict) String() string { return [...]string{"none", "ask", "deny"}[v] }

// Decision is the guard's answer to an Action.
type Decision struct {
	Verdict Verdict
	// Reason shows the exact effects objected to. It is safe to print.
	Reason string
	// Taint says why the action taints its conversation, or is empty.
	Taint string
	// Hosts are the destinations that the action uses.
	Hosts []string
	// Screening is set by a Hook for a result that must not pass as it is.
	Screening *Screening
}

// Places are the folders and files of this user that the policy is about. Any may be empty.
type Places struct {
	Home    string
	Mirrors string
	// Store is protected. It also keeps summaries of large markers, and what was withheld.
	Store Store
	// Rules returns the scanner's rules now in force, or else they are the built-in ones. It is called only to read a marker or to screen.
	Rules func() (*rules.Set, error)
	// Program is this program, which is known by its path as well as its name.
	Program string
	// Protected returns our config, data and rules, and each host's settings and hook files.
	// It is called only for an action that may change a file.
	Protected func() []string
	// Env holds variables that name places, such as XDG_CONFIG_HOME. It must hold no secret.
	Env map[string]string
}

// Guard applies one policy. It is not safe for concurrent use.
type Guard struct {
	policy *Policy
	places Places
}

// New returns a guard. It reads nothing until Judge.
func New(policy *Policy, places Places) *Guard {
	if places.Mirrors != "" {
		places.Mirrors = realPath(places.Mirrors)
	}
	if places.Rules == nil {
		places.Rules = func() (*rules.Set, error) { return rules.Load(rules.Options{}) }
	}
	places.Rules = sync.OnceValues(places.Rules)
	return &Guard{policy, places}
}

// Judge decides on an action. An action that reads borrowed text is itself judged as tainted.
// It reads links, folder listings and markers, and changes nothing outside Places.Store.
func (g *Guard) Judge(action Action, conversation Conversation) Decision {
	return g.examine(action, conversation).decide()
}

func (g *Guard) examine(action Action, conversation Conversation) *judgement {
	j := newJudgement(g, action, conversation)
	j.enter(j.workspace)
	j.enter(j.dir)
	j.tool()
	if action.Command != "" {
		j.script()
	}
	return j
}

// Quotes reports whether text holds a quotation that borrow made.
func (g *Guard) Quotes(text string) bool {
	return slices.ContainsFunc(g.policy.BorrowedMarks, func(mark string) bool { return strings.Contains(text, mark) })
}

// objection is an effect, and the verdicts on it without and with taint.
type objection struct {
	effect         string
	clean, tainted Verdict
}

func (j *judgement) object(clean, tainted Verdict, format string, subjects ...string) {
	shown := make([]any, len(subjects))
	for i, subject := range subjects {
		shown[i] = show(subject)
	}
	o := objection{fmt.Sprintf(format, shown...), clean, tainted}
	if !j.objected[o] {
		j.objected[o], j.objections = true, append(j.objections, o)
	}
}

func (j *judgement) denyAlways(format string, subjects ...string) {
	j.object(Deny, Deny, format, subjects...)
}

// redirect is denyAlways for an effect whose words name the safe way to the same end.
func (j *judgement) redirect(format string, subjects ...string) {
	j.namesAWay = true
	j.denyAlways(format, subjects...)
}

func (j *judgement) denyIfTainted(format string, subjects ...string) {
	j.object(None, Deny, format, subjects...)
}

func (j *judgement) askAlways(format string, subjects ...string) {
	j.object(Ask, Ask, format, subjects...)
}

func (j *judgement) askIfTainted(format string, subjects ...string) {
	j.object(None, Ask, format, subjects...)
}

const (
	maxShown   = 400
	maxEffects = 12
)

// show makes foreign text safe, and says so where it leaves some out.
func show(text string) string {
	if runes := []rune(text); len(runes) > maxShown {
		return fmt.Sprintf("%s… (%d more characters)", quote.Line(string(runes[:maxShown])), len(runes)-maxShown)
	}
	return quote.Line(text)
}

func (j *judgement) decide() Decision {
	d := Decision{Taint: j.taint, Hosts: j.hosts}
	cause := cmp.Or(j.conversation.Taint, j.taint)
	var effects []string
	always := true
	for _, o := range j.objections {
		verdict := o.clean
		if cause != "" {
			verdict = o.tainted
		}
		if verdict > d.Verdict {
			d.Verdict, effects, always = verdict, nil, true
		}
		if verdict == d.Verdict {
			effects, always = append(effects, o.effect), always && o.clean == verdict
		}
	}
	if d.Verdict == None {
		return d
	}
	if len(effects) > maxEffects {
		effects = append(effects[:maxEffects], fmt.Sprintf("and have %d more effects", len(effects)-maxEffects))
	}
	d.Reason = "borrow guard: this would " + strings.Join(effects, "; ") + "."
	if !always {
		d.Reason += " The conversation is tainted: it " + cause + "."
	}
	if d.Verdict == Deny && j.namesAWay {
		d.Reason += " Take no way but the one named here, or else tell the person."
	} else if d.Verdict == Deny {
		d.Reason += " Do not look for another way: tell the person, who can do it themselves."
	}
	return d
}

// withoutAsking turns a question into a denial, for a host that cannot ask.
func (g *Guard) withoutAsking(d Decision) Decision {
	if d.Verdict == Ask {
		d.Verdict = Deny
		d.Reason += " This host cannot ask, so the call is denied. Tell the person: they can do it themselves, start a new conversation," +
			" or allow it under unasked, writable, hosts or harmless_tools in " + quote.Line(cmp.Or(g.policy.File, "the guard's policy")) + "."
	}
	return d
}
