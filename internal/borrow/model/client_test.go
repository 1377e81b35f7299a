package model_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/testutil/modeltest"
)

func connect(t *testing.T, options model.Options) *model.Client {
	t.Helper()
	client, err := model.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func serve(t *testing.T, handler http.HandlerFunc) model.Options {
	routes := http.NewServeMux()
	routes.Handle("/v1/", handler)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return model.Options{Endpoint: server.URL, Model: "fake"}
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func say(text string) model.Request {
	return model.Request{Messages: []model.Message{{Role: model.User, Content: text}}}
}

// New contacts nothing, so these endpoints are never dialled.
func TestNewKeepsTextOnThisMachine(t *testing.T) {
	for _, test := range []struct {
		options model.Options
		want    string
	}{
		{model.Options{Model: "m"}, ""},
		{model.Options{Model: "m", Endpoint: "http://localhost:1/"}, ""},
		{model.Options{Model: "m", Endpoint: "http://[::1]:1/v1"}, ""},
		{model.Options{Model: "m", Endpoint: "https://example.invalid", AllowRemote: true}, ""},
		{model.Options{Model: "m", Endpoint: "https://example.invalid"}, "not loopback"},
		{model.Options{Model: "m", Endpoint: "http://127.0.0.1.example.invalid"}, "not loopback"},
		{model.Options{Model: "m", Endpoint: "http://localhost@example.invalid"}, "not loopback"},
		{model.Options{Model: "m:120b-cloud"}, "cloud"},
		{model.Options{Model: "m", Endpoint: "localhost:1"}, "must be a URL"},
		{model.Options{Model: "m", Context: -1}, "negative"},
		{model.Options{}, "no model"},
	} {
		_, err := model.New(test.options)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.options, err, test.want)
		}
	}
}

func TestChatSendsWhatBothServersTake(t *testing.T) {
	var path, body string
	options := serve(t, func(w http.ResponseWriter, r *http.Request) {
		sent, _ := io.ReadAll(r.Body)
		path, body = r.URL.Path, string(sent)
		answer(200, `{"choices":[{"message":{"content":"hello","reasoning":"hm"},"finish_reason":"stop"}]}`)(w, r)
	})
	options.Endpoint += "/v1/"
	request := say("hi")
	request.Schema = json.RawMessage(`{"type":"object"}`)
	reply, err := connect(t, options).Chat(t.Context(), request)
	if err != nil || reply.Content != "hello" {
		t.Fatal(reply, err)
	}
	const want = `{"model":"fake","messages":[{"role":"user","content":"hi"}],` +
		`"response_format":{"type":"json_schema","json_schema":{"name":"reply","schema":{"type":"object"}}},` +
		`"temperature":0,"seed":1,"max_tokens":512,"stream":false,"reasoning_effort":"none"}`
	if path != "/v1/chat/completions" || body != want {
		t.Errorf("sent %s to %s", body, path)
	}
}

func TestChatNoticesMissingText(t *testing.T) {
	for name, test := range map[string]struct {
		words int
		reply modeltest.Reply
		want  error
	}{
		"whole":                {100, modeltest.Reply{PromptTokens: 130}, nil},
		"reply cut off":        {100, modeltest.Reply{CutOff: true}, model.ErrCutOff},
		"prompt cut silently":  {3000, modeltest.Reply{PromptTokens: 2048}, model.ErrTooLong},
		"context filled":       {3000, modeltest.Reply{PromptTokens: 4096}, model.ErrTooLong},
		"too long to be tried": {5000, modeltest.Reply{}, model.ErrTooLong},
	} {
		server := modeltest.Start(modeltest.Script{Chat: func(modeltest.Request) modeltest.Reply { return test.reply }})
		_, err := connect(t, server.Options()).Chat(t.Context(), say(strings.Repeat("word ", test.words)))
		server.Close()
		if !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestChatNamesServerFaults(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		`404 Not Found: no model \x1b[2J`: answer(404, `{"error":{"message":"no model \u001b[2J","code":null}}`),
		"does not fit":                    answer(400, `{"error":{"code":400,"type":"exceed_context_size_error"}}`),
		"not OpenAI-compatible":           answer(200, "<html>"),
		"holds no message":                answer(200, "{}"),
		"over 16 MiB":                     answer(200, strings.Repeat(" ", 17<<20)),
		"cut off": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "100")
			answer(200, `{"choices"`)(w, r)
		},
	} {
		_, err := connect(t, serve(t, handler)).Chat(t.Context(), say("hi"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestChatFollowsNoRedirect(t *testing.T) {
	elsewhere := modeltest.Start(modeltest.Say("hello"))
	defer elsewhere.Close()
	redirect := http.RedirectHandler(elsewhere.URL+"/v1/chat/completions", http.StatusTemporaryRedirect)
	_, err := connect(t, serve(t, redirect.ServeHTTP)).Chat(t.Context(), say("hi"))
	if err == nil || len(elsewhere.Requests()) != 0 {
		t.Errorf("followed the redirect: %v", err)
	}
	if _, err := connect(t, elsewhere.Options()).Chat(t.Context(), say("hi")); err != nil || len(elsewhere.Requests()) != 1 {
		t.Errorf("control: %v", err)
	}
}

func TestChatGivesUpOnASilentServer(t *testing.T) {
	options := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	options.Timeout = 20 * time.Millisecond
	if _, err := connect(t, options).Chat(t.Context(), say("hi")); !errors.Is(err, model.ErrTimeout) {
		t.Error(err)
	}
}

func TestADeadServerIsNamedWithoutCredentials(t *testing.T) {
	options := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	options.Endpoint = strings.Replace(options.Endpoint, "//", "//token-abc@", 1)
	_, err := connect(t, options).Chat(t.Context(), say("hi"))
	if !errors.Is(err, model.ErrUnreachable) || strings.Contains(err.Error(), "token-abc") || !strings.Contains(err.Error(), "127.0.0.1") {
		t.Error(err)
	}
}

func TestEmbedOrdersAndChecksVectors(t *testing.T) {
	for data, want := range map[string][][]float32{
		`{"index":1,"embedding":[0,2]},{"index":0,"embedding":[3,4]}`: {{0.6, 0.8}, {0, 1}},
		`{"index":0,"embedding":[1]}`:                                 nil,
		`{"index":0,"embedding":[1]},{"index":0,"embedding":[1]}`:     nil,
		`{"index":0,"embedding":[1]},{"index":2,"embedding":[1]}`:     nil,
		`{"index":0,"embedding":[1]},{"index":1,"embedding":[1,2]}`:   nil,
		`{"index":0,"embedding":[1]},{"index":1,"embedding":[0]}`:     nil,
	} {
		got, err := connect(t, serve(t, answer(200, `{"data":[`+data+`]}`))).Embed(t.Context(), []string{"a", "b"})
		if !reflect.DeepEqual(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%s: got %v, %v", data, got, err)
		}
	}
}

func TestEmbedCutsShorterWhenTheServerRefuses(t *testing.T) {
	var sizes []int
	options := serve(t, func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&request)
		if sizes = append(sizes, len(request.Input[0])); len(request.Input[0]) > 600 {
			answer(500, `{"error":{"message":"input is too large to process"}}`)(w, r)
			return
		}
		answer(200, `{"data":[{"index":0,"embedding":[1]}]}`)(w, r)
	})
	_, err := connect(t, options).Embed(t.Context(), []string{strings.Repeat("語", 1000)})
	if err != nil || !reflect.DeepEqual(sizes, []int{999, 498}) {
		t.Error(sizes, err)
	}
}
