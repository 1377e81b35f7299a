// Package userdirs finds the user's config and data folders. It creates nothing.
package userdirs

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Config returns a program's config folder: below XDG_CONFIG_HOME, or else
// ~/.config (%AppData% on Windows).
func Config(program string) (string, error) {
	return find(program, "XDG_CONFIG_HOME", "AppData", ".config")
}

// Data returns a program's data folder: below XDG_DATA_HOME, or else
// ~/.local/share (%LocalAppData% on Windows).
func Data(program string) (string, error) {
	return find(program, "XDG_DATA_HOME", "LocalAppData", ".local/share")
}

// find takes absolute paths only: a relative one would let the working
// directory, which may be a mirror, configure us.
func find(program, xdgVariable, windowsVariable, belowHome string) (string, error) {
	if base := os.Getenv(xdgVariable); filepath.IsAbs(base) {
		return filepath.Join(base, program), nil
	}
	if base := os.Getenv(windowsVariable); runtime.GOOS == "windows" && filepath.IsAbs(base) {
		return filepath.Join(base, program), nil
	}
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return "", fmt.Errorf("cannot find your folders: set HOME or %s to an absolute path", xdgVariable)
	}
	return filepath.Join(home, belowHome, program), nil
}
