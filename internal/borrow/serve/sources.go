package serve

import (
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/quote"
)

type sourcesOutput struct {
	Version int      `json:"version"`
	Sources []source `json:"sources"`
}

type source struct {
	Tag    string `json:"tag"`
	Kind   string `json:"kind" jsonschema:"mirror, or notes for the user's own writing"`
	Trust  string `json:"trust"`
	URL    string `json:"url,omitempty"`
	Commit string `json:"commit,omitempty"`
	State  string `json:"state" jsonschema:"only a cleared or released mirror is searched"`
}

func (l Library) listSources(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, sourcesOutput, error) {
	cfg, scope, err := l.Load()
	if err != nil {
		return nil, sourcesOutput{}, err
	}
	out := sourcesOutput{quotation.Version, []source{}}
	for _, remote := range cfg.Remotes {
		if !scope.Reaches(remote) {
			continue
		}
		marker, err := index.Check(cfg, remote, scope.Scanner.Rules().Digest())
		s := source{Tag: remote.Tag, Kind: "mirror", Trust: remote.TrustName(), URL: quote.Line(remote.PublicURL()), State: index.StateOf(marker, err)}
		if marker != nil {
			s.Commit = marker.Commit
		}
		out.Sources = append(out.Sources, s)
	}
	for _, root := range cfg.Roots {
		out.Sources = append(out.Sources, source{Tag: quote.Line(root.Tag), Kind: "notes", Trust: quotation.Own.Trust(), State: "own"})
	}
	var text strings.Builder
	for _, s := range out.Sources {
		fmt.Fprintln(&text, strings.TrimSpace(fmt.Sprintf("%s: %s, %s, %s %s", s.Tag, s.Kind, s.Trust, s.State, s.URL)))
	}
	if len(out.Sources) == 0 {
		fmt.Fprintf(&text, "There are no sources yet. Note: %s\n", whereWeLooked(cfg))
	}
	return textResult(text.String()), out, nil
}
