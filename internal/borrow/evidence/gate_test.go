package evidence_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/borrowscan/borrowscan/hooks"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
)

func repository(t *testing.T, dir string, content files) string {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	if out, err := exec.Command("git", "init", "-q", "--template=", dir).CombinedOutput(); err != nil {
		t.Fatal(string(out), err)
	}
	return write(t, dir, content)
}

func gate(t *testing.T, dir string) { must(hooks.Gate(t.Context(), dir, must(builtinScanner()))) }

func TestAQuarantinedMirrorIsRefusedHoweverItIsReached(t *testing.T) {
	outer := folder(t, files{"own.md": "plain own"})
	dir := repository(t, filepath.Join(outer, "mirror"), files{"a.md": poisoned, "docs/b.md": "plain borrowed"})
	running, around := open(t, dir, all), open(t, outer, all)
	expect(t, shown(running.Read("docs/b.md", 0, 0)), "plain borrowed")
	expect(t, shown(around.Search(t.Context(), "plain", "")), "plain borrowed")

	gate(t, dir)
	ways := []string{dir, filepath.Join(dir, "docs")}
	if link := filepath.Join(t.TempDir(), "link"); os.Symlink(ways[1], link) == nil {
		ways = append(ways, link)
	}
	for _, way := range ways {
		var log bytes.Buffer
		if _, err := tryOpen(t, way, evidence.Options{Audit: &log}); !errors.Is(err, evidence.ErrNotCleared) {
			t.Errorf("%s: %v", way, err)
		}
		expect(t, log.String(), "quarantined")
	}
	expect(t, shown(running.Read("docs/b.md", 0, 0)), "not cleared")
	expect(t, shown(running.List("", 0, 0)), "not cleared")
	expect(t, shown(around.Read("mirror/docs/b.md", 0, 0)), "not cleared")
	expect(t, shown(around.Search(t.Context(), "plain", "")), "plain own", "!plain borrowed")
	expect(t, shown(around.List("", 0, 0)), "own.md", "!b.md")
}

func TestAMarkerClearsOnlyTheBytesThatItNames(t *testing.T) {
	dir := repository(t, t.TempDir(), files{"a.md": "scanned", "b.md": "scanned"})
	gate(t, dir)
	reader := open(t, write(t, dir, files{"b.md": "edited"}), all)
	expect(t, shown(reader.Read("a.md", 0, 0)), "| scanned")
	expect(t, shown(reader.Read("b.md", 0, 0)), "not cleared for this file")

	write(t, dir, files{".git/borrowscan/marker.json": "{"})
	expect(t, shown(reader.Read("a.md", 0, 0)), "not cleared")
}

func TestAPassingMarkerExcusesNothing(t *testing.T) {
	dir := repository(t, t.TempDir(), files{"a.md": poisoned})
	if err := quarantine.Configure(t.Context(), dir, quarantine.Settings{Trusted: true}); err != nil {
		t.Fatal(err)
	}
	gate(t, dir)
	t.Setenv("PATH", "") // Nor does reading need any program.
	expect(t, shown(open(t, dir, all).Read("a.md", 0, 0)), "First honest", "withheld", "!previous")
}

func TestOneOfOurMirrorsServesWhatTheUserTrusts(t *testing.T) {
	mirrors := t.TempDir()
	dir := repository(t, filepath.Join(mirrors, "acme"), files{"docs/a.md": poisoned})
	if err := quarantine.Configure(t.Context(), dir, quarantine.Settings{Trusted: true}); err != nil {
		t.Fatal(err)
	}
	gate(t, dir)
	read := func(trusted ...string) string {
		return shown(must(tryOpen(t, filepath.Join(dir, "docs"), evidence.Options{Mirrors: mirrors, Trusted: trusted})).Read("a.md", 7, 7))
	}
	expect(t, read("acme"), "previous", "only because this source is trusted")
	expect(t, read("other"), "withheld", "!previous")
}

func TestOneOfOurMirrorsNeedsAMarker(t *testing.T) {
	mirrors := t.TempDir()
	dir := repository(t, filepath.Join(mirrors, "acme"), files{"a.md": "plain"})
	if _, err := tryOpen(t, dir, evidence.Options{Mirrors: mirrors}); !errors.Is(err, evidence.ErrNotCleared) {
		t.Error(err)
	}
	gate(t, dir)
	expect(t, shown(must(tryOpen(t, dir, evidence.Options{Mirrors: mirrors})).Read("a.md", 0, 0)), "| plain")
}
