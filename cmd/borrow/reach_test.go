//go:build integration && unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/borrowscan/borrowscan/internal/testutil/corpustest"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
)

// builtWorld runs the real program, not the test binary.
func builtWorld(b *testing.B) *world {
	program := filepath.Join(b.TempDir(), "borrow")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	w := newWorld(b)
	w.program = program
	return w
}

// cost is that of one process with its children.
type cost struct {
	wall, cpu time.Duration
	megabytes float64
}

// measure lets a quarantine pass: some repositories of the corpus quote attacks.
func (w *world) measure(cmd *exec.Cmd) cost {
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall, state := time.Since(start), cmd.ProcessState
	if err != nil && state.ExitCode() != 1 {
		w.Fatalf("%q: %v\n%s", cmd.Args, err, out)
	}
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return cost{wall, state.UserTime() + state.SystemTime(), peak}
}

func (c cost) report(b *testing.B, name string) {
	b.ReportMetric(c.wall.Seconds()*1000, name+"-ms")
	b.ReportMetric(c.cpu.Seconds()*1000, name+"-cpu-ms")
	b.ReportMetric(c.megabytes, name+"-MB")
	b.ReportMetric(0, "ns/op")
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return int(a.wall - b.wall) })
	return costs[len(costs)/2]
}

// smallRemotes configures n mirrors, of one repository of ten documents.
func (w *world) smallRemotes(n int) (url string) {
	files := map[string]string{}
	for i := range 10 {
		files[fmt.Sprintf("docs/%d.md", i)] = fmt.Sprintf("# Decision %d\n\nWe write each decision down.\n", i)
	}
	url = "file://" + w.upstream(files)
	remotes := make([]string, n)
	for i := range remotes {
		remotes[i] = remoteAt(fmt.Sprint("r", i), url)
	}
	w.configure(remotes...)
	return url
}

func BenchmarkUnchangedSync(b *testing.B) {
	w := builtWorld(b)
	url := w.smallRemotes(20)
	w.run(0, "sync")
	var syncs, loops []cost
	for range 21 {
		syncs = append(syncs, w.measure(w.command("sync")))
		loops = append(loops, w.measure(exec.Command("sh", "-c", `for i in $(seq 20); do git ls-remote "$0" HEAD; done`, url)))
	}
	median(syncs).report(b, "sync")
	median(loops).report(b, "loop")
	b.ReportMetric(median(syncs).wall.Seconds()/median(loops).wall.Seconds(), "sync/loop")
}

func BenchmarkManyMirrors(b *testing.B) {
	for _, n := range []int{100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w := builtWorld(b)
			w.smallRemotes(n)
			w.measure(w.command("sync")).report(b, "clone")
			w.measure(w.command("sync")).report(b, "unchanged")
			w.measure(w.command("ask", "decision")).report(b, "ask")
		})
	}
}

func BenchmarkCorpus(b *testing.B) {
	corpus := corpustest.Unpack(b)
	w := builtWorld(b)
	var remotes []string
	for i, dir := range corpustest.Repositories(b, corpus) {
		gittest.Git(b, dir, "init", "-q")
		w.commit(dir)
		// Every file, and trusted, so that the whole corpus is in the index.
		remotes = append(remotes, fmt.Sprintf(`{tag: r%d, url: %q, paths: ["*"], trust: trusted}`, i, dir))
	}
	w.configure(remotes...)
	w.measure(w.command("sync")).report(b, "sync")
	w.measure(w.command("index", "--rebuild")).report(b, "index")
	info, err := os.Stat(filepath.Join(w.dir, "index", "public.db"))
	w.check(err)
	b.ReportMetric(float64(info.Size())/(1<<20), "file-MB")

	for name, question := range map[string]string{
		"ask": "how do they word a decision", "ask-chinese": "如何处理错误",
		"ask-long":     "how do they keep integration tests away from the user's real database",
		"ask-frequent": "use file test code run",
	} {
		var costs []cost
		for range 11 {
			costs = append(costs, w.measure(w.command("ask", question)))
		}
		median(costs).report(b, name)
	}
}
