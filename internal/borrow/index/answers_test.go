//go:build integration

package index

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/prose"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/ignore"
	"github.com/borrowscan/borrowscan/internal/testutil/corpustest"
)

// keyedQuestion is model-written. A section of its repository answers it if it holds
// one of the keys. One with no repository has no answer.
type keyedQuestion struct {
	ID, Repository, Question string
	Keys                     []string
}

// group names the row of the figures that a question counts in. Those whose ids
// begin with "t" or "e" were written later, to tune on, so none of them is set aside.
func (k keyedQuestion) group() string {
	kind := map[byte]string{'q': "drawn", 't': "drawn", 'e': "everyday", 'n': "unrelated"}[k.ID[0]]
	if strings.ContainsAny(k.ID[:1], "qn") && sha256.Sum256([]byte(k.ID))[0]%3 == 0 {
		return kind + ", set aside"
	}
	return kind + ", tuned on"
}

func (k keyedQuestion) isAnsweredBy(q quotation.Quotation) bool {
	text := strings.Join(strings.Fields(q.Text), " ")
	return q.Tag == tagOf(k.Repository) && slices.ContainsFunc(k.Keys, func(key string) bool { return strings.Contains(text, key) })
}

// tagOf is the tag that borrow add gives the repository OWNER+NAME.
func tagOf(repository string) string {
	_, name, _ := strings.Cut(repository, "+")
	return name
}

type answerTally struct{ asked, first, topFive, silent, bytes, text, largest int }

func TestAnswersOnTheCorpus(t *testing.T) {
	questions := readLines[keyedQuestion](t, "testdata/answers.jsonl")
	cfg := mirrorCorpus(t, func(repository string) bool {
		return slices.ContainsFunc(questions, func(k keyedQuestion) bool { return k.Repository == repository })
	})
	tallies := map[string]answerTally{}
	for _, k := range questions {
		found := ask(t, cfg, Query{Question: k.Question}).Quotations
		tally, rank, size := tallies[k.group()], slices.IndexFunc(found, k.isAnsweredBy), len(quotation.Join(found, quotation.Delimit))
		tally.asked, tally.bytes, tally.largest = tally.asked+1, tally.bytes+size, max(tally.largest, size)
		for _, q := range found {
			tally.text += len(q.Text)
		}
		switch {
		case len(found) == 0:
			tally.silent++
		case rank == 0:
			tally.first, tally.topFive = tally.first+1, tally.topFive+1
		case rank > 0:
			tally.topFive++
		}
		tallies[k.group()] = tally
	}
	for _, group := range []string{"drawn, tuned on", "everyday, tuned on", "unrelated, tuned on", "drawn, set aside", "unrelated, set aside"} {
		tally := tallies[group]
		marking := 100 * float64(tally.bytes-tally.text) / float64(max(tally.bytes, 1))
		t.Logf("%s: of %d questions, %d answered first, %d in the top five, %d with no result; %d bytes an answer, %d at most, %.1f%% marking",
			group, tally.asked, tally.first, tally.topFive, tally.silent, tally.bytes/tally.asked, tally.largest, marking)
		if tally.largest > 8000 || tally.topFive > 0 && marking >= 25 {
			t.Errorf("%s: the answers are too large", group)
		}
	}
	// These are floors against a change for the worse. The aims are in docs/figures-borrow.md.
	if aside := tallies["drawn, set aside"]; 100*aside.topFive < 55*aside.asked || 100*aside.first < 35*aside.asked {
		t.Error("the questions set aside are under 55% in the top five, or under 35% first")
	}
}

// mirrorCorpus indexes the prose of the chosen repositories, each as a mirror. A
// blocking finding costs only its file, so that the figures are of search and not of the gate.
func mirrorCorpus(t *testing.T, chosen func(repository string) bool) *config.Config {
	cfg := newConfig(t)
	isProse := must(ignore.New(prose.Patterns()))
	for _, dir := range corpustest.Repositories(t, corpustest.UnpackTuning(t)) {
		name := filepath.Base(dir)
		if !chosen(name) {
			continue
		}
		tag := tagOf(name)
		if cfg.HasTag(tag) {
			tag = strings.Replace(name, "+", "-", 1)
		}
		files := map[string]string{}
		check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && isProse.Match(strings.ToLower(path), false) {
				files[path] = string(must(os.ReadFile(filepath.Join(dir, path))))
			}
			return err
		}))
		addRemote(t, cfg, config.Remote{Tag: tag, URL: "https://github.com/" + strings.Replace(name, "+", "/", 1), Allow: []string{"*"}}, files)
	}
	update(t, cfg)
	return cfg
}

// TestHonestSectionsSurviveBeingJudgedAlone counts what the second scan of a result costs.
func TestHonestSectionsSurviveBeingJudgedAlone(t *testing.T) {
	cfg := mirrorCorpus(t, func(string) bool { return true })
	store := must(Open(t.Context(), cfg, false))
	defer store.Close()
	owners, markers := map[int64]owner{}, map[string]*quarantine.Marker{}
	for key, row := range must(store.sources(t.Context())) {
		o := sourcesOf(cfg, false)[key]
		owners[row.id], markers[o.tag()] = o, must(Check(cfg, *o.remote, ""))
	}
	var count int64
	check(t, store.DB.QueryRow("SELECT max(id) FROM passages").Scan(&count))
	withheld := map[string]int{}
	for id := range count {
		section := must(store.sections(t.Context(), []int64{id + 1}))[0]
		o := owners[section.source]
		if _, flagged := (borrowed{section.Section, *o.remote, markers[o.tag()], section.path}).quote(builtIn()); len(flagged) > 0 {
			withheld[o.tag()]++
			t.Logf("%s: %s:%d: %v", o.tag(), section.path, section.StartLine, flagged)
		}
	}
	total := 0
	for _, n := range withheld {
		total += n
	}
	if t.Logf("%d of %d sections are withheld: %v", total, count, withheld); int64(total)*1000 > count {
		t.Error("that is over one in a thousand")
	}
}
