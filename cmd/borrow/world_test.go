package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

// world is a user with a config file, for the tests that a script cannot express.
type world struct {
	testing.TB
	program string
	// dir holds the config, the mirrors and the index.
	dir string
}

func newWorld(t testing.TB) *world {
	gittest.Isolate(t)
	return &world{t, "borrow", t.TempDir()}
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// configure takes each remote as YAML.
func (w *world) configure(remotes ...string) {
	gittest.Write(w, w.dir, "c.yaml", "mirrors: mirrors\nindex: index\nremotes: ["+strings.Join(remotes, ",\n  ")+"]\n")
}

func remoteAt(tag, url string) string { return fmt.Sprintf("{tag: %s, url: %q}", tag, url) }

// upstream returns a repository that serves partial clones.
func (w *world) upstream(files map[string]string) string {
	dir := gittest.New(w, files)
	gittest.Git(w, dir, "config", "uploadpack.allowFilter", "true")
	return dir
}

func (w *world) commit(dir string) {
	gittest.Git(w, dir, "add", "--all", "--force")
	gittest.Git(w, dir, "commit", "-q", "--allow-empty", "-m", "Change files")
}

func (w *world) command(args ...string) *exec.Cmd {
	return exec.Command(w.program, append([]string{"--config", filepath.Join(w.dir, "c.yaml")}, args...)...)
}

// run demands an exit status, and returns both streams.
func (w *world) run(status int, args ...string) string {
	w.Helper()
	cmd := w.command(args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		w.Fatalf("borrow %q: %v, want status %d\n%s", args, err, status, out)
	}
	return string(out)
}

func (w *world) ask(question string) []quotation.Record {
	w.Helper()
	var stderr strings.Builder
	cmd := w.command("ask", "--json", "--limit", "1000", question)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		w.Fatalf("ask: %v\n%s", err, &stderr)
	}
	var answer quotation.Results
	w.check(json.Unmarshal(out, &answer))
	return answer.Results
}

// stateEntry is what the other indexer reads of state.json.
type stateEntry struct {
	Quarantined bool
	ScannedAt   float64 `json:"scanned_at"`
}

func (w *world) state() (state map[string]stateEntry) {
	w.Helper()
	if content, err := os.ReadFile(filepath.Join(w.dir, "mirrors", "state.json")); !os.IsNotExist(err) {
		w.check(json.Unmarshal(content, &state))
	}
	return state
}
