package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrowscan/export"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "keep a copy of a mirror that holds only what may be served",
		ArgsUsage: "REPO DIR",
		Description: `Copies the cleared files, with a note in place of each withheld passage, for
tools that know nothing of the gate. Run it again to bring DIR in line: all
else in it is removed. If the mirror is not cleared, DIR is emptied and the
exit status is 1. DIR must be new, empty or an earlier export.

Example:
  borrowscan export mirrors/acme served/acme && rg retry served/acme`,
		Action: runExport,
	}
}

func runExport(c *cli.Context) error {
	source, target := c.Args().Get(0), c.Args().Get(1)
	if c.NArg() != 2 || target == "" {
		return cliutil.Usagef(c, "name a repository and a folder for its copy")
	}
	m, findErr := findMirror(source)
	if findErr != nil && !export.Exists(target) {
		return findErr
	}
	folder, err := export.Open(c.Context, target, m.root)
	if errors.Is(err, export.ErrForeign) {
		return cliutil.WithHint(err, "nothing in it was touched; name a new or empty folder")
	} else if err != nil {
		return err
	}
	defer folder.Close()
	// The marker is read under the folder's lock, so that an earlier verdict never overwrites a later.
	var marker *quarantine.Marker
	if err = findErr; err == nil {
		marker, err = m.verify(c)
	}
	if err != nil {
		removed, emptyErr := folder.Empty()
		if emptyErr == nil {
			fmt.Fprintf(c.App.Writer, "%s: emptied (%s removed)\n", quote.Line(target), report.Plural(removed, "file"))
		}
		return errors.Join(m.printStatus(c, marker, err), emptyErr)
	}
	tally, err := folder.Fill(c.Context, m.root, marker)
	if err != nil {
		return m.refusal(c, err)
	}
	fmt.Fprintf(c.App.Writer, "%s: %s, %s withheld (%d written, %d removed)\n", quote.Line(target),
		report.Plural(tally.Files, "file"), report.Plural(tally.Passages, "passage"), tally.Written, tally.Removed)
	return nil
}

// verify checks the marker against the rules now in force, and every file.
func (m mirror) verify(c *cli.Context) (*quarantine.Marker, error) {
	s, err := loadScanner(c)
	if err != nil {
		return nil, err
	}
	return quarantine.Verify(c.Context, m.root, s.Rules().Digest())
}
