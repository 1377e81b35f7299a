//go:build dev

// Speed measures borrowscan against its targets and prints the ratios. It needs
// ripgrep, git and tar. From the project's root:
//
//	go run -tags dev ./internal/dev/speed -shared ../shared
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// bench is a scratch folder with the program and the unpacked corpus in it.
type bench struct {
	folder, shared, program, corpus string
}

func main() {
	shared := flag.String("shared", "../shared", "the folder with corpus/honest.tar.gz and bench/words.txt")
	only := flag.String("only", "", "run one measurement: corpus, small, gate, scale or hostile")
	flag.Parse()
	if err := run(*shared, *only); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(2)
	}
}

func run(shared, only string) error {
	folder, err := os.MkdirTemp("", "speed")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b := bench{folder, shared, filepath.Join(folder, "borrowscan.exe"), filepath.Join(folder, "honest")}
	err = errors.Join(
		succeed("go", "build", "-o", b.program, "./cmd/borrowscan"),
		succeed("tar", "-xzf", filepath.Join(shared, "corpus", "honest.tar.gz"), "-C", folder),
		os.Setenv("XDG_CONFIG_HOME", folder), os.Setenv("XDG_DATA_HOME", folder),
	)
	for _, m := range []struct {
		name    string
		measure func() error
	}{{"corpus", b.wholeCorpus}, {"small", b.smallFile}, {"gate", b.gate}, {"scale", b.tenTimes}, {"hostile", b.hostile}} {
		if err == nil && (only == "" || only == m.name) {
			err = m.measure()
		}
	}
	return err
}

func succeed(args ...string) error {
	if output, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", args[0], err, output)
	}
	return nil
}

// cost is a command's median wall time, and the most memory that it held.
type cost struct {
	wall      time.Duration
	megabytes int64
}

func (c cost) String() string {
	return fmt.Sprintf("%v, %d MB", c.wall.Round(100*time.Microsecond), c.megabytes)
}

func (c cost) over(other cost) float64 { return float64(c.wall) / float64(other.wall) }

// compare runs commands in turns, so that a busy moment costs them all. Before runs ahead of each turn.
func compare(turns int, before func() error, commands ...[]string) ([]cost, error) {
	costs, walls := make([]cost, len(commands)), make([][]time.Duration, len(commands))
	for range turns {
		if before != nil {
			if err := before(); err != nil {
				return nil, err
			}
		}
		for i, args := range commands {
			command, start := exec.Command(args[0], args[1:]...), time.Now()
			if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
				return nil, fmt.Errorf("%v: %w", args, err)
			}
			walls[i] = append(walls[i], time.Since(start))
			costs[i].megabytes = max(costs[i].megabytes, peakMegabytes(command.ProcessState))
		}
	}
	for i := range costs {
		slices.Sort(walls[i])
		costs[i].wall = walls[i][turns/2]
	}
	return costs, nil
}
