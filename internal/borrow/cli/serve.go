package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/serve"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "offer search to an agent, as an MCP server on standard input and output",
		Description: `The tools search, read and list_sources only read. No argument of theirs reaches
the private remotes: only --private does. With --snapshot the tools are list,
read, search and preflight, on that one folder, as in 'borrow read'.

Example:
  claude mcp add --scope user borrow -- borrow serve
  gemini mcp add --scope user borrow borrow serve
  claude mcp add evidence -- borrow serve --snapshot /srv/their-repo --allow 'src/'`,
		Flags:  slices.Concat(searchFlags(), []cli.Flag{structuredFlag()}, serveSnapshotFlags()),
		Action: runServe,
	}
}

func structuredFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "structured", Value: string(serve.Auto),
		Usage: "send results as JSON too: `WHEN` is always, never, or auto for any client but a known agent host",
	}
}

func runServe(c *cli.Context) error {
	if c.NArg() > 0 {
		return cliutil.Usagef(c, "serve takes no arguments")
	}
	mode, err := spotlight(c)
	if err != nil {
		return err
	}
	structured, err := serve.ParseStructured(c.String("structured"))
	if err != nil {
		return cliutil.Usagef(c, "--structured: %w", err)
	}
	if err := checkServeFlags(c); err != nil {
		return err
	}
	cfg, err := loadConfig(c)
	if err != nil {
		return err
	}
	if c.IsSet("snapshot") {
		return serveSnapshot(c, cfg, mode)
	}
	server := serve.NewServer()
	load := func() (*config.Config, index.Scope, error) { return loadScope(c) }
	serve.Library{Load: load, Rerank: hybridRerank(c, cfg), Spotlight: mode, Structured: structured}.AddTo(server)
	return serve.Run(c.Context, server, c.App.Reader, c.App.Writer)
}
