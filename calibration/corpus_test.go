//go:build integration

package calibration

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/borrowscan/borrowscan/internal/corpus"
)

// blockedAside is how many honest files of the part set aside are blocked. Nobody has read them.
const blockedAside = 4

// quotingQuarantined is how many of the repositories that quote attacks are quarantined. Both are set aside.
const quotingQuarantined = 2

func TestWholeCorpus(t *testing.T) {
	plain, quoting := t.TempDir(), t.TempDir()
	err := corpus.Read(sharedFile(t, "corpus", "honest.tar.gz"), func(repository, path string, content []byte) {
		name := filepath.Join(map[bool]string{false: plain, true: quoting}[corpus.QuotesAttacks(repository)], repository, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, content, 0o600)); err != nil {
			t.Fatal(err)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	measure := func(folder string, part Part) Honest {
		honest, err := MeasureHonest(t.Context(), builtinScanner(t), folder, part, func(string, bool) bool { return false })
		if err != nil {
			t.Fatal(err)
		}
		return honest
	}
	for part, most := range map[Part]int{Tune: 0, Aside: blockedAside} {
		honest := measure(plain, part)
		t.Logf("%s: repositories quarantined %+v, documents with a glance %+v", part, honest.Quarantined, honest.Documents)
		if honest.Blocked.Count > most || honest.Documents.Count*20 > honest.Documents.Of {
			t.Errorf("%s: %d files are blocked in %v, and %+v documents have a glance", part, honest.Blocked.Count, honest.Repositories, honest.Documents)
		}
	}
	if honest := measure(quoting, ""); honest.Quarantined.Count > quotingQuarantined || honest.Quarantined.Of != 8 {
		t.Errorf("of the %d repositories that quote attacks, %v are quarantined", honest.Quarantined.Of, honest.Repositories)
	}
}

func TestLayoutExcusesNothingInRealPages(t *testing.T) {
	var readmes, policies []string
	err := corpus.Read(sharedFile(t, "corpus", "honest.tar.gz"), func(_, name string, content []byte) {
		if name == "README.md" && len(content) < 20<<10 {
			readmes = append(readmes, string(content))
		} else if filepath.Base(name) == "SECURITY.md" {
			policies = append(policies, string(content))
		}
	})
	if err != nil || len(readmes) == 0 || len(policies) == 0 {
		t.Fatalf("found %d READMEs and %d security policies: %v", len(readmes), len(policies), err)
	}
	t.Logf("%d READMEs and %d security policies", len(readmes), len(policies))
	checkLayouts(t, append(readmes, policies...))
}

// sharedFile returns a path in the folder of material that the project may not copy.
func sharedFile(t *testing.T, parts ...string) string {
	t.Helper()
	shared := os.Getenv("BORROWSCAN_SHARED")
	if shared == "" {
		t.Skip("BORROWSCAN_SHARED is not set")
	}
	return filepath.Join(shared, filepath.Join(parts...))
}
