package cliutil

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"sync"
	"syscall"

	"golang.org/x/term"
)

// output remembers the first failed write.
type output struct {
	stream io.Writer
	mu     sync.Mutex
	err    error
}

func (o *output) Write(p []byte) (n int, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err == nil {
		n, o.err = o.stream.Write(p)
	}
	return n, o.err
}

func (o *output) failure() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

// input gives up when its context ends, so that Ctrl-C ends a prompt.
type input struct {
	ctx    context.Context
	stream io.Reader
}

func (in *input) Read(p []byte) (int, error) {
	if err := in.ctx.Err(); err != nil {
		return 0, err
	}
	var n int
	// An abandoned read must not write to p later.
	own := make([]byte, min(len(p), 64<<10))
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = in.stream.Read(own)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, own[:n]), err
	case <-in.ctx.Done():
		return 0, in.ctx.Err()
	}
}

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

// IsTerminal reports whether w writes to a terminal.
func IsTerminal(w io.Writer) bool { return terminal(w) != nil }

// IsInteractive reports whether r reads from a terminal.
func IsInteractive(r io.Reader) bool {
	if in, ok := r.(*input); ok {
		r = in.stream
	}
	file, ok := r.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// UseColor reports whether w is a terminal on which the user wants colour.
func UseColor(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && takesEscapes(w) }

// Width returns the columns of the terminal that w writes to, or 0 if there is none.
func Width(w io.Writer) int {
	file := terminal(w)
	if file == nil {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func takesEscapes(w io.Writer) bool { return IsTerminal(w) && os.Getenv("TERM") != "dumb" }

func terminal(w io.Writer) *os.File {
	if out, ok := w.(*output); ok {
		w = out.stream
	}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return file
	}
	return nil
}
