package model

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
)

const (
	// EmbeddedBytes is how much of a text Embed reads: about what small embedding models hold.
	EmbeddedBytes = 1000
	minEmbedded   = 100
)

type embedRequest struct {
	Model string   `json:"model"`
	Input []string `json:"input"`
}

type embedReply struct {
	Data []struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	} `json:"data"`
}

// Embed returns a vector of length 1 for the start of each text. The texts are cut
// here, at EmbeddedBytes, because Ollama would do it silently and llama.cpp would
// refuse; if the server still refuses, they are cut shorter.
func (c *Client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	for limit := EmbeddedBytes; ; limit /= 2 {
		input := make([]string, len(texts))
		for i, text := range texts {
			input[i] = strings.ToValidUTF8(text[:min(len(text), limit)], "")
		}
		reply, err := post[embedReply](ctx, c, "embeddings", embedRequest{c.options.Model, input})
		if err == nil {
			return reply.vectors(len(texts))
		}
		if !errors.Is(err, ErrTooLong) || limit/2 < minEmbedded {
			return nil, err
		}
	}
}

func (r embedReply) vectors(count int) ([][]float32, error) {
	if len(r.Data) != count {
		return nil, fmt.Errorf("the model server returned %d vectors for %d texts", len(r.Data), count)
	}
	vectors := make([][]float32, count)
	for _, item := range r.Data {
		if item.Index < 0 || item.Index >= count || vectors[item.Index] != nil {
			return nil, errors.New("the model server numbered its vectors wrongly")
		}
		if len(item.Embedding) != len(r.Data[0].Embedding) || !normalize(item.Embedding) {
			return nil, errors.New("the model server returned a vector that is empty or of another size")
		}
		vectors[item.Index] = item.Embedding
	}
	return vectors, nil
}

// normalize scales a vector to length 1, and reports whether it could.
func normalize(vector []float32) bool {
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	if squares == 0 {
		return false
	}
	length := math.Sqrt(squares)
	for i, x := range vector {
		vector[i] = float32(float64(x) / length)
	}
	return true
}
