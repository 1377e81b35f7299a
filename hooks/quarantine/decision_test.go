package quarantine

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

func cloneOf(t *testing.T, url string) string {
	root := gittest.New(t, nil)
	gittest.Git(t, root, "remote", "add", "origin", url)
	return root
}

func storeOf(t *testing.T, key string) store {
	s, err := remote{key: key}.store()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func withholdIn(t *testing.T, root string, shown *Marker, path string) (*Marker, error) {
	return Decide(t.Context(), root, shown, []Decision{{Release: Release{Fingerprint: blockIn(path).Fingerprint}, Withhold: true}})
}

// storeAsFirstRelease writes one release as the first released program did, under the address itself.
func storeAsFirstRelease(t *testing.T, address, path string) string {
	file := storeOf(t, address).accepted.path()
	gittest.Write(t, filepath.Dir(file), filepath.Base(file), fmt.Sprintf(
		`{"version": 1, "remote": %q, "releases": [{"fingerprint": %q, "rule": "rule", "path": %q, "commit": "", "who": "who", "when": "2026-01-02T03:04:05Z", "why": "an old reason"}]}`,
		address, blockIn(path).Fingerprint, path))
	return file
}

func TestWithholdingAFileClearsTheRestAndAcceptsNothing(t *testing.T) {
	gittest.Isolate(t)
	const url = "https://example.invalid/acme"
	root := cloneOf(t, url)
	files := func() []File { return []File{{Path: "a"}, {Path: "b"}} }
	marker, err := withholdIn(t, root, certify(t, root, files(), blockIn("a")), "a")
	if err != nil || marker.State != Cleared || marker.Clears("a", Hash([]byte("a"))) || !marker.Clears("b", Hash([]byte("b"))) {
		t.Fatalf("got %+v, %v", marker, err)
	}
	if releases, err := Releases(root); len(releases) > 0 || err != nil {
		t.Errorf("it reads as a release: %v, %v", releases, err)
	}
	if _, err := os.Stat(storeOf(t, url).accepted.path()); err == nil {
		t.Error("it is in the file that older programs read")
	}
	storeAsFirstRelease(t, url, "a")
	if marker := certify(t, root, files(), blockIn("a")); marker.Clears("a", Hash([]byte("a"))) {
		t.Error("an older program's acceptance overrules it")
	}
	another := blockIn("a")
	another.Fingerprint = emptyHash
	if marker := certify(t, root, files(), blockIn("a"), another); len(marker.Blocking()) != 1 {
		t.Errorf("a finding that was not shown must quarantine: %+v", marker)
	}
	certify(t, root, files(), blockIn("a"))
	if err := Revoke(t.Context(), root, []string{blockIn("a").Fingerprint}); err != nil {
		t.Fatal(err)
	}
	if marker := certify(t, root, files(), blockIn("a")); marker.State != Quarantined {
		t.Errorf("after revoking: %+v", marker)
	}
}

func TestAWithheldPassageIsRestoredByAReleaseUntilItIsRevoked(t *testing.T) {
	gittest.Isolate(t)
	root, other := cloneOf(t, "https://example.invalid/acme"), cloneOf(t, "https://example.invalid/acme")
	shown := certify(t, root, []File{{Path: "a"}}, withheldInA())
	if _, err := withholdIn(t, root, shown, "a"); err == nil {
		t.Error("a file was withheld for a finding that does not block")
	}
	marker, err := acceptIn(t, root, shown, "a")
	if err != nil || marker.Findings[0].Withhold || !marker.Findings[0].Restored {
		t.Fatalf("got %+v, %v", marker, err)
	}
	certify(t, other, []File{{Path: "a"}}, withheldInA())
	if err := Revoke(t.Context(), root, []string{blockIn("a").Fingerprint}); err != nil {
		t.Fatal(err)
	}
	if marker, err := Check(root); err != nil || !marker.Findings[0].Withhold {
		t.Errorf("after revoking: %+v, %v", marker, err)
	}
	if _, err := Verify(t.Context(), other, ""); causeOf(err) != Stale {
		t.Errorf("the other clone still serves it: %v", err)
	}
}

func TestWhichAddressesShareTheirDecisions(t *testing.T) {
	const shared = "https://example.invalid/acme/docs"
	for url, want := range map[string]string{
		"https://user:token@Example.invalid:443/acme/docs.git/": shared,
		"git@example.invalid:acme/docs.git":                     shared,
		"example.invalid:/acme/docs":                            shared,
		"ssh://git@example.invalid:22/acme/docs.git":            shared,
		"git+ssh://example.invalid/acme/docs":                   shared,
		"ssh://git@example.invalid:2222/acme/docs":              "ssh://git@example.invalid:2222/acme/docs",
		"ann@example.invalid:acme/docs":                         "ann@example.invalid:acme/docs",
		"http://example.invalid/acme/docs":                      "http://example.invalid/acme/docs",
		"https://example.invalid/acme/Docs":                     "https://example.invalid/acme/Docs",
		"helper::example.invalid/docs":                          "helper::example.invalid/docs",
		"C:/acme/docs":                                          "C:/acme/docs",
		"file:///acme/a:b":                                      "/acme/a:b",
	} {
		if got := remoteOf(&git.Repo{}, url).key; got != want {
			t.Errorf("%s has the key %s, want %s", url, got, want)
		}
	}
}

func TestReleasesStoredUnderAnSSHAddressAreSharedAndMoved(t *testing.T) {
	gittest.Isolate(t)
	former := storeAsFirstRelease(t, "git@example.invalid:acme", "a")
	storeAsFirstRelease(t, "https://example.invalid/acme", "b")
	gate := func(root string) *Marker {
		return certify(t, root, []File{{Path: "a"}, {Path: "b"}, {Path: "c"}}, blockIn("a"), blockIn("b"), blockIn("c"))
	}
	https, ssh := cloneOf(t, "https://example.invalid/acme.git"), cloneOf(t, "git@example.invalid:acme.git")
	for _, root := range []string{https, ssh} {
		if blocking := gate(root).Blocking(); len(blocking) != 1 || blocking[0].Path != "c" {
			t.Fatalf("before any write: %+v", blocking)
		}
	}
	if _, err := acceptIn(t, https, gate(https), "c"); err != nil {
		t.Fatal(err)
	}
	var stored storedDecisions
	content, err := os.ReadFile(storeOf(t, "https://example.invalid/acme").accepted.path())
	if err != nil || json.Unmarshal(content, &stored) != nil || len(stored.Releases) != 3 || stored.Releases[1].Why != "an old reason" {
		t.Errorf("the shared file holds %s, %v", content, err)
	}
	if _, err := os.Stat(former); err == nil || gate(ssh).State != Released {
		t.Errorf("the former file is still there, or the SSH clone is not released: %v", err)
	}
	if err := Revoke(t.Context(), https, []string{blockIn("a").Fingerprint}); err != nil || gate(ssh).State != Quarantined {
		t.Errorf("a moved release outlives its revocation: %v", err)
	}
}

func TestTheWaitBeginsWithTheQuarantineAndOutlivesScans(t *testing.T) {
	gittest.Isolate(t)
	root := gittest.New(t, nil)
	marker := certify(t, root, []File{{Path: "a"}}, blockIn("a"))
	if marker.WaitingSince.IsZero() {
		t.Fatal("a quarantine has no beginning")
	}
	repo, err := git.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	began := time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
	marker.WaitingSince = began
	if err := write(repo, marker); err != nil {
		t.Fatal(err)
	}
	failed, err := Begin(t.Context(), root)
	if err != nil {
		t.Fatal(err)
	}
	failed.Close()
	if got := certify(t, root, []File{{Path: "b"}}, blockIn("b")).WaitingSince; !got.Equal(began) {
		t.Errorf("after a failed scan and another it has waited since %v", got)
	}
	if got := certify(t, root, nil).WaitingSince; !got.IsZero() {
		t.Errorf("a cleared mirror has waited since %v", got)
	}
}
