package git

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

// withoutGit calls f while no program can be run.
func withoutGit(t *testing.T, f func()) {
	path := os.Getenv("PATH")
	t.Setenv("PATH", "")
	defer t.Setenv("PATH", path)
	f()
}

func headOf(t *testing.T, dir string) string {
	t.Helper()
	repo, err := Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	head, err := repo.Head()
	if err != nil {
		t.Fatal(err)
	}
	return head
}

func TestHeadAgreesWithGitWithoutRunningIt(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, map[string]string{"docs/a.md": "a"})
	linked := filepath.Join(t.TempDir(), "linked")
	gittest.Git(t, dir, "worktree", "add", "--quiet", linked)
	for _, step := range []string{"commit --allow-empty -m loose", "pack-refs --all", "commit --allow-empty -m newer", "checkout --detach HEAD~"} {
		gittest.Git(t, dir, strings.Fields(step)...)
		for _, tree := range []string{dir, linked} {
			want := gittest.Git(t, tree, "rev-parse", "HEAD")
			withoutGit(t, func() {
				if got := headOf(t, filepath.Join(tree, "docs")); got != want {
					t.Errorf("after %s: HEAD of %s is %s, want %s", step, tree, got, want)
				}
			})
		}
	}
}

func TestUnusualHeads(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, nil)
	gittest.Git(t, dir, "symbolic-ref", "refs/heads/alias", "refs/heads/main")
	gittest.Git(t, dir, "symbolic-ref", "HEAD", "refs/heads/alias")
	if got := headOf(t, dir); got != gittest.Git(t, dir, "rev-parse", "main") {
		t.Errorf("a chain of symbolic refs gave %q", got)
	}
	gittest.Git(t, dir, "checkout", "--quiet", "--orphan", "unborn")
	if got := headOf(t, dir); got != "" {
		t.Errorf("an unborn branch gave %q", got)
	}
	gittest.Write(t, dir, ".git/HEAD", "nonsense")
	repo, _ := Open(dir)
	if got, err := repo.Head(); err == nil {
		t.Errorf("a corrupt HEAD gave %q", got)
	}
}

func TestOpenDoesNotLookUpwards(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, map[string]string{"mirror/a.md": "a"})
	if _, err := Open(filepath.Join(dir, "mirror")); !errors.Is(err, ErrNotRepository) {
		t.Errorf("got %v", err)
	}
}

func TestAnotherUsersRepositoryNeedsGitsTrust(t *testing.T) {
	gittest.Isolate(t)
	t.Setenv("SUDO_UID", "")
	dir, _ := filepath.EvalSymlinks(gittest.New(t, nil))
	if err := os.Chown(filepath.Join(dir, ".git"), 54321, 54321); err != nil {
		t.Skip("cannot give a folder away:", err)
	}
	if _, err := Open(dir); err == nil {
		t.Error("opened a repository that git refuses")
	}
	gittest.Git(t, t.TempDir(), "config", "--global", "safe.directory", dir)
	if _, err := Open(dir); err != nil {
		t.Error(err)
	}
}

func TestConfigReadsWhatGitWrote(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, nil)
	repo, _ := Open(dir)
	var want []string
	for _, value := range []string{"*.md", `a\#b ; "c"`, " padded ", "tab\there", "naïve/", "two\nlines", `end\`, "\xff", ""} {
		want = append(want, value)
		gittest.Git(t, dir, "config", "--add", "Some.Sub.Key", value)
		if config, err := repo.Config(); err != nil || !slices.Equal(config["some.Sub.key"], want) {
			t.Fatalf("got %q, %v; want %q", config["some.Sub.key"], err, want)
		}
	}
}

func TestConfigFollowsIncludesAndTheWorktreesFile(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, nil)
	gittest.Write(t, dir, ".git/more", "[a]\nbare\nwho = include\n[remote \"up\"]\nurl = u\n")
	gittest.Git(t, dir, "config", "include.path", "more")
	gittest.Git(t, dir, "config", "extensions.worktreeConfig", "true")
	gittest.Git(t, dir, "config", "--worktree", "a.who", "worktree")
	repo, _ := Open(dir)
	config, err := repo.Config()
	if bare, _ := config.Bool("a.bare"); err != nil || !bare || config.Get("a.who") != "worktree" || config.RemoteURL() != "u" {
		t.Errorf("got %v, %v", config, err)
	}
}
