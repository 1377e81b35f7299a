//go:build unix

package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestCtrlCEndsASyncAndItsGit(t *testing.T) {
	w := newWorld(t)
	up := w.upstream(map[string]string{"a.md": "walrus"})
	fetching, hungUp := make(chan struct{}), make(chan struct{})
	var once sync.Once
	w.configure(remoteAt("up", w.smartServer(up, func(rw http.ResponseWriter, r *http.Request) (answered bool) {
		if _, err := os.Stat(filepath.Join(w.dir, "mirrors", ".borrow", "tmp", "new-up")); err == nil {
			once.Do(func() {
				close(fetching)
				answered = hang(rw, r)
				close(hungUp)
			})
		}
		return answered
	})))
	var out strings.Builder
	cmd := w.command("sync")
	cmd.Stdout, cmd.Stderr = &out, &out
	w.check(cmd.Start())
	<-fetching
	w.check(cmd.Process.Signal(os.Interrupt))
	_ = cmd.Wait()
	<-hungUp
	_, debris := os.Stat(filepath.Join(w.dir, "mirrors", ".borrow", "tmp"))
	if cmd.ProcessState.ExitCode() != 2 || out.String() != "borrow: interrupted\n" || debris == nil {
		t.Errorf("%v, debris: %v, output:\n%s", cmd.ProcessState, debris == nil, &out)
	}
	w.run(0, "sync")
}

func TestAClosedPipeStopsNoWorkAndPrintsNoError(t *testing.T) {
	w := newWorld(t)
	w.configure(remoteAt("up", w.upstream(map[string]string{"a.md": "walrus"})))
	reader, writer, err := os.Pipe()
	w.check(err)
	w.check(reader.Close())
	defer writer.Close()
	for _, args := range [][]string{{"sync"}, {"index"}, {"status"}, {"ask", "walrus"}, {"ask", "--json", "walrus"}} {
		var stderr strings.Builder
		cmd := w.command(args...)
		cmd.Stdout, cmd.Stderr = writer, &stderr
		if err := cmd.Run(); err != nil || stderr.Len() > 0 {
			t.Errorf("%q: %v\n%s", args, err, &stderr)
		}
	}
	if len(w.ask("walrus")) != 1 {
		t.Error("the sync did not finish")
	}
}
