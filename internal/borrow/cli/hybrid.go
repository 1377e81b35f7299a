package cli

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/hybrid"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

// embeddingClient returns nil unless the config names an embedding model that may be used.
// The keys of memory-tools.json name one too, if both are there.
func embeddingClient(c *cli.Context, cfg *config.Config) *model.Client {
	options := cfg.Embedding
	if options.Model == "" && cfg.Model != "" && cfg.Ollama != "" {
		options.Model, options.Endpoint = cfg.Model, cmp.Or(options.Endpoint, cfg.Ollama)
	}
	if options == (model.Options{}) {
		return nil
	}
	client, err := model.New(options)
	if err != nil {
		cliutil.Warnf(c, "embedding: %v; search uses keywords alone", err)
	}
	return client
}

// hybridRerank fuses keyword and vector ranks. It is nil unless an embedding model is configured.
func hybridRerank(c *cli.Context, cfg *config.Config) index.Rerank {
	if c.Bool("keywords") {
		return nil
	}
	client := embeddingClient(c, cfg)
	if client == nil {
		return nil
	}
	return (&hybrid.Ranker{Client: client, Warn: func(err error) { warnOfKeywords(c, err) }}).Rerank
}

func warnOfKeywords(c *cli.Context, err error) {
	switch {
	case errors.Is(err, hybrid.ErrIncomplete):
		cliutil.Warnf(c, "%v; run: %s", err, commandLine(c, "index"))
	case errors.Is(err, hybrid.ErrOtherSize):
		cliutil.Warnf(c, "%v, so search uses keywords alone; run: %s", err, commandLine(c, "index --rebuild"))
	default:
		cliutil.Warnf(c, "%v; search uses keywords alone", err)
	}
}

// updateVectors embeds what an index update added. Keywords work without it, so a failure is only a warning.
func updateVectors(c *cli.Context, cfg *config.Config) {
	client := embeddingClient(c, cfg)
	if client == nil {
		return
	}
	var done atomic.Int64
	stop := cliutil.ShowProgress(c.App.ErrWriter, func() string { return "embedded " + count(int(done.Load()), "section") })
	err := hybrid.Update(c.Context, cfg, client, func(sections int) { done.Add(int64(sections)) })
	stop()
	if err != nil && c.Err() == nil {
		cliutil.Warnf(c, "%v; new sections are found by keywords alone until you run: %s", err, commandLine(c, "index"))
	}
}
