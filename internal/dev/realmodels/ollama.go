//go:build dev

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/lab"
)

// ollama is a server of our own, with its own port and folder: one that the user runs is left alone.
type ollama struct {
	url     string
	process *exec.Cmd
}

func startOllama(ctx context.Context, home string) (*ollama, error) {
	port, err := lab.FreePort()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(home, 0o755); err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(home, "server.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	server := &ollama{fmt.Sprint("http://127.0.0.1:", port), exec.Command("ollama", "serve")}
	server.process.Env = append(os.Environ(), "HOME="+home, "OLLAMA_MODELS="+filepath.Join(home, ".ollama", "models"),
		"OLLAMA_HOST="+server.url, "OLLAMA_NO_CLOUD=1", "OLLAMA_CONTEXT_LENGTH=4096")
	server.process.Stdout, server.process.Stderr = log, log
	if err := server.process.Start(); err != nil {
		return nil, fmt.Errorf("%w: install Ollama, for example from conda-forge", err)
	}
	for deadline := time.Now().Add(2 * time.Minute); server.send(ctx, http.MethodGet, "/api/version", nil) != nil; time.Sleep(200 * time.Millisecond) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			server.stop()
			return nil, fmt.Errorf("the server did not come up: see %s", log.Name())
		}
	}
	return server, nil
}

// stop interrupts where it can, so that the server ends its model runners too.
func (o *ollama) stop() {
	if o.process.Process.Signal(os.Interrupt) != nil {
		_ = o.process.Process.Kill()
	}
	_ = o.process.Wait()
}

func (o *ollama) send(ctx context.Context, method, path string, body io.Reader) error {
	return transfer(ctx, method, o.url+path, body, io.Discard)
}

// creation is the request of /api/create, and its Model that of /api/show.
type creation struct {
	Model      string            `json:"model"`
	From       string            `json:"from,omitempty"`
	Files      map[string]string `json:"files,omitempty"`
	Quantize   string            `json:"quantize,omitempty"`
	Template   string            `json:"template,omitempty"`
	Parameters *parameters       `json:"parameters,omitempty"`
	Stream     bool              `json:"stream"`
}

type parameters struct {
	Threads int      `json:"num_thread"`
	Stop    []string `json:"stop,omitempty"`
}

func (o *ollama) post(ctx context.Context, path string, request creation) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return o.send(ctx, http.MethodPost, path, bytes.NewReader(body))
}

// upload hands a file to the server, and returns its digest. The API is used
// because `ollama create` leaves out the subfolder that an embedding model needs.
func (o *ollama) upload(ctx context.Context, name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	if err != nil {
		return "", err
	}
	digest := fmt.Sprintf("sha256:%x", hash.Sum(nil))
	if o.send(ctx, http.MethodHead, "/api/blobs/"+digest, nil) == nil {
		return digest, nil
	}
	return digest, o.send(ctx, http.MethodPost, "/api/blobs/"+digest, io.NewSectionReader(file, 0, size))
}

func transfer(ctx context.Context, method, url string, body io.Reader, reply io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, method, url, body)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		reason, _ := io.ReadAll(io.LimitReader(response.Body, 200))
		return fmt.Errorf("%s: %s: %q", url, response.Status, reason)
	}
	_, err = io.Copy(reply, response.Body)
	return err
}
