//go:build integration

package index

import (
	"slices"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/testutil/corpustest"
)

// fileQuestion is model-labelled. The ranking was tuned on the set "tune" alone.
type fileQuestion struct {
	Set, Question string
	Paths         []string
}

func TestRankingOnTheCorpus(t *testing.T) {
	cfg := &config.Config{Index: t.TempDir(), Roots: []config.Root{{Tag: "corpus", Path: corpustest.UnpackTuning(t)}}}
	update(t, cfg)
	asked, inTopFive, first := map[string]int{}, map[string]int{}, map[string]int{}
	for _, q := range readLines[fileQuestion](t, "testdata/questions.jsonl") {
		found := ask(t, cfg, Query{Question: q.Question, Limit: 5}).Quotations
		rank := slices.IndexFunc(found, func(hit quotation.Quotation) bool { return slices.Contains(q.Paths, hit.Path) })
		asked[q.Set]++
		if rank == 0 {
			first[q.Set]++
		}
		if rank >= 0 {
			inTopFive[q.Set]++
		} else if q.Set == "tune" {
			t.Logf("missed: %s", q.Question)
		}
	}
	for _, set := range []string{"tune", "held"} {
		t.Logf("%s: the right file is in the top five for %d of %d questions, and first for %d", set, inTopFive[set], asked[set], first[set])
		if inTopFive[set]*5 < asked[set]*3 {
			t.Errorf("%s: under three fifths", set)
		}
	}
}
