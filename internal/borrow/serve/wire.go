package serve

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// maxLine is far above any call of our tools.
const maxLine = 1 << 20

// wire carries one message a line. It answers a line that is no message by itself
// and reads on, where the SDK would end the session.
type wire struct {
	in *bufio.Reader
	// unread is the rest of the message that the SDK is reading.
	unread []byte

	mutex sync.Mutex
	out   io.Writer
}

func newWire(in io.Reader, out io.Writer) *wire {
	return &wire{in: bufio.NewReaderSize(in, maxLine), out: out}
}

func (w *wire) Read(into []byte) (int, error) {
	for len(w.unread) == 0 {
		if err := w.nextLine(); err != nil {
			return 0, err
		}
	}
	n := copy(into, w.unread)
	w.unread = w.unread[n:]
	return n, nil
}

// nextLine reads one line, and sets unread if that is a message.
func (w *wire) nextLine() error {
	line, err := w.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = w.in.ReadSlice('\n')
		}
		return w.refuse(jsonrpc.CodeInvalidRequest, fmt.Sprintf("the line is longer than %d MiB", maxLine>>20))
	}
	switch line = bytes.TrimSpace(line); {
	case len(line) == 0:
		return err
	case !json.Valid(line):
		return w.refuse(jsonrpc.CodeParseError, "the line is not JSON: send each message on one line")
	case !holdsMessages(line):
		return w.refuse(jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message")
	}
	w.unread = append(slices.Clone(line), '\n')
	return nil
}

// holdsMessages is true for one message, and for the batch of them that older clients may send.
func holdsMessages(line []byte) bool {
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil {
		batch = []json.RawMessage{line}
	}
	return len(batch) > 0 && !slices.ContainsFunc(batch, func(message json.RawMessage) bool {
		_, err := jsonrpc.DecodeMessage(message)
		return err != nil
	})
}

// refuse answers with the id null, as JSON-RPC asks where none could be read. The reason is plain ASCII.
func (w *wire) refuse(code int, reason string) error {
	_, err := fmt.Fprintf(w, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, reason)
	return err
}

// Write is given one whole line at a time.
func (w *wire) Write(line []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.out.Write(line)
}

// Close leaves the streams to their owner.
func (w *wire) Close() error { return nil }
