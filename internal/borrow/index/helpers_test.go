package index

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/borrowscan/borrowscan/hooks"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newConfig(t *testing.T) *config.Config {
	gittest.Isolate(t)
	return &config.Config{Mirrors: t.TempDir(), Index: filepath.Join(t.TempDir(), "a #b?")}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var builtIn = sync.OnceValue(func() *scanner.Scanner { return must(scanner.New(must(rules.Load(rules.Options{})))) })

// addMirror makes a gated mirror, and returns its folder.
func addMirror(t *testing.T, cfg *config.Config, tag string, files map[string]string) string {
	return addRemote(t, cfg, config.Remote{Tag: tag, URL: "https://example.invalid/" + tag}, files)
}

func addRemote(t *testing.T, cfg *config.Config, remote config.Remote, files map[string]string) string {
	cfg.Remotes = append(cfg.Remotes, remote)
	dir := cfg.MirrorDir(remote)
	check(t, os.Rename(gittest.New(t, files), dir))
	gittest.Git(t, dir, "remote", "add", "origin", remote.URL)
	check(t, quarantine.Configure(t.Context(), dir, quarantine.Settings{Trusted: remote.Trusted(), Allow: remote.Allow}))
	gate(t, dir)
	return dir
}

func gate(t *testing.T, dir string) {
	must(hooks.Gate(t.Context(), dir, builtIn()))
}

func addNotes(t *testing.T, cfg *config.Config, tag string, files map[string]string) string {
	root := config.Root{Tag: tag, Path: t.TempDir()}
	cfg.Roots = append(cfg.Roots, root)
	for name, content := range files {
		gittest.Write(t, root.Path, name, content)
	}
	return root.Path
}

// filler is a paragraph without a word, and long enough to make a section of the lines above it.
var filler = "\n\n" + strings.Repeat(".", 620) + "\n\n"

// numbered returns a document of count sections that differ only in a number.
func numbered(title, text string, count int) string {
	var document strings.Builder
	for i := range count {
		fmt.Fprintf(&document, "# %s\n\n%s %d%s", title, text, i, filler)
	}
	return document.String()
}

// update indexes by the quick check, which does not notice an edited file.
func update(t *testing.T, cfg *config.Config) (total Change) {
	t.Helper()
	u := must(NewUpdater(t.Context(), cfg, false))
	defer u.Close()
	for _, remote := range cfg.Remotes {
		marker, _ := Check(cfg, remote, "")
		change := must(u.Mirror(t.Context(), remote, marker))
		total = Change{total.Indexed + change.Indexed, total.Removed + change.Removed, append(total.TooLarge, change.TooLarge...)}
	}
	for _, root := range cfg.Roots {
		if _, left, err := u.Root(t.Context(), root); err != nil || len(left) > 0 {
			t.Fatal(left, err)
		}
	}
	if err := u.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	return total
}

func ask(t *testing.T, cfg *config.Config, query Query) Answer {
	t.Helper()
	query.Scanner = cmp.Or(query.Scanner, builtIn())
	answer, err := Search(t.Context(), cfg, query)
	if err != nil {
		t.Fatalf("%q: %v", query.Question, err)
	}
	return answer
}

// found returns the path of each result.
func found(t *testing.T, cfg *config.Config, question string) (paths []string) {
	t.Helper()
	for _, q := range ask(t, cfg, Query{Question: question}).Quotations {
		paths = append(paths, q.Path)
	}
	return paths
}

func readLines[T any](t *testing.T, name string) (items []T) {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var item T
		if err := decoder.Decode(&item); err != nil {
			t.Fatal(err)
		}
		items = append(items, item)
	}
	return items
}
