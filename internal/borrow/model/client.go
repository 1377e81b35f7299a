// Package model is a small client for the OpenAI-compatible API of Ollama and
// llama.cpp. Call New, then Chat or Embed. Package modeltest has a fake server.
//
// It talks to loopback alone unless Options.AllowRemote is set, and a reply that
// was cut off, or that answers only part of the prompt, is an error. What a model
// says is foreign text: quote it before printing.
package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// Defaults for the Options left empty. The endpoint and the context are Ollama's.
const (
	DefaultEndpoint = "http://127.0.0.1:11434/v1"
	DefaultContext  = 4096
	DefaultTimeout  = 5 * time.Minute
)

const (
	dialTimeout   = 3 * time.Second
	maxReplyBytes = 16 << 20
)

// The failures that a caller may want to tell apart, with errors.Is.
var (
	ErrUnreachable = errors.New("cannot reach the model server")
	ErrTimeout     = errors.New("the model server timed out")
	ErrCutOff      = errors.New("the model's reply was cut off")
	ErrTooLong     = errors.New("the text does not fit the model's context")
)

var errNotJSON = errors.New("not OpenAI-compatible JSON")

const allowRemoteAdvice = "set allow_remote if the text may leave this machine"

// Options name one model on one server, as a config file spells it.
type Options struct {
	// Endpoint is the server's URL, with or without the closing "/v1".
	Endpoint string `yaml:"endpoint"`
	Model    string `yaml:"model"`
	// AllowRemote lets text leave this machine.
	AllowRemote bool `yaml:"allow_remote"`
	// Context is how many tokens the server holds, prompt and reply together.
	Context int `yaml:"context"`
	// Timeout bounds one request.
	Timeout time.Duration `yaml:"timeout"`
}

// Client talks to one model. It is safe for concurrent use.
type Client struct {
	options  Options
	endpoint *url.URL
	http     *http.Client
	// foundLocal is when the server last said that it does not forward the model.
	foundLocal atomic.Pointer[time.Time]
}

// New checks the options. It does not contact the server.
func New(options Options) (*Client, error) {
	options.Context = cmp.Or(options.Context, DefaultContext)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	endpoint, err := url.Parse(cmp.Or(options.Endpoint, DefaultEndpoint))
	switch {
	case err != nil || endpoint.Hostname() == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https":
		return nil, fmt.Errorf("the model endpoint must be a URL such as %s", DefaultEndpoint)
	case options.Model == "":
		return nil, errors.New("no model is named")
	case options.Context < 0 || options.Timeout < 0:
		return nil, errors.New("a model's context and timeout cannot be negative")
	}
	dialer := &net.Dialer{Timeout: dialTimeout}
	transport := &http.Transport{DialContext: dialer.DialContext, IdleConnTimeout: time.Minute}
	if options.AllowRemote {
		transport.Proxy = http.ProxyFromEnvironment
	} else {
		if err := checkLocal(endpoint.Hostname(), options.Model); err != nil {
			return nil, err
		}
		dialer.Control = onlyLoopback
	}
	if endpoint.Path = strings.TrimRight(endpoint.Path, "/"); !strings.HasSuffix(endpoint.Path, "/v1") {
		endpoint.Path += "/v1"
	}
	// A redirect would send the text somewhere that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{options: options, endpoint: endpoint, http: &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

// Model returns the model's name.
func (c *Client) Model() string { return c.options.Model }

// Context returns how many tokens a prompt and its reply may have together.
func (c *Client) Context() int { return c.options.Context }

func checkLocal(host, model string) error {
	if address, err := netip.ParseAddr(host); !strings.EqualFold(host, "localhost") && (err != nil || !address.IsLoopback()) {
		return fmt.Errorf("the model endpoint %s is not loopback: %s", quote.Line(host), allowRemoteAdvice)
	}
	if name := strings.ToLower(model); strings.HasSuffix(name, "-cloud") || strings.HasSuffix(name, ":cloud") {
		return fmt.Errorf("%s runs in Ollama's cloud: %s", quote.Line(model), allowRemoteAdvice)
	}
	return nil
}

// onlyLoopback judges the resolved address, since "localhost" can be made to mean anything.
func onlyLoopback(_, address string, _ syscall.RawConn) error {
	if resolved, err := netip.ParseAddrPort(address); err != nil || !resolved.Addr().IsLoopback() {
		return fmt.Errorf("%s is not loopback", address)
	}
	return nil
}

// post sends the user's text.
func post[Out, In any](ctx context.Context, c *Client, path string, in In) (out Out, err error) {
	if err := c.checkNotForwarded(ctx); err != nil {
		return out, err
	}
	return exchange[Out](ctx, c, path, in)
}

func exchange[Out, In any](ctx context.Context, c *Client, path string, in In) (out Out, err error) {
	body, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return out, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return out, c.transportError(ctx, ErrUnreachable, err)
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	switch {
	case err != nil:
		return out, c.transportError(ctx, ErrCutOff, err)
	case len(body) > maxReplyBytes:
		return out, fmt.Errorf("the model server's reply is over %d MiB", maxReplyBytes>>20)
	case response.StatusCode != http.StatusOK:
		return out, &statusError{response.StatusCode, describeRefusal(response.StatusCode, body)}
	case json.Unmarshal(body, &out) != nil:
		return out, fmt.Errorf("the reply from %s is %w", quote.Line(c.endpoint.Host), errNotJSON)
	}
	return out, nil
}

func (c *Client) transportError(ctx context.Context, kind, cause error) error {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("%w at %s", ErrTimeout, quote.Line(c.endpoint.Host))
	case ctx.Err() != nil:
		return ctx.Err()
	}
	if wrapped, ok := errors.AsType[*url.Error](cause); ok {
		cause = wrapped.Err // The URL may hold credentials.
	}
	return fmt.Errorf("%w at %s: %s", kind, quote.Line(c.endpoint.Host), quote.Excerpt(cause.Error()))
}

// tooLongSigns are how llama.cpp and Ollama say that an input does not fit.
var tooLongSigns = []string{"exceed_context_size_error", "too large to process", "larger than the max context", "context length"}

// statusError is an answer other than 200.
type statusError struct {
	status int
	error
}

func (e *statusError) Unwrap() error { return e.error }

func describeRefusal(status int, body []byte) error {
	var reply struct {
		Error struct{ Message string }
	}
	message := string(body)
	if json.Unmarshal(body, &reply) == nil && reply.Error.Message != "" {
		message = reply.Error.Message
	}
	for _, sign := range tooLongSigns {
		if bytes.Contains(body, []byte(sign)) {
			return fmt.Errorf("%w: %s", ErrTooLong, quote.Excerpt(message))
		}
	}
	return fmt.Errorf("the model server answered %d %s: %s", status, http.StatusText(status), quote.Excerpt(message))
}
