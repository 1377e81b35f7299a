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
		Description: `A question is plain words in any script. Words in double quotes rank as a phrase;
no other punctuation has a meaning. A mirror that is not cleared is left out, and
named on standard error. To read on from a result, use 'borrow show'.

Example:
  borrow ask "how do they word a decision"
  borrow ask --json --from acme "release checklist"`,
		Flags: append(searchFlags(),
			switchFlag("json", "print JSON"),
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: index.DefaultLimit, Usage: "print at most `N` sections"},
			&cli.StringSliceFlag{Name: "from", Usage: "search only the source with this `TAG`"},
		),
		Action: runAsk,
	}
}

// scopeFlags are the flags that ask, show and serve share.
func scopeFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("trusted-only", "keep to your notes and the trusted remotes"),
		switchFlag("private", "take in the private remotes too"),
		spotlightFlag(),
	}
}

// searchFlags are the flags that ask and serve share.
func searchFlags() []cli.Flag {
	return append(scopeFlags(), switchFlag("keywords", "rank by keywords alone, even if an embedding model is configured"))
}

// loadScope reads the config, the rules and scopeFlags.
func loadScope(c *cli.Context) (*config.Config, index.Scope, error) {
	scope := index.Scope{TrustedOnly: c.Bool("trusted-only"), Private: c.Bool("private")}
	cfg, err := loadConfig(c)
	if err == nil {
		scope.Scanner, err = gateScanner()
	}
	return cfg, scope, err
}

func runAsk(c *cli.Context) error {
	query := index.Query{Question: strings.Join(c.Args().Slice(), " "), Limit: c.Int("limit"), Tags: c.StringSlice("from")}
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
	cfg, scope, err := loadScope(c)
	if err != nil {
		return err
	}
	query.Scope, query.Rerank = scope, hybridRerank(c, cfg)
	answer, err := index.Search(c.Context, cfg, query)
	if errors.Is(err, index.ErrDamaged) {
		return cliutil.WithHint(err, "run: "+commandLine(c, "index --rebuild"))
	} else if err != nil {
		return err
	}
	explainGaps(c, cfg, &answer)
	printAnswer(c, answer, mode)
	return nil
}

func printAnswer(c *cli.Context, answer index.Answer, mode quotation.Spotlight) {
	if c.Bool("json") {
		printJSON(c, answer.Record(mode))
	} else {
		fmt.Fprint(c.App.Writer, quotation.Join(answer.Quotations, mode))
	}
	for _, note := range answer.Notes {
		notef(c, "%s", note)
	}
}

// explainGaps says why an answer may lack something: faults on the error stream, the rest in its notes.
func explainGaps(c *cli.Context, cfg *config.Config, answer *index.Answer) {
	for _, fault := range cfg.Faults {
		cliutil.Warnf(c, "%v", fault.Err)
	}
	for _, left := range answer.LeftOut {
		cliutil.Warnf(c, "%s; run: %s", left, nextCommand(c, left.Remote, left.Why))
	}
	var note string
	switch {
	case len(cfg.Remotes)+len(cfg.Roots) == 0:
		note = "there is nothing to search yet; run: " + commandLine(c, "add URL")
	case answer.RootsMissing:
		note = "some of your roots are not indexed; run: " + commandLine(c, "index")
	case len(answer.Quotations) == 0:
		note = "no passage matches: " + answer.WhyNone()
	default:
		return
	}
	answer.Notes = append(answer.Notes, note)
}
