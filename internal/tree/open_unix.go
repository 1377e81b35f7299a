//go:build unix

package tree

import (
	"errors"
	"io"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"
)

// Without O_NONBLOCK, opening a FIFO would wait for a writer.
const readFlags = unix.O_RDONLY | unix.O_CLOEXEC | unix.O_NONBLOCK | unix.O_NOCTTY

// handle is the root's descriptor.
type handle int

func openRoot(path string) (handle, error) {
	fd, err := retry(func() (int, error) { return unix.Open(path, readFlags|unix.O_DIRECTORY, 0) })
	return handle(fd), err
}

func (h handle) close() error { return unix.Close(int(h)) }

func (h handle) openDir(name string) (*os.File, error) {
	fd, err := h.open(name, readFlags|unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	// os.NewFile would register a non-blocking descriptor with the poller.
	if err := unix.SetNonblock(fd, false); err != nil {
		return nil, errors.Join(err, unix.Close(fd))
	}
	return os.NewFile(uintptr(fd), name), nil
}

func (h handle) openFile(name string) (io.ReadCloser, int64, error) {
	fd, err := h.open(name, readFlags)
	if err != nil {
		return nil, 0, err
	}
	var stat unix.Stat_t
	if err = unix.Fstat(fd, &stat); err == nil && stat.Mode&unix.S_IFMT != unix.S_IFREG {
		err = ErrNotRegular
	}
	if err != nil {
		_ = unix.Close(fd)
		return nil, 0, err
	}
	return rawFile(fd), stat.Size, nil
}

func (h handle) readlink(name string) (string, error) {
	parent, err := h.open(path.Dir(name), readFlags|unix.O_DIRECTORY)
	if err != nil {
		return "", err
	}
	defer rawFile(parent).Close()
	target := make([]byte, unix.PathMax)
	n, err := retry(func() (int, error) { return unix.Readlinkat(parent, path.Base(name), target) })
	return string(target[:max(n, 0)]), err
}

// openByComponent opens each folder on the way from its parent, refusing links.
func (h handle) openByComponent(name string, flags int) (int, error) {
	return h.openInSteps(strings.Split(name, "/"), flags, func(parent int, part string, flags int) (int, error) {
		fd, err := unix.Openat(parent, part, flags|unix.O_NOFOLLOW, 0)
		var stat unix.Stat_t
		// Systems differ in the error that they give for a link.
		if err != nil && unix.Fstatat(parent, part, &stat, unix.AT_SYMLINK_NOFOLLOW) == nil && stat.Mode&unix.S_IFMT == unix.S_IFLNK {
			err = ErrLink
		}
		return fd, err
	})
}

func (h handle) openInSteps(steps []string, flags int, open func(parent int, step string, flags int) (int, error)) (int, error) {
	parent := int(h)
	for i, step := range steps {
		stepFlags := flags
		if i < len(steps)-1 {
			stepFlags |= unix.O_DIRECTORY
		}
		fd, err := retry(func() (int, error) { return open(parent, step, stepFlags) })
		if i > 0 {
			_ = unix.Close(parent)
		}
		if err != nil {
			return -1, err
		}
		parent = fd
	}
	return parent, nil
}

// rawFile reads a descriptor without os.File's poller and finalizer, which cost
// more than reading a small file does.
type rawFile int

func (f rawFile) Read(p []byte) (int, error) {
	n, err := retry(func() (int, error) { return unix.Read(int(f), p) })
	if n == 0 && err == nil && len(p) > 0 {
		err = io.EOF
	}
	return max(n, 0), err
}

func (f rawFile) Close() error { return unix.Close(int(f)) }

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
