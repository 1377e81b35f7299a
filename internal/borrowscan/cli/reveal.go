package cli

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrowscan/audit"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

func revealCommand() *cli.Command {
	return &cli.Command{
		Name:      "reveal",
		Usage:     "show a file as a model reads it",
		ArgsUsage: "FILE | -",
		Description: `Lays open what is hidden or encoded, between ⟦ and ⟧. Off a terminal, spaces
become · so that the output does not deliver what it shows.

Example:
  borrowscan reveal vendor/docs/README.md`,
		Action: runReveal,
	}
}

func runReveal(c *cli.Context) error {
	if c.NArg() != 1 {
		return cliutil.Usagef(c, "name one file")
	}
	content, err := readToReveal(c, c.Args().First())
	if err != nil {
		return err
	}
	s, err := loadScanner(c)
	if err != nil {
		return err
	}
	return buffered(c, func(w io.Writer) error {
		printRevealed(w, styleOf(c), s.Reveal(content))
		return nil
	})
}

func readToReveal(c *cli.Context, path string) ([]byte, error) {
	if path == audit.StdinPath {
		content, err := io.ReadAll(io.LimitReader(c.App.Reader, scanner.MaxFileSize+1))
		if err != nil {
			return nil, fmt.Errorf("reading standard input: %w", err)
		}
		return content, userconfig.CheckSize("standard input", content, scanner.MaxFileSize)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, tree.PathError(path, tree.ErrNotRegular)
	}
	return userconfig.ReadFile(path, scanner.MaxFileSize)
}

// printRevealed numbers the lines, so that findings can be looked up and no line can pose as ours.
func printRevealed(w io.Writer, style report.Style, text string) {
	digits, number := len(strconv.Itoa(strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1)), 0
	marks := strings.NewReplacer("⟦", style.Paint("⟦", color.FgRed, color.Bold), "⟧", style.Paint("⟧", color.FgRed, color.Bold))
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSuffix(line, "\n"); style.Width == 0 {
			line = quote.Line(quote.Datamark(line))
		} else {
			line = marks.Replace(quote.Block(line))
		}
		fmt.Fprintln(w, style.Paint(fmt.Sprintf("%*d │", digits, number), color.Faint), line)
	}
}
