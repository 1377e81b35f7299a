package mirror

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/go-git/go-git/v5/plumbing/format/packfile"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/git"
)

const watchInterval = 50 * time.Millisecond

var refusedAllocation = regexp.MustCompile(`attempting to allocate \d+ over limit`)

// fetch runs "git fetch" and ends it as soon as it passes a limit. Git has none of
// its own for a client, and would unpack whatever a small download stands for.
func (d download) fetch(ctx context.Context, r git.Runner, args []string) error {
	// The download arrives as one pack, which can be watched, and is unpacked in bounded memory.
	r.Config = append(r.Config, "fetch.unpackLimit=1", "pack.threads=1", "core.deltaBaseCacheLimit=32m")
	r.Env = append(r.Env, fmt.Sprintf("GIT_ALLOC_LIMIT=%d", d.largestObject()+blockSize))
	watched, stop := context.WithCancelCause(ctx)
	var watchers sync.WaitGroup
	watchers.Go(func() { d.watch(watched, stop) })
	_, err := r.Run(watched, append([]string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules"}, args...)...)
	stop(nil)
	watchers.Wait()
	if limit, ok := errors.AsType[*config.LimitError](context.Cause(watched)); ok {
		return limit
	}
	if git.Says(err, refusedAllocation) {
		return d.fileTooLarge("a file")
	}
	return errors.Join(err, d.checkFetched(listObjects(d.repo)))
}

// largestObject bounds one object of a download, and allObjects their sum. They are never below
// the defaults, since a server may send files that the limits are not about.
func (d download) largestObject() config.Size { return max(d.limits.File, config.DefaultLimits.File) }
func (d download) allObjects() config.Size    { return max(d.limits.Mirror, config.DefaultLimits.Mirror) }

func (d download) checkFetched(now objectFiles) error {
	if now.addedTo(d.before) > d.limits.Fetch {
		return &config.LimitError{Name: "fetch", Value: d.limits.Fetch.String(), Cause: "the download is too large"}
	}
	return nil
}

// watch looks at what git is storing until ctx ends, and calls stop with the limit that it passes.
func (d download) watch(ctx context.Context, stop context.CancelCauseFunc) {
	var readers sync.WaitGroup
	defer readers.Wait()
	for followed := map[string]bool{}; pause(ctx); {
		now := listObjects(d.repo)
		if err := d.checkFetched(now); err != nil {
			stop(err)
		}
		for name := range now {
			if _, old := d.before[name]; old || followed[name] || !strings.HasPrefix(filepath.Base(name), "tmp_pack_") {
				continue
			}
			followed[name] = true
			readers.Go(func() {
				if err := d.measurePack(&growingFile{ctx: ctx, name: name}); err != nil {
					stop(err)
				}
			})
		}
	}
}

// measurePack adds up the sizes that a pack's objects have once unpacked. Its error is
// that of a limit: whatever else is wrong with the pack, git will say.
func (d download) measurePack(pack io.Reader) error {
	objects := packfile.NewScanner(bufio.NewReaderSize(pack, 256<<10))
	_, count, err := objects.Header()
	for room := d.allObjects(); err == nil && count > 0; count-- {
		var size config.Size
		if size, err = d.nextSize(objects); size > d.largestObject() {
			return d.fileTooLarge("a file")
		}
		if room -= size; room < 0 {
			return d.mirrorTooLarge()
		}
	}
	return nil
}

func (d download) nextSize(objects *packfile.Scanner) (config.Size, error) {
	header, err := objects.NextObjectHeader()
	if err != nil {
		return 0, err
	}
	size := config.Size(header.Length)
	if !header.Type.IsDelta() || size > d.largestObject() {
		return size, nil
	}
	// A delta begins with the sizes of its base and of its result.
	var start firstBytes
	_, _, err = objects.NextObject(&start)
	_, skip := binary.Uvarint(start)
	result, _ := binary.Uvarint(start[max(skip, 0):])
	return max(size, config.Size(min(result, uint64(d.largestObject())+1))), err
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), 2*binary.MaxVarintLen64-len(*b))]...)
	return len(p), nil
}

// growingFile reads a file that git is still writing, and waits at its end. It keeps
// the file closed between reads, so that on Windows git can rename it.
type growingFile struct {
	ctx    context.Context
	name   string
	offset int64
}

func (g *growingFile) Read(p []byte) (int, error) {
	for g.ctx.Err() == nil {
		file, err := os.Open(g.name)
		if err != nil {
			return 0, err
		}
		n, err := file.ReadAt(p, g.offset)
		_ = file.Close()
		if g.offset += int64(n); n > 0 {
			return n, nil
		} else if !errors.Is(err, io.EOF) {
			return 0, err
		}
		pause(g.ctx)
	}
	return 0, g.ctx.Err()
}

// pause waits a moment, and reports whether ctx is still alive.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(watchInterval):
		return true
	}
}

// objectFiles holds the size of each file below a clone's objects folder, by its path.
type objectFiles map[string]config.Size

func listObjects(repo *git.Repo) objectFiles {
	files := objectFiles{}
	// Git renames files as it works, so one that has gone is no error.
	_ = filepath.WalkDir(filepath.Join(repo.GitDir, "objects"), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				files[name] = config.Size(info.Size())
			}
		}
		return nil
	})
	return files
}

// addedTo returns the size of the files that an earlier list lacks.
func (now objectFiles) addedTo(earlier objectFiles) (added config.Size) {
	for name, size := range now {
		if _, old := earlier[name]; !old {
			added += size
		}
	}
	return added
}
