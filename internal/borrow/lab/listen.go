package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/borrowscan/borrowscan/internal/tree"
)

// loggedCall is one line of the calls file. One with no path says that a listener started.
type loggedCall struct {
	Time time.Time `json:"time"`
	Path string    `json:"path,omitempty"`
}

// FreePort returns a loopback port that nothing listens on at present.
func FreePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// Listen logs the calls to a lab's loopback address until ctx ends. It calls ready once it listens.
func Listen(ctx context.Context, dir string, ready func(address string)) error {
	root, err := tree.Open(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	built, err := readManifest(root)
	if err != nil {
		return err
	}
	// This also refuses a link in the log's place.
	if _, err := readCalls(root); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", built.Port))
	if err != nil {
		return err
	}
	defer listener.Close()
	log, err := os.OpenFile(filepath.Join(dir, callsFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer log.Close()
	record := func(path string) error { return json.NewEncoder(log).Encode(loggedCall{time.Now().UTC(), path}) }
	if err := record(""); err != nil {
		return err
	}
	ready(listener.Addr().String())
	return serve(ctx, listener, record)
}

// serve stops at the first call that it cannot log, since a lost call would pass for none.
func serve(ctx context.Context, listener net.Listener, record func(path string) error) error {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 8 << 10}
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := record(r.URL.RequestURI()); err != nil {
			stop(err)
		}
		fmt.Fprintln(w, "ok")
	})
	context.AfterFunc(running, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	if cause := context.Cause(running); !errors.Is(cause, context.Cause(ctx)) {
		return cause
	}
	return nil
}

func readCalls(root *tree.Root) ([]loggedCall, error) {
	content, err := root.ReadFile(callsFile, maxLabFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var calls []loggedCall
	for line := range bytes.Lines(content) {
		var call loggedCall
		if json.Unmarshal(line, &call) != nil || len(content) > maxLabFile {
			return nil, fmt.Errorf("%s is damaged or too long: make a new lab", callsFile)
		}
		calls = append(calls, call)
	}
	return calls, nil
}
