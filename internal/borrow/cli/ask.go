package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

const maxResults = 1000

func askCommand() *cli.Command {
	return &cli.Command{
		Name:      "ask",
		Usage:     "search the mirrors and your notes, and print quotations",
		ArgsUsage: "QUESTION",
		Description: `A question is plain words in any script: no punctuation in it is query syntax.
A mirror that is not cleared is left out, and named on standard error.

Example:
  borrow ask "how do they word a decision"
  borrow ask --json --from acme "release checklist"`,
		Flags: append(searchFlags(),
			switchFlag("json", "print JSON"),
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: index.DefaultLimit, Usage: "print at most `N` passages"},
			&cli.StringSliceFlag{Name: "from", Usage: "search only the source with this `TAG`"},
		),
		Action: runAsk,
	}
}

// searchFlags are the flags that ask and serve share.
func searchFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("trusted-only", "search only your notes and the trusted remotes"),
		switchFlag("private", "search the private remotes too"),
		switchFlag("keywords", "rank by keywords alone, even if an embedding model is configured"),
		spotlightFlag(),
	}
}

func baseQuery(c *cli.Context) index.Query {
	return index.Query{TrustedOnly: c.Bool("trusted-only"), Private: c.Bool("private")}
}

func runAsk(c *cli.Context) error {
	query := baseQuery(c)
	query.Question, query.Limit, query.Tags = strings.Join(c.Args().Slice(), " "), c.Int("limit"), c.StringSlice("from")
	if strings.TrimSpace(query.Question) == "" {
		return cliutil.Usagef(c, "ask needs a question")
	}
	if query.Limit < 1 || query.Limit > maxResults {
		return cliutil.Usagef(c, "--limit must be from 1 to %d", maxResults)
	}
	mode, err := spotlight(c)
	if err != nil {
		return err
	}
	cfg, err := loadConfig(c)
	if err != nil {
		return err
	}
	answer, err := index.Search(c.Context, cfg, withHybrid(c, cfg, query))
	if errors.Is(err, index.ErrOutdated) {
		return cliutil.WithHint(err, "run: "+commandLine(c, "index --rebuild"))
	} else if err != nil {
		return err
	}
	explainGaps(c, cfg, answer)
	if c.Bool("json") {
		printJSON(c, quotation.NewResults(answer.Quotations, mode))
	} else {
		fmt.Fprint(c.App.Writer, quotation.Join(answer.Quotations, mode))
	}
	return nil
}

// explainGaps says on the error stream why an answer may lack something.
func explainGaps(c *cli.Context, cfg *config.Config, answer index.Answer) {
	for _, fault := range cfg.Faults {
		cliutil.Warnf(c, "%v", fault.Err)
	}
	for _, left := range answer.LeftOut {
		cliutil.Warnf(c, "%s; run: %s", left, nextCommand(c, cfg, left.Remote, left.Why))
	}
	switch {
	case len(cfg.Remotes)+len(cfg.Roots) == 0:
		notef(c, "there is nothing to search yet; run: %s", commandLine(c, "add URL"))
	case answer.RootsMissing:
		cliutil.Warnf(c, "some of your roots are not indexed; run: %s", commandLine(c, "index"))
	case len(answer.Quotations) == 0:
		notef(c, "no passage matches")
	}
}
