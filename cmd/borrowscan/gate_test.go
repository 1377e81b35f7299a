package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/scanner"
)

// killGate is "killgate DIR": it starts the gate, and kills it once the scan has begun.
func killGate(ts *testscript.TestScript, _ bool, args []string) {
	root := ts.MkAbs(args[0])
	// Hashing a huge sparse file keeps the scan going, and takes no disk.
	ballast, err := os.Create(filepath.Join(root, "ballast"))
	ts.Check(err)
	ts.Check(errors.Join(ballast.Truncate(32*scanner.MaxFileSize), ballast.Close()))
	defer os.Remove(ballast.Name())

	gate := exec.Command("borrowscan", "gate", root)
	gate.Env = []string{"HOME=" + ts.Getenv("HOME"), "PATH=" + ts.Getenv("PATH")}
	ts.Check(gate.Start())
	ended := make(chan error, 1)
	go func() { ended <- gate.Wait() }()
	for len(ended) == 0 {
		if marker, _ := quarantine.Read(root); marker != nil && marker.State == quarantine.Pending {
			ts.Check(gate.Process.Kill())
			<-ended
			return
		}
	}
	ts.Fatalf("the gate ended (%v) without the marker having been pending", <-ended)
}
