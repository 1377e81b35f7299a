//go:build !unix

package git

import (
	"io/fs"
	"os/exec"
)

func detach(*exec.Cmd) {}

func ownedByAnother(fs.FileInfo) bool { return false }
