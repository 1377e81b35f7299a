//go:build unix

package mirror

import (
	"context"
	"os"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// orphanGrace bounds the wait, since a daemon that git started, such as a credential cache, holds the lock for hours.
const orphanGrace = 10 * time.Second

// fenceOffOrphans waits for the processes that a killed run left: git's helpers go on
// writing for a moment. It then takes a lock that all our children inherit, so that the
// next run can wait for them. Without room for the lock's file, the work goes on unfenced.
func fenceOffOrphans(ctx context.Context, path string, waiting func()) (lift func()) {
	old := flock.New(path, flock.SetFlag(os.O_RDONLY))
	if free, err := old.TryLock(); err == nil && !free {
		waiting()
		limited, cancel := context.WithTimeout(ctx, orphanGrace)
		defer cancel()
		_, _ = old.TryLockContext(limited, lockPoll)
	}
	_ = old.Close()
	if ctx.Err() != nil {
		return func() {}
	}
	_ = os.Remove(path)
	// The os package would close the file in every child.
	inherited, err := syscall.Open(path, syscall.O_CREAT|syscall.O_RDONLY, 0o600)
	if err != nil {
		return func() {}
	}
	_ = syscall.Flock(inherited, syscall.LOCK_EX|syscall.LOCK_NB)
	return func() {
		_ = os.Remove(path)
		_ = syscall.Close(inherited)
	}
}
