package serve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Structured says which clients get structured content beside the marked text.
// Given both, some hosts show their model only the JSON and some show it both,
// so the text alone is the one way to have every model see each frame once.
type Structured string

const (
	// Auto is every client but a known agent host. The zero value means it too.
	Auto Structured = "auto"
	// Always is for a program that goes by a host's name.
	Always Structured = "always"
	// Never is for a host that we do not know.
	Never Structured = "never"
)

// ParseStructured reads a choice as the user spells it.
func ParseStructured(name string) (Structured, error) {
	if choice := Structured(name); slices.Contains([]Structured{Auto, Always, Never}, choice) {
		return choice, nil
	}
	return "", fmt.Errorf("%q is not auto, always or never", name)
}

// agentHosts are parts of the names by which hosts introduce themselves.
var agentHosts = []string{"claude", "codex", "copilot", "gemini", "opencode"}

func (s Structured) isFor(client *mcp.Implementation) bool {
	if s == Always || s == Never || client == nil {
		return s != Never
	}
	name := strings.ToLower(client.Name)
	return !slices.ContainsFunc(agentHosts, func(host string) bool { return strings.Contains(name, host) })
}

// introduced is a request that knows which client made it.
type introduced interface{ ClientInfo() *mcp.Implementation }

// filter takes the structured content out of what goes to other clients. The
// schemas go too, because a client refuses a result that lacks what a schema promised.
func (s Structured) filter(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if from, ok := request.(introduced); err != nil || !ok || s.isFor(from.ClientInfo()) {
			return result, err
		}
		switch result := result.(type) {
		case *mcp.CallToolResult:
			result.StructuredContent = nil
		case *mcp.ListToolsResult:
			for i, tool := range result.Tools {
				bare := *tool // the server keeps the original
				bare.OutputSchema, result.Tools[i] = nil, &bare
			}
		}
		return result, nil
	}
}
