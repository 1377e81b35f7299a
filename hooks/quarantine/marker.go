// Package quarantine reads, verifies and writes the marker that says which
// bytes of a mirror may be indexed.
//
// An indexer calls [Check], or [Verify] to compare the whole tree too, and takes
// a file only if [Marker.Clears] accepts the hash of the bytes that it read. Any
// error means "not cleared". From a file that it takes, it leaves out the passage
// of each finding that has Withhold set. A gate calls [Begin] and [Update.Finish];
// a person's decisions go through [Decide] and [Revoke].
//
// Every root is the top folder of a work tree. Functions are safe for concurrent
// use, across processes too. Paths in a marker are a stranger's text, unescaped.
package quarantine

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/rules"
)

// State is the verdict on a whole work tree.
type State string

const (
	// Pending means that a scan began and has not finished.
	Pending State = "pending"
	// Cleared means that no finding quarantines the mirror.
	Cleared State = "cleared"
	// Quarantined means that a blocking finding waits for a person.
	Quarantined State = "quarantined"
	// Released means that a person accepted every such finding.
	Released State = "released"
)

// FileStatus says whether one file may be indexed.
type FileStatus string

const (
	// FileCleared may be indexed, if its hash is still the marker's.
	FileCleared FileStatus = "cleared"
	// FileWithheld lies in a quarantined mirror, has a blocking finding that is
	// allowed or excluded, or could not be scanned to its end.
	FileWithheld FileStatus = "withheld"
	// FileSkipped is never served: binary content, an archive, a link or a special file.
	FileSkipped FileStatus = "skipped"
)

// Marker is a certificate for the exact content of one work tree. It holds
// names, hashes and positions, and no text from any file.
type Marker struct {
	State State `json:"state"`
	// Commit was checked out during the scan; it is empty before the first commit.
	Commit string `json:"commit"`
	// Rules is the digest of the rule set.
	Rules     string    `json:"rules"`
	ScannedAt time.Time `json:"scanned_at"`
	// WaitingSince is when the quarantine began. Later scans do not move it, and
	// it is zero once the mirror is cleared or released.
	WaitingSince time.Time `json:"waiting_since,omitzero"`
	Settings     Settings  `json:"settings"`
	// Findings are sorted by path, then by position.
	Findings []Finding `json:"findings"`
	// Files are sorted by path.
	Files []File `json:"files"`

	// predatesPassages is set on a marker last written by a program that knew no
	// withheld passages. Such a program drops them when it revokes a release.
	predatesPassages bool
}

// File is one entry of the work tree.
type File struct {
	// Path is relative to the root, with "/".
	Path string `json:"path"`
	// SHA256 is the [Hash] of the file's bytes or the link's target, and empty for a special file.
	SHA256 string     `json:"sha256"`
	Status FileStatus `json:"status"`
	// Skipped is why the content is not taken for text.
	Skipped string `json:"skipped,omitempty"`
	Link    bool   `json:"link,omitempty"`
	// Incomplete is set when a limit stopped the scan. No release clears such a file.
	Incomplete bool `json:"incomplete,omitempty"`
	// Consults is set if the findings depend on other paths too, such as a script that
	// this file names. It tells a gate when to scan again, and means nothing to a reader.
	Consults string `json:"consults,omitempty"`
}

// Finding is the position of something that the scanner found. Lines and
// columns count from 1; EndLine is inclusive.
type Finding struct {
	Rule        string         `json:"rule"`
	Severity    rules.Severity `json:"severity"`
	Path        string         `json:"path"`
	Line        int            `json:"line"`
	Column      int            `json:"column"`
	EndLine     int            `json:"end_line"`
	Fingerprint string         `json:"fingerprint"`
	// Released is set on a blocking finding that a person accepted.
	Released bool `json:"released,omitempty"`
	// Allowed is set on a blocking finding that withholds its file and does not
	// quarantine: it is under an allow pattern, or Excluded.
	Allowed bool `json:"allowed,omitempty"`
	// Excluded is set, with Allowed, if a person chose to withhold the file.
	Excluded bool `json:"excluded,omitempty"`
	// Withhold is set on a glance whose passage must not be indexed or served,
	// although its file is cleared.
	Withhold bool `json:"withhold,omitempty"`
	// Restored takes the place of Withhold when a person released the passage or
	// the mirror is trusted. The passage is served, with its warning.
	Restored bool `json:"restored,omitempty"`
	// PassageLine and PassageEndLine are the first and last line of the passage.
	// They are set with Withhold or Restored, and cover the finding's own lines.
	PassageLine    int `json:"passage_line,omitempty"`
	PassageEndLine int `json:"passage_end_line,omitempty"`
}

// Hash returns the form in which a marker holds content: hex SHA-256.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// File returns the entry for a path.
func (m *Marker) File(path string) (File, bool) {
	i, ok := slices.BinarySearchFunc(m.Files, path, func(f File, path string) int { return strings.Compare(f.Path, path) })
	if !ok {
		return File{}, false
	}
	return m.Files[i], true
}

// Clears reports whether content with the given [Hash] may be served as path.
func (m *Marker) Clears(path, hash string) bool {
	file, ok := m.File(path)
	return ok && m.passes() && file.Status == FileCleared && file.SHA256 == hash
}

// FindingsIn returns one file's findings. In a cleared file, the passage of each
// that has Withhold set must be left out. The others (glances, released findings,
// any finding of a trusted mirror) should travel with their lines as a warning.
func (m *Marker) FindingsIn(path string) []Finding {
	start, _ := slices.BinarySearchFunc(m.Findings, path, func(f Finding, path string) int { return strings.Compare(f.Path, path) })
	end := start
	for end < len(m.Findings) && m.Findings[end].Path == path {
		end++
	}
	return m.Findings[start:end:end]
}

// Blocking returns the findings that keep the mirror in quarantine.
func (m *Marker) Blocking() []Finding {
	var blocking []Finding
	for _, finding := range m.Findings {
		if m.blocks(finding) {
			blocking = append(blocking, finding)
		}
	}
	return blocking
}

func (m *Marker) blocks(f Finding) bool {
	return f.Severity == rules.Block && !f.Released && !f.Allowed && !m.Settings.Trusted
}

func (m *Marker) passes() bool { return m.State == Cleared || m.State == Released }
