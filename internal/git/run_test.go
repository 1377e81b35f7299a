//go:build unix

package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

func TestRunIgnoresAHooksEnvironment(t *testing.T) {
	gittest.Isolate(t)
	ours, other := gittest.New(t, nil), gittest.New(t, map[string]string{"other.md": "x"})
	t.Setenv("GIT_DIR", filepath.Join(other, ".git"))
	if gittest.Git(t, ours, "ls-files") != "other.md" {
		t.Fatal("the variable does not mislead plain git")
	}
	if out, err := (Runner{Dir: ours}).Run(t.Context(), "ls-files"); err != nil || len(out) > 0 {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestRunStartsNoHookAndNoMonitor(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, map[string]string{"a.md": "a"})
	for _, name := range []string{"post-checkout", "monitor"} {
		gittest.Write(t, dir, ".git/hooks/"+name, "#!/bin/sh\ntouch .git/ran-"+name+"\n")
		if err := os.Chmod(filepath.Join(dir, ".git/hooks", name), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	gittest.Git(t, dir, "config", "core.fsmonitor", ".git/hooks/monitor")
	ran := func() int {
		traces, _ := filepath.Glob(filepath.Join(dir, ".git/ran-*"))
		return len(traces)
	}
	if _, err := (Runner{Dir: dir}).Run(t.Context(), "checkout", "--", "a.md"); err != nil || ran() != 0 {
		t.Errorf("%d programs ran; error %v", ran(), err)
	}
	if gittest.Git(t, dir, "checkout", "--", "a.md"); ran() != 2 {
		t.Errorf("plain git ran %d of the 2 programs", ran())
	}
}

func TestRunStartsNoHookFromTheConfig(t *testing.T) {
	gittest.Isolate(t)
	upstream := "file://" + gittest.New(t, map[string]string{"a.md": "a"})
	trace := gittest.ConfigureHook(t, "my=hook.1")
	dir := t.TempDir()
	for _, args := range [][]string{{"clone", upstream, "."}, {"fetch", "origin", "HEAD:refs/x"}, {"checkout", "-b", "other"}} {
		if _, err := (Runner{Dir: dir, Network: true}).Run(t.Context(), args...); err != nil || exists(trace, "") {
			t.Fatalf("git %s: ran the hook: %v; error %v", args[0], exists(trace, ""), err)
		}
	}
	if gittest.Git(t, dir, "checkout", "main"); !exists(trace, "") {
		t.Error("plain git ran no hook either")
	}
}

func TestRunKeepsOnlySafeDirectoryOfAHooksSettings(t *testing.T) {
	gittest.Isolate(t)
	t.Setenv("GIT_CONFIG_PARAMETERS", `'a.b'='c' 'safe.directory'='/it'\''s here' 'core.worktree'='/x' 'safe.directory=/old'`)
	out, err := Runner{Dir: t.TempDir()}.Run(t.Context(), "config", "--get-regexp", `^(a\.|safe\.|core\.(worktree|longpaths))`)
	if want := "safe.directory /it's here\nsafe.directory /old\ncore.longpaths true\n"; string(out) != want || err != nil {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestFindPassesOverAnEmptyGitFolder(t *testing.T) {
	gittest.Isolate(t)
	dir := gittest.New(t, map[string]string{"sub/a.md": "a"})
	if err := os.Mkdir(filepath.Join(dir, "sub", ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	repo, err := Find(filepath.Join(dir, "sub", "a.md"))
	if want := gittest.Git(t, filepath.Join(dir, "sub"), "rev-parse", "--show-toplevel"); err != nil || repo.Root != want {
		t.Errorf("got %+v and %v; git says %s", repo, err, want)
	}
}

func TestOnlyNetworkAllowsALazyFetch(t *testing.T) {
	gittest.Isolate(t)
	clone := t.TempDir()
	gittest.Git(t, clone, "clone", "--quiet", "--filter=blob:none", "--no-checkout", "file://"+gittest.New(t, map[string]string{"a.md": "a"}), ".")
	for _, network := range []bool{false, true} {
		if _, err := (Runner{Dir: clone, Network: network}).Run(t.Context(), "cat-file", "blob", "HEAD:a.md"); (err == nil) != network {
			t.Errorf("Network %v: error %v", network, err)
		}
	}
}

func TestRunTimesOut(t *testing.T) {
	gittest.Isolate(t)
	runner := Runner{Timeout: 50 * time.Millisecond, Config: []string{"alias.hang=!sleep 600"}}
	if _, err := runner.Run(t.Context(), "hang"); !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "timed out") {
		t.Errorf("got %v", err)
	}
}

func TestErrorsAreSafeToPrint(t *testing.T) {
	gittest.Isolate(t)
	runner := Runner{Config: []string{`alias.fail=!f() { printf '\033[2J%s\nhunter22' "$1" >&2; exit 3; }; f`}}
	_, err := runner.Run(t.Context(), "fail", "https://me:hunter22@example.invalid/a")
	if want := `git fail: \x1b[2Jhttps://example.invalid/a ***`; err == nil || err.Error() != want || ExitCode(err) != 3 {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestStripCredentials(t *testing.T) {
	for remote, want := range map[string]string{
		"https://me:pw@example.invalid/a.git":    "https://example.invalid/a.git",
		"https://token@example.invalid:8443/a":   "https://example.invalid:8443/a",
		"https://me:p@w%@example.invalid/a":      "https://example.invalid/a",
		"https://me:p/w@example.invalid/a":       "https://example.invalid/a",
		"https://example.invalid/a?token=secret": "https://example.invalid/a",
		"ssh://git:pw@example.invalid/a":         "ssh://git@example.invalid/a",
		"https://example.invalid/@team/a":        "https://example.invalid/@team/a",
		"git@example.invalid:a.git":              "git@example.invalid:a.git",
		"file:///srv/a@b":                        "file:///srv/a@b",
	} {
		if got := StripCredentials(remote); got != want {
			t.Errorf("StripCredentials(%s) = %s", remote, got)
		}
		if got := Redact("fatal: cannot reach '" + remote + "': no"); got != "fatal: cannot reach '"+want+"': no" {
			t.Errorf("Redact gave %s", got)
		}
	}
}
