package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/borrow/serve"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

func serveSnapshotFlags() []cli.Flag {
	snapshot := &cli.StringFlag{Name: "snapshot", Usage: "offer the folder `DIR` as evidence, in place of the mirrors", TakesFile: true}
	return slices.Insert(snapshotFlags(), 0, cli.Flag(snapshot))
}

// checkServeFlags refuses a limit that would silently not apply.
func checkServeFlags(c *cli.Context) error {
	if c.IsSet("snapshot") {
		if c.String("snapshot") == "" || c.IsSet("private") || c.IsSet("trusted-only") {
			return cliutil.Usagef(c, "--snapshot needs a folder, and goes with neither --private nor --trusted-only")
		}
		return nil
	}
	for _, flag := range snapshotFlags() {
		if name := flag.Names()[0]; c.IsSet(name) {
			return cliutil.Usagef(c, "--%s needs --snapshot", name)
		}
	}
	return nil
}

func serveSnapshot(c *cli.Context, cfg *config.Config, mode quotation.Spotlight) error {
	options, err := readerOptions(c, cfg)
	if err != nil {
		return err
	}
	return withSnapshot(c, c.String("snapshot"), options, func(reader *evidence.Reader) error {
		notef(c, "serving the snapshot %s", reader.Hash())
		server := serve.NewServer()
		serve.Snapshot{Reader: reader, Spotlight: mode}.AddTo(server)
		return serve.Run(c.Context, server, c.App.Reader, c.App.Writer)
	})
}
