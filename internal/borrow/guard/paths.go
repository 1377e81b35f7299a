package guard

import (
	"os"
	"path/filepath"
	"strings"
)

const (
	separator = string(filepath.Separator)
	maxLinks  = 64
	// maxPath is longer than any path that a system opens.
	maxPath = 4096
)

// absolute joins without cleaning, since ".." after a link goes up from the link's target.
func absolute(name, dir, home string) string {
	name = filepath.FromSlash(name)
	switch {
	case name == "~" || strings.HasPrefix(name, "~"+separator):
		return home + name[1:]
	case filepath.IsAbs(name) || strings.HasPrefix(name, separator):
		return name
	}
	return dir + separator + name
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

// fold spells a path as a file system that ignores case reads it.
func fold(name string) string { return strings.ToLower(filepath.ToSlash(name)) }

// within reports whether name is folder or lies below it.
func within(name, folder string) bool {
	rest, found := strings.CutPrefix(name, strings.TrimSuffix(folder, separator))
	return folder != "" && found && (rest == "" || strings.HasPrefix(rest, separator))
}

// covers is within for a prohibition, which a change of case must not get around.
func covers(folder, name string) bool { return within(strings.ToLower(name), strings.ToLower(folder)) }

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
