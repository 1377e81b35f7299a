package guard

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// judgingTime bounds the deterministic part. A host that times a hook out lets the call through.
const judgingTime = 10 * time.Second

// Call is one firing of a host's hook.
type Call struct {
	// Conversation is the host's id for it.
	Conversation string
	Action       Action
	// Done is set once the action has run, and Result is what it gave the agent.
	Done   bool
	Result string
	// History reads the host's record of the conversation. It may be nil.
	History History
}

// History is a host's record of a conversation.
type History interface {
	// Contains reports whether any line of the record passes a test.
	Contains(test func(line string) bool) (bool, error)
	// Prompts returns what the person typed, oldest first, and nothing that a tool or a model wrote.
	Prompts() ([]string, error)
}

// Hook is a guard with a memory.
type Hook struct {
	Guard *Guard
	Store Store
}

// Handle answers a call and records what it taught. The caller must deny on an error.
func (h Hook) Handle(ctx context.Context, call Call) (Decision, error) {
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
		if a.err != nil || call.Done || !a.tainted || a.decision.Verdict == Deny || h.Guard.policy.Verifier.Model == "" {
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
	conversation, seen, err := h.Store.Load(call.Conversation)
	if err != nil {
		return Decision{}, false, err
	}
	var news Conversation
	// A resumed or forked conversation has a new id and the old text.
	if !seen && call.History != nil {
		if quoted, err := call.History.Contains(h.Guard.Quotes); err != nil {
			return Decision{}, false, err
		} else if quoted {
			news.Taint = "holds borrowed text from before"
			conversation.learn(record{Taint: news.Taint})
		}
	}
	decision = h.Guard.Judge(call.Action, conversation)
	if conversation.Taint == "" {
		news.Taint = h.taintOf(call, decision)
	}
	if call.Done {
		// Only now is it sure that the person let the call through.
		news.Hosts = slices.DeleteFunc(decision.Hosts, func(host string) bool { return slices.Contains(conversation.Hosts, host) })
		decision = Decision{}
	}
	if !seen || news.Taint != "" || len(news.Hosts) > 0 {
		err = h.Store.Add(call.Conversation, news)
	}
	return decision, conversation.Taint != "" || news.Taint != "", err
}

func (h Hook) taintOf(call Call, decision Decision) string {
	switch {
	case decision.Taint != "" && (call.Done || decision.Verdict != Deny):
		return decision.Taint
	case h.Guard.Quotes(call.Result):
		return "read borrowed text through " + show(call.Action.Tool)
	}
	return ""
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
			if within(policy, dir) && exists(filepath.Join(dir, ".git")) {
				return fmt.Errorf("the guard's policy %s lies in the repository that the agent works in: keep it outside", show(g.policy.File))
			}
		}
	}
	return nil
}
