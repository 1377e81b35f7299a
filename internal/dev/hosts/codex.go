//go:build dev

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// trustHooks does what a person does in Codex's dialog. The digests come from Codex
// itself, so the run also shows that "guard status" works out the same ones.
func (t *trial) trustHooks(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, runTime)
	server := t.command(ctx, "codex", "app-server")
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		cancel()
		return err
	}
	defer func() {
		in.Close()
		_ = server.Wait() // it has answered, or the error says that it has not
		cancel()
	}()
	const listID = 2
	fmt.Fprintln(in, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"hosts","version":"1"}}}`)
	fmt.Fprintln(in, `{"method":"initialized"}`)
	fmt.Fprintf(in, `{"id":%d,"method":"hooks/list","params":{}}`+"\n", listID)
	var reply struct {
		ID     int
		Result struct {
			Data []struct {
				Hooks []struct{ Key, CurrentHash string }
			}
		}
	}
	for replies := json.NewDecoder(out); reply.ID != listID; {
		if err := replies.Decode(&reply); err != nil {
			return fmt.Errorf("asking Codex for its hooks: %w", err)
		}
	}
	var trust strings.Builder
	for _, project := range reply.Result.Data {
		for _, hook := range project.Hooks {
			fmt.Fprintf(&trust, "\n[hooks.state.%q]\ntrusted_hash = %q\n", hook.Key, hook.CurrentHash)
		}
	}
	return appendTo(filepath.Join(t.home, ".codex", "config.toml"), trust.String())
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = io.WriteString(file, text)
	return errors.Join(err, file.Close())
}
