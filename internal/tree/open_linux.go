package tree

import (
	"errors"
	"strings"

	"golang.org/x/sys/unix"
)

func (h handle) open(name string, flags int) (int, error) {
	fd, err := h.openInSteps(splitLongPath(name), flags, func(parent int, step string, flags int) (int, error) {
		how := unix.OpenHow{Flags: uint64(flags | unix.O_LARGEFILE), Resolve: unix.RESOLVE_NO_SYMLINKS | unix.RESOLVE_BENEATH}
		return unix.Openat2(parent, step, &how)
	})
	switch {
	case errors.Is(err, unix.ELOOP):
		return -1, ErrLink
	// Kernels before 5.6 lack the call, and some sandboxes forbid it.
	case errors.Is(err, unix.ENOSYS), errors.Is(err, unix.EPERM), errors.Is(err, unix.EAGAIN):
		return h.openByComponent(name, flags)
	}
	return fd, err
}

// splitLongPath cuts a path into pieces that the kernel takes in one call.
func splitLongPath(name string) []string {
	var pieces []string
	for len(name) >= unix.PathMax {
		cut := strings.LastIndexByte(name[:unix.PathMax], '/')
		if cut < 0 {
			break
		}
		pieces, name = append(pieces, name[:cut]), name[cut+1:]
	}
	return append(pieces, name)
}
