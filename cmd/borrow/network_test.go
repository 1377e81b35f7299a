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

// The trace holds the command line of each process that git starts.
func TestCredentialsReachNoCommandLineAndNoStore(t *testing.T) {
	const secret = "s3cret-token"
	for userinfo, want := range map[string][2]string{
		"me:" + secret + "%40%20x": {"me", secret + "@ x"}, secret: {secret, ""}, secret + ":x-oauth-basic": {secret, "x-oauth-basic"},
	} {
		w := newWorld(t)
		server := w.smartServer(w.upstream(map[string]string{"a.md": "walrus"}), func(rw http.ResponseWriter, r *http.Request) bool {
			user, password, _ := r.BasicAuth()
			return [2]string{user, password} != want && demandPassword("none")(rw, r)
		})
		url := strings.Replace(server, "//", "//"+userinfo+"@", 1)
		trace, store := filepath.Join(w.dir, "trace"), filepath.Join(os.Getenv("HOME"), ".git-credentials")
		leaks := func(name string) bool {
			content, _ := os.ReadFile(name)
			return bytes.Contains(content, []byte(secret))
		}
		gittest.Git(t, w.dir, "config", "--global", "credential.helper", "store")
		t.Setenv("GIT_TRACE", trace)
		w.configure(remoteAt("up", url))
		w.run(0, "sync")
		if out, err := exec.Command("borrowscan", url).CombinedOutput(); err != nil || leaks(trace) || leaks(store) {
			t.Errorf("%s: on a command line: %v; stored: %v; %v\n%s", userinfo, leaks(trace), leaks(store), err, out)
		}
		// Plain git stores a token without a password only in some versions.
		if _ = exec.Command("git", "-c", "core.askPass=true", "ls-remote", url).Run(); !leaks(trace) || want[1] != "" && !leaks(store) {
			t.Errorf("%s, with plain git: on a command line: %v; stored: %v", userinfo, leaks(trace), leaks(store))
		}
	}
}

func TestAUserInTheURLGetsThePasswordFromTheirHelper(t *testing.T) {
	w := newWorld(t)
	server := w.smartServer(w.upstream(map[string]string{"a.md": "walrus"}), demandPassword("hers"))
	as := func(userinfo string) string { return strings.Replace(server, "//", "//"+userinfo+"@", 1) }
	gittest.Git(t, w.dir, "config", "--global", "credential.helper", "store")
	gittest.Write(t, os.Getenv("HOME"), ".git-credentials", strings.ReplaceAll(as("bob:his")+"\n"+as("alice:hers")+"\n", "/.git", ""))
	w.configure(remoteAt("up", as("alice")))
	w.run(0, "sync")
}

func TestCredentialsFollowNoRedirect(t *testing.T) {
	w := newWorld(t)
	var leaked atomic.Bool
	elsewhere := w.smartServer(w.upstream(nil), func(rw http.ResponseWriter, r *http.Request) bool {
		_, _, given := r.BasicAuth()
		leaked.CompareAndSwap(false, given)
		return demandPassword("secret")(rw, r)
	})
	moved := w.smartServer(w.dir, func(rw http.ResponseWriter, r *http.Request) bool {
		http.Redirect(rw, r, strings.TrimSuffix(elsewhere, "/.git")+r.URL.RequestURI(), http.StatusFound)
		return true
	})
	for _, step := range []struct {
		url    string
		status int
	}{{moved, 2}, {elsewhere, 0}} {
		w.configure(remoteAt("up", strings.Replace(step.url, "//", "//me:secret@", 1)))
		if w.run(step.status, "sync"); leaked.Load() != (step.url == elsewhere) {
			t.Errorf("from %s the server got credentials: %v", step.url, leaked.Load())
		}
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
	// This is how a job that runs unattended is given its token.
	t.Setenv("GIT_ASKPASS", askpass)
	w.run(0, "sync")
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
