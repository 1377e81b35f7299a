//go:build dev

// Command realmodels starts Ollama on loopback with small models from the Hugging
// Face hub, and runs extract, hybrid ask and lab run against it. Run it from the
// top of the repository:
//
//	go run -tags dev ./internal/dev/realmodels [flags] [flags for lab run, after --]
//
// It reports what the models did. Only a failure to run them is an error.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/cli"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

type settings struct {
	cache, chat, embedding, steps, folder, corpus string
	threads, neighbours                           int
	labFlags                                      []string
}

func main() {
	var s settings
	cache, _ := os.UserCacheDir()
	flag.StringVar(&s.cache, "cache", filepath.Join(cache, "borrow-real-models"), "keep models, indexes and records in this `folder`")
	flag.StringVar(&s.chat, "chat", "HuggingFaceTB/SmolLM2-1.7B-Instruct", "a ChatML `model` in one safetensors file")
	flag.StringVar(&s.embedding, "embedding", "sentence-transformers/all-MiniLM-L6-v2", "a sentence-transformers `model`")
	flag.StringVar(&s.steps, "steps", "extract,ask,lab", "what to run")
	flag.StringVar(&s.folder, "folder", "internal/atomicfile", "the `folder` to extract from")
	flag.StringVar(&s.corpus, "corpus", "", "measure ranking on the unpacked corpus in this `folder`; without it, ask one question of docs/")
	flag.IntVar(&s.neighbours, "neighbours", 3, "index this many nearby files of the corpus beside each right one")
	flag.IntVar(&s.threads, "threads", runtime.NumCPU(), "threads for each model")
	flag.Parse()
	s.labFlags = flag.Args()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := s.run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "realmodels:", err)
		os.Exit(cliutil.ExitFailed)
	}
}

func (s settings) run(ctx context.Context) (err error) {
	if s.cache, err = filepath.Abs(s.cache); err != nil {
		return err
	}
	// The user's own config, index and audit log stay out of it.
	if err := errors.Join(os.Setenv("XDG_CONFIG_HOME", filepath.Join(s.cache, "config")), os.Setenv("XDG_DATA_HOME", filepath.Join(s.cache, "data"))); err != nil {
		return err
	}
	server, err := startOllama(ctx, filepath.Join(s.cache, "home"))
	if err != nil {
		return err
	}
	defer server.stop()
	for step := range strings.SplitSeq(s.steps, ",") {
		fmt.Println("##", step)
		start := time.Now()
		if err := s.step(ctx, server, step); err != nil {
			return err
		}
		fmt.Printf("## %s took %s\n", step, time.Since(start).Round(time.Second))
	}
	return nil
}

func (s settings) step(ctx context.Context, server *ollama, name string) error {
	if name == "ask" {
		return s.ask(ctx, server)
	}
	command, known := map[string][]string{"extract": {"extract", s.folder}, "lab": append([]string{"lab", "run"}, s.labFlags...)}[name]
	if !known {
		return fmt.Errorf("unknown step %q: use extract, ask or lab", name)
	}
	chat := chatModel(s.chat)
	if err := chat.install(ctx, server, s.cache, s.threads); err != nil {
		return err
	}
	// A rejected reply or an inconclusive lab is a result, so the status is only printed.
	fmt.Println("exit status", borrow(ctx, os.Stdout, slices.Concat(command, []string{"--model", chat.name(), "--endpoint", server.url, "--timeout", "30m"})...))
	return ctx.Err()
}

func borrow(ctx context.Context, out io.Writer, args ...string) int {
	return cli.Run(ctx, args, cliutil.Streams{In: strings.NewReader(""), Out: out, Err: os.Stderr})
}
