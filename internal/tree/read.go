package tree

import (
	"context"
	"errors"
	"io"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// MaxFileSize is the largest file that is read whole, which is also the largest that the scanner takes.
const MaxFileSize = 64 << 20

const (
	// keptBuffer is the size of the buffer that each worker reuses.
	keptBuffer = 256 << 10
	// bytesInFlight bounds the larger files that are held at once. One above it is held alone.
	bytesInFlight = 8 << 20
)

// Visit receives item i's content, which is valid only during the call, or why
// there is none. It is called from several goroutines at once: keep results by index.
type Visit func(i int, content []byte, err error)

// ReadEach reads entries on all cores and visits each once. A link's content is
// the text of its target, a special file has none, and a file's is cut after
// MaxFileSize+1 bytes. The error is the context's.
func (r *Root) ReadEach(ctx context.Context, entries []Entry, visit Visit) error {
	return ReadEach(ctx, len(entries), func(i int) (io.ReadCloser, int64, error) { return r.OpenEntry(entries[i]) }, visit)
}

// OpenEntry opens what Root.ReadEach takes for an entry's content, and tells its size.
func (r *Root) OpenEntry(entry Entry) (io.ReadCloser, int64, error) {
	text, err := "", entry.Err
	switch entry.Kind {
	case File:
		return r.OpenFile(entry.Path)
	case Link:
		text, err = r.Readlink(entry.Path)
	}
	return io.NopCloser(strings.NewReader(text)), int64(len(text)), err
}

// ReadEach is Root.ReadEach for count items from any source. Open is called from
// several goroutines at once, and tells the item's size.
func ReadEach(ctx context.Context, count int, open func(i int) (io.ReadCloser, int64, error), visit Visit) error {
	budget := semaphore.NewWeighted(bytesInFlight)
	readOne := func(i int, buffer []byte) {
		source, size, err := open(i)
		if err != nil {
			visit(i, nil, err)
			return
		}
		defer source.Close()
		if size >= keptBuffer {
			share := min(size, bytesInFlight)
			if budget.Acquire(ctx, share) != nil {
				return
			}
			defer budget.Release(share)
			if share == bytesInFlight {
				// Or the next such file would lie beside this one's garbage.
				defer runtime.GC()
			}
		}
		content, err := readAtMost(source, buffer, size, MaxFileSize+1)
		visit(i, content, err)
	}
	onAllCores(count, func(items iter.Seq[int]) {
		buffer := make([]byte, 0, keptBuffer)
		for i := range items {
			if ctx.Err() != nil {
				break
			}
			readOne(i, buffer)
		}
	})
	return ctx.Err()
}

// onAllCores shares the numbers below count among workers, and waits for them. One of them is the caller.
func onAllCores(count int, worker func(items iter.Seq[int])) {
	var next atomic.Int64
	items := func(yield func(int) bool) {
		for i := next.Add(1) - 1; i < int64(count) && yield(int(i)); {
			i = next.Add(1) - 1
		}
	}
	var others sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(func() { worker(items) })
	}
	worker(items)
	others.Wait()
}

// readAtMost reads to the end or the limit. Size is only a hint: files change.
func readAtMost(source io.Reader, buffer []byte, size int64, limit int) ([]byte, error) {
	buffer = slices.Grow(buffer[:0], int(min(size+1, int64(limit))))
	for len(buffer) < limit {
		buffer = slices.Grow(buffer, 1)
		n, err := source.Read(buffer[len(buffer):min(cap(buffer), limit)])
		buffer = buffer[:len(buffer)+n]
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return buffer, nil
}
