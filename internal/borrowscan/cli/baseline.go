package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/borrowscan/audit"
	"github.com/borrowscan/borrowscan/internal/borrowscan/baseline"
	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
)

// readBaseline returns the fingerprints of --baseline, and checks early that
// --write-baseline would replace nothing but a baseline.
func readBaseline(c *cli.Context) (baseline.Baseline, error) {
	if path := c.String("write-baseline"); path != "" {
		if c.Bool("staged") || c.IsSet("since") || c.IsSet("base") {
			return nil, cliutil.Usagef(c, "--write-baseline needs a whole scan: with --staged, --since or --base it would drop the other files' entries")
		}
		if err := checkReplaceable(path); err != nil {
			return nil, cliutil.WithHint(err, "--write-baseline FILE replaces only a baseline; name another file")
		}
	}
	path := c.String("baseline")
	if path == "" {
		return nil, nil
	}
	accepted, err := loadBaseline(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = cliutil.WithHint(err, "make one with --write-baseline "+quote.Line(path))
	}
	return accepted, err
}

func checkReplaceable(path string) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return tree.PathError(path, err)
	case !info.Mode().IsRegular():
		return tree.PathError(path, tree.ErrNotRegular)
	}
	content, err := userconfig.ReadFile(path, baseline.MaxSize)
	if err != nil {
		return err
	}
	return baseline.CheckHeader(path, content)
}

func loadBaseline(path string) (baseline.Baseline, error) {
	content, err := userconfig.ReadFile(path, baseline.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	return baseline.Parse(path, content)
}

// writeBaseline lists every finding, and counts those that can be as accepted.
func writeBaseline(c *cli.Context, run *audit.Audit, outcome *report.Report, read baseline.Baseline) error {
	path := c.String("write-baseline")
	if len(outcome.Errors()) > 0 {
		return fmt.Errorf("%s was not written, since the scan is incomplete", quote.Line(path))
	}
	// Reasons and expiries are a person's work, whether they stand in the file that was read or the one replaced.
	replaced, err := userconfig.ReadFile(path, baseline.MaxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	earlier := baseline.Salvage(replaced)
	maps.Copy(earlier, read)
	listed := run.AcceptAll(earlier)
	if err := atomicfile.Write(path, baseline.Format(listed, earlier), 0o644); err != nil {
		return fmt.Errorf("writing the baseline: %w", err)
	}
	fmt.Fprintf(c.App.ErrWriter, "wrote %s to %s\n", report.Plural(len(listed), "finding"), quote.Line(path))
	return nil
}
