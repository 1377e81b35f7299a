package tree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/borrowscan/borrowscan/scanner"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// plant makes a folder in which each file holds its own name.
func plant(t *testing.T, names ...string) (string, *Root) {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644))
	}
	root, err := Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, root.Close()) })
	return dir, root
}

// readAll returns "path=content" for all that lies below the root.
func readAll(t *testing.T, root *Root, skip func(Entry) bool) []string {
	t.Helper()
	entries, err := root.List(t.Context(), ".", skip)
	check(t, err)
	read := make([]string, len(entries))
	check(t, root.ReadEach(t.Context(), entries, func(i int, content []byte, err error) {
		if err != nil {
			t.Error(err)
		}
		read[i] = entries[i].Path + "=" + string(content)
	}))
	return read
}

func TestListIsSortedAndSkipsWholeFolders(t *testing.T) {
	_, root := plant(t, "b", "a/z", "a.md", "left/out/x", ".dot")
	got := readAll(t, root, func(entry Entry) bool { return entry.Path == "left" })
	if want := []string{".dot=.dot", "a.md=a.md", "a/z=a/z", "b=b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamesCannotLeaveTheRoot(t *testing.T) {
	dir, _ := plant(t, "secret", "in/a")
	root, err := Open(filepath.Join(dir, "in"))
	check(t, err)
	defer root.Close()
	for _, name := range []string{"../secret", "a/../../secret", filepath.ToSlash(dir) + "/secret", ""} {
		if content, err := root.ReadFile(name, 100); !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%q gave %q, error %v", name, content, err)
		}
	}
}

func TestReadFileStopsOneBytePastTheLimit(t *testing.T) {
	_, root := plant(t, "123456")
	for limit, want := range map[int]string{3: "1234", 5: "123456", 6: "123456", 99: "123456"} {
		if got, err := root.ReadFile("123456", limit); string(got) != want {
			t.Errorf("limit %d gave %q, error %v", limit, got, err)
		}
	}
	if _, err := root.ReadFile("gone\x1b", 9); !errors.Is(err, fs.ErrNotExist) && runtime.GOOS != "windows" || !strings.Contains(err.Error(), `gone\x1b: `) {
		t.Errorf("a missing file gave %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadEachBelievesNoSize(t *testing.T) {
	failure := errors.New("bad sector")
	sources := []io.Reader{iotest.OneByteReader(strings.NewReader("grown")), endless{}, iotest.ErrReader(failure)}
	sizes := []int64{1, 1 << 40, 1}
	got := make([]string, len(sources))
	check(t, ReadEach(t.Context(), len(sources),
		func(i int) (io.ReadCloser, int64, error) { return io.NopCloser(sources[i]), sizes[i], nil },
		func(i int, content []byte, err error) { got[i] = fmt.Sprint(len(content), err) }))
	if want := []string{"5 <nil>", fmt.Sprint(scanner.MaxFileSize+1, nil), "0 bad sector"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLargeFilesAreHeldOneAtATime(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var held sync.Mutex
	check(t, ReadEach(t.Context(), 8,
		func(int) (io.ReadCloser, int64, error) {
			return io.NopCloser(strings.NewReader("")), bytesInFlight/2 + 1, nil
		},
		func(int, []byte, error) {
			if !held.TryLock() {
				t.Error("two are held at once")
				return
			}
			defer held.Unlock()
			for range 1000 {
				runtime.Gosched()
			}
		}))
}

func TestCancellingIsAnError(t *testing.T) {
	_, root := plant(t, "a")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, listErr := root.List(ctx, ".", nil)
	readErr := root.ReadEach(ctx, []Entry{{Path: "a"}}, func(int, []byte, error) { t.Error("visited") })
	if !errors.Is(listErr, context.Canceled) || !errors.Is(readErr, context.Canceled) {
		t.Errorf("got %v and %v", listErr, readErr)
	}
}
