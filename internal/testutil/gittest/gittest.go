// Package gittest makes real git repositories for Go tests.
package gittest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Isolate keeps git and both programs away from the real user's files until the test ends.
func Isolate(t testing.TB) {
	t.Helper()
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // so that it is restored
			_ = os.Unsetenv(name)
		}
	}
	home := t.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "GIT_CONFIG_NOSYSTEM": "1",
		"XDG_CONFIG_HOME": filepath.Join(home, "config"), "XDG_DATA_HOME": filepath.Join(home, "data"),
	} {
		t.Setenv(name, value)
	}
	Write(t, home, ".gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"+
		"[uploadpack]\nallowFilter = true\n[gc]\nauto = 0\n[maintenance]\nauto = false\n")
}

// New returns a new repository with one commit, which holds the files.
func New(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	Git(t, dir, "init", "--quiet", "--template=")
	for name, content := range files {
		Write(t, dir, name, content)
	}
	Git(t, dir, "add", "--all")
	Git(t, dir, "commit", "--quiet", "--allow-empty", "-m", "Add files")
	return dir
}

// Git runs git in dir, and returns its output without the last line end.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Write writes a file below dir, with its folders.
func Write(t testing.TB, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// ConfigureHook defines a hook in the user's config, for all that a clone or a checkout fires.
// It returns the file that the hook makes. It skips the test on a git without such hooks.
func ConfigureHook(t testing.TB, name string) (trace string) {
	t.Helper()
	var major, minor int
	if _, err := fmt.Sscanf(Git(t, ".", "version"), "git version %d.%d", &major, &minor); err != nil {
		t.Fatal(err)
	} else if major == 2 && minor < 54 {
		t.Skip("hooks in the config need git 2.54")
	}
	trace = filepath.Join(t.TempDir(), "ran")
	Git(t, ".", "config", "--global", "hook."+name+".command", ": >'"+filepath.ToSlash(trace)+"'")
	for _, event := range []string{"post-checkout", "post-index-change", "reference-transaction"} {
		Git(t, ".", "config", "--global", "--add", "hook."+name+".event", event)
	}
	return trace
}
