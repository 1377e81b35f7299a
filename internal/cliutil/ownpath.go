package cliutil

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// OwnPath is the absolute path by which a hook calls this program. It prefers the
// name on PATH to the file behind it, which a package manager replaces at each upgrade.
func OwnPath(name string) (string, error) {
	own, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find this program's own path: %w", err)
	}
	if onPath, err := exec.LookPath(name); err == nil && filepath.IsAbs(onPath) {
		if target, _ := filepath.EvalSymlinks(onPath); target == own {
			return onPath, nil
		}
	}
	return own, nil
}
