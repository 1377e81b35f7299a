package cli

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/cliutil"
)

// progress counts finished sources on a terminal.
type progress struct {
	stream io.Writer
	verb   string
	total  int
	done   atomic.Int64
	began  time.Time
	stop   func()
}

func newProgress(c *cli.Context, verb string, total int) *progress {
	p := &progress{stream: c.App.ErrWriter, verb: verb, total: total, began: time.Now()}
	p.start()
	return p
}

func (p *progress) start() {
	p.stop = cliutil.ShowProgress(p.stream, func() string {
		return fmt.Sprintf("%s: %d of %d done, %.1f s", p.verb, p.done.Load(), p.total, time.Since(p.began).Seconds())
	})
}

func (p *progress) step() { p.done.Add(1) }

// pause takes the line away while write runs.
func (p *progress) pause(write func()) {
	p.stop()
	write()
	p.start()
}

func (p *progress) end() { p.stop() }

// hide leaves the terminal to git's prompts.
func (p *progress) hide() {
	p.stop()
	p.stream = io.Discard
}
