package git

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

func detach(*exec.Cmd) {}

// ownedByAnother is also true where the owner cannot be told, as on FAT: git then decides.
func ownedByAnother(path string) bool {
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil || descriptor == nil {
		return true
	}
	owner, _, err := descriptor.Owner()
	if err != nil || owner == nil {
		return true
	}
	me, err := windows.GetCurrentProcessToken().GetTokenUser()
	return err != nil || !owner.Equals(me.User.Sid)
}
