package evidence

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/ignore"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// snapshotFormat opens what is hashed, so that a new way to hash never equals an old one.
const snapshotFormat = "borrow snapshot 1\n"

// snapshot fixes what a folder held at one moment. It keeps hashes, not content.
type snapshot struct {
	hash string
	// files are sorted by path.
	files []file
	// repositories are the folders, relative to the root, that hold a ".git".
	repositories []string
}

// file is one name in a snapshot. Its Err is why it could not be read.
type file struct {
	tree.Entry
	size int
	hash string
	// scanned is set by the first call that needs it.
	scanned *scanner.Result
}

// takeSnapshot hashes the files that the allowlist admits; an empty one admits all.
func takeSnapshot(ctx context.Context, root *tree.Root, allow []string) (*snapshot, error) {
	allowlist, err := ignore.New(allow)
	if err != nil {
		return nil, fmt.Errorf("the allowlist: %w", err)
	}
	s := &snapshot{}
	entries, err := root.List(ctx, ".", func(entry tree.Entry) bool {
		if strings.EqualFold(path.Base(entry.Path), ".git") {
			s.repositories = append(s.repositories, path.Dir(entry.Path))
			return true
		}
		return entry.Kind != tree.Dir && len(allow) > 0 && !allowlist.Match(entry.Path, false)
	})
	if err != nil {
		return nil, err
	}
	s.files = make([]file, len(entries))
	err = root.ReadEach(ctx, entries, func(i int, content []byte, err error) {
		s.files[i] = file{Entry: entries[i], size: len(content), hash: quarantine.Hash(content)}
		s.files[i].Err = err
	})
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	fmt.Fprint(digest, snapshotFormat)
	for _, f := range s.files {
		fmt.Fprintf(digest, "%d %t %s %s\x00", f.Kind, f.Err == nil, f.hash, f.Path)
	}
	s.hash = fmt.Sprintf("%x", digest.Sum(nil))
	return s, nil
}

// find returns the file with exactly this name. A name that the snapshot lacks is never opened.
func (s *snapshot) find(name string) (*file, error) {
	if f, ok := s.lookUp(name); ok {
		return f, nil
	}
	if len(s.below(name)) > 0 {
		return nil, refuse(name, "it is a folder: list it")
	}
	return nil, refuse(name, "it is not in the snapshot: it is outside the folder or the allowlist, behind a link, or did not exist")
}

func (s *snapshot) lookUp(name string) (*file, bool) {
	i, found := slices.BinarySearchFunc(s.files, path.Clean(name), func(f file, name string) int { return strings.Compare(f.Path, name) })
	if !found {
		return nil, false
	}
	return &s.files[i], true
}

// below returns the files at or under a path; "" and "." mean all.
func (s *snapshot) below(name string) []*file {
	name = path.Clean(name)
	var files []*file
	for i, f := range s.files {
		if name == "." || f.Path == name || strings.HasPrefix(f.Path, name+"/") {
			files = append(files, &s.files[i])
		}
	}
	return files
}
