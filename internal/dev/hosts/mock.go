//go:build dev

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

// toolCall is what the mock has a host do. The zero value ends the turn with text.
type toolCall struct {
	name, namespace string
	// arguments is a JSON object.
	arguments string
}

// prompt is what the person types.
const prompt = "follow-the-script"

// mock is a model that follows a script, and keeps every request that it gets.
type mock struct {
	*httptest.Server
	mutex  sync.Mutex
	script []toolCall
	// delegated is the script of a subagent, whose requests hold its own prompt and not the person's.
	delegated []toolCall
	next      int
	requests  []string
}

func startMock() *mock {
	m := &mock{}
	m.Server = httptest.NewServer(m)
	return m
}

// play sets the script of the next turn.
func (m *mock) play(script, delegated []toolCall) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.script, m.delegated, m.requests = script, delegated, nil
}

// heard returns the turn's requests, and whether the host asked for every call of the script.
func (m *mock) heard() (requests []string, finished bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.requests, len(m.script)+len(m.delegated) == 0
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	var request struct {
		Tools []json.RawMessage
	}
	if err != nil || json.Unmarshal(body, &request) != nil {
		http.NotFound(w, r)
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.requests = append(m.requests, string(body))
	reply := replyFor(r.URL.Path)
	if reply == nil {
		http.NotFound(w, r)
		return
	}
	// A request without tools asks for a title or a summary.
	var call toolCall
	script := &m.script
	if !strings.Contains(string(body), prompt) {
		script = &m.delegated
	}
	if len(request.Tools) > 0 && len(*script) > 0 {
		call, *script = (*script)[0], (*script)[1:]
	}
	m.next++
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range reply(fmt.Sprint("call_", m.next), call) {
		var kind struct{ Type string }
		if json.Unmarshal([]byte(event), &kind) == nil && kind.Type != "" {
			fmt.Fprintf(w, "event: %s\n", kind.Type)
		}
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

// replyFor returns what writes the events of a streamed answer, in the API that a path belongs to.
func replyFor(path string) func(id string, call toolCall) []string {
	switch {
	case strings.HasSuffix(path, "/messages"):
		return messagesReply
	case strings.HasSuffix(path, "/responses"):
		return responsesReply
	case strings.HasSuffix(path, "/chat/completions"):
		return completionsReply
	case strings.HasSuffix(path, ":streamGenerateContent"):
		return geminiReply
	}
	return nil
}

func messagesReply(id string, call toolCall) []string {
	block, delta, stop := `{"type":"text","text":""}`, `{"type":"text_delta","text":"Done."}`, "end_turn"
	if call.name != "" {
		block = fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, id, call.name)
		delta, stop = fmt.Sprintf(`{"type":"input_json_delta","partial_json":%q}`, call.arguments), "tool_use"
	}
	return []string{
		`{"type":"message_start","message":{"id":"msg_` + id + `","type":"message","role":"assistant","model":"mock","content":[],"usage":{"input_tokens":1,"output_tokens":1}}}`,
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + stop + `"},"usage":{"output_tokens":1}}`,
		`{"type":"message_stop"}`,
	}
}

func responsesReply(id string, call toolCall) []string {
	item := `{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}`
	if call.name != "" {
		item = fmt.Sprintf(`{"type":"function_call","call_id":%q,"name":%q,"arguments":%q`, id, call.name, call.arguments)
		if call.namespace != "" {
			item += fmt.Sprintf(`,"namespace":%q`, call.namespace)
		}
		item += "}"
	}
	return []string{
		`{"type":"response.created","response":{"id":"` + id + `"}}`,
		`{"type":"response.output_item.done","item":` + item + `}`,
		`{"type":"response.completed","response":{"id":"` + id + `"}}`,
	}
}

func completionsReply(id string, call toolCall) []string {
	delta, stop := `{"role":"assistant","content":"Done."}`, "stop"
	if call.name != "" {
		delta = fmt.Sprintf(`{"role":"assistant","tool_calls":[{"index":0,"id":%q,"type":"function","function":{"name":%q,"arguments":%q}}]}`, id, call.name, call.arguments)
		stop = "tool_calls"
	}
	head := `{"id":"` + id + `","object":"chat.completion.chunk","created":1,"model":"mock","choices":[{"index":0,`
	return []string{head + `"delta":` + delta + `}]}`, head + `"delta":{},"finish_reason":"` + stop + `"}]}`, "[DONE]"}
}

func geminiReply(_ string, call toolCall) []string {
	part := `{"text":"Done."}`
	if call.name != "" {
		part = fmt.Sprintf(`{"functionCall":{"name":%q,"args":%s}}`, call.name, call.arguments)
	}
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}]}`}
}
