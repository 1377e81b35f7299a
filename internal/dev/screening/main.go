//go:build dev

// Command screening measures the guard's screen. From the top of the repository:
//
//	go run -tags dev ./internal/dev/screening speed
//	go run -tags dev ./internal/dev/screening -clones 'clones/%s.git' -logs '/var/log/*.log' honest
//
// The first times a call, process start included. The second counts the honest
// results that the screen alters. It needs a bare clone of each repository that is
// set aside in batch 13 of calibration/repositories.tsv, at the path that -clones gives for OWNER+NAME.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	var h honest
	flag.StringVar(&h.clones, "clones", "", "the `path` of a bare clone, with %s for OWNER+NAME")
	flag.BoolVar(&h.tunes, "tune", false, "measure the repositories that are not set aside, and name each altered result")
	flag.Func("logs", "a `pattern` of log files (repeatable)", func(pattern string) error {
		logs, err := filepath.Glob(pattern)
		h.logs = append(h.logs, logs...)
		return err
	})
	flag.Parse()
	err := errors.New("say what to measure: speed or honest")
	switch flag.Arg(0) {
	case "speed":
		err = measureSpeed()
	case "honest":
		err = h.measure(context.Background())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "screening:", err)
		os.Exit(2)
	}
}
