package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/serve"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "offer search to an agent, as an MCP server on standard input and output",
		Description: `The tools search and list_sources only read. No argument of theirs reaches
the private remotes: only --private does. With --snapshot the tools are list,
read, search and preflight, on that one folder, as in 'borrow read'.

Example:
  claude mcp add --scope user borrow -- borrow serve
  claude mcp add evidence -- borrow serve --snapshot /srv/their-repo --allow 'src/'`,
		Flags:  append(searchFlags(), serveSnapshotFlags()...),
		Action: runServe,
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
	reload := func() (*config.Config, error) { return loadConfig(c) }
	serve.Library{Config: reload, Base: withHybrid(c, cfg, baseQuery(c)), Spotlight: mode}.AddTo(server)
	return serve.Run(c.Context, server, c.App.Reader, c.App.Writer)
}
