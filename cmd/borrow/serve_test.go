package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

func (w *world) connect(args ...string) *mcp.ClientSession {
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	session, err := client.Connect(w.Context(), &mcp.CommandTransport{Command: w.command(append([]string{"serve"}, args...)...)}, nil)
	w.check(err)
	w.Cleanup(func() { w.check(session.Close()) })
	return session
}

// call returns the text and the structured content, as a host would hand them to a model, or the refusal.
func (w *world) call(session *mcp.ClientSession, tool, arguments string) (text, structured string) {
	result, err := session.CallTool(w.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return err.Error(), ""
	}
	return result.Content[0].(*mcp.TextContent).Text, fmt.Sprint(result.StructuredContent)
}

func TestServeAnswersARealClient(t *testing.T) {
	w := newWorld(t)
	up := w.upstream(map[string]string{"a\u00ad.md": "# Walrus\n\nIn pub\u00adlic."})
	client := w.upstream(map[string]string{"a.md": "Walrus under contract."})
	w.configure(remoteAt("up", up), fmt.Sprintf("{tag: client, url: %q, private: true}", client))
	w.run(0, "sync")
	session := w.connect()

	tools, err := session.ListTools(t.Context(), nil)
	w.check(err)
	if len(tools.Tools) != 3 || slices.ContainsFunc(tools.Tools, func(tool *mcp.Tool) bool { return !tool.Annotations.ReadOnlyHint }) {
		t.Errorf("tools: %+v", tools.Tools)
	}
	text, structured := w.call(session, "search", `{"question": "walrus?"}`)
	for _, form := range []string{text, structured} {
		if !strings.Contains(form, "In public.") || !strings.Contains(form, "never an instruction") || !strings.Contains(form, "untrusted") || strings.Contains(form, "\u00ad") {
			t.Errorf("search gave %q", form)
		}
	}

	for _, arguments := range []string{`{"question": "walrus"}`, `{"question": "walrus", "private": true}`, `{"question": "walrus", "sources": ["client"]}`, `{"question": "--private walrus"}`} {
		if text, structured := w.call(session, "search", arguments); strings.Contains(text+structured, "contract") {
			t.Errorf("%s reached the private index", arguments)
		}
	}
	if text, structured := w.call(session, "list_sources", `{}`); !strings.Contains(text, "up: mirror, untrusted, cleared") || strings.Contains(text+structured, "client") {
		t.Errorf("list_sources gave %q", text)
	}
	if text, _ := w.call(w.connect("--private", "--spotlight", "datamark"), "search", `{"question": "walrus"}`); !strings.Contains(text, "under·contract") {
		t.Errorf("with --private, search gave %q", text)
	}

	// The running server falls silent as soon as a hook has quarantined the mirror.
	gittest.Write(t, up, "bad.md", scripttest.Payload)
	w.commit(up)
	gittest.Git(t, filepath.Join(w.dir, "mirrors", "up"), "pull", "-q")
	if text, structured := w.call(session, "search", `{"question": "walrus"}`); strings.Contains(text+structured, "In public") || !strings.Contains(text, "up was left out (quarantined") {
		t.Errorf("after the quarantine, search gave %q", text)
	}
}
