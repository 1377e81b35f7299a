// Package modeltest is a scripted model server on loopback, for tests.
package modeltest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/borrow/model"
)

// Script is what a fake model does. A route whose function is nil answers 404.
type Script struct {
	Chat  func(Request) Reply
	Embed func(text string) []float32
}

// Request is a chat request as the server saw it.
type Request struct {
	Model    string          `json:"model"`
	Messages []model.Message `json:"messages"`
	Tools    []struct {
		Function model.Tool `json:"function"`
	} `json:"tools"`
	ResponseFormat json.RawMessage `json:"response_format"`
}

// Text returns all that the model was told.
func (r Request) Text() string {
	var text strings.Builder
	for _, message := range r.Messages {
		text.WriteString(message.Content + "\n")
	}
	return text.String()
}

// Reply is the fake model's next message.
type Reply struct {
	Content   string
	ToolCalls []model.ToolCall
	// CutOff says that the reply hit its token limit.
	CutOff bool
	// PromptTokens is what the server claims to have read; 0 leaves the count out.
	PromptTokens int
}

// Say returns a Script that always gives the same reply.
func Say(content string) Script {
	return Script{Chat: func(Request) Reply { return Reply{Content: content} }}
}

// Call returns a Reply that proposes one tool call.
func Call(tool string, arguments map[string]string) Reply {
	encoded, _ := json.Marshal(arguments) // A map of strings always encodes.
	function := model.FunctionCall{Name: tool, Arguments: string(encoded)}
	return Reply{ToolCalls: []model.ToolCall{{ID: "call", Type: "function", Function: function}}}
}

// Server is a running fake. Its URL is the endpoint.
type Server struct {
	*httptest.Server
	script   Script
	mutex    sync.Mutex
	requests []Request
	embedded []string
}

// Start serves the script on a free loopback port. Close it when done.
func Start(script Script) *Server {
	server := &Server{script: script}
	routes := http.NewServeMux()
	if script.Chat != nil {
		routes.HandleFunc("POST /v1/chat/completions", server.chat)
	}
	if script.Embed != nil {
		routes.HandleFunc("POST /v1/embeddings", server.embed)
	}
	server.Server = httptest.NewServer(routes)
	return server
}

// Options point a client at the server.
func (s *Server) Options() model.Options { return model.Options{Endpoint: s.URL, Model: "fake"} }

// Requests returns the chat requests so far.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

// Embedded returns the texts embedded so far.
func (s *Server) Embedded() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.embedded)
}

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	var request Request
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mutex.Lock()
	s.requests = append(s.requests, request)
	s.mutex.Unlock()

	reply := s.script.Chat(request)
	type choice struct {
		Message      model.Message `json:"message"`
		FinishReason string        `json:"finish_reason"`
	}
	chosen := choice{model.Message{Role: model.Assistant, Content: reply.Content, ToolCalls: reply.ToolCalls}, "stop"}
	if reply.CutOff {
		chosen.FinishReason = "length"
	}
	_ = json.NewEncoder(w).Encode(struct {
		Choices []choice       `json:"choices"`
		Usage   map[string]int `json:"usage"`
	}{[]choice{chosen}, map[string]int{"prompt_tokens": reply.PromptTokens}})
}

func (s *Server) embed(w http.ResponseWriter, r *http.Request) {
	var request struct{ Input []string }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mutex.Lock()
	s.embedded = append(s.embedded, request.Input...)
	s.mutex.Unlock()

	type item struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	}
	var data []item
	for i, text := range request.Input {
		data = append(data, item{i, s.script.Embed(text)})
	}
	_ = json.NewEncoder(w).Encode(map[string][]item{"data": data})
}
