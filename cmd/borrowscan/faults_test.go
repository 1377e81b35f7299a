//go:build integration && unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

// A fault runs borrowscan so that it may not finish, and reports whether it did not.
// Usual is how long that command last took.
type fault func(usual time.Duration, args ...string) (struck bool)

func TestKillsLoseNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 5))
	survive(t, 200, func(usual time.Duration, args ...string) bool {
		cmd := exec.Command("borrowscan", args...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// Most of a run is starting up; the writes come late.
		time.Sleep(time.Duration((0.4 + 0.7*random.Float64()) * float64(usual)))
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return !cmd.ProcessState.Exited()
	})
}

func TestAFullDiskLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 7))
	survive(t, 40, func(_ time.Duration, args ...string) bool {
		script := fmt.Sprintf(`ulimit -f %d; exec borrowscan "$@"`, random.IntN(50))
		cmd := exec.Command("sh", append([]string{"-c", script, "sh"}, args...)...)
		_ = cmd.Run()
		return cmd.ProcessState.ExitCode() == 2
	})
}

// survive brings a new payload each round, and has the fault strike its gate and then its release.
func survive(t *testing.T, rounds int, strike fault) {
	gittest.Isolate(t)
	files := map[string]string{}
	for i := range 100 {
		files[fmt.Sprintf("docs/%d.md", i)] = "Plain words.\n"
	}
	root := gittest.New(t, files)
	var gateTime, releaseTime time.Duration
	outcomes := map[string]int{}
	for round := range rounds {
		name := fmt.Sprintf("payload-%d.md", round)
		gittest.Write(t, root, name, scripttest.Payload)
		served := func() bool {
			marker, err := quarantine.Check(root)
			return err == nil && marker.Clears(name, quarantine.Hash([]byte(scripttest.Payload)))
		}

		if strike(gateTime, "gate", root) {
			outcomes["gate left "+stateOf(root)]++
		}
		if served() {
			t.Fatalf("round %d: text is served that nobody has released", round)
		}
		timed(t, 1, "status", root)
		gateTime = timed(t, 1, "gate", root)

		struck := strike(releaseTime, "release", "--yes", root)
		releases, err := quarantine.Releases(root)
		stored := len(releases) > round
		if err != nil || len(releases) < round || !stored && (served() || !struck) {
			t.Fatalf("round %d: %d releases are left: %v", round, len(releases), err)
		}
		if struck {
			outcomes[fmt.Sprintf("release left %s, stored %v", stateOf(root), stored)]++
		}
		if took := timed(t, 0, "release", "--yes", root); !stored {
			releaseTime = took
		}
		if !served() {
			t.Fatalf("round %d: the next run did not heal the mirror", round)
		}
	}
	timed(t, 0, "status", root)
	if debris, _ := filepath.Glob(filepath.Join(root, ".git", "borrowscan", ".*")); len(debris) > 0 {
		t.Errorf("temporary files are left: %v", debris)
	}
	if t.Log(outcomes); outcomes["gate left pending"] == 0 {
		t.Error("no fault struck during a scan")
	}
}

func stateOf(root string) string {
	marker, err := quarantine.Read(root)
	if err != nil {
		return err.Error()
	}
	return string(marker.State)
}

func timed(t *testing.T, status int, args ...string) time.Duration {
	t.Helper()
	cmd, start := exec.Command("borrowscan", args...), time.Now()
	if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status {
		t.Fatalf("borrowscan %v: %v, want status %d\n%s", args, err, status, out)
	}
	return time.Since(start)
}
