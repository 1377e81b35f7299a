package guard

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
)

// stateVersion is the version of a state record.
const stateVersion = 1

// Store is the folder that remembers conversations. Each has one file that is only
// appended to, so parallel calls need no lock and nothing can take a taint back.
type Store string

const damaged = "has a damaged record, so it may have read borrowed text"

type record struct {
	Version   int      `json:"version"`
	Taint     string   `json:"taint,omitempty"`
	Hosts     []string `json:"hosts,omitempty"`
	Workspace string   `json:"workspace,omitempty"`
	Root      string   `json:"root,omitempty"`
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
	if len(content) == 0 {
		// A file is never made empty. It counts as unseen, so that the taint gets written down.
		return Conversation{Taint: damaged}, false, nil
	}
	for line := range bytes.Lines(content) {
		var r record
		if json.Unmarshal(line, &r) != nil || r.Version < 1 {
			r = record{Taint: damaged}
		}
		if r.Version > stateVersion {
			return Conversation{}, true, fmt.Errorf("the guard's state has format %d and this program reads format %d: upgrade borrow", r.Version, stateVersion)
		}
		conversation.learn(r)
	}
	return conversation, true, nil
}

func (c *Conversation) learn(r record) {
	if c.Taint == "" {
		c.Taint = r.Taint
	}
	c.Workspace, c.Root = cmp.Or(r.Workspace, c.Workspace), cmp.Or(c.Root, r.Root)
	c.justStarted = r.Workspace != ""
	for _, host := range r.Hosts {
		if !slices.Contains(c.Hosts, host) {
			c.Hosts = append(c.Hosts, host)
		}
	}
}

// Add records more about a conversation.
func (s Store) Add(id string, news Conversation) error {
	line, err := json.Marshal(record{stateVersion, news.Taint, news.Hosts, news.Workspace, news.Root})
	if err == nil {
		err = appendLine(s.path(id), line)
	}
	if err != nil {
		return fmt.Errorf("writing the guard's state: %w", err)
	}
	return nil
}

func appendLine(path string, line []byte) error {
	line = append(line, '\n')
	if !exists(path) && createWith(path, line) == nil {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// createWith makes a file that is whole from its first moment, since a parallel call
// would take an empty one for damaged. It fails if the file is there.
func createWith(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".new-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), path)
}

// adopt returns the id of the conversation that a subagent belongs to, and notes it for the subagent's own subagents.
func (s Store) adopt(subagent, parent string) (root string, err error) {
	above, _, err := s.Load(parent)
	root = cmp.Or(above.Root, parent)
	if err == nil && !exists(s.path(subagent)) {
		err = s.Add(subagent, Conversation{Root: root})
	}
	return root, err
}

// projectID names the record of a workspace. No host's id holds a NUL.
func projectID(workspace string) string { return "project\x00" + fold(workspace) }

// remember is Add for a conversation in a workspace, whose own record says whether any conversation there is tainted.
func (s Store) remember(id, workspace string, news Conversation) error {
	err := s.Add(id, news)
	if news.Taint != "" && !exists(s.path(projectID(workspace))) {
		err = errors.Join(err, s.Add(projectID(workspace), Conversation{Taint: "has had a tainted conversation", Workspace: workspace}))
	}
	return err
}

func (s Store) hasTaintIn(workspace string) (bool, error) {
	project, _, err := s.Load(projectID(workspace))
	return project.Taint != "", err
}

// keptFor is how long the person has to look at what was withheld.
const keptFor = 30 * 24 * time.Hour

func (s Store) keptFolder() string { return filepath.Join(string(s), "withheld") }

// Keep saves withheld text for the person, and returns its path.
func (s Store) Keep(text string) (string, error) {
	if err := os.MkdirAll(s.keptFolder(), 0o700); err != nil {
		return "", err
	}
	entries, _ := os.ReadDir(s.keptFolder()) // what cannot be listed stays
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.Remove(filepath.Join(s.keptFolder(), entry.Name())) // the next call tries again
		}
	}
	sum := sha256.Sum256([]byte(text))
	path := filepath.Join(s.keptFolder(), fmt.Sprintf("%x.txt", sum[:6]))
	return path, atomicfile.Write(path, []byte(text), 0o600)
}
