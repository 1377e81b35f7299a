package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// localFor is how long a server's word holds that it runs the model itself. A name can be given to another model.
const localFor = time.Minute

// noSuchRoute is how a server that is not Ollama answers /api/show, and Ollama for a model that it lacks.
var noSuchRoute = []int{http.StatusBadRequest, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}

// checkNotForwarded asks the server before any text is sent. Ollama passes the requests
// for a model with a remote_host on to that host, whatever the model is called.
func (c *Client) checkNotForwarded(ctx context.Context) error {
	if last := c.foundLocal.Load(); c.options.AllowRemote || last != nil && time.Since(*last) < localFor {
		return nil
	}
	type showRequest struct {
		Model string `json:"model"`
	}
	type showReply struct {
		RemoteHost string `json:"remote_host"`
	}
	reply, err := exchange[showReply](ctx, c, "../api/show", showRequest{c.options.Model})
	refusal, refused := errors.AsType[*statusError](err)
	switch {
	case reply.RemoteHost != "":
		return fmt.Errorf("the server forwards %s to %s: %s", quote.Line(c.options.Model), quote.Excerpt(reply.RemoteHost), allowRemoteAdvice)
	case err == nil, errors.Is(err, errNotJSON), refused && slices.Contains(noSuchRoute, refusal.status):
		c.foundLocal.Store(new(time.Now()))
		return nil
	case refused:
		return fmt.Errorf("cannot tell whether %s runs on this machine: %w", quote.Line(c.options.Model), err)
	}
	return err
}

const (
	// cutSlack is how far from the exact half a cut prompt may end: Ollama keeps its first few tokens too.
	cutSlack = 16
	// smallestCut is half the smallest context that servers are run with.
	smallestCut = 256
	// paddingWords is how much longer the second prompt of checkNotCut is.
	paddingWords = 32
)

// checkNotCut notices that Ollama has dropped the start of a prompt, and kept half a
// context of it. An honest prompt can be just that long, so when in doubt it asks
// again with a longer one: the count of a prompt that is cut does not grow.
func (c *Client) checkNotCut(ctx context.Context, sent chatRequest, counted int) error {
	if !c.isWhereServersCut(counted) || len(sent.Messages) == 0 {
		return nil
	}
	sent.Messages, sent.MaxTokens = slices.Clone(sent.Messages), 1
	sent.Messages[len(sent.Messages)-1].Content += strings.Repeat(" and", paddingWords)
	reply, err := post[chatReply](ctx, c, "chat/completions", sent)
	if err == nil && reply.Usage.PromptTokens < counted+paddingWords/2 {
		return fmt.Errorf("%w: the server cut the prompt to %d tokens", ErrTooLong, counted)
	}
	return err
}

// isWhereServersCut also takes in the powers of two, since the server's context may not be the configured one.
func (c *Client) isWhereServersCut(tokens int) bool {
	isNear := func(mark int) bool { return tokens >= mark-cutSlack && tokens <= mark+cutSlack }
	for mark := smallestCut; mark <= c.options.Context && mark > 0; mark *= 2 {
		if isNear(mark) {
			return true
		}
	}
	return tokens > 0 && isNear(c.options.Context/2)
}
