// Package notice remembers which quarantines have been reported, so that an
// unattended sync reports each once, and runs the user's program to do so.
package notice

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/atomicfile"
)

const logVersion = 1

// Channel is a way of telling someone. Each has a memory of its own, so that a
// failure of one does not repeat the other.
type Channel string

// The channels.
const (
	Quiet   Channel = "quiet"
	Program Channel = "notify"
)

// Log is what has been reported of each tag. Use it only while the mirrors folder is locked.
type Log struct {
	path    string
	told    map[string]map[Channel]string
	changed bool
}

type storedLog struct {
	Version int                           `json:"version"`
	Told    map[string]map[Channel]string `json:"told"`
}

// Load starts anew from a log that it cannot read: the worst that follows is one more report.
func Load(mirrors string) *Log {
	log := &Log{path: filepath.Join(mirrors, ".borrow", "notices.json"), told: map[string]map[Channel]string{}}
	var stored storedLog
	content, err := os.ReadFile(log.path)
	if err == nil && json.Unmarshal(content, &stored) == nil && stored.Version == logVersion && stored.Told != nil {
		log.told = stored.Told
	}
	return log
}

// identity changes when a quarantine begins anew or its findings change, and not with a commit that leaves them be.
func identity(marker *quarantine.Marker) string {
	parts := []string{marker.WaitingSince.UTC().String()}
	for _, finding := range marker.Blocking() {
		parts = append(parts, finding.Fingerprint)
	}
	slices.Sort(parts)
	return quarantine.Hash([]byte(strings.Join(slices.Compact(parts), "\n")))
}

// IsNew reports whether a marker is a quarantine of which the channel has not told.
func (l *Log) IsNew(channel Channel, tag string, marker *quarantine.Marker) bool {
	return marker != nil && marker.State == quarantine.Quarantined && l.told[tag][channel] != identity(marker)
}

// Told notes that the channel has told of a quarantine.
func (l *Log) Told(channel Channel, tag string, marker *quarantine.Marker) {
	if l.told[tag] == nil {
		l.told[tag] = map[Channel]string{}
	}
	l.told[tag][channel], l.changed = identity(marker), true
}

// Ended forgets a tag's quarantine.
func (l *Log) Ended(tag string) {
	if _, ok := l.told[tag]; ok {
		delete(l.told, tag)
		l.changed = true
	}
}

// Save writes the log if it has changed.
func (l *Log) Save() error {
	if !l.changed {
		return nil
	}
	content, err := json.Marshal(storedLog{logVersion, l.told})
	if err != nil {
		return err
	}
	atomicfile.Sweep(l.path)
	err = atomicfile.Write(l.path, append(content, '\n'), 0o600)
	l.changed = err != nil
	return err
}
