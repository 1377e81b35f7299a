package certified

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/internal/tree"
)

// certify returns a folder, and a tree that lists only a link and its run.sh.
func certify(t *testing.T) (string, *Tree) {
	dir := filepath.Join(t.TempDir(), "mirror")
	gittest.Write(t, dir, "run.sh", "judged")
	root, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	return dir, New(root, []quarantine.File{{Path: "link", Link: true}, {Path: "run.sh", SHA256: quarantine.Hash([]byte("judged"))}})
}

func TestOnlyListedBytesAreRead(t *testing.T) {
	dir, files := certify(t)
	gittest.Write(t, dir, ".git/config", "private")
	gittest.Write(t, filepath.Dir(dir), "outside", "judged")
	if content, err := files.ReadFile("run.sh"); string(content) != "judged" {
		t.Errorf("the listed file gave %q, %v", content, err)
	}
	for _, path := range []string{"absent", ".git/config", "../outside"} {
		if content, err := files.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s gave %q, %v", path, content, err)
		}
	}
	for _, path := range []string{"link", "link/run.sh"} {
		if content, err := files.ReadFile(path); !errors.Is(err, tree.ErrLink) {
			t.Errorf("%s gave %q, %v", path, content, err)
		}
	}
	if err := files.Err(); err != nil {
		t.Errorf("nothing has changed, but: %v", err)
	}
}

func TestAChangeAfterHashingIsAnError(t *testing.T) {
	for name, change := range map[string]func(path string) error{
		"edited":  func(path string) error { return os.WriteFile(path, []byte("other"), 0o644) },
		"removed": os.Remove,
	} {
		dir, files := certify(t)
		if err := change(filepath.Join(dir, "run.sh")); err != nil {
			t.Fatal(err)
		}
		if content, err := files.ReadFile("run.sh"); err == nil || files.Err() == nil {
			t.Errorf("%s: got %q, %v and then %v", name, content, err, files.Err())
		}
	}
}
