package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

func readCommand() *cli.Command {
	return &cli.Command{
		Name:      "read",
		Usage:     "read a folder as evidence: list, quote or search its files",
		ArgsUsage: "DIR [PATH...]",
		Description: `A PATH is relative to DIR: a file is quoted, a folder is listed. No link is
followed and nothing is run. A passage that the scanner stops is
replaced by a note.

Example:
  borrow read --preflight ./their-repo
  borrow read ./their-repo
  borrow read ./their-repo src/main.go --lines 10-40
  borrow read ./their-repo --allow 'src/' --search "retry limit"`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "lines", Usage: "quote only these lines of a file or a listing: `RANGE` is 10-40, 10- or 10"},
			&cli.StringFlag{Name: "search", Usage: "quote the lines that hold all of `WORDS`"},
			switchFlag("preflight", "scan the snapshot and print the verdict, with no excerpt"),
			switchFlag("json", "print JSON"),
			spotlightFlag(),
		}, snapshotFlags()...),
		Action: runRead,
	}
}

func runRead(c *cli.Context) error {
	paths := c.Args().Tail()
	switch {
	case c.NArg() == 0:
		return cliutil.Usagef(c, "name the folder to read")
	case c.Bool("preflight") && (len(paths) > 0 || c.IsSet("search") || c.IsSet("lines")):
		return cliutil.Usagef(c, "--preflight judges the whole snapshot: narrow it with --allow")
	case c.IsSet("search") && c.IsSet("lines"):
		return cliutil.Usagef(c, "--search and --lines do not go together")
	case len(paths) == 0:
		paths = []string{"."}
	}
	start, end, err := lineRange(c)
	if err != nil {
		return err
	}
	mode, err := spotlight(c)
	if err != nil {
		return err
	}
	cfg, err := loadConfig(c)
	if err != nil {
		return err
	}
	options, err := readerOptions(c, cfg)
	if err != nil {
		return err
	}
	return withSnapshot(c, c.Args().First(), options, func(reader *evidence.Reader) error {
		var answers []evidence.Answer
		var failures []error
		for _, path := range paths {
			if answer, err := readOne(c, reader, path, start, end); err != nil {
				failures = append(failures, explainNotCleared(c, c.Args().First(), err))
			} else if answers = append(answers, answer); answer.Verdict == evidence.Block {
				failures = append(failures, cliutil.ErrFlagged)
			}
		}
		return errors.Join(append(failures, printAnswers(c, answers, mode))...)
	})
}

func readOne(c *cli.Context, reader *evidence.Reader, path string, start, end int) (evidence.Answer, error) {
	switch {
	case c.Bool("preflight"):
		return reader.Preflight(c.Context)
	case c.IsSet("search"):
		return reader.Search(c.Context, c.String("search"), path)
	case reader.IsFolder(path):
		return reader.List(path, start, end)
	}
	return reader.Read(path, start, end)
}

// lineRange reads --lines. An open end is 0.
func lineRange(c *cli.Context) (start, end int, err error) {
	if !c.IsSet("lines") {
		return 0, 0, nil
	}
	from, to, isRange := strings.Cut(c.String("lines"), "-")
	start, err = strconv.Atoi(from)
	if !isRange {
		end = start
	} else if err == nil && to != "" {
		end, err = strconv.Atoi(to)
	}
	if err != nil || start < 1 || to != "" && end < start {
		return 0, 0, cliutil.Usagef(c, "--lines takes a range such as 10-40, 10- or 10, and lines count from 1")
	}
	return start, end, nil
}

func printAnswers(c *cli.Context, answers []evidence.Answer, mode quotation.Spotlight) error {
	if len(answers) == 0 {
		return nil
	}
	if !c.Bool("json") {
		for _, answer := range answers {
			fmt.Fprint(c.App.Writer, answer.Text(mode))
		}
		return nil
	}
	all := answers[0]
	for _, answer := range answers[1:] {
		all.Quotations, all.Notes, all.NextLine = append(all.Quotations, answer.Quotations...), append(all.Notes, answer.Notes...), 0
	}
	return quote.WriteJSON(c.App.Writer, all.Record(mode))
}
