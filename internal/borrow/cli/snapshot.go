package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

// snapshotFlags are the operator's bounds on the evidence reader, shared by read, serve and extract.
func snapshotFlags() []cli.Flag {
	return []cli.Flag{
		allowFlag(),
		&cli.IntFlag{Name: "call-bytes", Value: evidence.DefaultCallBytes, Usage: "quote at most `N` bytes in one answer"},
		&cli.IntFlag{Name: "run-bytes", Value: evidence.DefaultRunBytes, Usage: "quote at most `N` bytes in all"},
		&cli.StringFlag{Name: "expect", Usage: "refuse the folder unless its snapshot has this `HASH`"},
		&cli.StringFlag{Name: "audit", Usage: "log every call to `FILE`, not audit.jsonl in your data folder", TakesFile: true},
	}
}

func allowFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "allow", Usage: "let the reader see only files that match `PATTERN`, in .gitignore's syntax"}
}

// readerOptions returns what snapshotFlags say, but for the audit log.
func readerOptions(c *cli.Context, cfg *config.Config) (evidence.Options, error) {
	options := evidence.Options{
		Limits: evidence.Limits{Allow: c.StringSlice("allow"), CallBytes: c.Int("call-bytes"), RunBytes: c.Int("run-bytes")},
		Expect: c.String("expect"), Mirrors: cfg.Mirrors, Audit: io.Discard,
	}
	for _, remote := range cfg.Remotes {
		if remote.Trusted() {
			options.Trusted = append(options.Trusted, remote.Tag)
		}
	}
	for _, name := range []string{"call-bytes", "run-bytes"} {
		if c.IsSet(name) && c.Int(name) < 1 {
			return options, cliutil.Usagef(c, "--%s must be at least 1", name)
		}
	}
	if c.IsSet("expect") && options.Expect == "" {
		return options, cliutil.Usagef(c, "--expect needs a snapshot's hash")
	}
	var err error
	options.Scanner, err = gateScanner()
	return options, err
}

func openAuditLog(c *cli.Context) (*os.File, error) {
	if name := c.String("audit"); name != "" {
		return evidence.OpenAuditLog(name)
	}
	data, err := config.DataDir()
	if err != nil {
		return nil, err
	}
	return evidence.OpenAuditLog(filepath.Join(data, "audit.jsonl"))
}

// withSnapshot opens a folder as evidence for the length of work. A mirror that is not cleared gives status 1.
func withSnapshot(c *cli.Context, dir string, options evidence.Options, work func(*evidence.Reader) error) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return cliutil.Usagef(c, "%s is not a folder: name the repository's folder, and its files after it", quote.Line(dir))
	}
	log, err := openAuditLog(c)
	if err != nil {
		return err
	}
	defer log.Close()
	options.Audit = log
	reader, err := evidence.Open(c.Context, dir, options)
	if err == nil {
		defer reader.Close()
		err = work(reader)
	}
	return explainNotCleared(c, dir, err)
}

func explainNotCleared(c *cli.Context, dir string, err error) error {
	if !errors.Is(err, evidence.ErrNotCleared) {
		return err
	}
	notef(c, "%v", err)
	notef(c, "hint: 'borrowscan status' in %s says why; a person reads the findings with 'borrowscan review'", dir)
	return cliutil.ErrFlagged
}
