package hybrid

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/testutil/modeltest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFuse(t *testing.T) {
	for name, test := range map[string]struct {
		keywords []int64
		scores   map[int64]float64
		want     []int64
	}{
		"good in both beats best in one":  {[]int64{1, 2}, map[int64]float64{3: .9, 2: .8, 4: .7, 1: .1}, []int64{2, 1, 3}},
		"no vectors leave the order":      {[]int64{3, 1, 2}, nil, []int64{3, 1, 2}},
		"a missing vector is no handicap": {[]int64{1, 2}, map[int64]float64{2: .9}, []int64{1, 2}},
	} {
		if got := fuse(test.keywords, test.scores, 4); !slices.Equal(got[:len(test.want)], test.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestPackingKeepsTheCosine(t *testing.T) {
	packed, scale := pack([]float32{-0.6, 0.8, 0})
	if got := similarity([]float32{0.8, -0.6, 0}, packed, scale); math.Abs(got+0.96) > 0.01 {
		t.Error(got)
	}
}

// notes indexes one root that holds the given files.
func notes(t *testing.T, cfg *config.Config, files map[string]string) {
	root := cfg.Roots[0]
	check(t, errors.Join(os.RemoveAll(root.Path), os.Mkdir(root.Path, 0o755)))
	for name, text := range files {
		check(t, os.WriteFile(filepath.Join(root.Path, name), []byte(text), 0o644))
	}
	updater, err := index.NewUpdater(t.Context(), cfg, false)
	check(t, err)
	defer updater.Close()
	_, _, err = updater.Root(t.Context(), root)
	check(t, errors.Join(err, updater.Finish(t.Context())))
}

func TestVectorsFollowThePassagesAndTheModel(t *testing.T) {
	dir, size := t.TempDir(), 2
	cfg := &config.Config{Index: filepath.Join(dir, "index"), Mirrors: filepath.Join(dir, "mirrors"), Roots: []config.Root{{Tag: "notes", Path: filepath.Join(dir, "notes")}}}
	server := modeltest.Start(modeltest.Script{Embed: func(string) []float32 { return slices.Repeat([]float32{1}, size) }})
	defer server.Close()
	update := func(name string, wantEmbedded int) *model.Client {
		t.Helper()
		client, err := model.New(model.Options{Endpoint: server.URL, Model: name})
		check(t, err)
		embedded := 0
		if check(t, Update(t.Context(), cfg, client, func(n int) { embedded += n })); embedded != wantEmbedded {
			t.Errorf("embedded %d passages, want %d", embedded, wantEmbedded)
		}
		return client
	}
	notes(t, cfg, map[string]string{"a.md": "apples", "b.md": "pears", "c.md": "plums"})
	update("first", 3)
	update("first", 0)
	notes(t, cfg, map[string]string{"a.md": "apples", "b.md": "quinces"})
	update("first", 1)
	client := update("nomic-embed-text", 2)

	store, err := index.Open(t.Context(), cfg, false)
	check(t, err)
	defer store.Close()
	var stored int
	if check(t, store.DB.QueryRow("SELECT count(*) FROM vectors_1").Scan(&stored)); stored != 2 {
		t.Errorf("%d vectors outlive 2 passages", stored)
	}

	builtIn, err := userconfig.Config{}.Scanner()
	check(t, err)
	size = 3
	var warnings []error
	ranker := &Ranker{Client: client, Warn: func(err error) { warnings = append(warnings, err) }}
	for range 2 {
		answer, err := index.Search(t.Context(), cfg, index.Query{Scope: index.Scope{Scanner: builtIn}, Question: "apples", Rerank: ranker.Rerank})
		if err != nil || len(answer.Quotations) != 1 {
			t.Error(answer, err)
		}
	}
	if len(warnings) != 1 || !errors.Is(warnings[0], ErrOtherSize) {
		t.Error(warnings)
	}
	if sent := strings.Join(server.Embedded(), "|"); !strings.Contains(sent, "|search_document: a.md") || !strings.HasSuffix(sent, "|search_query: apples") {
		t.Errorf("the prefixes are missing from %q", sent)
	}
}
