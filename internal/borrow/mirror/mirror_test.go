package mirror

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var builtinRules = sync.OnceValue(func() *rules.Set { return must(rules.Load(rules.Options{})) })

// fixture is one remote, and the mirrors folder that it is synced into.
type fixture struct {
	*testing.T
	upstream string
	mirrors  string
	remote   config.Remote
	rules    *rules.Set
}

func newFixture(t *testing.T, files map[string]string) *fixture {
	gittest.Isolate(t)
	upstream := gittest.New(t, files)
	return &fixture{t, upstream, t.TempDir(), config.Remote{Tag: "up", URL: "file://" + filepath.ToSlash(upstream)}, builtinRules()}
}

func (f *fixture) dir() string { return filepath.Join(f.mirrors, f.remote.Tag) }

func (f *fixture) publish(files map[string]string) {
	for name, content := range files {
		gittest.Write(f, f.upstream, name, content)
	}
	gittest.Git(f, f.upstream, "add", "--all")
	gittest.Git(f, f.upstream, "commit", "--quiet", "-m", "Change files")
}

func (f *fixture) sync() (result Result) {
	f.Helper()
	folder := must(Open(f.Context(), f.mirrors, func() {}))
	defer folder.Close()
	if err := folder.Sync(f.Context(), []config.Remote{f.remote}, Options{
		Network:     Network{Timeout: 10 * DefaultTimeout},
		Limits:      (&config.Config{Remotes: []config.Remote{f.remote}}).LimitsOf,
		RulesDigest: f.rules.Digest(),
		Scanner:     func() (*scanner.Scanner, error) { return scanner.New(f.rules) },
		Program:     filepath.Join(f.mirrors, "no-such-program"),
		Report:      func(r Result) { result = r },
	}); err != nil {
		f.Fatal(err)
	}
	return result
}

// expect syncs, and demands an action and the files of a cleared mirror.
func (f *fixture) expect(action Action, files ...string) Result {
	f.Helper()
	result := f.sync()
	if result.Err != nil || result.Action != action || !slices.Equal(cleared(result), files) {
		f.Fatalf("got %s with %q and error %v, want %s with %q", result.Action, cleared(result), result.Err, action, files)
	}
	return result
}

func cleared(result Result) (paths []string) {
	if result.Marker != nil {
		for _, file := range result.Marker.Files {
			if file.Status == quarantine.FileCleared {
				paths = append(paths, file.Path)
			}
		}
	}
	return paths
}

// contents returns every file below dir.
func contents(dir string) map[string][]byte {
	files := map[string][]byte{}
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = must(os.ReadFile(name))
		}
		return nil
	})
	return files
}

func TestAMirrorFollowsItsRemote(t *testing.T) {
	f := newFixture(t, map[string]string{"a.md": "a", "b.md": "b", "main.go": "package main"})
	f.expect(Cloned, "a.md", "b.md")
	f.expect(Unchanged, "a.md", "b.md")

	gittest.Git(t, f.upstream, "rm", "--quiet", "b.md")
	f.publish(map[string]string{"a.md": "new", "c.md": "c"})
	if got, want := f.expect(Updated, "a.md", "c.md").Changes, []Change{{'M', "a.md"}, {'D', "b.md"}, {'A', "c.md"}}; !slices.Equal(got, want) {
		t.Errorf("the changes are %q", got)
	}

	gittest.Write(t, f.dir(), "mine.md", "an edit")
	if !f.expect(Restored, "a.md", "c.md").EditsDiscarded {
		t.Error("an edit went without a word")
	}

	gittest.Git(t, f.upstream, "reset", "--quiet", "--hard", "HEAD~")
	f.expect(Updated, "a.md", "b.md")

	f.rules = must(rules.Load(rules.Options{Disable: []string{"override-instructions"}}))
	f.expect(Rescanned, "a.md", "b.md")
}

func TestStateFollowsTheVerdict(t *testing.T) {
	f := newFixture(t, map[string]string{"a.md": "a"})
	clean := f.expect(Cloned, "a.md").Marker
	f.publish(map[string]string{"bad.md": scripttest.Payload})
	f.expect(Updated)
	if entry := must(Entries(f.mirrors))["up"]; !entry.Quarantined || len(entry.Findings) != 1 {
		t.Errorf("after an attack: %+v", entry)
	}
	folder := must(Open(t.Context(), f.mirrors, func() {}))
	defer folder.Close()
	err := folder.Record(f.remote, clean)
	if entry := must(Entries(f.mirrors))["up"]; entry.Quarantined || len(entry.Findings) != 0 || entry.Ref != "main" || err != nil {
		t.Errorf("after a new verdict: %+v, %v", entry, err)
	}
}

func TestAMirrorMadeWithOtherPatternsIsCheckedOutAgain(t *testing.T) {
	f := newFixture(t, map[string]string{"a.md": "a", "b.rst": "b", ".gitattributes": "*.rst ident", "main.go": "package main"})
	f.remote.Paths = config.Patterns{"*.md"}
	f.expect(Cloned, "a.md")

	// While the remote is away, the mirror keeps what it has, even under new rules.
	f.remote.Paths, f.rules = nil, must(rules.Load(rules.Options{Disable: []string{"override-instructions"}}))
	away := f.upstream + ".away"
	if err := os.Rename(f.upstream, away); err != nil {
		t.Fatal(err)
	}
	result := f.sync()
	if err := os.Rename(away, f.upstream); err != nil || result.Err == nil || !slices.Equal(cleared(result), []string{"a.md"}) {
		t.Fatalf("without the remote: %q, %v", cleared(result), errors.Join(err, result.Err))
	}

	f.expect(Restored, "a.md", "b.rst")
	if missing := gittest.Git(t, f.dir(), "rev-list", "--objects", "--missing=print", "HEAD"); strings.Count(missing, "?") != 1 {
		t.Errorf("the source alone should be left on the server:\n%s", missing)
	}
}

func TestAForeignFolderIsLeftAlone(t *testing.T) {
	f := newFixture(t, map[string]string{"a.md": "a"})
	gittest.Write(t, f.dir(), "thesis.md", "years of work")
	before := contents(f.dir())
	if _, foreign := errors.AsType[*ForeignError](f.sync().Err); !foreign || !maps.EqualFunc(before, contents(f.dir()), bytes.Equal) {
		t.Errorf("refused as foreign: %v; it now holds %q", foreign, contents(f.dir()))
	}
}

func TestNoHookOfTheUsersConfigRunsInAMirror(t *testing.T) {
	f := newFixture(t, map[string]string{"a.md": "a"})
	trace := gittest.ConfigureHook(t, "mine")
	f.expect(Cloned, "a.md")
	// This fails, since the gate's hook finds no program.
	_ = exec.Command("git", "-C", f.dir(), "checkout", "-b", "by-hand").Run()
	if _, err := os.Stat(trace); err == nil || gittest.Git(t, f.dir(), "branch", "--show-current") != "by-hand" {
		t.Error("the hook ran, or the checkout did not")
	}
	gittest.Git(t, f.upstream, "checkout", "-b", "elsewhere")
	if _, err := os.Stat(trace); err != nil {
		t.Error("the hook runs nowhere")
	}
}
