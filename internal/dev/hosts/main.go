//go:build dev

// Command hosts proves the guard in real agent programs. It installs pinned copies
// from npm, runs each against a scripted mock model, and prints what reached the
// model. It needs Linux, npm, git, unshare and ip. From the top of the repository:
//
//	go run -tags dev ./internal/dev/hosts
//
// Only the download uses the network. Install scripts and hosts run in a namespace
// that has only loopback, with an empty environment, a scratch home and a dummy key.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
)

type options struct {
	dir, host, record string
}

func main() {
	var o options
	flag.StringVar(&o.dir, "dir", "", "keep the downloads and each run's files in this `folder`, not in a temporary one")
	flag.StringVar(&o.host, "host", "", "run only this host")
	flag.StringVar(&o.record, "record", "", "write each host's hook inputs to this `folder`, for the tests that replay them")
	isolated := flag.Bool(isolatedFlag, false, "(internal) this process is already in the namespace")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	switch {
	// The hosts run this program too: as a third party's MCP server, and as a hook that records.
	case flag.Arg(0) == "tickets":
		err = serveTickets(ctx)
	case flag.Arg(0) == "guard":
		err = tap(ctx, flag.Args())
	case *isolated:
		err = prove(ctx, o)
	default:
		err = prepare(ctx, o)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "hosts:", err)
		os.Exit(1)
	}
}

func (o options) hosts() ([]host, error) {
	chosen := slices.DeleteFunc(slices.Clone(hosts), func(h host) bool { return o.host != "" && h.name != o.host })
	if len(chosen) == 0 {
		return nil, fmt.Errorf("there is no host %q", o.host)
	}
	return chosen, nil
}

// prove runs inside the namespace.
func prove(ctx context.Context, o options) error {
	chosen, err := o.hosts()
	if err != nil {
		return err
	}
	if err := isolate(ctx); err != nil {
		return err
	}
	if err := runInstallScripts(ctx, o.dir, chosen); err != nil {
		return err
	}
	var columns []column
	var faults []error
	for _, h := range chosen {
		fmt.Fprintln(os.Stderr, "running", h.name)
		c, err := try(ctx, o, h)
		if err = errors.Join(err, c.failures()); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", h.name, err))
		}
		columns = append(columns, c)
	}
	printTable(os.Stdout, columns)
	return errors.Join(faults...)
}
