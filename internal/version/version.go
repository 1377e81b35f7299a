// Package version tells which build of the programs this is.
package version

import (
	"runtime"
	"runtime/debug"
)

// release is set by the linker for release archives:
// -X github.com/borrowscan/borrowscan/internal/version.release=v1.2.3
var release string

// Number returns the release, or else the module version that Go stamped on the build.
func Number() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// String returns the version with its commit, if known, toolchain and platform.
func String() string {
	commit := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = "commit " + setting.Value[:min(12, len(setting.Value))] + ", "
			}
		}
	}
	return Number() + " (" + commit + runtime.Version() + ", " + runtime.GOOS + "/" + runtime.GOARCH + ")"
}
