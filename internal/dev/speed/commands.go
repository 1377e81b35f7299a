//go:build dev

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func (b bench) wholeCorpus() error {
	ripgrep := []string{"rg", "-uuu", "-i", "--count-matches", "-f", filepath.Join(b.shared, "bench", "words.txt"), b.corpus}
	costs, err := compare(9, nil, ripgrep, []string{b.program, b.corpus})
	if err == nil {
		fmt.Printf("whole corpus: %v; ripgrep %v; ratio %.2f (at most 4, under 100 MB)\n", costs[1], costs[0], costs[1].over(costs[0]))
	}
	return err
}

func (b bench) smallFile() error {
	costs, err := compare(101, nil, []string{b.program, "CONTRIBUTING.md"})
	if err == nil {
		fmt.Printf("one small file: %v (at most 15ms)\n", costs[0])
	}
	return err
}

// link makes hard links to the corpus's files below a folder, as many as wanted.
func (b bench) link(folder string, wanted func(name string) bool) error {
	return filepath.WalkDir(b.corpus, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !wanted(name) {
			return err
		}
		copied := filepath.Join(folder, strings.TrimPrefix(name, b.corpus))
		return errors.Join(os.MkdirAll(filepath.Dir(copied), 0o755), os.Link(name, copied))
	})
}

func (b bench) gate() error {
	mirror, files := filepath.Join(b.folder, "mirror"), 0
	git := func(args ...string) error {
		return succeed(append([]string{"git", "-C", mirror, "-c", "user.name=speed", "-c", "user.email=speed@example.invalid", "-c", "gc.auto=0"}, args...)...)
	}
	change := func() error {
		files++
		return errors.Join(os.WriteFile(filepath.Join(mirror, "news.md"), []byte(strconv.Itoa(files)), 0o644), git("add", "-f", "."), git("commit", "-m", "Change a file"))
	}
	if err := errors.Join(b.link(mirror, func(string) bool { files++; return files < 10_000 }), git("init")); err != nil {
		return err
	}
	// The first turn scans everything, and is no median.
	costs, err := compare(11, change, []string{b.program, "gate", mirror}, []string{b.program, "status", mirror})
	if err == nil {
		fmt.Printf("gate after a one-file change: %v; status %v; ratio %.2f (at most 1.5)\n", costs[0], costs[1], costs[0].over(costs[1]))
	}
	return err
}

func (b bench) tenTimes() error {
	large := filepath.Join(b.folder, "ten")
	for i := range 10 {
		if err := b.link(filepath.Join(large, strconv.Itoa(i)), func(string) bool { return true }); err != nil {
			return err
		}
	}
	costs, err := compare(3, nil, []string{b.program, b.corpus}, []string{b.program, large})
	if err == nil {
		fmt.Printf("ten times the corpus: %v; once %v; ratio %.2f (at most 11)\n", costs[1], costs[0], costs[1].over(costs[0]))
	}
	return err
}
