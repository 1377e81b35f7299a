package main

import (
	"bytes"
	"io"
	"io/fs"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

// smartServer serves a repository as /.git, and shows each request to before, which may answer it.
func (w *world) smartServer(dir string, before func(http.ResponseWriter, *http.Request) bool) string {
	git, err := exec.LookPath("git")
	w.check(err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + dir, "GIT_HTTP_EXPORT_ALL=1"}, Stderr: io.Discard}
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if !before(rw, r) {
			backend.ServeHTTP(rw, r)
		}
	}))
	w.Cleanup(server.Close)
	return server.URL + "/.git"
}

func hang(_ http.ResponseWriter, r *http.Request) bool {
	<-r.Context().Done()
	return true
}

func demandPassword(password string) func(http.ResponseWriter, *http.Request) bool {
	return func(rw http.ResponseWriter, r *http.Request) bool {
		if _, given, _ := r.BasicAuth(); given == password {
			return false
		}
		rw.Header().Set("WWW-Authenticate", `Basic realm="test"`)
		rw.WriteHeader(http.StatusUnauthorized)
		return true
	}
}

func TestCredentialsReachOnlyTheServer(t *testing.T) {
	const secret = "s3cret-token"
	w := newWorld(t)
	up := w.upstream(map[string]string{"a.md": "walrus"})
	url := strings.Replace(w.smartServer(up, demandPassword(secret)), "//", "//user:"+secret+"@", 1)
	w.configure()
	out := w.run(0, "add", "--tag", "up", url)
	gittest.Write(t, up, "b.md", "otter")
	w.commit(up)
	out += w.run(0, "sync") + w.run(2, "add", url+"/missing")
	w.configure(remoteAt("up", url), remoteAt("wrong", strings.Replace(url, secret, secret+"-old", 1)))
	out += w.run(2, "sync") + w.run(1, "status") + w.run(1, "status", "--json") + w.run(0, "ask", "otter") + w.run(0, "ask", "--json", "otter")
	if strings.Contains(out, secret) || !strings.Contains(out, "| otter") {
		t.Errorf("output:\n%s", out)
	}
	var holders []string
	w.check(filepath.WalkDir(w.dir, func(name string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(name); bytes.Contains(content, []byte(secret)) {
			holders = append(holders, filepath.Base(name))
		}
		return err
	}))
	if len(holders) != 1 || holders[0] != "c.yaml" {
		t.Errorf("the secret is in %q, want the config alone", holders)
	}
}

func TestNoPromptWhenUnattended(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	w := newWorld(t)
	url := w.smartServer(w.upstream(map[string]string{"a.md": "walrus"}), demandPassword("secret"))
	asked, askpass := filepath.Join(w.dir, "asked"), filepath.Join(w.dir, "askpass")
	w.check(os.WriteFile(askpass, []byte("#!/bin/sh\ntouch '"+asked+"'\necho secret\n"), 0o755))
	t.Setenv("GIT_ASKPASS", askpass)
	t.Setenv("SSH_ASKPASS", askpass)
	w.configure(remoteAt("up", url))
	if out := w.run(2, "sync"); !strings.Contains(out, "credential helper") {
		t.Errorf("output:\n%s", out)
	}
	_, before := os.Stat(asked)
	gittest.Git(t, w.dir, "ls-remote", url)
	if _, after := os.Stat(asked); before == nil || after != nil {
		t.Errorf("prompted by sync: %v; by plain git: %v", before == nil, after == nil)
	}
}

func TestAHangingRemoteTimesOutAndStopsNoOther(t *testing.T) {
	w := newWorld(t)
	up := w.upstream(map[string]string{"a.md": "walrus"})
	w.configure(remoteAt("hangs", w.smartServer(up, hang)), remoteAt("good", up))
	if out := w.run(2, "sync", "--timeout", "3s"); !strings.Contains(out, "hangs: git ls-remote: timed out") || len(w.ask("walrus")) != 1 {
		t.Errorf("output:\n%s", out)
	}
}

func TestAnUnchangedRemoteCostsOneCall(t *testing.T) {
	w := newWorld(t)
	w.configure(remoteAt("up", w.upstream(map[string]string{"a.md": "walrus"})))
	w.run(0, "sync")
	trace := filepath.Join(w.dir, "trace")
	t.Setenv("GIT_TRACE", trace)
	w.run(0, "sync")
	calls, err := os.ReadFile(trace)
	w.check(err)
	// The second is the server's side of the first.
	if bytes.Count(calls, []byte("built-in: git ")) != 2 || !bytes.Contains(calls, []byte("built-in: git ls-remote")) {
		t.Errorf("git ran:\n%s", calls)
	}
}

func TestStateSaysQuarantinedWhileTheWorkTreeChanges(t *testing.T) {
	w := newWorld(t)
	up := w.upstream(map[string]string{"a.md": "walrus"})
	var duringCheckout atomic.Value
	w.configure(remoteAt("up", w.smartServer(up, func(http.ResponseWriter, *http.Request) bool {
		// The last request of a sync is the checkout's, for blobs.
		content, _ := os.ReadFile(filepath.Join(w.dir, "mirrors", "state.json"))
		duringCheckout.Store(bytes.Contains(content, []byte(`"quarantined": true`)))
		return false
	})))
	for _, text := range []string{"otter", "seal"} {
		gittest.Write(t, up, "a.md", text)
		w.commit(up)
		if w.run(0, "sync"); duringCheckout.Load() != true || w.state()["up"].Quarantined {
			t.Errorf("quarantined during: %v; after: %+v", duringCheckout.Load(), w.state())
		}
	}
}

func TestServersThatCannotEconomise(t *testing.T) {
	w := newWorld(t)
	up := w.upstream(map[string]string{"a.md": "walrus"})
	dumb := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(up, ".git"))))
	defer dumb.Close()
	// The old protocol takes the filter, and then refuses to send single blobs.
	old := w.smartServer(up, func(_ http.ResponseWriter, r *http.Request) bool {
		r.Header.Del("Git-Protocol")
		return false
	})
	w.configure(remoteAt("dumb", dumb.URL), remoteAt("old", old))
	for _, text := range []string{"otter", "seal"} {
		gittest.Write(t, up, "a.md", text)
		w.commit(up)
		gittest.Git(t, up, "update-server-info")
		if w.run(0, "sync"); len(w.ask(text)) != 2 {
			t.Errorf("%s: got %+v", text, w.ask(text))
		}
	}
}
