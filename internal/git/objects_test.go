package git

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

var sampleFiles = map[string]string{"a.md": "one", "docs/b.md": "two", "docs/deep/empty": "", "other/c.md": "three"}

func objectsOf(t *testing.T, dir string) *Objects {
	t.Helper()
	repo, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	objects, err := repo.Objects()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { objects.Close() })
	return objects
}

func readBlob(t *testing.T, objects *Objects, id string) (string, error) {
	blob, _, err := objects.OpenBlob(t.Context(), id)
	if err != nil {
		return "", err
	}
	defer blob.Close()
	content, err := io.ReadAll(blob)
	return string(content), err
}

// expectFiles checks what HEAD and the index hold.
func expectFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	objects := objectsOf(t, dir)
	committed, headErr := objects.Files(t.Context(), "HEAD")
	staged, indexErr := objects.IndexFiles(t.Context())
	err := errors.Join(headErr, indexErr)
	for source, files := range map[string][]File{"HEAD": committed, "the index": staged} {
		got := map[string]string{}
		for _, file := range files {
			content, readErr := readBlob(t, objects, file.ID)
			got[file.Path], err = content, errors.Join(err, readErr)
		}
		if !maps.Equal(got, want) || err != nil {
			t.Errorf("%s holds %.20q, error %v", source, got, err)
		}
	}
}

func runSteps(t *testing.T, dir, steps string) {
	t.Helper()
	for step := range strings.SplitSeq(steps, "; ") {
		gittest.Git(t, dir, strings.Fields(step)...)
	}
}

func TestEveryLayoutReadsTheSame(t *testing.T) {
	gittest.Isolate(t)
	for _, test := range []struct {
		name, steps, then string
		needsGit          bool
	}{
		{name: "loose", steps: "status"},
		{name: "packed", steps: "gc -q"},
		{name: "sparse", steps: "sparse-checkout set docs"},
		{name: "linked worktree", steps: "worktree add -q linked", then: "linked"},
		{name: "replaced objects", steps: "replace HEAD:a.md HEAD:docs/b.md"},
		{name: "alternates", steps: "clone -q --shared . shared", then: "shared", needsGit: true},
		{name: "split index", steps: "update-index --split-index", needsGit: true},
		{name: "sparse index", steps: "sparse-checkout set --cone --sparse-index docs", needsGit: true},
		{name: "many files", steps: "config feature.manyFiles true; update-index --index-version 4", needsGit: true},
		{name: "maintenance", steps: "maintenance run --task=loose-objects; prune-packed", needsGit: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := gittest.New(t, sampleFiles)
			runSteps(t, dir, test.steps)
			if !test.needsGit {
				t.Setenv("PATH", "")
			}
			expectFiles(t, filepath.Join(dir, test.then), sampleFiles)
		})
	}
}

func TestFormatsThatOnlyGitReads(t *testing.T) {
	gittest.Isolate(t)
	for _, format := range []string{"--object-format=sha256", "--ref-format=reftable"} {
		t.Run(format, func(t *testing.T) {
			dir := t.TempDir()
			if _, err := (Runner{Dir: dir}).Run(t.Context(), "init", format); err != nil {
				t.Skip("this git is too old:", err)
			}
			for name, content := range sampleFiles {
				gittest.Write(t, dir, name, content)
			}
			runSteps(t, dir, "add .; commit -q -m First")
			expectFiles(t, dir, sampleFiles)
		})
	}
}

func TestOddNamesAndALargeBlob(t *testing.T) {
	gittest.Isolate(t)
	files := map[string]string{"tab\t/line\n.md": "one", "large": strings.Repeat("x", largeBlob+1), "z": "after"}
	expectFiles(t, gittest.New(t, files), files)
}

func TestRevisionsAgreeWithGit(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, sampleFiles)
	for _, step := range []string{"branch side", "tag -a -m Tag v1", "checkout -q side", "checkout -q main"} {
		runSteps(t, dir, step)
		gittest.Write(t, dir, strings.ReplaceAll(step, " ", ""), step)
		runSteps(t, dir, "add .; commit -q -m Step")
	}
	runSteps(t, dir, "merge -q side -m Merge; tag both v1; branch both; branch config v1")
	id, objects := gittest.Git(t, dir, "rev-parse", "HEAD~2"), objectsOf(t, dir)
	for _, revision := range []string{
		"HEAD", "@", "main~", "HEAD~2^", "HEAD^2", "HEAD^0", "v1", "v1~1", "refs/heads/side", "both", "config",
		id, id[:8], "main@{2}", "HEAD^{/Step}", "HEAD^{tree}",
	} {
		want := gittest.Git(t, dir, "-c", "core.warnAmbiguousRefs=false", "rev-parse", revision+"^{tree}")
		if got, err := objects.TreeOf(t.Context(), revision); got != want {
			t.Errorf("%s gave %s, error %v; want %s", revision, got, err, want)
		}
	}
	for _, revision := range []string{"", "nowhere", "HEAD~99", "HEAD^3", "v1..HEAD", "--all", "^HEAD", "HEAD:a.md", "../../HEAD"} {
		if got, err := objects.TreeOf(t.Context(), revision); err == nil {
			t.Errorf("%q gave %s", revision, got)
		}
	}
}

func TestAMissingSubtreeIsAnError(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, sampleFiles)
	id := gittest.Git(t, dir, "rev-parse", "HEAD:docs")
	if err := os.Remove(filepath.Join(dir, ".git", "objects", id[:2], id[2:])); err != nil {
		t.Fatal(err)
	}
	if files, err := objectsOf(t, dir).Files(t.Context(), "HEAD"); err == nil {
		t.Errorf("got %v", files)
	}
}

func TestATreeBombIsRefused(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, sampleFiles)
	id := gittest.Git(t, dir, "rev-parse", "HEAD^{tree}")
	for range 10 {
		var entries strings.Builder
		for i := range 10 {
			fmt.Fprintf(&entries, "040000 tree %s\t%04000d\n", id, i)
		}
		out, err := Runner{Dir: dir, Stdin: strings.NewReader(entries.String())}.Run(t.Context(), "mktree")
		if id = strings.TrimSpace(string(out)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := objectsOf(t, dir).Files(t.Context(), id); !errors.Is(err, errTreeTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestAConflictIsOneUnmergedFile(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, map[string]string{"a.md": "base"})
	for _, branch := range []string{"left", "right"} {
		runSteps(t, dir, "checkout -q -b "+branch+" main")
		gittest.Write(t, dir, "a.md", branch)
		runSteps(t, dir, "commit -q -a -m Edit")
	}
	runSteps(t, dir, "checkout -q left; read-tree -m main left right")
	if files, err := objectsOf(t, dir).IndexFiles(t.Context()); len(files) != 1 || !files[0].Unmerged {
		t.Errorf("got %v, error %v", files, err)
	}
}

func TestAHooksIndexIsForItsOwnRepository(t *testing.T) {
	gittest.Isolate(t)
	hooked, other := gittest.New(t, map[string]string{"hooked.md": ""}), gittest.New(t, sampleFiles)
	t.Chdir(hooked)
	t.Setenv("GIT_INDEX_FILE", filepath.Join(hooked, ".git", "index"))
	expectFiles(t, other, sampleFiles)
}
