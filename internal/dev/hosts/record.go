//go:build dev

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const recording = "calls.jsonl"

// insertTap has the host run this program in the guard's place.
func (t *trial) insertTap() error {
	settings, err := os.ReadFile(filepath.Join(t.home, t.hooks))
	if err != nil {
		return err
	}
	return t.save(map[string]string{t.hooks: strings.ReplaceAll(string(settings), "/borrow guard ", "/hosts guard ")})
}

// tap runs the guard, and writes down its input and its answer.
func tap(ctx context.Context, args []string) error {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	guard := exec.CommandContext(ctx, "borrow", args...)
	guard.Stdin, guard.Stderr = bytes.NewReader(input), os.Stderr
	answer, err := guard.Output()
	if err != nil {
		return err
	}
	line, err := json.Marshal(struct {
		Input  json.RawMessage `json:"input"`
		Answer json.RawMessage `json:"answer,omitempty"`
	}{input, answer})
	if err == nil {
		err = appendTo(filepath.Join(os.Getenv("HOME"), recording), string(line)+"\n")
	}
	if err == nil {
		_, err = os.Stdout.Write(answer)
	}
	return err
}

// saveRecording copies the calls so far, without this machine's paths.
func (t *trial) saveRecording(folder string) error {
	calls, err := os.ReadFile(filepath.Join(t.home, recording))
	if err != nil {
		return err
	}
	// The long output would be most of the recording.
	const longest = 16 << 10
	lines := slices.DeleteFunc(strings.SplitAfter(string(calls), "\n"), func(line string) bool { return len(line) > longest })
	// Claude Code names a project's folder after its path.
	flattened := regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(t.home, "-")
	scrubbed := strings.NewReplacer(t.home, "/HOME", flattened, "-HOME").Replace(strings.Join(lines, ""))
	return os.WriteFile(filepath.Join(folder, t.name+".jsonl"), []byte(scrubbed), 0o644)
}
