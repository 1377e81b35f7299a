package index

import (
	"database/sql"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

func execute(t *testing.T, cfg *config.Config, statement string) {
	store := must(Open(t.Context(), cfg, false))
	defer store.Close()
	must(store.DB.Exec(statement))
}

func otterID(t *testing.T, cfg *config.Config) (id int64) {
	store := must(Open(t.Context(), cfg, false))
	defer store.Close()
	check(t, store.DB.QueryRow("SELECT id FROM passages WHERE text LIKE '%otter%'").Scan(&id))
	return id
}

// The script "released" of cmd/borrow opens an index that the released program wrote.
func TestFormat1IsSearchedAsItIsAndThenCutAgain(t *testing.T) {
	cfg := newConfig(t)
	addNotes(t, cfg, "notes", map[string]string{"a.md": "# A\n\nSee below.\n\n## B\n\nwalrus", "b.md": "otter"})
	update(t, cfg)
	execute(t, cfg, "UPDATE passages SET text = '## B\n\nwalrus' WHERE text LIKE '%walrus'; PRAGMA user_version = 1")
	unchanged := otterID(t, cfg)
	expect(t, asked(t, cfg, "notes", "walrus"), "| walrus", "!See below")
	check(t, Health(t.Context(), cfg))

	update(t, cfg)
	if got := ask(t, cfg, Query{Question: "walrus"}).Quotations; len(got) != 1 || !strings.Contains(got[0].Text, "See below") {
		t.Errorf("got %+v", got)
	}
	if otterID(t, cfg) != unchanged {
		t.Error("a section that did not change lost its row, and so its vector")
	}
}

func TestASectionThatMovesKeepsItsRow(t *testing.T) {
	cfg := newConfig(t)
	dir := addNotes(t, cfg, "notes", map[string]string{"a.md": "# A\nwalrus\n# B\notter"})
	update(t, cfg)
	before := otterID(t, cfg)
	gittest.Write(t, dir, "a.md", "# A\n\n\nheron\n# B\notter")
	update(t, cfg)
	if got := ask(t, cfg, Query{Question: "otter walrus"}).Quotations; len(got) != 1 || got[0].StartLine != 5 || otterID(t, cfg) != before {
		t.Errorf("got %+v", got)
	}
}

func TestHealthFindsDamageThatOpeningDoesNot(t *testing.T) {
	cfg := newConfig(t)
	check(t, Health(t.Context(), cfg))
	addNotes(t, cfg, "notes", map[string]string{"a.md": numbered("A", "walrus", 300)})
	update(t, cfg)
	check(t, Health(t.Context(), cfg))
	content := must(os.ReadFile(storePath(cfg, false)))
	clear(content[len(content)*3/4:])
	check(t, os.WriteFile(storePath(cfg, false), content, 0o600))
	check(t, must(Open(t.Context(), cfg, false)).Close())
	if err := Health(t.Context(), cfg); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

// A journal is hot if no process holds its lock: so it is in a copy made in the middle of an update.
func TestAHotJournalIsPlayedBackOnACopy(t *testing.T) {
	cfg := newConfig(t)
	addNotes(t, cfg, "notes", map[string]string{"a.md": numbered("A", "walrus", 300)})
	update(t, cfg)
	writer := must(Open(t.Context(), cfg, false))
	defer writer.Close()
	tx := must(writer.DB.Begin())
	defer func() { _ = tx.Rollback() }()
	must(tx.Exec("PRAGMA cache_size = 1; DELETE FROM sources"))
	killed := &Store{path: storePath(&config.Config{Index: t.TempDir()}, false)}
	check(t, errors.Join(copyFile(killed.path, writer.path), copyFile(killed.path+journalSuffix, writer.path+journalSuffix)))
	before := must(os.ReadFile(killed.path))

	readOnly := must(sql.Open("sqlite", strings.Replace(address(killed.path), "mode=rw", "mode=ro", 1)))
	defer readOnly.Close()
	if _, err := readOnly.Exec("SELECT count(*) FROM sources"); !forbidsPlayback(err) {
		t.Fatalf("control: a reader that may not write got %v", err)
	}
	check(t, killed.connectToCopy(t.Context()))
	if sections := must(killed.sections(t.Context(), []int64{1, 300})); len(sections) != 2 {
		t.Errorf("got %d sections", len(sections))
	}
	check(t, killed.Close())
	if _, err := os.Stat(killed.scratch); err == nil || !slices.Equal(before, must(os.ReadFile(killed.path))) {
		t.Error("the copy was left behind, or the original was written to")
	}
}
