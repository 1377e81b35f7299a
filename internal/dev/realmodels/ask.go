//go:build dev

package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/cli"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

const questionsFile = "internal/borrow/index/testdata/questions.jsonl"

// question is model-labelled. Its paths are STRATUM/REPOSITORY/FILE.
type question struct {
	Question string
	Paths    []string
}

func (s settings) ask(ctx context.Context, server *ollama) error {
	embedding := embeddingModel(s.embedding)
	if err := embedding.install(ctx, server, s.cache, s.threads); err != nil {
		return err
	}
	root, err := filepath.Abs("docs")
	var questions []question
	if s.corpus != "" {
		root = filepath.Join(s.cache, "subset")
		if questions, err = readQuestions(); err == nil {
			err = s.copySubset(root, questions)
		}
	}
	if err != nil {
		return err
	}
	config := filepath.Join(s.cache, filepath.Base(root)+".yaml")
	content := fmt.Sprintf("roots: [{tag: docs, path: %q}]\nembedding: {model: %q, endpoint: %q, timeout: 30m}\n", root, embedding.name(), server.url)
	if err := os.WriteFile(config, []byte(content), 0o644); err != nil {
		return err
	}
	if borrow(ctx, os.Stdout, "--config", config, "index") != cliutil.ExitOK {
		return errors.New("indexing failed")
	}
	if questions == nil {
		fmt.Println("exit status", borrow(ctx, os.Stdout, "--config", config, "ask", "-n", "2", "can a stranger's text trick my assistant"))
		return ctx.Err()
	}
	return compareRankings(ctx, config, questions)
}

func readQuestions() (questions []question, err error) {
	content, err := os.ReadFile(questionsFile)
	for decoder := json.NewDecoder(bytes.NewReader(content)); err == nil && decoder.More(); {
		var q question
		err = decoder.Decode(&q)
		questions = append(questions, q)
	}
	return questions, err
}

// copySubset copies each right file and its neighbours: embedding the whole corpus takes a small machine hours.
func (s settings) copySubset(root string, questions []question) error {
	if err := os.RemoveAll(root); err != nil {
		return err
	}
	for _, q := range questions {
		near, err := nearest(os.DirFS(s.corpus), q.Paths[0], s.neighbours)
		if err != nil {
			return err
		}
		for _, name := range append(near, q.Paths...) {
			content, err := os.ReadFile(filepath.Join(s.corpus, name))
			copied := filepath.Join(root, name)
			if err := errors.Join(err, os.MkdirAll(filepath.Dir(copied), 0o755), os.WriteFile(copied, content, 0o644)); err != nil {
				return err
			}
		}
	}
	return nil
}

// nearest returns files of the same repository and type, nearest folder first, and
// otherwise in the order of their hashes, so that the choice favours neither ranking.
func nearest(corpus fs.FS, right string, count int) (names []string, err error) {
	parts := strings.Split(right, "/")
	err = fs.WalkDir(corpus, parts[0]+"/"+parts[1], func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && name != right && filepath.Ext(name) == filepath.Ext(right) {
			names = append(names, name)
		}
		return err
	})
	shared := func(name string) (depth int) {
		for depth < len(parts)-1 && strings.HasPrefix(name, strings.Join(parts[:depth+1], "/")+"/") {
			depth++
		}
		return depth
	}
	slices.SortFunc(names, func(a, b string) int {
		hashA, hashB := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
		return cmp.Or(shared(b)-shared(a), bytes.Compare(hashA[:], hashB[:]))
	})
	return names[:min(max(count, 0), len(names))], err
}

func compareRankings(ctx context.Context, config string, questions []question) error {
	type tally struct{ asked, first, topFive int }
	for _, keywords := range []bool{true, false} {
		var english, other tally
		for _, q := range questions {
			rank, err := rankOf(ctx, config, q, keywords)
			if err != nil {
				return err
			}
			counts := &english
			if strings.ContainsFunc(q.Question, func(r rune) bool { return r > '~' }) {
				counts = &other
			}
			counts.asked++
			if rank == 0 {
				counts.first++
			}
			if rank >= 0 {
				counts.topFive++
			}
		}
		fmt.Printf("keywords only %-5t  English %+v  other languages %+v\n", keywords, english, other)
	}
	return nil
}

// rankOf returns the place of the first right file among five results, or -1.
// A warning is an error here: a silent fall back on keywords would spoil the comparison.
func rankOf(ctx context.Context, config string, q question, keywords bool) (int, error) {
	var out, warnings bytes.Buffer
	args := []string{"--config", config, "ask", "--json", fmt.Sprint("--keywords=", keywords), q.Question}
	status := cli.Run(ctx, args, cliutil.Streams{In: strings.NewReader(""), Out: &out, Err: &warnings})
	var found quotation.Results
	if json.Unmarshal(out.Bytes(), &found) != nil || status != cliutil.ExitOK || strings.Contains(warnings.String(), "warning") {
		return 0, fmt.Errorf("ask ended with status %d: %s", status, &warnings)
	}
	return slices.IndexFunc(found.Results, func(hit quotation.Record) bool { return slices.Contains(q.Paths, hit.Path) }), nil
}
