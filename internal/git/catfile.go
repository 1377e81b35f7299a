package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// stream is a running git whose output is read as it comes.
type stream struct {
	args   []string
	stdin  io.WriteCloser
	stdout *bufio.Reader
	stderr tail
	stop   context.CancelFunc
	wait   func() error
}

func startStream(ctx context.Context, runner Runner, args ...string) (*stream, error) {
	ctx, stop := context.WithCancel(ctx)
	cmd := runner.Command(ctx, args...)
	s := &stream{args: args, stop: stop, wait: cmd.Wait}
	cmd.Stderr = &s.stderr
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		stop()
		return nil, NewError(args, "", err)
	}
	s.stdin, s.stdout = stdin, bufio.NewReader(stdout)
	return s, nil
}

// EachRecord runs a command that ends each record of its output with a separator, and visits
// them as they come. An error of visit ends git, and is returned as it is.
func (r Runner) EachRecord(ctx context.Context, separator byte, visit func(record string) error, args ...string) error {
	s, err := startStream(ctx, r, args...)
	if err != nil {
		return err
	}
	for {
		record, err := s.stdout.ReadString(separator)
		if errors.Is(err, io.EOF) {
			return s.finish()
		} else if err != nil {
			return s.fail(err)
		}
		if err := visit(record[:len(record)-1]); err != nil {
			_ = s.Close()
			return err
		}
	}
}

// finish waits for git, once all its output has been read.
func (s *stream) finish() error {
	defer s.stop()
	if err := s.wait(); err != nil {
		return NewError(s.args, s.stderr.String(), err)
	}
	return nil
}

// Close ends git wherever it is.
func (s *stream) Close() error {
	s.stop()
	_ = s.wait() // it reports the stop
	return nil
}

// fail ends git, and returns what it said or else the cause.
func (s *stream) fail(cause error) error {
	_ = s.Close()
	return NewError(s.args, s.stderr.String(), cause)
}

// catFile is `git cat-file --batch`. After request, it reads as that blob.
type catFile struct {
	*stream
	unread int64
}

func startCatFile(ctx context.Context, runner Runner) (*catFile, error) {
	s, err := startStream(ctx, runner, "cat-file", "--batch")
	return &catFile{stream: s}, err
}

func (c *catFile) request(id string) (size int64, err error) {
	if _, err := fmt.Fprintln(c.stdin, id); err != nil {
		return 0, err
	}
	header, err := c.stdout.ReadString('\n')
	if header == "\n" { // the end of the last blob
		header, err = c.stdout.ReadString('\n')
	}
	if err != nil {
		return 0, err
	}
	sizeText, ok := strings.CutPrefix(strings.TrimSpace(header), id+" blob ")
	if !ok {
		return 0, fmt.Errorf("blob %s is missing or corrupt", id)
	}
	c.unread, err = strconv.ParseInt(sizeText, 10, 64)
	return c.unread, err
}

func (c *catFile) Read(p []byte) (int, error) {
	if c.unread == 0 {
		return 0, io.EOF
	}
	n, err := c.stdout.Read(p[:min(int64(len(p)), c.unread)])
	c.unread -= int64(n)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
