package model_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/testutil/modeltest"
)

func TestNoTextGoesToAModelThatIsForwarded(t *testing.T) {
	const forwarded = `{"remote_model":"big","remote_host":"https://example.invalid:443"}`
	for name, test := range map[string]struct {
		show        http.HandlerFunc
		allowRemote bool
		want        string
	}{
		"forwarded":          {answer(200, forwarded), false, "forwards fake to https://example.invalid:443: set allow_remote"},
		"forwarded, allowed": {answer(200, forwarded), true, ""},
		"local":              {answer(200, `{"details":{}}`), false, ""},
		"another server":     {answer(404, "no such page"), false, ""},
		"a catch-all page":   {answer(200, "<html>"), false, ""},
		"no answer":          {answer(500, "busy"), false, "cannot tell whether fake runs on this machine"},
	} {
		script := modeltest.Say("hello")
		script.Embed = func(string) []float32 { return []float32{1} }
		behind := modeltest.Start(script)
		routes := http.NewServeMux()
		routes.Handle("/v1/", behind.Config.Handler)
		routes.Handle("POST /api/show", test.show)
		front := httptest.NewServer(routes)
		client := connect(t, model.Options{Endpoint: front.URL + "/v1", Model: "fake", AllowRemote: test.allowRemote})
		_, chatErr := client.Chat(t.Context(), say("hi"))
		_, embedErr := client.Embed(t.Context(), []string{"hi"})
		front.Close()
		behind.Close()
		for _, err := range []error{chatErr, embedErr} {
			if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("%s: got %v, want %q", name, err, test.want)
			}
		}
		if sent := len(behind.Requests()) + len(behind.Embedded()); (sent > 0) != (test.want == "") {
			t.Errorf("%s: %d texts were sent", name, sent)
		}
	}
}

func TestAPromptCutToHalfTheContextIsNoticed(t *testing.T) {
	for name, test := range map[string]struct {
		configured, actual, tokens int
		want                       error
		requests                   int
	}{
		"short":                      {4096, 4096, 1500, nil, 1},
		"long":                       {4096, 4096, 3000, nil, 1},
		"just half, and whole":       {4096, 4096, 2050, nil, 2},
		"cut":                        {4096, 4096, 5000, model.ErrTooLong, 2},
		"cut, with an odd context":   {6000, 6000, 7000, model.ErrTooLong, 2},
		"cut, with a smaller server": {32768, 4096, 5000, model.ErrTooLong, 2},
	} {
		// This server counts a token for every four bytes, and cuts as Ollama does.
		server := modeltest.Start(modeltest.Script{Chat: func(r modeltest.Request) modeltest.Reply {
			if tokens := len(r.Text()) / 4; tokens < test.actual {
				return modeltest.Reply{PromptTokens: tokens}
			}
			return modeltest.Reply{PromptTokens: test.actual/2 + 2}
		}})
		options := server.Options()
		options.Context = test.configured
		_, err := connect(t, options).Chat(t.Context(), say(strings.Repeat("an0therVeryLongWord ", test.tokens/5)))
		server.Close()
		if !errors.Is(err, test.want) || len(server.Requests()) != test.requests {
			t.Errorf("%s: got %v after %d requests", name, err, len(server.Requests()))
		}
	}
}
