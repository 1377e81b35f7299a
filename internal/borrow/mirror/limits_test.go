package mirror

import (
	"bytes"
	"compress/zlib"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

func limitIn(err error) string {
	if limit, ok := errors.AsType[*config.LimitError](err); ok {
		return limit.Name
	}
	return ""
}

// publishNested commits a few trees that name each other, and stand for 10^depth copies of a.md.
func (f *fixture) publishNested(depth int) {
	id, entry := gittest.Git(f, f.upstream, "rev-parse", "HEAD:a.md"), "100644 blob %s\t%d.md\n"
	for range depth {
		var listing strings.Builder
		for i := range 10 {
			fmt.Fprintf(&listing, entry, id, i)
		}
		cmd := exec.Command("git", "-C", f.upstream, "mktree")
		cmd.Stdin = strings.NewReader(listing.String())
		id, entry = strings.TrimSpace(string(must(cmd.Output()))), "040000 tree %s\t%d\n"
	}
	gittest.Git(f, f.upstream, "update-ref", "HEAD", gittest.Git(f, f.upstream, "commit-tree", "-m", "Nest", id))
}

func noise(size int) string {
	content := make([]byte, size)
	_, _ = rand.Read(content)
	return string(content)
}

func TestARemotePastALimitLeavesNothingBehind(t *testing.T) {
	for name, test := range map[string]struct {
		want   string
		limits config.Limits
		grow   func(*fixture)
	}{
		"10^8 paths":        {"paths", config.Limits{Paths: 1000}, func(f *fixture) { f.publishNested(8) }},
		"copies of a file":  {"mirror", config.Limits{Mirror: 1 << 20}, func(f *fixture) { f.publishNested(3) }},
		"one large file":    {"file", config.Limits{File: 1 << 10}, func(f *fixture) { f.publish(map[string]string{"b.md": noise(1<<10 + 1)}) }},
		"a large download":  {"fetch", config.Limits{Fetch: 64 << 10}, func(f *fixture) { f.publish(map[string]string{"b.md": noise(70 << 10)}) }},
		"files that expand": {"mirror", config.Limits{Mirror: 1 << 20}, func(f *fixture) { f.publish(map[string]string{"b.md": strings.Repeat("a", 1<<20)}) }},
	} {
		for _, filters := range []string{"true", "false"} {
			t.Run(name+", filters "+filters, func(t *testing.T) {
				f := newFixture(t, map[string]string{"a.md": "a"})
				gittest.Git(t, f.upstream, "config", "uploadpack.allowFilter", filters)
				f.remote.Limits = test.limits
				f.expect(Cloned, "a.md")
				before := contents(f.dir())
				delete(before, filepath.Join(f.dir(), ".git", fetchedRef))
				test.grow(f)
				result := f.sync()
				if limitIn(result.Err) != test.want || !slices.Equal(cleared(result), []string{"a.md"}) {
					t.Fatalf("an update gave %v, and cleared %q", result.Err, cleared(result))
				}
				if after := contents(f.dir()); !maps.EqualFunc(before, after, bytes.Equal) {
					t.Errorf("the mirror has changed:\n%q\n%q", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
				}
				gittest.Git(t, f.dir(), "fsck", "--connectivity-only")

				f.mirrors = t.TempDir()
				if err := f.sync().Err; limitIn(err) != test.want || len(contents(f.dir()))+len(contents(filepath.Join(f.mirrors, ".borrow", "tmp"))) > 0 {
					t.Errorf("a clone gave %v, and left %q", err, slices.Collect(maps.Keys(contents(f.mirrors))))
				}
			})
		}
	}
}

func TestARefusalIsRememberedUntilSomethingChanges(t *testing.T) {
	f := newFixture(t, map[string]string{"a.md": "a", "big.md": strings.Repeat("word ", 400), "video.bin": noise(5000)})
	f.remote.Limits.File = 1000
	trace := filepath.Join(t.TempDir(), "trace")
	t.Setenv("GIT_TRACE", trace)
	for _, wantFetch := range []bool{true, false, false} {
		_ = os.Remove(trace)
		err := f.sync().Err
		if fetched := bytes.Contains(must(os.ReadFile(trace)), []byte("git fetch")); limitIn(err) != "file" || fetched != wantFetch {
			t.Fatalf("got %v; fetched: %v", err, fetched)
		}
	}
	// A file that is not checked out does not count.
	f.remote.Paths = config.Patterns{"*.md", "!big.md"}
	f.expect(Cloned, "a.md")
	f.remote.Paths = nil
	for range 2 {
		if result := f.sync(); limitIn(result.Err) != "file" || !slices.Equal(cleared(result), []string{"a.md"}) {
			t.Fatalf("wider paths gave %v, and cleared %q", result.Err, cleared(result))
		}
	}
	f.remote.Limits.File = 2000
	f.expect(Restored, "a.md", "big.md")
	if entry := must(Entries(f.mirrors))["up"]; entry.Refused != nil || entry.Error != "" {
		t.Errorf("state.json still has %+v", entry)
	}
}

// packOf returns the start of a pack whose objects are deltas, each a few bytes long, with results of the given sizes.
func packOf(sizes ...uint64) []byte {
	pack := binary.BigEndian.AppendUint32([]byte("PACK\x00\x00\x00\x02"), uint32(len(sizes)))
	for _, size := range sizes {
		const refDelta = 7 << 4
		delta := binary.AppendUvarint([]byte{1}, size)
		packed := bytes.NewBuffer(append(append(pack, refDelta|byte(len(delta))), make([]byte, 20)...))
		compressor := zlib.NewWriter(packed)
		_, _ = compressor.Write(delta)
		_ = compressor.Close()
		pack = packed.Bytes()
	}
	return pack
}

func TestAPackIsMeasuredWhileItArrives(t *testing.T) {
	const large = 99 << 20
	for want, pack := range map[string][]byte{
		"":       packOf(slices.Repeat([]uint64{large}, 10)...),
		"mirror": packOf(slices.Repeat([]uint64{large}, 11)...),
		"file":   packOf(1, 1<<63),
	} {
		d := cloner{limits: config.DefaultLimits}.download(&git.Repo{GitDir: t.TempDir()})
		if got := limitIn(d.measurePack(bytes.NewReader(pack))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if want == "" {
			continue
		}
		gittest.Write(t, d.repo.GitDir, "objects/pack/tmp_pack_1", string(pack))
		ctx, stop := context.WithCancelCause(t.Context())
		if d.watch(ctx, stop); limitIn(context.Cause(ctx)) != want {
			t.Errorf("watching gave %v, want %q", context.Cause(ctx), want)
		}
	}
}
