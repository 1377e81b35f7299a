package hooks

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
)

const bitsPerPath = 4

// pathFilter is a Bloom filter of the paths that one file's result depends on. The
// paths themselves are that file's text, which a marker never holds. The filter
// may claim a path that is not in it, which costs one needless scan.
type pathFilter [2]uint64

// filterOf ignores case, as some file systems do.
func filterOf(paths ...string) pathFilter {
	var filter pathFilter
	for _, path := range paths {
		sum := sha256.Sum256([]byte(strings.ToLower(path)))
		for _, b := range sum[:bitsPerPath] {
			filter[b/64%2] |= 1 << (b % 64)
		}
	}
	return filter
}

func (f pathFilter) holds(other pathFilter) bool {
	return f[0]&other[0] == other[0] && f[1]&other[1] == other[1]
}

// String is the form of File.Consults, which is empty for a file that consults none.
func (f pathFilter) String() string {
	if f == (pathFilter{}) {
		return ""
	}
	return hex.EncodeToString(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, f[0]), f[1]))
}

// changes are the entries that have changed, appeared or vanished between two markers.
type changes struct {
	paths []pathFilter
	// ofLink is set if one is or was a link, which changes the answer for every path below it.
	ofLink bool
}

func changesBetween(before, after []quarantine.File) changes {
	var c changes
	note := func(files []quarantine.File, other *quarantine.Marker) {
		for _, file := range files {
			if twin, ok := other.File(file.Path); !ok || twin.SHA256 != file.SHA256 || twin.Link != file.Link {
				c.paths, c.ofLink = append(c.paths, filterOf(file.Path)), c.ofLink || file.Link
			}
		}
	}
	note(before, &quarantine.Marker{Files: after})
	note(after, &quarantine.Marker{Files: before})
	return c
}

// touch reports whether a result with this File.Consults may no longer hold.
func (c changes) touch(consults string) bool {
	if consults == "" {
		return false
	}
	bits, err := hex.DecodeString(consults)
	if err != nil || len(bits) != binary.Size(pathFilter{}) || c.ofLink {
		return true
	}
	filter := pathFilter{binary.BigEndian.Uint64(bits), binary.BigEndian.Uint64(bits[8:])}
	return slices.ContainsFunc(c.paths, filter.holds)
}
