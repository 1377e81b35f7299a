package cli

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/evidence/extract"
	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/cliutil"
	"github.com/borrowscan/borrowscan/internal/quote"
)

func extractCommand() *cli.Command {
	return &cli.Command{
		Name:      "extract",
		Usage:     "have a local model with no tools describe a folder, as checked JSON",
		ArgsUsage: "DIR",
		Description: `Every path, symbol and quotation in the result is checked against the folder.
The result is still untrusted.

Example:
  borrow extract --model qwen3:4b ./their-repo`,
		Flags: slices.Concat(chatFlags(), []cli.Flag{
			&cli.IntFlag{Name: "requests", Value: extract.DefaultRequests, Usage: "give the model at most `N` contexts full of text"},
		}, snapshotFlags()),
		Action: runExtract,
	}
}

func runExtract(c *cli.Context) error {
	if c.NArg() != 1 {
		return cliutil.Usagef(c, "name one folder")
	}
	if c.Int("requests") < 1 {
		return cliutil.Usagef(c, "--requests must be at least 1")
	}
	cfg, err := loadConfig(c)
	if err != nil {
		return err
	}
	client, err := chatClient(c, cfg)
	if err != nil {
		return err
	}
	options, err := readerOptions(c, cfg)
	if err != nil {
		return err
	}
	options.CallBytes = min(options.CallBytes, extract.PassageBytes(client))
	return withSnapshot(c, c.Args().First(), options, func(reader *evidence.Reader) error {
		stop := cliutil.ShowProgress(c.App.ErrWriter, func() string { return "waiting for the model" })
		result, err := extract.Extractor{Reader: reader, Client: client, Scanner: options.Scanner, Requests: c.Int("requests")}.Run(c.Context)
		stop()
		if err != nil {
			return hintForModel(err)
		}
		for _, warning := range result.Warnings {
			cliutil.Warnf(c, "%s", warning)
		}
		return quote.WriteJSON(c.App.Writer, result)
	})
}

// chatFlags override the config's key "chat".
func chatFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "model", Usage: "the chat model's `NAME`"},
		&cli.StringFlag{Name: "endpoint", Usage: "the OpenAI-compatible server's `URL`", DefaultText: model.DefaultEndpoint},
		switchFlag("allow-remote", "let text go to a server that is not on this machine"),
		&cli.IntFlag{Name: "context", Value: model.DefaultContext, Usage: "how many `TOKENS` the server holds"},
		&cli.DurationFlag{Name: "timeout", Value: model.DefaultTimeout, Usage: "give up on a request after `TIME`"},
	}
}

func chatClient(c *cli.Context, cfg *config.Config) (*model.Client, error) {
	options := cfg.Chat
	override(c, "model", &options.Model, c.String)
	override(c, "endpoint", &options.Endpoint, c.String)
	override(c, "allow-remote", &options.AllowRemote, c.Bool)
	override(c, "context", &options.Context, c.Int)
	override(c, "timeout", &options.Timeout, c.Duration)
	if options.Model == "" {
		return nil, cliutil.Usagef(c, "no model is named: give --model, or put 'chat: {model: NAME}' in the config")
	}
	return model.New(options)
}

func override[T any](c *cli.Context, flag string, setting *T, value func(string) T) {
	if c.IsSet(flag) {
		*setting = value(flag)
	}
}

func hintForModel(err error) error {
	switch {
	case errors.Is(err, model.ErrUnreachable):
		return cliutil.WithHint(err, "start Ollama or llama-server, or name the server with --endpoint")
	case errors.Is(err, model.ErrTimeout):
		return cliutil.WithHint(err, "wait longer with --timeout, or use a smaller model")
	case errors.Is(err, model.ErrTooLong):
		return cliutil.WithHint(err, "set --context to what the server really holds")
	}
	return err
}
