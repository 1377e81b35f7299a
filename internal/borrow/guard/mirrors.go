package guard

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/git"
)

func markerFolder(root string) string { return filepath.Join(root, ".git", "borrowscan") }

// mirrorRoot returns the top of the mirror, or of any other gated clone, that holds a path.
func (j *judgement) mirrorRoot(path string) string {
	if mirrors := j.places.Mirrors; covers(mirrors, path) && len(path) > len(mirrors)+1 {
		tag, _, _ := strings.Cut(path[len(mirrors)+1:], separator)
		root := filepath.Join(mirrors, tag)
		if info, err := os.Stat(root); err == nil && info.IsDir() && exists(filepath.Join(root, ".git")) {
			return root
		}
		return ""
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Lstat(filepath.Join(path, ".git")); err == nil {
			// A linked work tree keeps its marker elsewhere.
			if exists(markerFolder(path)) || !info.IsDir() && j.mirror(path).Gated {
				return path
			}
		}
	}
	return ""
}

// mirror is what a marker says.
type mirror struct {
	// Stamp identifies the marker and the commit that a cached copy was made from.
	Stamp string
	Gated bool
	// Refusal is why the mirror is not cleared, or empty.
	Refusal  string
	Withheld []string
}

const (
	cacheVersion = 1
	// minCached is the size from which reading a marker would be most of a call's time.
	minCached = 64 << 10
)

func (j *judgement) mirror(root string) *mirror {
	if j.mirrors[root] == nil {
		j.mirrors[root] = j.cachedMirror(root)
	}
	return j.mirrors[root]
}

// cachedMirror keeps the few facts of a large marker. A copy that is stale, damaged or of another format is made again.
func (j *judgement) cachedMirror(root string) *mirror {
	stamp := stampOf(root)
	if stamp == "" || j.places.Cache == "" {
		return j.readMirror(root)
	}
	path := filepath.Join(j.places.Cache, "mirror-"+quarantine.Hash([]byte(root))+".json")
	m := &mirror{}
	if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, m) == nil && m.Stamp == stamp {
		return m
	}
	m = j.readMirror(root)
	m.Stamp = stamp
	// JSON would garble a name that is not UTF-8, and a refusal may have a cause that passes.
	if content, err := json.Marshal(m); err == nil && m.Refusal != string(quarantine.Unreadable) && utf8.ValidString(strings.Join(m.Withheld, "")) {
		_ = atomicfile.Write(path, content, 0o600) // without the copy the next call is only slower
	}
	return m
}

// stampOf returns what changes whenever a mirror's verdict may. It is empty for a small marker.
func stampOf(root string) string {
	info, err := os.Lstat(filepath.Join(markerFolder(root), "marker.json"))
	if err != nil || info.Size() < minCached {
		return ""
	}
	repo, err := git.Open(root)
	if err != nil {
		return ""
	}
	head, err := repo.Head()
	if err != nil {
		return ""
	}
	return fmt.Sprint(cacheVersion, info.Size(), info.ModTime().UnixNano(), " ", head)
}

func (j *judgement) readMirror(root string) *mirror {
	marker, err := quarantine.Check(root)
	notCleared, known := errors.AsType[*quarantine.NotClearedError](err)
	m := &mirror{Gated: err == nil || known && notCleared.Cause != quarantine.Missing}
	if known && notCleared.Cause == quarantine.Stale && !covers(j.places.Mirrors, root) {
		// A clone that the user commits to goes stale with each commit. Its last verdict stands.
		if marker, err = quarantine.Read(root); err == nil && marker.State == quarantine.Quarantined {
			err = notCleared
		}
	}
	switch {
	case err != nil && known:
		m.Refusal = string(notCleared.Cause)
	case err != nil:
		m.Refusal = string(quarantine.Unreadable)
	default:
		for _, f := range marker.Files {
			if f.Status == quarantine.FileWithheld {
				m.Withheld = append(m.Withheld, filepath.Join(root, f.Path))
			}
		}
	}
	return m
}
