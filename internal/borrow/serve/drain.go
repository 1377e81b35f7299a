package serve

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// drainLimit bounds the wait for a call that was cancelled, and so gets no answer.
const drainLimit = 10 * time.Second

// endlessCall is answered only when the client leaves.
const endlessCall = "subscriptions/listen"

// draining holds back the end of the input until the calls before it are
// answered. The SDK would drop them, and a script that pipes requests in would get nothing.
type draining struct{ mcp.Transport }

func (t draining) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	return &drainingConnection{Connection: connection}, err
}

type drainingConnection struct {
	mcp.Connection
	// open holds a channel for each unanswered call, by its id.
	open sync.Map
}

func (c *drainingConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() && call.Method != endlessCall {
		c.open.LoadOrStore(call.ID, make(chan struct{}))
	}
	if errors.Is(err, io.EOF) {
		limit := time.After(drainLimit)
		for _, answered := range c.open.Range {
			select {
			case <-answered.(chan struct{}):
			case <-limit:
				return nil, err
			}
		}
	}
	return message, err
}

func (c *drainingConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if answer, ok := message.(*jsonrpc.Response); ok {
		defer c.settle(answer.ID)
	}
	return c.Connection.Write(ctx, message)
}

func (c *drainingConnection) settle(id jsonrpc.ID) {
	if answered, ok := c.open.LoadAndDelete(id); ok {
		close(answered.(chan struct{}))
	}
}
