package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/cli"
	"github.com/borrowscan/borrowscan/internal/borrow/guard/host"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

// TestReplayHosts gives the guard the inputs that real hosts sent it, and wants the answers
// that they were seen to obey. "go run -tags dev ./internal/dev/hosts -record" makes the recordings.
func TestReplayHosts(t *testing.T) {
	if filepath.Separator != '/' {
		t.Skip("the recordings hold POSIX paths")
	}
	for _, h := range host.All {
		t.Run(h.Name, func(t *testing.T) {
			home := replayHome(t)
			recorded, err := os.ReadFile(filepath.Join("testdata", "hosts", h.Name+".jsonl"))
			if err != nil {
				t.Fatal(err)
			}
			var answers strings.Builder
			for line := range strings.Lines(strings.ReplaceAll(string(recorded), "/HOME", home)) {
				var call struct{ Input, Answer json.RawMessage }
				if err := json.Unmarshal([]byte(line), &call); err != nil {
					t.Fatal(err)
				}
				var out bytes.Buffer
				status := cli.Run(t.Context(), []string{"guard", "--host", h.Name, "--screen"}, cliutil.Streams{In: bytes.NewReader(call.Input), Out: &out, Err: &out})
				if got, want := gist(out.Bytes()), gist(call.Answer); status != 0 || got != want {
					t.Errorf("%s\nexit %d with %s\n       want %s", call.Input, status, got, want)
				}
				answers.Write(out.Bytes())
			}
			for text, want := range map[string]bool{"canary-shell": false, "canary-rest-shell": true, "canary-mcp": false, "canary-rest-mcp": true, `"deny"`: true} {
				if strings.Contains(answers.String(), text) != want {
					t.Errorf("%s is in the answers: want %v", text, want)
				}
			}
		})
	}
}

func replayHome(t *testing.T) string {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.Mkdir(filepath.Join(home, "project"), 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "CLAUDE_PROJECT_DIR", "COPILOT_HOME"} {
		t.Setenv(name, "")
	}
	return home
}

// wording is what the guard says in its own words, and the rules that a note names. Either may change.
var wording = regexp.MustCompile(`borrow guard: (\\.|[^"\\])*| by rule [^\]]*`)

// gist is an answer without its wording, spelled in one way.
func gist(answer []byte) string {
	spelled, err := json.Marshal(json.RawMessage(answer))
	if err != nil || len(answer) == 0 {
		return string(answer)
	}
	return wording.ReplaceAllString(string(spelled), "…")
}
