package serve

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serverOf offers one note, or nothing at all.
func serverOf(t *testing.T, note string, structured Structured) *mcp.Server {
	cfg := &config.Config{File: "elsewhere.yaml", Index: filepath.Join(t.TempDir(), "index"), Mirrors: t.TempDir()}
	if note != "" {
		cfg.Roots = []config.Root{{Tag: "notes", Path: t.TempDir()}}
		gittest.Write(t, cfg.Roots[0].Path, "a.md", note)
		updater, err := index.NewUpdater(t.Context(), cfg, false)
		check(t, err)
		defer updater.Close()
		_, _, err = updater.Root(t.Context(), cfg.Roots[0])
		check(t, errors.Join(err, updater.Finish(t.Context())))
	}
	builtIn, err := userconfig.Config{}.Scanner()
	check(t, err)
	server := NewServer()
	load := func() (*config.Config, index.Scope, error) { return cfg, index.Scope{Scanner: builtIn}, nil }
	Library{Load: load, Structured: structured}.AddTo(server)
	return server
}

func connect(t *testing.T, server *mcp.Server, name string) *mcp.ClientSession {
	ours, theirs := mcp.NewInMemoryTransports()
	_, err := server.Connect(t.Context(), ours, nil)
	check(t, err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: name, Version: "1"}, nil).Connect(t.Context(), theirs, nil)
	check(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// call returns a result's text, and its structured content as JSON or "".
func call(t *testing.T, session *mcp.ClientSession, tool, arguments string) (text, structured string) {
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	check(t, err)
	if result.StructuredContent != nil {
		encoded, err := json.Marshal(result.StructuredContent)
		check(t, err)
		structured = string(encoded)
	}
	return result.Content[0].(*mcp.TextContent).Text, structured
}

func TestAHostGetsTheFrameOnceAndAProgramItsJSON(t *testing.T) {
	for choice, clients := range map[Structured]map[string]bool{
		Auto:   {"claude-code": false, "codex-mcp-client": false, "GitHub Copilot": false, "script": true},
		Always: {"claude-code": true},
		Never:  {"script": false},
	} {
		server := serverOf(t, "Walruses bask.", choice)
		for name, wantJSON := range clients {
			session := connect(t, server, name)
			tools, err := session.ListTools(t.Context(), nil)
			check(t, err)
			for _, tool := range tools.Tools {
				if (tool.OutputSchema != nil) != wantJSON {
					t.Errorf("%s, %s: %s has the schema %v", choice, name, tool.Name, tool.OutputSchema)
				}
			}
			for tool, arguments := range map[string]string{"search": `{"question": "walruses"}`, "read": `{"tag": "notes", "path": "a.md"}`} {
				text, structured := call(t, session, tool, arguments)
				framed := strings.Contains(structured, `[{"begin":"⟪begin`) && strings.Contains(structured, `"text":"Walruses bask."`) && strings.Contains(structured, `⟫"}]`)
				if strings.Count(text, "⟪begin") != 1 || !strings.Contains(text, "| Walruses bask.") || framed != wantJSON || (structured != "") != wantJSON {
					t.Errorf("%s, %s: %s gave %q and %q", choice, name, tool, text, structured)
				}
			}
		}
	}
}

func TestAnEmptyIndexIsToldFromAQuestionWithoutAnAnswer(t *testing.T) {
	for note, isEmpty := range map[string]bool{"": true, "Walruses bask.": false} {
		session := connect(t, serverOf(t, note, Auto), "script")
		text, structured := call(t, session, "search", `{"question": "otter"}`)
		sources, _ := call(t, session, "list_sources", `{}`)
		for _, form := range []string{text, structured, sources} {
			if saysWhere := strings.Contains(form, "elsewhere.yaml") && strings.Contains(form, "XDG_DATA_HOME"); saysWhere != isEmpty {
				t.Errorf("empty %v: got %q", isEmpty, form)
			}
		}
	}
}

func piped(t *testing.T, lines ...string) string {
	var out strings.Builder
	check(t, Run(t.Context(), serverOf(t, "", Auto), strings.NewReader(strings.Join(lines, "\n")), &out))
	return out.String()
}

const discover = `{"jsonrpc":"2.0","id":7,"method":"server/discover","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
	`"io.modelcontextprotocol/clientInfo":{"name":"script","version":"1"},"io.modelcontextprotocol/clientCapabilities":{}}}}`

func TestARequestThatIsPipedAloneIsAnswered(t *testing.T) {
	for request, want := range map[string]string{
		discover: "supportedVersions", `{"jsonrpc":"2.0","id":7,"method":"server/discover"}`: "", `{"jsonrpc":"2.0","id":7,"method":"ping"}`: `"result"`,
	} {
		if got := piped(t, request); !strings.Contains(got, `"id":7`) || !strings.Contains(got, want) {
			t.Errorf("%s: got %q", request, got)
		}
	}
}

func TestALineThatIsNoMessageIsAnsweredAndTheSessionGoesOn(t *testing.T) {
	for line, code := range map[string]int{
		"hello": -32700, `{"jsonrpc":`: -32700, "\xff": -32700,
		`{"id":1}`: -32600, "[]": -32600, "null": -32600, "[1]": -32600, strings.Repeat("x", 3*maxLine): -32600,
	} {
		first, second, _ := strings.Cut(piped(t, line, "", " "+discover+" \r"), "\n")
		var refusal struct {
			ID    json.RawMessage
			Error struct{ Code int }
		}
		if err := json.Unmarshal([]byte(first), &refusal); err != nil || refusal.Error.Code != code || string(refusal.ID) != "null" || !strings.Contains(second, "supportedVersions") {
			t.Errorf("%.20q: got %q and then %q", line, first, second)
		}
	}
}
