package cliutil

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/borrowscan/borrowscan/internal/quote"
)

const (
	progressDelay    = 300 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// ShowProgress keeps one line on w up to date with status, which it calls from
// another goroutine. It shows nothing off a terminal, nor for work that is over
// quickly. Call stop, which erases the line, before printing anything else.
func ShowProgress(w io.Writer, status func() string) (stop func()) {
	if !takesEscapes(w) {
		return func() {}
	}
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		shown := 0
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				line := []rune(quote.Line(status()))
				line = line[:min(len(line), Width(w)-1)]
				if shown = max(shown, len(line)); shown > 0 {
					fmt.Fprintf(w, "\r%-*s", shown, string(line))
				}
			case <-quit:
				if shown > 0 {
					// The terminal may have echoed a "^C" after the line.
					fmt.Fprint(w, "\r"+strings.Repeat(" ", min(shown+len("^C"), Width(w)-1))+"\r")
				}
				return
			}
		}
	}()
	return sync.OnceFunc(func() {
		close(quit)
		<-done
	})
}
