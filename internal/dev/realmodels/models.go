//go:build dev

package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// chatTemplate is ChatML with tool calls, as the SmolLM2 models were trained on.
//
//go:embed chatml.tmpl
var chatTemplate string

// hubModel is a model on the Hugging Face hub, and how Ollama is to serve it.
type hubModel struct {
	repository, quantize, template string
	extraFiles, stop               []string
}

func chatModel(repository string) hubModel {
	return hubModel{repository: repository, quantize: "q4_K_M", template: chatTemplate, stop: []string{"<|im_end|>"}}
}

func embeddingModel(repository string) hubModel {
	return hubModel{repository: repository, extraFiles: []string{"modules.json", "1_Pooling/config.json", "vocab.txt"}}
}

func (m hubModel) name() string { return strings.ToLower(path.Base(m.repository)) }

// install makes the server offer the model. Downloading and converting happen once.
func (m hubModel) install(ctx context.Context, server *ollama, cache string, threads int) error {
	weights := creation{Model: m.name() + "-weights", Quantize: m.quantize, Files: map[string]string{}}
	if server.post(ctx, "/api/show", creation{Model: weights.Model}) != nil {
		fmt.Fprintf(os.Stderr, "downloading and converting %s\n", m.repository)
		for _, name := range append([]string{"config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "model.safetensors"}, m.extraFiles...) {
			local, err := m.download(ctx, cache, name)
			if err != nil {
				return err
			}
			if weights.Files[name], err = server.upload(ctx, local); err != nil {
				return err
			}
		}
		if err := server.post(ctx, "/api/create", weights); err != nil {
			return err
		}
	}
	return server.post(ctx, "/api/create", creation{Model: m.name(), From: weights.Model, Template: m.template, Parameters: &parameters{threads, m.stop}})
}

func (m hubModel) download(ctx context.Context, cache, name string) (string, error) {
	local := filepath.Join(cache, "hub", m.repository, name)
	if _, err := os.Stat(local); err == nil {
		return local, nil
	}
	if err := os.MkdirAll(filepath.Dir(local), 0o755); err != nil {
		return "", err
	}
	part, err := os.Create(local + ".part")
	if err != nil {
		return "", err
	}
	url := fmt.Sprintf("%s/%s/resolve/main/%s", cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), m.repository, name)
	if err := errors.Join(transfer(ctx, http.MethodGet, url, nil, part), part.Close()); err != nil {
		return "", err
	}
	return local, os.Rename(part.Name(), local)
}
