package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"unicode"
)

// The roles of a Message.
const (
	System    = "system"
	User      = "user"
	Assistant = "assistant"
	ToolReply = "tool"
)

const defaultMaxTokens = 512

// Message is one turn of a conversation.
type Message struct {
	Role      string     `json:"role"`
	Content   string     `json:"content"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
	// ToolCallID names the call that a ToolReply answers.
	ToolCallID string `json:"tool_call_id,omitempty"`
}

// ToolCall is an action that a model proposes. The client carries out none.
type ToolCall struct {
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function FunctionCall `json:"function"`
}

// FunctionCall names a tool. Arguments should be a JSON object, but a model wrote it.
type FunctionCall struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Tool is offered to a model. Parameters is a JSON Schema.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Request asks for one reply, at temperature 0 with a fixed seed.
type Request struct {
	Messages []Message
	Tools    []Tool
	// Schema is a JSON Schema for the reply. A server may ignore it: check what comes back.
	Schema json.RawMessage
	// MaxTokens bounds the reply; 0 means 512.
	MaxTokens int
}

type chatRequest struct {
	Model           string          `json:"model"`
	Messages        []Message       `json:"messages"`
	Tools           []offeredTool   `json:"tools,omitempty"`
	ResponseFormat  *responseFormat `json:"response_format,omitempty"`
	Temperature     float64         `json:"temperature"`
	Seed            int             `json:"seed"`
	MaxTokens       int             `json:"max_tokens"`
	Stream          bool            `json:"stream"`
	ReasoningEffort string          `json:"reasoning_effort"`
}

type offeredTool struct {
	Type     string `json:"type"`
	Function Tool   `json:"function"`
}

type responseFormat struct {
	Type       string      `json:"type"`
	JSONSchema namedSchema `json:"json_schema"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Schema json.RawMessage `json:"schema"`
}

type chatReply struct {
	Choices []struct {
		Message      Message `json:"message"`
		FinishReason string  `json:"finish_reason"`
	} `json:"choices"`
	Usage usage `json:"usage"`
}

type usage struct {
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
}

// Chat returns the model's next message. With ErrCutOff it also returns the part that arrived.
func (c *Client) Chat(ctx context.Context, request Request) (Message, error) {
	words := 0
	for _, message := range request.Messages {
		words += countWords(message.Content)
	}
	if words >= c.options.Context {
		return Message{}, fmt.Errorf("%w: %d words for a context of %d tokens", ErrTooLong, words, c.options.Context)
	}
	sent := c.wire(request)
	reply, err := post[chatReply](ctx, c, "chat/completions", sent)
	if err != nil {
		return Message{}, err
	}
	if len(reply.Choices) == 0 {
		return Message{}, errors.New("the model server's reply holds no message")
	}
	if err := c.checkWhole(reply.Usage, words); err != nil {
		return Message{}, err
	}
	if err := c.checkNotCut(ctx, sent, reply.Usage.PromptTokens); err != nil {
		return Message{}, err
	}
	choice := reply.Choices[0]
	choice.Message.Role = Assistant
	if choice.FinishReason == "length" {
		return choice.Message, fmt.Errorf("%w at its token limit", ErrCutOff)
	}
	return choice.Message, nil
}

func (c *Client) wire(request Request) chatRequest {
	wire := chatRequest{
		Model: c.options.Model, Messages: request.Messages, Seed: 1,
		MaxTokens: cmp.Or(request.MaxTokens, defaultMaxTokens), ReasoningEffort: "none",
	}
	for _, tool := range request.Tools {
		wire.Tools = append(wire.Tools, offeredTool{"function", tool})
	}
	if request.Schema != nil {
		wire.ResponseFormat = &responseFormat{"json_schema", namedSchema{"reply", request.Schema}}
	}
	return wire
}

// checkWhole notices Ollama's silent truncation, which shows only in the token counts.
func (c *Client) checkWhole(counted usage, words int) error {
	switch {
	case counted.PromptTokens == 0:
		return nil // This server does not count.
	case counted.PromptTokens < words:
		return fmt.Errorf("%w: the server read %d tokens of a prompt of %d words", ErrTooLong, counted.PromptTokens, words)
	case counted.PromptTokens+counted.CompletionTokens >= c.options.Context:
		return fmt.Errorf("%w: prompt and reply filled all %d tokens, so the server may have dropped some", ErrTooLong, c.options.Context)
	}
	return nil
}

// countWords is a lower bound on the tokens of text: tokenizers split words, and hardly ever join them.
func countWords(text string) int {
	words, inWord := 0, false
	for _, r := range text {
		letter := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if letter && !inWord {
			words++
		}
		inWord = letter
	}
	return words
}
