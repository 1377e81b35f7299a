package mirror

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
)

const stateVersion = 1

// Entry is one tag of state.json, in the form that the indexer of
// memory-tools.json reads. Nothing of ours takes it as a verdict.
type Entry struct {
	// Version is in each entry, since every top-level key is taken for a tag.
	Version     int            `json:"version"`
	URL         string         `json:"url"`
	Ref         string         `json:"ref"`
	SHA         string         `json:"sha"`
	Trust       string         `json:"trust"`
	Private     bool           `json:"private"`
	Quarantined bool           `json:"quarantined"`
	Findings    []entryFinding `json:"findings"`
	// The times are Unix seconds, or null for never.
	ScannedAt *seconds `json:"scanned_at"`
	SyncedAt  *seconds `json:"synced_at"`
	CheckedAt *seconds `json:"checked_at"`
	// Error is why the last sync failed, safe to print.
	Error string `json:"error"`
	// Refused is set if a limit was the cause.
	Refused *Refusal `json:"refused,omitempty"`
}

// Refusal is a limit that a remote went past. It is remembered so that each
// later sync need not download as much again to learn the same.
type Refusal struct {
	config.LimitError
	// Of is a digest of the commit, the limits and the patterns.
	Of string `json:"of"`
}

// seconds may have a fraction when the other tool wrote them.
type seconds = float64

func at(t time.Time) *seconds { return new(seconds(t.Unix())) }

type entryFinding struct {
	Rule     string         `json:"rule"`
	Severity rules.Severity `json:"severity"`
	Path     string         `json:"path"`
	Line     int            `json:"line"`
}

// state keeps the keys and tags that it does not know.
type state struct {
	path    string
	entries map[string]map[string]json.RawMessage
	changed bool
}

// loadState starts anew from a corrupt file: every entry follows from a marker.
func loadState(mirrors string) (s *state, corrupt bool, err error) {
	s = &state{path: filepath.Join(mirrors, "state.json")}
	content, err := os.ReadFile(s.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, false, err
	}
	if corrupt = err == nil && json.Unmarshal(content, &s.entries) != nil; s.entries == nil {
		s.entries = map[string]map[string]json.RawMessage{}
	}
	maps.DeleteFunc(s.entries, func(_ string, keys map[string]json.RawMessage) bool { return keys == nil })
	for _, keys := range s.entries {
		var version int
		if json.Unmarshal(keys["version"], &version) == nil && version > stateVersion {
			return nil, false, fmt.Errorf("%s has format %d and this program reads format %d: upgrade borrow", s.path, version, stateVersion)
		}
	}
	s.changed = corrupt
	return s, corrupt, nil
}

// Entries returns what state.json says of each tag.
func Entries(mirrors string) (map[string]Entry, error) {
	s, _, err := loadState(mirrors)
	if err != nil {
		return nil, err
	}
	entries := map[string]Entry{}
	for tag := range s.entries {
		entries[tag] = s.entry(tag)
	}
	return entries, nil
}

// Record writes a new verdict on a mirror into state.json, between two syncs.
func (f *Folder) Record(remote config.Remote, marker *quarantine.Marker) error {
	s, _, err := loadState(f.path)
	if err != nil {
		return err
	}
	s.edit(remote, func(entry *Entry) { entry.judge(marker) })
	return s.save()
}

func (s *state) entry(tag string) Entry {
	var entry Entry
	content, _ := json.Marshal(s.entries[tag])
	_ = json.Unmarshal(content, &entry) // a value of another type is left at its zero
	return entry
}

func (s *state) edit(remote config.Remote, change func(*Entry)) {
	entry := s.entry(remote.Tag)
	if !remote.IsAt(entry.URL) {
		entry = Entry{Ref: remote.Ref}
	}
	entry.Version, entry.URL, entry.Trust, entry.Private = stateVersion, remote.PublicURL(), remote.TrustName(), remote.Private
	entry.Findings = append([]entryFinding{}, entry.Findings...)
	change(&entry)
	keys := s.entries[remote.Tag]
	delete(keys, "refused") // an entry without one would not overwrite it
	content, _ := json.Marshal(entry)
	_ = json.Unmarshal(content, &keys)
	s.entries[remote.Tag], s.changed = keys, true
}

// withdraw tells the other indexer to stay away. It must be saved before a work tree is touched.
func (s *state) withdraw(remote config.Remote) {
	if string(s.entries[remote.Tag]["quarantined"]) != "true" {
		s.edit(remote, func(entry *Entry) { entry.Quarantined = true })
	}
}

func (s *state) record(result Result) {
	s.edit(result.Remote, func(entry *Entry) {
		if entry.Error, entry.Refused = "", result.refusal; result.Err != nil {
			entry.Error = result.Err.Error()
		}
		if result.ref != "" {
			entry.Ref, entry.CheckedAt = result.ref, at(time.Now())
		}
		entry.judge(result.Marker)
	})
}

// judge clears a tag only if no file is withheld, since the other indexer takes a whole work tree or none.
func (e *Entry) judge(marker *quarantine.Marker) {
	e.Quarantined, e.Findings, e.ScannedAt = true, []entryFinding{}, nil
	if marker == nil {
		return
	}
	if e.SHA != marker.Commit || e.SyncedAt == nil {
		e.SHA, e.SyncedAt = marker.Commit, at(time.Now())
	}
	e.ScannedAt = at(marker.ScannedAt)
	e.Quarantined = marker.State == quarantine.Quarantined ||
		slices.ContainsFunc(marker.Files, func(f quarantine.File) bool { return f.Status == quarantine.FileWithheld })
	for _, finding := range marker.Findings {
		if finding.Severity == rules.Block && !finding.Released {
			e.Findings = append(e.Findings, entryFinding{finding.Rule, finding.Severity, quotation.Datamark.Path(finding.Path), finding.Line})
		}
	}
}

func (s *state) forget(tag string) {
	if _, ok := s.entries[tag]; ok {
		delete(s.entries, tag)
		s.changed = true
	}
}

func (s *state) save() error {
	if !s.changed {
		return nil
	}
	var content bytes.Buffer
	if err := quote.WriteJSON(&content, s.entries); err != nil {
		return err
	}
	atomicfile.Sweep(s.path)
	err := atomicfile.Write(s.path, content.Bytes(), 0o644)
	s.changed = err != nil
	return err
}
