//go:build dev

package main

import (
	"os"
	"syscall"
)

func peakMegabytes(state *os.ProcessState) int64 {
	return state.SysUsage().(*syscall.Rusage).Maxrss >> 10
}
