package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"borrow": main})
}

// scriptCommands are what scripts can use beside testscript's own. A test file adds its own in init.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"exits":  exits,
	"commit": commit,
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Cmds:                scriptCommands,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			env.Vars = append(env.Vars, scratchEnv(home)...)
			return os.MkdirAll(home, 0o755)
		},
	})
}

// scratchEnv keeps git and both programs away from the real user's files.
func scratchEnv(home string) []string {
	return []string{
		"HOME=" + home, "USERPROFILE=" + home,
		"XDG_CONFIG_HOME=" + filepath.Join(home, "config"), "XDG_DATA_HOME=" + filepath.Join(home, "data"),
		"MIRRORS=" + filepath.Join(home, "data", "borrow", "mirrors"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + filepath.Join(home, ".gitconfig"),
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid",
	}
}

// exits is "exits STATUS PROGRAM ARG...": exec that demands one exact exit status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// commit is "commit DIR...": it commits all that each folder holds, and makes it a repository first if need be.
func commit(ts *testscript.TestScript, _ bool, dirs []string) {
	for _, dir := range dirs {
		if _, err := os.Stat(ts.MkAbs(filepath.Join(dir, ".git"))); err != nil {
			ts.Check(ts.Exec("git", "init", "-q", "--template=", "-b", "main", dir))
			ts.Check(ts.Exec("git", "-C", dir, "config", "uploadpack.allowFilter", "true"))
		}
		ts.Check(ts.Exec("git", "-C", dir, "add", "-A"))
		ts.Check(ts.Exec("git", "-C", dir, "commit", "-q", "--allow-empty", "-m", "change"))
	}
}
