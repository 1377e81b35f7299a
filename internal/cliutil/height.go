package cliutil

import (
	"io"

	"golang.org/x/term"
)

// Height returns the rows of the terminal that w writes to, or 0 if there is none.
func Height(w io.Writer) int {
	file := terminal(w)
	if file == nil {
		return 0
	}
	if _, height, err := term.GetSize(int(file.Fd())); err == nil && height > 0 {
		return height
	}
	return 24
}
