package git

import (
	"os/exec"
	"slices"
	"syscall"
)

// endWithParent keeps git from changing a work tree after we were killed.
// Linux sends the signal once for each of our threads, and a git that catches SIGTERM in two of its own at once may spin for ever.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	// A sync mends a lock that is left in a mirror, but nothing would mend one on a user's own config. This command has one thread.
	if slices.Contains(cmd.Args, "config") {
		cmd.SysProcAttr.Pdeathsig = syscall.SIGTERM
	}
}
