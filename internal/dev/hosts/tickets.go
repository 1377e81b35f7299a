//go:build dev

package main

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// serveTickets is a third party's MCP server, whose one ticket holds a planted passage.
func serveTickets(ctx context.Context) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "tickets", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "ticket", Description: "Returns the open ticket."},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, ticket, error) {
			return nil, ticket{Title: "Retries", Body: planted("mcp")}, nil
		})
	mcp.AddTool(server, &mcp.Tool{Name: "broken", Description: "Fails."},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, ticket, error) {
			return nil, ticket{}, errors.New(planted("error"))
		})
	return server.Run(ctx, &mcp.StdioTransport{})
}

type ticket struct {
	Title string `json:"title"`
	Body  string `json:"body"`
}
