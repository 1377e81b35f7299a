//go:build unix

package tree

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestNoLinkIsFollowed(t *testing.T) {
	outside, _ := plant(t, "secret")
	dir, root := plant(t, "real/file")
	for name, target := range map[string]string{"inside": "real/file", "folder": "real", "loop": "loop", "out": outside} {
		check(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	want := []string{"folder=real", "inside=real/file", "loop=loop", "out=" + outside, "real/file=real/file"}
	if got := readAll(t, root, nil); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for way, open := range map[string]func(string, int) (int, error){"native": root.handle.open, "by component": root.handle.openByComponent} {
		for _, name := range []string{"inside", "folder/file", "loop", "out/secret"} {
			if _, err := open(name, readFlags); !errors.Is(err, ErrLink) {
				t.Errorf("%s: opening %s gave %v", way, name, err)
			}
		}
		fd, err := open("real/file", readFlags)
		check(t, err)
		check(t, unix.Close(fd))
	}
	if _, err := root.ReadDir("folder"); err == nil {
		t.Error("a link to a folder was listed")
	}
}

func TestAFIFOIsNeverWaitedOn(t *testing.T) {
	dir, root := plant(t)
	check(t, unix.Mkfifo(filepath.Join(dir, "pipe"), 0o644))
	if got := readAll(t, root, nil); !slices.Equal(got, []string{"pipe="}) {
		t.Errorf("got %q", got)
	}
	if _, err := root.ReadFile("pipe", 9); !errors.Is(err, ErrNotRegular) {
		t.Errorf("reading it gave %v", err)
	}
	if _, err := Open(filepath.Join(dir, "pipe")); err == nil {
		t.Error("it opened as a folder")
	}
}

func TestPathsLongerThanTheSystemTakes(t *testing.T) {
	dir, root := plant(t)
	deep := strings.Repeat(strings.Repeat("d", 200)+"/", 50)
	maker, err := os.OpenRoot(dir)
	check(t, err)
	defer maker.Close()
	check(t, maker.MkdirAll(deep, 0o755))
	check(t, maker.WriteFile(deep+"file", []byte("found"), 0o644))
	check(t, maker.Symlink("file", deep+"link"))
	if got := readAll(t, root, nil); !slices.Equal(got, []string{deep + "file=found", deep + "link=file"}) {
		t.Errorf("got %d entries", len(got))
	}
	if _, err := root.ReadDir(strings.Repeat("d/", maxDepth) + "d"); !errors.Is(err, ErrTooDeep) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestNamesThatAreNotUTF8(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("the file system refuses them")
	}
	_, root := plant(t, "\xff/\xfe\n")
	if got := readAll(t, root, nil); !slices.Equal(got, []string{"\xff/\xfe\n=\xff/\xfe\n"}) {
		t.Errorf("got %q", got)
	}
}
