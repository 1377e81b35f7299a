package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/borrowscan/borrowscan/internal/git"
)

// judgingTime bounds the deterministic part. A host that times a hook out lets the call through.
const judgingTime = 10 * time.Second

// Stage is the moment at which a hook fires.
type Stage int

// The stages.
const (
	// Before is a tool that is about to run, and After one that has.
	Before Stage = iota
	After
	// Start is the start of a conversation that has no past.
	Start
	// Continue is the start of one that has: it is resumed, forked or compacted, perhaps under a new id.
	Continue
)

// Call is one firing of a host's hook.
type Call struct {
	Stage Stage
	// Conversation is the host's id for it.
	Conversation string
	// Parent is the id of whoever started it, in a host that gives a subagent an id of its own.
	Parent string
	Action Action
	Result Result
	// History reads the host's record of the conversation. It may be nil.
	History History
	// CannotAsk is set by a host that would let a question through, or wait for ever on it.
	CannotAsk bool
}

// History is a host's record of a conversation.
type History interface {
	// Contains reports whether any line of the record passes a test.
	Contains(test func(line string) bool) (bool, error)
	// Prompts returns what the person typed, oldest first, and nothing that a tool or a model wrote.
	Prompts() ([]string, error)
}

// Hook is a guard with a memory, which is its Places.Store.
type Hook struct {
	Guard *Guard
	// Screens turns on the screening of results.
	Screens bool
}

func (h Hook) store() Store { return h.Guard.places.Store }

// Handle answers a call and records what it taught. The caller must deny on an error.
func (h Hook) Handle(ctx context.Context, call Call) (Decision, error) {
	call.Action.Dir, call.Action.Workspace = native(call.Action.Dir), native(call.Action.Workspace)
	if call.Parent != "" {
		root, err := h.store().adopt(call.Conversation, call.Parent)
		if err != nil {
			return Decision{}, err
		}
		call.Conversation = root
	}
	decision, err := h.handle(ctx, call)
	if err != nil && call.Stage == After && h.Screens {
		// Where the result cannot be replaced, the model gets it unjudged.
		err = errors.Join(err, h.store().remember(call.Conversation, startingFolder(call), Conversation{Taint: "got a result that could not be screened"}))
	}
	if call.CannotAsk {
		decision = h.Guard.withoutAsking(decision)
	}
	return decision, err
}

func (h Hook) handle(ctx context.Context, call Call) (Decision, error) {
	type answer struct {
		decision Decision
		tainted  bool
		err      error
	}
	answers := make(chan answer, 1)
	go func() {
		var a answer
		defer func() {
			if cause := recover(); cause != nil {
				a.err = fmt.Errorf("the guard failed: %v", cause)
			}
			answers <- a
		}()
		a.decision, a.tainted, a.err = h.judge(call)
	}()
	select {
	case <-time.After(judgingTime):
		return Decision{}, fmt.Errorf("the guard could not judge the call within %s", judgingTime)
	case <-ctx.Done():
		return Decision{}, ctx.Err()
	case a := <-answers:
		if a.err != nil || call.Stage != Before || !a.tainted || a.decision.Verdict == Deny || h.Guard.policy.Verifier.Model == "" {
			return a.decision, a.err
		}
		return h.Guard.verify(ctx, call, a.decision)
	}
}

func (h Hook) judge(call Call) (decision Decision, tainted bool, err error) {
	if call.Conversation == "" || !filepath.IsAbs(call.Action.Dir) {
		return Decision{}, false, errors.New("the call names no conversation, or no absolute working directory")
	}
	if err := h.Guard.requireOutsidePolicy(call.Action); err != nil {
		return Decision{}, false, err
	}
	conversation, seen, err := h.store().Load(call.Conversation)
	if err != nil {
		return Decision{}, false, err
	}
	var news Conversation
	// At the start the transcript may not exist yet, so the first call of a tool looks again.
	isFresh := !seen || conversation.justStarted
	if isFresh {
		if conversation.Taint, err = h.inherited(call, conversation); err != nil {
			return Decision{}, false, err
		}
		news.Taint = conversation.Taint
	}
	workspace := realPath(cmp.Or(call.Action.Workspace, conversation.Workspace, call.Action.Dir))
	var taint string
	switch call.Stage {
	case Before:
		if decision = h.Guard.Judge(call.Action, conversation); decision.Verdict != Deny {
			taint = decision.Taint
		}
	case After:
		j := h.Guard.examine(call.Action, conversation)
		// Only now is it sure that the person let the call through.
		news.Hosts = slices.DeleteFunc(slices.Clone(j.hosts), func(host string) bool { return slices.Contains(conversation.Hosts, host) })
		if decision.Screening, taint, err = h.receive(call, j); err != nil {
			return Decision{}, false, err
		}
	default:
		workspace = startingFolder(call)
		news.Workspace = workspace
	}
	if conversation.Taint == "" {
		news.Taint = taint
	}
	if isFresh || news.Taint != "" || news.Workspace != "" || len(news.Hosts) > 0 {
		err = h.store().remember(call.Conversation, workspace, news)
	}
	return decision, conversation.Taint != "" || news.Taint != "", err
}

func startingFolder(call Call) string {
	return realPath(cmp.Or(call.Action.Workspace, call.Action.Dir))
}

// inherited returns the taint of a conversation that has a new id, and perhaps old text.
func (h Hook) inherited(call Call, conversation Conversation) (string, error) {
	if conversation.Taint != "" {
		return conversation.Taint, nil
	}
	// No host names a fork's parent, and its transcript may be late or compacted.
	if call.Stage == Continue && conversation.Workspace == "" {
		if tainted, err := h.store().hasTaintIn(startingFolder(call)); err != nil || tainted {
			return "continues another, in a project where a conversation was tainted", err
		}
	}
	if call.History != nil {
		if quoted, err := call.History.Contains(h.Guard.Quotes); err != nil || quoted {
			return "holds borrowed text from before", err
		}
	}
	return "", nil
}

// receive screens a result, if the hook does, and says why it taints the conversation.
func (h Hook) receive(call Call, j *judgement) (screening *Screening, taint string, err error) {
	taint = j.taint
	if taint == "" && slices.ContainsFunc(call.Result.Strings, h.Guard.Quotes) {
		taint = "read borrowed text through " + show(call.Action.Tool)
	}
	if !h.Screens {
		return nil, taint, nil
	}
	shown, withheld, err := j.screen(call.Result)
	if err != nil || withheld == nil {
		return nil, taint, err
	}
	return h.report(call, shown, withheld), cmp.Or(taint, "got a result with a passage that the scanner stops ("+rulesOf(withheld)+")"), nil
}

// requireOutsidePolicy refuses a policy that the repository at hand could have written.
// A repository that is the home folder holds the user's own dotfiles.
func (g *Guard) requireOutsidePolicy(action Action) error {
	if g.policy.File == "" || !exists(g.policy.File) {
		return nil
	}
	policy := filepath.Join(realPath(filepath.Dir(g.policy.File)), filepath.Base(g.policy.File))
	for _, dir := range []string{action.Dir, action.Workspace} {
		for dir = realPath(dir); dir != filepath.Dir(dir) && !within(realPath(g.places.Home), dir); dir = filepath.Dir(dir) {
			if within(policy, dir) && git.IsWorkTreeTop(dir) {
				return fmt.Errorf("the guard's policy %s lies in the repository that the agent works in: keep it outside", show(g.policy.File))
			}
		}
	}
	return nil
}
