//go:build integration

// Package corpustest gives the companion's measurements the corpus of real
// repositories. A test that uses it is skipped unless BORROWSCAN_SHARED names
// the folder that holds corpus/honest.tar.gz.
package corpustest

import (
	"crypto/sha256"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Unpack returns a temporary folder that holds the corpus as STRATUM/OWNER+NAME.
func Unpack(t testing.TB) string {
	t.Helper()
	shared := os.Getenv("BORROWSCAN_SHARED")
	if shared == "" {
		t.Skip("BORROWSCAN_SHARED is not set")
	}
	dir := t.TempDir()
	if out, err := exec.Command("tar", "-xzf", filepath.Join(shared, "corpus", "honest.tar.gz"), "-C", dir).CombinedOutput(); err != nil {
		t.Fatalf("unpacking the corpus: %v\n%s", err, out)
	}
	return filepath.Join(dir, "honest")
}

// UnpackTuning is Unpack without the repositories that are set aside.
func UnpackTuning(t testing.TB) string {
	t.Helper()
	dir := Unpack(t)
	for _, repository := range Repositories(t, dir) {
		if sha256.Sum256([]byte(filepath.Base(repository)))[0]%3 == 0 {
			if err := os.RemoveAll(repository); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir
}

// Repositories returns the folder of each repository of an unpacked corpus.
func Repositories(t testing.TB, dir string) []string {
	t.Helper()
	repositories, err := filepath.Glob(filepath.Join(dir, "*", "*+*"))
	if err != nil || len(repositories) == 0 {
		t.Fatalf("no repositories in %s: %v", dir, err)
	}
	return repositories
}
