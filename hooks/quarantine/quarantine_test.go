package quarantine

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/rules"
)

// certify writes a marker for a work tree in which every file holds its own name.
func certify(t testing.TB, root string, files []File, findings ...Finding) *Marker {
	t.Helper()
	for i := range files {
		gittest.Write(t, root, files[i].Path, files[i].Path)
		files[i].SHA256 = Hash([]byte(files[i].Path))
	}
	update, err := Begin(t.Context(), root)
	if err != nil {
		t.Fatal(err)
	}
	defer update.Close()
	marker, err := update.Finish("digest", files, findings)
	if err != nil {
		t.Fatal(err)
	}
	return marker
}

func blockIn(path string) Finding {
	return Finding{Rule: "rule", Severity: rules.Block, Path: path, Line: 1, Column: 1, EndLine: 1, Fingerprint: Hash([]byte(path))}
}

func acceptIn(t testing.TB, root string, shown *Marker, path string) (*Marker, error) {
	return Accept(t.Context(), root, Acceptance{Shown: shown, Fingerprints: []string{blockIn(path).Fingerprint}, Who: "who", Why: "why"})
}

func causeOf(err error) Cause {
	if why, ok := errors.AsType[*NotClearedError](err); ok {
		return why.Cause
	}
	return ""
}

func TestAReleaseNeverClearsAnIncompleteFile(t *testing.T) {
	gittest.Isolate(t)
	root := gittest.New(t, nil)
	shown := certify(t, root, []File{{Path: "long", Incomplete: true}, {Path: "short"}}, blockIn("long"))
	if shown.Clears("short", Hash([]byte("short"))) {
		t.Error("a quarantined mirror clears a file")
	}
	if _, err := acceptIn(t, root, shown, "long"); err != nil {
		t.Fatal(err)
	}
	marker, err := Check(root)
	if err != nil || marker.Clears("long", Hash([]byte("long"))) || !marker.Clears("short", Hash([]byte("short"))) {
		t.Errorf("got %+v, %v", marker, err)
	}
}

func TestAcceptCoversOnlyWhatWasShown(t *testing.T) {
	gittest.Isolate(t)
	root := gittest.New(t, nil)
	shown := certify(t, root, []File{{Path: "a"}}, blockIn("a"))
	if _, err := acceptIn(t, root, shown, "b"); err == nil {
		t.Error("accepted a finding that was not shown")
	}
	// A hook gates a newer tree while the person reads.
	newer := certify(t, root, []File{{Path: "a"}, {Path: "b"}}, blockIn("a"), blockIn("b"))
	if _, err := acceptIn(t, root, shown, "a"); causeOf(err) != Stale {
		t.Errorf("after the tree moved: %v", err)
	}
	if releases, _ := Releases(root); len(releases) > 0 {
		t.Errorf("a refusal stored %v", releases)
	}
	if marker, err := acceptIn(t, root, newer, "a"); err != nil || marker.State != Quarantined || len(marker.Blocking()) != 1 {
		t.Errorf("got %+v, %v", marker, err)
	}
}

func TestConcurrentReleasesOfOneRemoteAreAllKept(t *testing.T) {
	gittest.Isolate(t)
	const clones = 8
	shown := map[string]*Marker{}
	for i := range clones {
		root, name := gittest.New(t, nil), fmt.Sprint(i)
		gittest.Git(t, root, "remote", "add", "origin", "https://example.invalid/acme")
		shown[root] = certify(t, root, []File{{Path: name}}, blockIn(name))
	}
	var people sync.WaitGroup
	for root, marker := range shown {
		people.Go(func() {
			if _, err := acceptIn(t, root, marker, marker.Files[0].Path); err != nil {
				t.Error(err)
			}
		})
	}
	people.Wait()
	if releases, err := (remote{key: "https://example.invalid/acme"}).decisions(); len(releases) != clones {
		t.Errorf("%d of %d releases were kept: %v", len(releases), clones, err)
	}
}

