package quarantine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/borrowscan/borrowscan/hooks/internal/worktree"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
)

// Cause is the kind of reason for which a mirror is not cleared.
type Cause string

const (
	// Missing means that no gate has run.
	Missing Cause = "unscanned"
	// Unreadable is a corrupt marker, or one in a newer format.
	Unreadable Cause = "unreadable"
	// Unfinished is a scan that is running, failed or was killed.
	Unfinished Cause = "pending"
	// Stale is a marker for another commit, rule set, settings or content.
	Stale Cause = "stale"
	// Blocked is a current marker in the state [Quarantined].
	Blocked Cause = "quarantined"
)

// NotClearedError says why a mirror may not be indexed. Running the gate mends
// every cause but [Blocked], which needs a person. Any other error of this
// package means that the question could not be answered.
type NotClearedError struct {
	Cause Cause
	// Detail is one line, safe to print.
	Detail string
}

func (e *NotClearedError) Error() string { return string(e.Cause) + ": " + e.Detail }

func notCleared(cause Cause, format string, args ...any) error {
	return &NotClearedError{cause, fmt.Sprintf(format, args...)}
}

// Read returns the marker in whatever state it is, current or not.
func Read(root string) (*Marker, error) {
	repo, err := git.Open(root)
	if err != nil {
		return nil, err
	}
	return read(repo)
}

// Check is the quick test for a search. It succeeds if the marker is cleared or
// released and names the commit that is checked out. It reads no file of the
// work tree, so pass each hit's hash to [Marker.Clears].
//
// With the cause [Blocked] it returns the marker as well as the error.
func Check(root string) (*Marker, error) { return CheckUnder(root, "") }

// CheckUnder is [Check] for a caller that knows the digest of the rules now in
// force: a marker that other rules made is [Stale].
func CheckUnder(root, rulesDigest string) (*Marker, error) {
	repo, err := git.Open(root)
	if err != nil {
		return nil, err
	}
	marker, err := readAtHead(repo, rulesDigest)
	if err != nil {
		return nil, err
	}
	return marker, marker.verdict()
}

// JudgedUnder reports whether the marker holds all that the rules with this digest find.
func (m *Marker) JudgedUnder(rulesDigest string) bool {
	return m.Rules == rulesDigest && !m.predatesPassages
}

// Path returns where a work tree's marker is, or would be.
func Path(root string) (string, error) {
	repo, err := git.Open(root)
	if err != nil {
		return "", err
	}
	return markerPath(repo), nil
}

// Stamp returns a string that changes whenever the answer of [CheckUnder] may, so
// that a caller can keep that answer. It does not read the marker, and is empty
// if there is none or the repository cannot be read: keep nothing then.
func Stamp(root, rulesDigest string) string {
	repo, err := git.Open(root)
	if err != nil {
		return ""
	}
	info, err := os.Lstat(markerPath(repo))
	if err != nil {
		return ""
	}
	head, err := repo.Head()
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%s %s %d %d", head, rulesDigest, info.Size(), info.ModTime().UnixNano())
}

// Verify is the full test: [Check], and the marker must match the rule set, the
// mirror's settings, the releases and every byte of the work tree. A caller that
// does not know the rule set's digest passes "" to leave that comparison out.
//
// With the cause [Blocked] it returns the marker as well as the error.
func Verify(ctx context.Context, root, rulesDigest string) (*Marker, error) {
	repo, err := git.Open(root)
	if err != nil {
		return nil, err
	}
	marker, err := readCurrent(ctx, repo, rulesDigest)
	if err != nil {
		return nil, err
	}
	return marker, marker.verdict()
}

func (m *Marker) verdict() error {
	if m.passes() {
		return nil
	}
	if count := len(m.Blocking()); count > 1 {
		return notCleared(Blocked, "%d blocking findings wait for a person", count)
	}
	return notCleared(Blocked, "1 blocking finding waits for a person")
}

func markerPath(repo *git.Repo) string {
	return filepath.Join(repo.GitDir, "borrowscan", "marker.json")
}

func read(repo *git.Repo) (*Marker, error) {
	if info, err := os.Lstat(markerPath(repo)); errors.Is(err, fs.ErrNotExist) {
		return nil, notCleared(Missing, "there is no marker")
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, notCleared(Unreadable, "the marker is not a regular file")
	}
	content, err := os.ReadFile(markerPath(repo))
	if err != nil {
		return nil, err
	}
	return decodeMarker(content)
}

func readAtHead(repo *git.Repo, rulesDigest string) (*Marker, error) {
	marker, err := read(repo)
	if err != nil {
		return nil, err
	}
	if marker.State == Pending {
		return nil, notCleared(Unfinished, "a scan began and has not finished")
	}
	head, err := repo.Head()
	if err != nil {
		return nil, err
	}
	if head != marker.Commit {
		return nil, notCleared(Stale, "another commit is checked out than the one scanned")
	}
	if rulesDigest != "" && !marker.JudgedUnder(rulesDigest) {
		return nil, notCleared(Stale, "the rules have changed since the scan")
	}
	return marker, nil
}

// readCurrent returns a marker that is true of the work tree, whatever its verdict.
func readCurrent(ctx context.Context, repo *git.Repo, rulesDigest string) (*Marker, error) {
	marker, err := readAtHead(repo, rulesDigest)
	if err != nil {
		return nil, err
	}
	settings, remote, err := readConfig(repo)
	if err != nil {
		return nil, err
	}
	if !settings.equal(marker.Settings) {
		return nil, notCleared(Stale, "the mirror's settings have changed since the scan")
	}
	if err := marker.compareDecisions(remote); err != nil {
		return nil, err
	}
	if err := marker.compareTree(ctx, repo.Root); err != nil {
		return nil, err
	}
	return marker, nil
}

func (m *Marker) compareDecisions(r remote) error {
	relied := m.reliedOn()
	if len(relied) == 0 {
		return nil
	}
	decided, err := r.answers()
	if err != nil {
		return err
	}
	for fingerprint, answer := range relied {
		if decided[fingerprint] != answer {
			return notCleared(Stale, "a release has been revoked since the scan")
		}
	}
	return nil
}

func (m *Marker) compareTree(ctx context.Context, root string) error {
	present, err := worktree.Map(ctx, root, func(item worktree.Item) File {
		return File{Path: item.Path, SHA256: item.SHA256, Link: item.Kind == tree.Link}
	})
	if err != nil {
		return err
	}
	stale := func(file File, change string) error {
		return notCleared(Stale, "%s was %s since the scan", quote.Datamark(quote.Excerpt(file.Path)), change)
	}
	for i, file := range present {
		switch {
		case i == len(m.Files) || file.Path < m.Files[i].Path:
			return stale(file, "added")
		case file.Path > m.Files[i].Path:
			return stale(m.Files[i], "removed")
		case !file.sameContent(m.Files[i]):
			return stale(file, "changed")
		}
	}
	if len(present) < len(m.Files) {
		return stale(m.Files[len(present)], "removed")
	}
	return nil
}

func (f File) sameContent(other File) bool {
	return f.Path == other.Path && f.SHA256 == other.SHA256 && f.Link == other.Link
}
