package quarantine

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/rules"
)

const markerVersion = 1

// storedMarker is marker.json. JSON cannot hold a name that is not UTF-8, so
// such an entry carries its exact bytes in path_hex as well.
type storedMarker struct {
	Version int `json:"version"`
	Marker
	// Passages says that the writer marked the passages to withhold.
	Passages bool            `json:"passages,omitempty"`
	Findings []storedFinding `json:"findings"`
	Files    []storedFile    `json:"files"`
}

type storedFile struct {
	File
	PathHex string `json:"path_hex,omitempty"`
}

type storedFinding struct {
	Finding
	PathHex string `json:"path_hex,omitempty"`
}

func encodeMarker(m *Marker) ([]byte, error) {
	stored := storedMarker{markerVersion, *m, !m.predatesPassages, make([]storedFinding, len(m.Findings)), make([]storedFile, len(m.Files))}
	for i, finding := range m.Findings {
		stored.Findings[i] = storedFinding{finding, pathHex(finding.Path)}
	}
	for i, file := range m.Files {
		stored.Files[i] = storedFile{file, pathHex(file.Path)}
	}
	if stored.Settings.Allow == nil {
		stored.Settings.Allow = []string{}
	}
	content, err := json.Marshal(stored)
	return append(escapeWords(content), '\n'), err
}

// escapeWords spells every space and non-ASCII character of compact JSON as an
// escape. A file's name can be a sentence aimed at whoever prints the marker.
func escapeWords(content []byte) []byte {
	var out []byte
	for {
		i := slices.IndexFunc(content, func(b byte) bool { return b <= ' ' || b > '~' })
		if i < 0 && out == nil {
			return content
		} else if i < 0 {
			return append(out, content...)
		}
		r, size := utf8.DecodeRune(content[i:])
		out, content = append(out, content[:i]...), content[i+size:]
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
}

func pathHex(path string) string {
	if utf8.ValidString(path) {
		return ""
	}
	return hex.EncodeToString([]byte(path))
}

func exactPath(path, pathHex string) string {
	if pathHex == "" {
		return path
	}
	exact, err := hex.DecodeString(pathHex)
	if err != nil {
		return "" // refused by validPath
	}
	return string(exact)
}

func decodeMarker(content []byte) (*Marker, error) {
	var stored storedMarker
	err := json.Unmarshal(content, &stored)
	switch {
	case stored.Version > markerVersion:
		return nil, notCleared(Unreadable, "the marker has format %d and this program reads format %d: upgrade borrowscan", stored.Version, markerVersion)
	case err != nil:
		return nil, notCleared(Unreadable, "the marker is corrupt: it is not the JSON that a gate writes")
	case stored.Version != markerVersion || stored.Files == nil || stored.Findings == nil:
		return nil, notCleared(Unreadable, "the marker is corrupt: its version, files or findings are missing")
	}
	m := &stored.Marker
	m.predatesPassages = !stored.Passages
	if m.predatesPassages && m.State == Quarantined {
		m.WaitingSince = m.ScannedAt // the earliest time that such a marker proves
	}
	m.Files, m.Findings = make([]File, len(stored.Files)), make([]Finding, len(stored.Findings))
	for i, file := range stored.Files {
		m.Files[i] = file.File
		m.Files[i].Path = exactPath(file.Path, file.PathHex)
	}
	for i, finding := range stored.Findings {
		m.Findings[i] = finding.Finding
		m.Findings[i].Path = exactPath(finding.Path, finding.PathHex)
	}
	if err := m.validate(); err != nil {
		return nil, notCleared(Unreadable, "the marker is corrupt: %v", err)
	}
	return m, nil
}

// validate refuses a marker that no gate would have written.
func (m *Marker) validate() error {
	if m.State == Pending && len(m.Files)+len(m.Findings) == 0 {
		return nil
	}
	if m.Rules == "" {
		return errors.New("it names no rule set")
	}
	for i, file := range m.Files {
		if !validPath(file.Path) || i > 0 && m.Files[i-1].Path >= file.Path {
			return errors.New("a path is malformed or out of order")
		}
		if file.Skipped == "" && (file.Link || len(file.SHA256) != len(emptyHash)) {
			return errors.New("a scanned file has no hash")
		}
	}
	for i, finding := range m.Findings {
		if _, ok := m.File(finding.Path); !ok || i > 0 && m.Findings[i-1].Path > finding.Path {
			return errors.New("a finding is in no file or out of order")
		}
		if finding.Severity != rules.Block && finding.Severity != rules.Glance {
			return errors.New("a finding has an unknown severity")
		}
		if finding.asksToWithhold() && !finding.passageCoversMatch() {
			return errors.New("a withheld passage does not cover its finding")
		}
	}
	derived := Marker{Settings: m.Settings, Findings: slices.Clone(m.Findings), Files: slices.Clone(m.Files)}
	derived.settle(m.reliedOn())
	if derived.State != m.State || !slices.Equal(derived.Files, m.Files) || !slices.Equal(derived.Findings, m.Findings) {
		return errors.New("its verdict does not follow from its findings")
	}
	return nil
}

var emptyHash = Hash(nil)

// validPath is fs.ValidPath without the demand for UTF-8.
func validPath(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		if name == "" || name == "." || name == ".." {
			return false
		}
	}
	return true
}
