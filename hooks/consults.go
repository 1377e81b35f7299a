package hooks

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
)

// pathFilter is a Bloom filter of the paths that one file's result depends on. The
// paths themselves are that file's text, which a marker never holds. The filter
// may claim a path that is not in it, which costs one needless scan.
type pathFilter []byte

// A filter grows with its paths, since a full one would have its file scanned again after any change.
const pathsPerWord, fewestWords, mostWords = 4, 2, 256

// wordSize is the bytes in a word of a filter.
const wordSize = 8

// pathKey holds the bits that stand for one path, before they are cut to a filter's size.
type pathKey [4]uint16

// keyOf ignores case, as some file systems do.
func keyOf(path string) (key pathKey) {
	sum := sha256.Sum256([]byte(strings.ToLower(path)))
	for i := range key {
		key[i] = uint16(sum[i]) | uint16(sum[len(key)+i])<<8
	}
	return key
}

func filterOf(paths ...string) pathFilter {
	if len(paths) == 0 {
		return nil
	}
	filter := make(pathFilter, wordSize*min(mostWords, max(fewestWords, len(paths)/pathsPerWord)))
	for _, path := range paths {
		for _, bit := range keyOf(path) {
			filter[filter.byteOf(bit)] |= 1 << (bit % 8)
		}
	}
	return filter
}

// byteOf counts as markers spell a filter: in words that have their highest byte first.
func (f pathFilter) byteOf(bit uint16) int { return (int(bit/8) ^ (wordSize - 1)) % len(f) }

func (f pathFilter) holds(key pathKey) bool {
	return !slices.ContainsFunc(key[:], func(bit uint16) bool { return f[f.byteOf(bit)]&(1<<(bit%8)) == 0 })
}

// String is the form of File.Consults, which is empty for a file that consults none.
func (f pathFilter) String() string { return hex.EncodeToString(f) }

// changes are the entries that have changed, appeared or vanished between two markers.
type changes struct {
	paths []pathKey
	// ofLink is set if one is or was a link, which changes the answer for every path below it.
	ofLink bool
}

func changesBetween(before, after []quarantine.File) changes {
	var c changes
	note := func(files []quarantine.File, other *quarantine.Marker) {
		for _, file := range files {
			if twin, ok := other.File(file.Path); !ok || twin.SHA256 != file.SHA256 || twin.Link != file.Link {
				c.paths, c.ofLink = append(c.paths, keyOf(file.Path)), c.ofLink || file.Link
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
	if err != nil || len(bits)%wordSize != 0 || len(bits) < wordSize*fewestWords || c.ofLink {
		return true
	}
	return slices.ContainsFunc(c.paths, pathFilter(bits).holds)
}
