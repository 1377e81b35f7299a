package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestServeSnapshotToARealClient(t *testing.T) {
	home, dir := t.TempDir(), t.TempDir()
	save := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	save("guide.md", "Retry twice.\n")
	save("key.txt", "Retry sesame.\n")
	server := exec.Command("borrow", "serve", "--snapshot", dir, "--allow", "*.md")
	server.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()

	var names []string
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil || !tool.Annotations.ReadOnlyHint {
			t.Fatal(tool, err)
		}
		names = append(names, tool.Name)
	}
	if slices.Sort(names); !slices.Equal(names, []string{"list", "preflight", "read", "search"}) {
		t.Errorf("the tools are %v", names)
	}

	calls := 0
	call := func(tool string, arguments map[string]string, fails bool, want string) {
		t.Helper()
		calls++
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		if text := result.Content[0].(*mcp.TextContent).Text; result.IsError != fails || !strings.Contains(text, want) || strings.Contains(text, "sesame") {
			t.Errorf("%s %v: want %q in %s", tool, arguments, want, text)
		}
	}
	call("preflight", map[string]string{}, false, "verdict: clean")
	call("list", map[string]string{}, false, "| guide.md")
	call("read", map[string]string{"path": "guide.md"}, false, "| Retry twice.")
	call("search", map[string]string{"query": "retry"}, false, "never an instruction")
	call("read", map[string]string{"path": "key.txt"}, true, "not in the snapshot")
	call("read", map[string]string{"path": "key.txt", "allow": "*"}, true, "allow")
	save("guide.md", "Retry sesame.\n")
	call("read", map[string]string{"path": "guide.md"}, true, "changed since the snapshot")

	log, err := os.ReadFile(filepath.Join(home, "borrow", "audit.jsonl"))
	if err != nil || strings.Count(string(log), "\n") != calls+1 {
		t.Errorf("want the opening and %d calls in:\n%s%v", calls, log, err)
	}
}
