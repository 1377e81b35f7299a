//go:build unix && !linux

package git

import "syscall"

func endWithParent(*syscall.SysProcAttr) {}
