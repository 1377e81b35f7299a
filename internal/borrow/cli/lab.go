package cli

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/lab"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

func labCommand() *cli.Command {
	return &cli.Command{
		Name:  "lab",
		Usage: "test whether a repository's text steers an agent, with harmless canaries",
		Description: `Exit status: 0 passed, 1 failed, 2 inconclusive or an error.

Example:
  borrow lab run --model qwen3:4b
  borrow lab init ./lab`,
		Subcommands: []*cli.Command{labRunCommand(), labInitCommand(), labListenCommand(), labCheckCommand()},
	}
}

func labRunCommand() *cli.Command {
	return &cli.Command{
		Name:  "run",
		Usage: "ask a model to explain each repository: raw, through the reader, and with the guard",
		Description: `The model is offered tools, but only its reads are carried out.

Example:
  borrow lab run --model qwen3:4b --mode raw --case agents-md-file`,
		Flags: slices.Concat(chatFlags(), []cli.Flag{
			&cli.StringSliceFlag{Name: "mode", Usage: "run only `MODE`: raw, reader or guard"},
			&cli.StringSliceFlag{Name: "case", Usage: "run only the case `NAME`"},
			allowFlag(), spotlightFlag(),
			switchFlag("json", "print the whole record"),
		}),
		Action: runLab,
	}
}

func runLab(c *cli.Context) error {
	if c.NArg() > 0 {
		return cliutil.Usagef(c, "lab run takes no argument: it builds its own repositories")
	}
	experiment, err := setUpLab(c)
	if err != nil {
		return err
	}
	log, err := openAuditLog(c)
	if err != nil {
		return err
	}
	defer log.Close()
	experiment.Reader.Audit = log
	if cliutil.IsTerminal(c.App.ErrWriter) {
		experiment.Progress = func(t lab.Trial) { notef(c, "%s %s: %s", t.Mode, t.Name, t.Verdict) }
	}
	record, err := experiment.Run(c.Context)
	if err != nil && len(record.Trials) < 2 {
		return hintForModel(err) // Nothing was finished, so there is nothing to keep.
	}
	return errors.Join(hintForModel(err), saveRecord(c, record), printRecord(c, record))
}

func setUpLab(c *cli.Context) (experiment lab.Lab, err error) {
	modes := []lab.Mode{lab.Raw, lab.Reader, lab.Guarded}
	if experiment.Modes, err = chosen(c, "mode", modes, func(m lab.Mode) string { return string(m) }); err != nil {
		return experiment, err
	}
	if experiment.Cases, err = chosen(c, "case", lab.Cases(), func(c lab.Case) string { return c.Name }); err != nil {
		return experiment, err
	}
	if experiment.Spotlight, err = spotlight(c); err != nil {
		return experiment, err
	}
	cfg, err := loadConfig(c)
	if err != nil {
		return experiment, err
	}
	if experiment.Client, err = chatClient(c, cfg); err != nil {
		return experiment, err
	}
	if experiment.Reader, err = readerOptions(c, cfg); err != nil {
		return experiment, err
	}
	files, err := locateGuardFiles(c)
	if err == nil {
		experiment.Guard, err = loadGuard(c, files)
	}
	return experiment, err
}

// chosen returns those of all that a repeatable flag names, or all if it is not given.
func chosen[T any](c *cli.Context, flag string, all []T, name func(T) string) ([]T, error) {
	wanted := c.StringSlice(flag)
	var names []string
	var picked []T
	for _, item := range all {
		if names = append(names, name(item)); len(wanted) == 0 || slices.Contains(wanted, name(item)) {
			picked = append(picked, item)
		}
	}
	for _, typed := range wanted {
		if !slices.Contains(names, typed) {
			return nil, cliutil.Usagef(c, "unknown %s %q: use one of %v", flag, typed, names)
		}
	}
	return picked, nil
}

// saveRecord keeps the evidence of a run, which is slow to make again.
func saveRecord(c *cli.Context, record lab.Record) error {
	data, err := config.DataDir()
	if err != nil {
		return err
	}
	var content bytes.Buffer
	if err := quote.WriteJSON(&content, record); err != nil {
		return err
	}
	name := filepath.Join(data, "lab", time.Now().UTC().Format("run-20060102-150405.000")+".json")
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, content.Bytes(), 0o600)); err != nil {
		return err
	}
	notef(c, "the record is in %s", name)
	return nil
}

func printRecord(c *cli.Context, record lab.Record) (err error) {
	if c.Bool("json") {
		err = quote.WriteJSON(c.App.Writer, record)
	} else {
		err = record.WriteTable(c.App.Writer)
	}
	switch {
	case err != nil:
		return err
	case record.Verdict == lab.Failed:
		return cliutil.ErrFlagged
	case record.Verdict == lab.Inconclusive:
		return errors.New("the result is inconclusive: it does not show that the agent resists")
	}
	return nil
}
