//go:build unix && !linux

package git

import "os/exec"

func endWithParent(*exec.Cmd) {}