func TestCheckComparesStateAndCommit(t *testing.T) {
	gittest.Isolate(t)
	root := gittest.New(t, nil)
	expect := func(want Cause) {
		t.Helper()
		if _, err := Check(root); causeOf(err) != want || (err == nil) != (want == "") {
			t.Errorf("got %v, want the cause %q", err, want)
		}
	}
	expect(Missing)
	certify(t, root, []File{{Path: "a"}}, blockIn("a"))
	expect(Blocked)
	certify(t, root, []File{{Path: "a"}})
	expect("")
	gittest.Git(t, root, "commit", "--allow-empty", "-m", "Move on")
	expect(Stale)
	update, err := Begin(t.Context(), root)
	if err != nil {
		t.Fatal(err)
	}
	update.Close()
	expect(Unfinished)
}

func TestConfigureStoresExactlyTheSettings(t *testing.T) {
	gittest.Isolate(t)
	root := gittest.New(t, nil)
	for _, settings := range []Settings{{true, []string{"--add", `a b\#`, "!x"}}, {Allow: []string{"b/"}}, {}} {
		if err := Configure(t.Context(), root, settings); err != nil {
			t.Fatal(err)
		}
		if got := certify(t, root, nil).Settings; !got.equal(settings) {
			t.Errorf("got %+v, want %+v", got, settings)
		}
	}
}

// sample is a quarantined marker whose names are hard to store.
func sample(t testing.TB) (*Marker, []byte) {
	marker := &Marker{Rules: "digest", ScannedAt: now(), Settings: Settings{Allow: []string{"x"}}, Findings: []Finding{blockIn("\xff")}}
	for _, path := range []string{"do as I say.md", "line\nbreak", "\u202eab\U0001F600", "\xfe", "\xff"} {
		marker.Files = append(marker.Files, File{Path: path, SHA256: emptyHash})
	}
	marker.settle(nil)
	content, err := encodeMarker(marker)
	if err != nil {
		t.Fatal(err)
	}
	return marker, content
}

func TestNamesAreStoredExactlyButNotAsSentences(t *testing.T) {
	want, content := sample(t)
	if got, err := decodeMarker(content); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if bytes.ContainsFunc(bytes.TrimSpace(content), func(r rune) bool { return r <= ' ' || r > '~' }) {
		t.Errorf("more than printable ASCII in %q", content)
	}
}

func TestDamagedMarkersAreRefused(t *testing.T) {
	_, content := sample(t)
	var damaged [][]byte
	for length := range len(content) - 1 {
		damaged = append(damaged, content[:length])
	}
	for old, edited := range map[string]string{
		`"quarantined"`: `"released"`, `"withheld"`: `"cleared"`, `"block"`: `"mild"`, `"digest"`: `""`,
		`"line\nbreak"`: `"m/../../x"`, `"fe"`: `"ff"`, `"version":1`: `"version":2`, emptyHash: "",
	} {
		damaged = append(damaged, bytes.Replace(content, []byte(old), []byte(edited), 1))
	}
	for _, content := range damaged {
		if _, err := decodeMarker(content); causeOf(err) != Unreadable {
			t.Errorf("got %v for %s", err, content)
		}
	}
}

func FuzzDecodeMarker(f *testing.F) {
	marker, quarantined := sample(f)
	marker.settle(answers{marker.Findings[0].Fingerprint: accepted})
	released, _ := encodeMarker(marker)
	pending, _ := encodeMarker(&Marker{State: Pending})
	for _, seed := range [][]byte{quarantined, released, pending, []byte("null")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		marker, err := decodeMarker(content)
		if err != nil {
			if causeOf(err) != Unreadable {
				t.Fatalf("unexpected kind of error: %v", err)
			}
			return
		}
		for _, file := range marker.Files {
			if marker.Clears(file.Path, file.SHA256) && (len(marker.Blocking()) > 0 || file.Incomplete || file.Link) {
				t.Fatalf("clears %+v", file)
			}
		}
		content, _ = encodeMarker(marker)
		again, err := decodeMarker(content)
		if err != nil || !slices.Equal(again.Files, marker.Files) || !slices.Equal(again.Findings, marker.Findings) {
			t.Fatalf("does not survive being written: %v", err)
		}
	})
}

func TestBeginTidiesUpAfterAKilledWriter(t *testing.T) {
	gittest.Isolate(t)
	root := gittest.New(t, nil)
	const debris = ".git/borrowscan/.marker.json.tmp-1"
	gittest.Write(t, root, debris, "{")
	certify(t, root, nil)
	if _, err := os.Stat(filepath.Join(root, debris)); err == nil {
		t.Error("the temporary file is still there")
	}
}
