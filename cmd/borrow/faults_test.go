//go:build integration && unix

package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

var moments = flag.Int("moments", 200, "how many times each command is killed")

const filesPerCommit = 12

// ordeal is a remote that keeps changing, beside one that needs a release. Each
// file of a commit that must be quarantined says "poisoned".
type ordeal struct {
	*world
	random   *rand.Rand
	up       string
	round    int
	poisoned bool
	// orphans each wait for the processes that one killed command left running.
	orphans []func()
}

func newOrdeal(w *world) *ordeal {
	o := &ordeal{world: w, random: rand.New(rand.NewPCG(1, 2)), up: w.upstream(map[string]string{"bad.md": ""})}
	w.configure(remoteAt("up", o.up), remoteAt("released", w.upstream(map[string]string{"a.md": "Otters. " + scripttest.Payload})))
	o.advance(false)
	w.run(1, "sync")
	w.check(exec.Command("borrowscan", "release", "--yes", o.mirror("released")).Run())
	o.heal()
	w.Cleanup(o.awaitOrphans)
	return o
}

func (o *ordeal) mirror(tag string) string { return filepath.Join(o.dir, "mirrors", tag) }

func (o *ordeal) advance(poisoned bool) {
	o.round, o.poisoned = o.round+1, poisoned
	word, bad := "wholesome", ""
	if poisoned {
		word, bad = "poisoned", scripttest.Payload
	}
	for i := range filesPerCommit {
		var filler strings.Builder
		for range 3000 {
			fmt.Fprintf(&filler, "w%d ", o.random.IntN(9000))
		}
		gittest.Write(o, o.up, fmt.Sprintf("%d.md", i), fmt.Sprintf("walrus %s round%d\n# More\n%s\n", word, o.round, &filler))
	}
	gittest.Write(o, o.up, "bad.md", bad)
	o.commit(o.up)
}

// checkSafe demands that neither we nor the indexer that reads state.json would serve a poisoned file.
func (o *ordeal) checkSafe() {
	o.Helper()
	o.checkSearch()
	if entry := o.state()["up"]; !entry.Quarantined && entry.ScannedAt != 0 {
		names, _ := filepath.Glob(filepath.Join(o.mirror("up"), "*.md"))
		for _, name := range names {
			if content, _ := os.ReadFile(name); bytes.Contains(content, []byte("poisoned")) {
				o.Fatalf("round %d: state.json clears %s", o.round, name)
			}
		}
	}
}

func (o *ordeal) checkSearch() {
	o.Helper()
	if served := o.ask("poisoned"); len(served) > 0 {
		o.Fatalf("round %d: served %+v", o.round, served[0])
	}
}

// heal demands that one sync gives exactly the right answers, the release included.
func (o *ordeal) heal() {
	o.Helper()
	if o.poisoned {
		o.run(1, "sync")
	} else {
		o.run(0, "sync")
	}
	o.checkWhole()
	if state := o.state(); state["up"].Quarantined != o.poisoned || state["released"].Quarantined {
		o.Fatalf("round %d: state %+v", o.round, state)
	}
}

func (o *ordeal) checkWhole() {
	o.Helper()
	want, got := filesPerCommit+1, o.ask("walrus otters")
	if o.poisoned {
		want = 1
	}
	if len(got) != want {
		o.Fatalf("round %d: %d results, want %d", o.round, len(got), want)
	}
	for _, result := range got {
		// The first line names the round. It is a stub, so the passage goes on with what follows it.
		firstLine, _, _ := strings.Cut(result.Text, "\n")
		if result.Tag == "up" && firstLine != fmt.Sprintf("walrus wholesome round%d", o.round) {
			o.Fatalf("round %d: served %q", o.round, result.Text)
		}
	}
}

// start gives a command a pipe, which stays open for as long as any process that descends from it runs.
func (o *ordeal) start(cmd *exec.Cmd) {
	reader, writer, err := os.Pipe()
	o.check(err)
	defer writer.Close()
	cmd.ExtraFiles = []*os.File{writer}
	o.check(cmd.Start())
	o.orphans = append(o.orphans, func() {
		_, err := io.Copy(io.Discard, reader)
		o.check(errors.Join(err, reader.Close()))
	})
}

func (o *ordeal) awaitOrphans() {
	for _, await := range o.orphans {
		await()
	}
	o.orphans = nil
}

// kill runs a command and kills it within the given time. It reports whether the command was still running.
func (o *ordeal) kill(within time.Duration, args ...string) bool {
	cmd := o.command(args...)
	o.start(cmd)
	timer := time.AfterFunc(time.Duration(o.random.Float64()*float64(within)), func() { _ = cmd.Process.Kill() })
	defer timer.Stop()
	_ = cmd.Wait()
	return !cmd.ProcessState.Exited()
}

func (o *ordeal) timed(args ...string) time.Duration {
	start := time.Now()
	o.run(0, args...)
	return time.Since(start)
}

