package guard

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const (
	separator = string(filepath.Separator)
	maxLinks  = 64
	// maxPath is longer than any path that a system opens.
	maxPath = 4096
)

// absolute joins without cleaning, since ".." after a link goes up from the link's target.
func absolute(name, dir, home string) string {
	name = filepath.FromSlash(native(name))
	switch {
	case name == "~" || strings.HasPrefix(name, "~"+separator):
		return home + name[1:]
	case filepath.IsAbs(name) || strings.HasPrefix(name, separator):
		return name
	}
	return dir + separator + name
}

// native returns a path as this system spells it.
func native(name string) string {
	if runtime.GOOS == "windows" {
		return withDriveLetter(name)
	}
	return name
}

// withDriveLetter turns Git Bash's /c/Users, and Cygwin's /cygdrive/c/Users, into C:/Users.
func withDriveLetter(name string) string {
	rest, rooted := strings.CutPrefix(strings.TrimPrefix(name, "/cygdrive"), "/")
	drive, rest, _ := strings.Cut(rest, "/")
	if drive = strings.ToUpper(drive); !rooted || len(drive) != 1 || drive < "A" || drive > "Z" {
		return name
	}
	return drive + ":/" + rest
}

// realPath follows every link in a path, even to a file that does not exist yet.
func realPath(name string) string {
	// These lead to whichever process asks.
	if clean := filepath.Clean(name); within(clean, "/dev/fd") || strings.HasPrefix(clean, "/dev/std") {
		return clean
	}
	volume := filepath.VolumeName(name)
	resolved, rest := volume+separator, name[len(volume):]
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, separator)
		next := filepath.Join(resolved, part)
		target, err := os.Readlink(next)
		if err != nil || links > maxLinks {
			resolved = next
			continue
		}
		links++
		if filepath.IsAbs(target) {
			volume = filepath.VolumeName(target)
			resolved, target = volume+separator, target[len(volume):]
		}
		rest = target + separator + rest
	}
	return resolved
}

// fold spells a path as a file system that ignores case and Unicode's forms reads it.
func fold(name string) string { return norm.NFC.String(strings.ToLower(filepath.ToSlash(name))) }

// below returns the rest of a name that is folder or lies below it. "é" is the same in one code point or two.
func below(name, folder string) (rest string, found bool) {
	rest, found = strings.CutPrefix(norm.NFC.String(name), norm.NFC.String(strings.TrimSuffix(folder, separator)))
	rest, inside := strings.CutPrefix(rest, separator)
	isFolder := rest == ""
	return rest, folder != "" && found && (inside || isFolder)
}

func within(name, folder string) bool {
	_, found := below(name, folder)
	return found
}

func withinAny(name string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return within(name, folder) })
}

// covers is within for a prohibition, which a change of case must not get around.
func covers(folder, name string) bool { return within(strings.ToLower(name), strings.ToLower(folder)) }

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
