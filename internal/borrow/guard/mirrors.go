package guard

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/atomicfile"
)

// markerFolder returns the folder of a work tree's marker, or "" if there is no repository.
func markerFolder(root string) string {
	if root == "" {
		return ""
	}
	path, err := quarantine.Path(root)
	if err != nil {
		return ""
	}
	return filepath.Dir(path)
}

// mirrorRoot returns the top of the mirror, or of any other gated clone, that holds a path.
func (j *judgement) mirrorRoot(path string) string {
	if mirrors := j.places.Mirrors; covers(mirrors, path) && !covers(path, mirrors) {
		tag := strings.Split(path, separator)[strings.Count(strings.TrimSuffix(mirrors, separator), separator)+1]
		root := filepath.Join(mirrors, tag)
		if info, err := os.Stat(root); err == nil && info.IsDir() && exists(filepath.Join(root, ".git")) {
			return root
		}
		return ""
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if j.isGated(path) {
			return path
		}
	}
	return ""
}

func (j *judgement) isGated(folder string) bool {
	gated, known := j.gated[folder]
	if !known {
		gated = exists(filepath.Join(folder, ".git")) && exists(markerFolder(folder))
		j.gated[folder] = gated
	}
	return gated
}

// exportRoot returns the top of the copy that "borrowscan export" made, if one holds a path.
func (j *judgement) exportRoot(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, known := j.exports[path]; !known {
			j.exports[path] = exists(filepath.Join(path, ".borrowscan-export"))
		}
		if j.exports[path] {
			return path
		}
	}
	return ""
}

// isBorrowed tells one of borrow's mirrors from a gated clone of the user's.
func (j *judgement) isBorrowed(root string) bool { return covers(j.places.Mirrors, root) }

// regate is the command that scans a mirror again.
func (j *judgement) regate(root string) string {
	if j.isBorrowed(root) {
		return "borrow sync"
	}
	return "borrowscan gate"
}

// servedBy is the command that gives a mirror's file without its withheld passages.
func (j *judgement) servedBy(root string) string {
	if j.isBorrowed(root) {
		return "borrow show " + filepath.Base(root) + " PATH"
	}
	return "borrowscan export"
}

// mirror is what a marker says.
type mirror struct {
	// Stamp identifies the marker, the commit and the rules that a cached copy was made from.
	Stamp string
	// Refusal is why the mirror is not cleared, or empty.
	Refusal quarantine.Cause
	// Withheld are the files that may not be read, and WithheldInPart those that have a passage withheld.
	Withheld, WithheldInPart []string
}

const (
	cacheVersion = "2 "
	// minCached is the size from which reading a marker would be most of a call's time.
	minCached = 64 << 10
)

func (j *judgement) mirror(root string) *mirror {
	if j.mirrors[root] == nil {
		// Without the rules, nobody can say that the marker is current.
		j.mirrors[root] = &mirror{Refusal: "the scanner's rules do not load"}
		if set, err := j.places.Rules(); err == nil {
			j.mirrors[root] = j.cachedMirror(root, set.Digest())
		}
	}
	return j.mirrors[root]
}

// cachedMirror keeps the few facts of a large marker. A copy that is stale, damaged or of another format is made again.
func (j *judgement) cachedMirror(root, digest string) *mirror {
	stamp := quarantine.Stamp(root, digest)
	if stamp == "" || j.places.Store == "" || !hasLargeMarker(root) {
		return j.readMirror(root, digest)
	}
	path := filepath.Join(string(j.places.Store), "mirror-"+quarantine.Hash([]byte(root))+".json")
	m := &mirror{}
	if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, m) == nil && m.Stamp == cacheVersion+stamp {
		return m
	}
	m = j.readMirror(root, digest)
	m.Stamp = cacheVersion + stamp
	// JSON would garble a name that is not UTF-8, and an unreadable marker may have a cause that passes.
	names := strings.Join(slices.Concat(m.Withheld, m.WithheldInPart), "")
	if content, err := json.Marshal(m); err == nil && m.Refusal != quarantine.Unreadable && utf8.ValidString(names) {
		_ = atomicfile.Write(path, content, 0o600) // without the copy the next call is only slower
	}
	return m
}

func hasLargeMarker(root string) bool {
	path, _ := quarantine.Path(root) // without a path there is nothing to stat
	info, err := os.Lstat(path)
	return err == nil && info.Size() >= minCached
}

func (j *judgement) readMirror(root, digest string) *mirror {
	marker, err := quarantine.CheckUnder(root, digest)
	cause := causeOf(err)
	if cause == quarantine.Stale && !j.isBorrowed(root) {
		// A clone that the user commits to goes stale with each commit. Its last verdict stands, until the rules change.
		if marker, err = quarantine.Read(root); err == nil && marker.State != quarantine.Quarantined && marker.JudgedUnder(digest) {
			cause = ""
		}
	}
	m := &mirror{Refusal: cause}
	if cause != "" {
		return m
	}
	for _, f := range marker.Files {
		if f.Status == quarantine.FileWithheld {
			m.Withheld = append(m.Withheld, filepath.Join(root, f.Path))
		}
	}
	for _, f := range marker.Findings {
		if f.Withhold {
			m.WithheldInPart = append(m.WithheldInPart, filepath.Join(root, f.Path))
		}
	}
	m.WithheldInPart = slices.Compact(m.WithheldInPart)
	return m
}

func causeOf(err error) quarantine.Cause {
	if notCleared, known := errors.AsType[*quarantine.NotClearedError](err); known {
		return notCleared.Cause
	} else if err != nil {
		return quarantine.Unreadable
	}
	return ""
}