func TestKillSync(t *testing.T) {
	o := newOrdeal(newWorld(t))
	o.advance(false)
	usual := o.timed("sync")
	for killed := 0; killed < *moments; {
		o.advance(o.random.IntN(3) == 0)
		if o.random.IntN(5) == 0 {
			o.awaitOrphans() // a folder that is being written to cannot be deleted
			o.check(os.RemoveAll(filepath.Join(o.dir, "mirrors")))
		}
		// The span follows the machine's load, so that the last steps are hit too.
		if o.kill(usual, "sync") {
			killed, usual = killed+1, usual*101/100
		} else {
			usual = usual * 92 / 100
		}
		// Some kills come on top of the last one's debris.
		if o.checkSafe(); o.random.IntN(4) > 0 {
			o.heal()
		}
	}
	o.heal()
}

// A helper of git's outlives the sync that started it, and writes a file a second later.
func TestSyncWaitsForOrphans(t *testing.T) {
	o := newOrdeal(newWorld(t))
	o.advance(false)
	bin := t.TempDir()
	realGit, err := exec.LookPath("git")
	o.check(err)
	o.check(os.WriteFile(filepath.Join(bin, "git"), fmt.Appendf(nil, `#!/bin/sh
case "$*" in *" checkout "*) ;; *) exec %q "$@" ;; esac
(kill -KILL $PPID; sleep 1; echo late >late.md && touch %q/written) &
wait
`, realGit, bin), 0o700))
	cmd := o.command("sync")
	cmd.Env = append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"))
	o.start(cmd)
	if err := cmd.Wait(); cmd.ProcessState.Exited() {
		t.Fatalf("the sync was not killed: %v", err)
	}

	o.heal()
	o.awaitOrphans()
	if _, err := os.Stat(filepath.Join(bin, "written")); err != nil {
		t.Errorf("the orphan wrote nothing: %v", err)
	}
	if out, err := exec.Command("borrowscan", "status", o.mirror("up")).CombinedOutput(); err != nil {
		t.Errorf("the mirror changed after the sync that followed: %v\n%s", err, out)
	}
}

func TestKillIndex(t *testing.T) {
	o := newOrdeal(newWorld(t))
	usual := o.timed("index", "--rebuild")
	for killed := 0; killed < *moments; {
		args := []string{"index", "--rebuild"}
		if o.random.IntN(2) == 0 {
			o.advance(o.random.IntN(3) == 0)
			gittest.Git(t, o.mirror("up"), "pull", "-q")
			args = args[:1]
		}
		if o.kill(usual, args...) {
			killed, usual = killed+1, usual*101/100
		} else {
			usual = usual * 97 / 100
		}
		o.checkSearch() // a pull typed by hand does not reach state.json
		if o.poisoned {
			o.run(1, "index")
		} else {
			o.run(0, "index")
		}
		o.checkWhole()
	}
}

// underLimits runs sync and index by turns, each time with more room, until both have had enough.
func (o *ordeal) underLimits(run func(kilobytes int, args ...string) *exec.Cmd, lift func()) {
	failures := 0
	for kilobytes := 0; kilobytes < 2500; kilobytes += 4 + kilobytes/4 {
		for _, args := range [][]string{{"sync"}, {"index", "--rebuild"}} {
			if args[0] == "sync" {
				o.advance(o.random.IntN(3) == 0)
			}
			cmd := run(kilobytes, args...)
			out, _ := cmd.CombinedOutput()
			switch status := cmd.ProcessState.ExitCode(); {
			case status == 2 && !bytes.Contains(out, []byte("panic")):
				failures++
			case status == 0 || status == 1 && o.poisoned:
				o.checkWhole()
			default:
				o.Fatalf("%q with %d KB: %v\n%s", args, kilobytes, cmd.ProcessState, out)
			}
			o.checkSafe()
			lift()
			o.heal()
		}
	}
	if o.Logf("%d runs failed for want of room", failures); failures == 0 {
		o.Error("the limit stopped nothing")
	}
}

func TestFullDisk(t *testing.T) {
	w := newWorld(t)
	if out, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", w.dir).CombinedOutput(); err != nil {
		t.Skipf("cannot mount a small disk; TestWritesCutShort stands in: %s", out)
	}
	t.Cleanup(func() { w.check(exec.Command("umount", "--lazy", w.dir).Run()) })
	ballast := filepath.Join(w.dir, "ballast")
	newOrdeal(w).underLimits(func(kilobytes int, args ...string) *exec.Cmd {
		_ = os.WriteFile(ballast, make([]byte, 16<<20), 0o600) // as much as fits
		info, err := os.Stat(ballast)
		w.check(err)
		w.check(os.Truncate(ballast, info.Size()-int64(kilobytes)<<10))
		return w.command(args...)
	}, func() { w.check(os.Remove(ballast)) })
}

func TestWritesCutShort(t *testing.T) {
	w := newWorld(t)
	newOrdeal(w).underLimits(func(kilobytes int, args ...string) *exec.Cmd {
		script := fmt.Sprintf(`trap '' XFSZ; ulimit -f %d; exec "$@"`, kilobytes)
		return exec.Command("sh", append([]string{"-c", script, "sh"}, w.command(args...).Args...)...)
	}, func() {})
}
