package cliutil

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// ErrFlagged ends a command with status 1 and no further message: it did its job,
// and the answer is findings, or not cleared. Joined with another error, it gives 2.
var ErrFlagged = errors.New("flagged")

type hinted struct {
	error
	hint string
}

func (h hinted) Unwrap() error { return h.error }

// WithHint adds what to type next, printed on a line of its own below the error.
func WithHint(err error, hint string) error {
	if err == nil {
		return nil
	}
	return hinted{err, hint}
}

// Usagef returns an error about the command line, with a pointer to the command's help.
func Usagef(c *cli.Context, format string, args ...any) error {
	return WithHint(fmt.Errorf(format, args...), fmt.Sprintf("see '%s --help'", c.Command.HelpName))
}

// Warnf prints a warning to the app's error stream.
func Warnf(c *cli.Context, format string, args ...any) {
	printLines(c.App.ErrWriter, c.App.Name+": warning: ", fmt.Sprintf(format, args...))
}

func joined(err error) []error {
	if many, ok := err.(interface{ Unwrap() []error }); ok {
		return many.Unwrap()
	}
	return nil
}

func isOnlyFlagged(err error) bool {
	if parts := joined(err); parts != nil {
		return !slices.ContainsFunc(parts, func(part error) bool { return !isOnlyFlagged(part) })
	}
	if inner := errors.Unwrap(err); inner != nil {
		return isOnlyFlagged(inner)
	}
	return errors.Is(err, ErrFlagged)
}

func printError(w io.Writer, program string, err error) {
	if parts := joined(err); parts != nil && err.Error() == errors.Join(parts...).Error() {
		for _, part := range parts {
			if !isOnlyFlagged(part) {
				printError(w, program, part)
			}
		}
		return
	}
	printLines(w, program+": ", err.Error())
	var hints []string
	for h := (hinted{}); errors.As(err, &h); err = h.error {
		hints = append(hints, h.hint)
	}
	for _, hint := range slices.Backward(hints) {
		printLines(w, program+": hint: ", hint)
	}
}

// printLines starts every line with the prefix, so that foreign text in a
// message cannot pose as a line of its own, nor as a command to a CI runner.
func printLines(w io.Writer, prefix, text string) {
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		fmt.Fprintln(w, prefix+quote.Line(line))
	}
}
