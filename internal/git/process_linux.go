package git

import "syscall"

// endWithParent keeps git from changing a work tree after we were killed.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGTERM }
