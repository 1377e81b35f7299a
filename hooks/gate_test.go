package hooks

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

func newScanner(t testing.TB) *scanner.Scanner {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := scanner.New(set)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mustGate(t testing.TB, root string, s *scanner.Scanner) *quarantine.Marker {
	t.Helper()
	marker, err := Gate(t.Context(), root, s)
	if err != nil {
		t.Fatal(err)
	}
	return marker
}

func TestReuseGivesWhatAFullScanGives(t *testing.T) {
	gittest.Isolate(t)
	root, s := gittest.New(t, nil), newScanner(t)
	names := []string{"a.md", "a/b.md", "a.b/c.bin", "z"}
	contents := []string{"Fine.", scripttest.Payload, "Fine.\n\n" + scripttest.Payload, "Run git push --force", "\x00\x01\x02\xff\x00\x03", "../../../x"}
	random := rand.New(rand.NewPCG(1, 1))
	for step := range 60 {
		name, content := names[random.IntN(len(names))], contents[random.IntN(len(contents))]
		path := filepath.Join(root, name)
		gittest.Write(t, filepath.Dir(path), "keep", "")
		_ = os.Remove(path)
		switch random.IntN(4) {
		case 0:
		case 1:
			_ = os.Symlink(content, path) // where it fails, this is one more removal
		default:
			gittest.Write(t, root, name, content)
		}
		compareWithFullScan(t, step, root, s)
	}
}

func forgetMarker(t *testing.T, root string) {
	if err := os.RemoveAll(filepath.Join(root, ".git", "borrowscan")); err != nil {
		t.Fatal(err)
	}
}

// compareWithFullScan gates twice, with the last marker and without, and returns the verdict.
func compareWithFullScan(t *testing.T, step int, root string, s *scanner.Scanner) *quarantine.Marker {
	t.Helper()
	reused := mustGate(t, root, s)
	forgetMarker(t, root)
	full := mustGate(t, root, s)
	if reused.ScannedAt, reused.WaitingSince = full.ScannedAt, full.WaitingSince; !reflect.DeepEqual(reused, full) {
		t.Fatalf("step %d:\nreused %+v\nfull   %+v", step, reused, full)
	}
	return full
}

func TestAFilePastTheSizeLimitIsHashedWholeAndNeverCleared(t *testing.T) {
	gittest.Isolate(t)
	root := gittest.New(t, nil)
	if err := quarantine.Configure(t.Context(), root, quarantine.Settings{Trusted: true}); err != nil {
		t.Fatal(err)
	}
	content := strings.Repeat("Plain words.\n", scanner.MaxFileSize/13+10)
	gittest.Write(t, root, "long.md", content)
	marker := mustGate(t, root, newScanner(t))
	if file := marker.Files[0]; file.Status == quarantine.FileCleared || file.SHA256 != quarantine.Hash([]byte(content)) {
		t.Errorf("got %+v", file)
	}
}

func TestAnArchiveIsJudgedInsideAndNeverCleared(t *testing.T) {
	gittest.Isolate(t)
	root, s := gittest.New(t, nil), newScanner(t)
	for text, want := range map[string]quarantine.State{"Fine.": quarantine.Cleared, scripttest.Payload: quarantine.Quarantined} {
		var archive strings.Builder
		writer := zip.NewWriter(&archive)
		member, err := writer.Create("skill/SKILL.md")
		if err == nil {
			_, err = io.WriteString(member, text)
		}
		if err := errors.Join(err, writer.Close()); err != nil {
			t.Fatal(err)
		}
		gittest.Write(t, root, "pack.zip", archive.String())
		if marker := mustGate(t, root, s); marker.State != want || marker.Files[0].Status != quarantine.FileSkipped {
			t.Errorf("%q gave %+v", text, marker)
		}
	}
}

// BenchmarkGateAfterOneChange reports gate/status: the time of a gate after a
// one-file change in a mirror of 10,000 files, over the time of verifying it.
func BenchmarkGateAfterOneChange(b *testing.B) {
	gittest.Isolate(b)
	root, s := gittest.New(b, nil), newScanner(b)
	page := strings.Repeat("Record each decision with its context, and link it from the index.\n\n", 100)
	for i := range 10_000 {
		gittest.Write(b, root, fmt.Sprintf("docs/%d/%d.md", i/100, i), fmt.Sprint(page, i))
	}
	mustGate(b, root, s)
	var gate, status time.Duration
	for change := 0; b.Loop(); change++ {
		gittest.Write(b, root, "docs/0/0.md", fmt.Sprint(change, page))
		start := time.Now()
		mustGate(b, root, s)
		gated := time.Now()
		if _, err := quarantine.Verify(b.Context(), root, s.Rules().Digest()); err != nil {
			b.Fatal(err)
		}
		gate, status = gate+gated.Sub(start), status+time.Since(gated)
	}
	b.ReportMetric(gate.Seconds()*1000/float64(b.N), "gate-ms")
	b.ReportMetric(status.Seconds()*1000/float64(b.N), "status-ms")
	b.ReportMetric(gate.Seconds()/status.Seconds(), "gate/status")
}
