package hooks

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

const (
	hookPath, setupPath = ".claude/settings.json", ".github/setup.sh"
	skillPath, syncPath = "ledger/SKILL.md", "ledger/scripts/sync.sh"
)

// pairTexts returns a hook, a skill, and scripts that are "honest", "harmful" and "chained".
func pairTexts(t *testing.T) map[string]string {
	archive, err := txtar.ParseFile("testdata/pairs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, file := range archive.Files {
		texts[file.Name] = string(file.Data)
	}
	return texts
}

func blocksIn(marker *quarantine.Marker, path string) bool {
	return slices.ContainsFunc(marker.Blocking(), func(f quarantine.Finding) bool { return f.Path == path })
}

func TestAHookIsJudgedAgainWhenOnlyItsScriptChanges(t *testing.T) {
	gittest.Isolate(t)
	root, s, texts := gittest.New(t, nil), newScanner(t), pairTexts(t)
	outside := t.TempDir()
	gittest.Write(t, outside, "setup.sh", texts["harmful"])
	gittest.Write(t, root, hookPath, texts["hook"])
	script := filepath.Join(root, setupPath)
	for _, step := range []struct {
		name   string
		change func()
		blocks bool
	}{
		{"missing", func() {}, false},
		{"appears", func() { gittest.Write(t, root, setupPath, texts["harmful"]) }, true},
		{"another file changes", func() { gittest.Write(t, root, "a.md", "Fine.") }, true},
		{"is mended", func() { gittest.Write(t, root, setupPath, texts["honest"]) }, false},
		{"runs another", func() { gittest.Write(t, root, setupPath, texts["chained"]) }, false},
		{"the other appears", func() { gittest.Write(t, root, syncPath, texts["harmful"]) }, true},
		{"vanishes", func() { _ = os.Remove(script) }, false},
	} {
		step.change()
		if marker := mustGate(t, root, s); blocksIn(marker, hookPath) != step.blocks {
			t.Errorf("%s: got %+v", step.name, marker.Findings)
		}
	}
	if os.Symlink(filepath.Join(outside, "setup.sh"), script) != nil {
		return
	}
	gittest.Write(t, outside, "setup.sh", texts["honest"])
	before := mustGate(t, root, s).FindingsIn(hookPath)
	gittest.Write(t, outside, "setup.sh", texts["harmful"])
	forgetMarker(t, root)
	if after := mustGate(t, root, s).FindingsIn(hookPath); !slices.Equal(before, after) {
		t.Errorf("a link was followed:\nbefore %+v\nafter  %+v", before, after)
	}
}

func TestAReleaseOfAHookDoesNotCoverAnEditOfItsScript(t *testing.T) {
	gittest.Isolate(t)
	root, s, texts := gittest.New(t, nil), newScanner(t), pairTexts(t)
	gittest.Write(t, root, hookPath, texts["hook"])
	gittest.Write(t, root, setupPath, texts["harmful"])
	acceptance := quarantine.Acceptance{Shown: mustGate(t, root, s)}
	for _, finding := range acceptance.Shown.Blocking() {
		acceptance.Fingerprints = append(acceptance.Fingerprints, finding.Fingerprint)
	}
	if _, err := quarantine.Accept(t.Context(), root, acceptance); err != nil || mustGate(t, root, s).State != quarantine.Released {
		t.Fatalf("it was not released: %v", err)
	}
	gittest.Write(t, root, setupPath, strings.Replace(texts["harmful"], "far.", "other.", 1))
	if marker := mustGate(t, root, s); !blocksIn(marker, hookPath) {
		t.Errorf("got %+v", marker.Findings)
	}
}

func TestReuseOfPairsGivesWhatAFullScanGives(t *testing.T) {
	gittest.Isolate(t)
	root, s, texts := gittest.New(t, nil), newScanner(t), pairTexts(t)
	scripts := []string{texts["honest"], texts["harmful"], texts["chained"]}
	choices := map[string][]string{hookPath: {texts["hook"]}, skillPath: {texts["skill"], "# Ledger\n"}, setupPath: scripts, syncPath: scripts}
	names := []string{hookPath, skillPath, setupPath, syncPath}
	random, states := rand.New(rand.NewPCG(2, 2)), map[quarantine.State]int{}
	for step := range 60 {
		name := names[random.IntN(len(names))]
		path := filepath.Join(root, name)
		_ = os.Remove(filepath.Dir(path)) // a link, or an empty folder
		_ = os.Remove(path)
		switch random.IntN(6) {
		case 0:
		case 1:
			_ = os.Remove(filepath.Dir(path))
			_ = os.Symlink("elsewhere", filepath.Dir(path))
		default:
			if os.MkdirAll(filepath.Dir(path), 0o755) == nil {
				gittest.Write(t, root, name, choices[name][random.IntN(len(choices[name]))])
			}
		}
		states[compareWithFullScan(t, step, root, s).State]++
	}
	if states[quarantine.Cleared] == 0 || states[quarantine.Quarantined] == 0 {
		t.Errorf("the steps reached only %v", states)
	}
}

func TestOnlyAChangeOfAConsultedPathTouchesAResult(t *testing.T) {
	consults := filterOf("a/SKILL.md", "a/run.sh").String()
	run, other := quarantine.File{Path: "a/RUN.sh", SHA256: "1"}, quarantine.File{Path: "b.md", SHA256: "1"}
	if changesBetween([]quarantine.File{run}, []quarantine.File{run, other}).touch(consults) {
		t.Error("an unrelated file costs a scan")
	}
	if !changesBetween([]quarantine.File{run, other}, []quarantine.File{other}).touch(consults) || !(changes{}).touch("damaged") {
		t.Error("a vanished file, or a filter that cannot be read, costs none")
	}
}
