package guard

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// stateVersion is the version of a state record.
const stateVersion = 1

// Store is the folder that remembers conversations. Each has one file that is only
// appended to, so parallel calls need no lock and nothing can take a taint back.
type Store string

type record struct {
	Version int      `json:"version"`
	Taint   string   `json:"taint,omitempty"`
	Hosts   []string `json:"hosts,omitempty"`
}

func (s Store) path(id string) string {
	return filepath.Join(string(s), fmt.Sprintf("%x.jsonl", sha256.Sum256([]byte(id))))
}

// Load returns a conversation, and whether the store has seen it. A damaged record counts as a taint.
func (s Store) Load(id string) (conversation Conversation, seen bool, err error) {
	content, err := os.ReadFile(s.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return Conversation{}, false, nil
	} else if err != nil {
		return Conversation{}, false, fmt.Errorf("reading the guard's state: %w", err)
	}
	for line := range bytes.Lines(content) {
		var r record
		if json.Unmarshal(line, &r) != nil || r.Version < 1 {
			r = record{Taint: "has a damaged record, so it may have read borrowed text"}
		}
		if r.Version > stateVersion {
			return Conversation{}, true, fmt.Errorf("the guard's state has format %d and this program reads format %d: upgrade borrow", r.Version, stateVersion)
		}
		conversation.learn(r)
	}
	return conversation, len(content) > 0, nil
}

func (c *Conversation) learn(r record) {
	if c.Taint == "" {
		c.Taint = r.Taint
	}
	for _, host := range r.Hosts {
		if !slices.Contains(c.Hosts, host) {
			c.Hosts = append(c.Hosts, host)
		}
	}
}

// Add records more about a conversation.
func (s Store) Add(id string, news Conversation) error {
	line, err := json.Marshal(record{stateVersion, news.Taint, news.Hosts})
	if err == nil {
		err = appendLine(s.path(id), line)
	}
	if err != nil {
		return fmt.Errorf("writing the guard's state: %w", err)
	}
	return nil
}

func appendLine(path string, line []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}
