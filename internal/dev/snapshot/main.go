//go:build dev

// Snapshot writes snapshot.bin into the working directory. "go generate ./..." runs it in rules.
package main

import (
	"fmt"
	"os"

	"github.com/borrowscan/borrowscan/rules"
)

func main() {
	snapshot, err := rules.Snapshot()
	if err == nil {
		err = os.WriteFile("snapshot.bin", snapshot, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "snapshot:", err)
		os.Exit(1)
	}
}
