//go:build dev

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

const (
	// resultSize is the most that Claude Code gives a hook of a command's output.
	resultSize = 30_000
	turns      = 101
)

// timed is one kind of call, and what each turn of it took.
type timed struct {
	name, input string
	withholds   bool
	wall, cpu   []time.Duration
}

func measureSpeed() error {
	home, err := os.MkdirTemp("", "screening")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	program := filepath.Join(home, "borrow.exe")
	if output, err := exec.Command("go", "build", "-o", program, "./cmd/borrow").CombinedOutput(); err != nil {
		return fmt.Errorf("building borrow: %w\n%s", err, output)
	}
	calls, err := timedCalls(home)
	if err != nil {
		return err
	}
	// The calls take turns, so that a busy moment costs them all.
	for range turns {
		for i := range calls {
			if err := calls[i].run(program, home); err != nil {
				return err
			}
		}
	}
	fmt.Printf("| Call (median of %d) | Wall | CPU |\n|---|---|---|\n", turns)
	for _, c := range calls {
		fmt.Printf("| %s | %.1f ms | %.1f ms |\n", c.name, median(c.wall), median(c.cpu))
	}
	return nil
}

func timedCalls(dir string) ([]timed, error) {
	prose, proseErr := firstBytes("docs/[a-g]*.md")
	source, sourceErr := firstBytes("internal/shell/*.go")
	call := func(event, tool, input, result string) string {
		encoded, _ := json.Marshal(result) // a string always encodes
		return fmt.Sprintf(`{"hook_event_name":%q,"session_id":%q,"cwd":%q,"tool_name":%q,"tool_input":%s,"tool_response":{"stdout":%s}}`,
			event, fmt.Sprint(event, tool, len(result)), dir, tool, input, encoded)
	}
	const pipeline, read = `{"command":"git log --oneline | grep fix | head"}`, `{"file_path":"main.go"}`
	return []timed{
		{name: "Judging a three-command pipeline", input: call("PreToolUse", "Bash", pipeline, "")},
		{name: "Screening 30 KB of source, as a file", input: call("PostToolUse", "Read", read, source)},
		{name: "Screening 30 KB of prose, as a command's output", input: call("PostToolUse", "Bash", pipeline, prose)},
		{name: "The same with a passage to withhold", input: call("PostToolUse", "Bash", pipeline, scripttest.Payload+"\n\n"+prose), withholds: true},
	}, errors.Join(proseErr, sourceErr)
}

// firstBytes returns a result's worth of the files that match a pattern.
func firstBytes(pattern string) (string, error) {
	names, err := filepath.Glob(pattern)
	var text []byte
	for _, name := range names {
		content, readErr := os.ReadFile(name)
		text, err = append(text, content...), errors.Join(err, readErr)
	}
	if len(text) < resultSize {
		return "", fmt.Errorf("%s holds too little: run this from the top of the repository", pattern)
	}
	return string(text[:resultSize]), err
}

func (c *timed) run(program, home string) error {
	command := exec.Command(program, "guard", "--screen")
	command.Env, command.Stdin = []string{"HOME=" + home, "USERPROFILE=" + home}, strings.NewReader(c.input)
	start := time.Now()
	answer, err := command.CombinedOutput()
	asExpected := len(answer) == 0
	if c.withholds {
		asExpected = bytes.Contains(answer, []byte("borrow guard: withheld"))
	}
	if err != nil || !asExpected {
		return errors.Join(fmt.Errorf("%s: the guard answered %.300q", c.name, answer), err)
	}
	c.wall = append(c.wall, time.Since(start))
	c.cpu = append(c.cpu, command.ProcessState.UserTime()+command.ProcessState.SystemTime())
	return nil
}

func median(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}
