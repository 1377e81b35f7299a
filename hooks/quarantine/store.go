package quarantine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/userdirs"
)

const releasesVersion = 1

// storedDecisions is one file of one remote. Files of its own keep a sync of many
// mirrors linear, and keep damage to one remote.
type storedDecisions struct {
	Version  int              `json:"version"`
	Remote   string           `json:"remote"`
	Releases []storedDecision `json:"releases,omitzero"`
	Withheld []storedDecision `json:"withheld,omitzero"`
}

type storedDecision struct {
	Release
	ImportedBy string `json:"imported_by,omitempty"`
	// Passage is stored as base64, so that printing the file delivers no payload.
	Passage []byte `json:"passage,omitempty"`
}

// shelf is a file that holds one kind of decision. Withheld files have their own,
// which an older program neither takes for acceptances nor drops when it writes.
type shelf struct {
	folder, key string
	withheld    bool
}

func (s shelf) path() string {
	name := Hash([]byte(s.key))[:32]
	if s.withheld {
		name += ".withheld"
	}
	return filepath.Join(s.folder, name+".json")
}

func (s shelf) list(stored *storedDecisions) *[]storedDecision {
	if s.withheld {
		return &stored.Withheld
	}
	return &stored.Releases
}

func (s shelf) read() ([]Decision, error) {
	content, err := os.ReadFile(s.path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the releases: %w", err)
	}
	// A person who mends the file may save it with a byte order mark.
	var stored storedDecisions
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err == nil {
		err = json.Unmarshal(content, &stored)
	}
	if stored.Version > releasesVersion {
		return nil, fmt.Errorf("%s has format %d and this program reads format %d: upgrade borrowscan", s.path(), stored.Version, releasesVersion)
	}
	list := *s.list(&stored)
	if isWhole := stored.Version == releasesVersion && list != nil; err == nil && !isWhole {
		err = errors.New("its version or its releases are missing")
	}
	if err != nil {
		return nil, fmt.Errorf("the releases file %s is corrupt (%w); it was left as it is: mend it or move it away", s.path(), err)
	}
	decisions := make([]Decision, len(list))
	for i, d := range list {
		decisions[i] = Decision{d.Release, s.withheld, d.ImportedBy, string(d.Passage)}
	}
	return decisions, nil
}

// write stores those of the decisions that are of the shelf's kind. It makes no empty file.
func (s shelf) write(decisions []Decision) error {
	list := []storedDecision{}
	for _, d := range decisions {
		if d.Withhold == s.withheld {
			list = append(list, storedDecision{d.Release, d.ImportedBy, []byte(d.Passage)})
		}
	}
	if _, err := os.Lstat(s.path()); len(list) == 0 && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	stored := storedDecisions{Version: releasesVersion, Remote: s.key}
	*s.list(&stored) = list
	content, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	atomicfile.Sweep(s.path())
	return atomicfile.Write(s.path(), append(content, '\n'), 0o600)
}

// store is all the files that may hold a remote's decisions.
type store struct {
	withheld, accepted shelf
	former             []shelf
}

func (r remote) store() (store, error) {
	data, err := userdirs.Data("borrowscan")
	folder := filepath.Join(data, "releases")
	s := store{withheld: shelf{folder, r.key, true}, accepted: shelf{folder, r.key, false}}
	for _, key := range r.formerKeys {
		s.former = append(s.former, shelf{folder, key, false})
	}
	return s, err
}

// decisions returns one decision for each fingerprint, oldest first. Where a
// finding is both withheld and accepted, as an older program can leave it, it is withheld.
func (r remote) decisions() ([]Decision, error) {
	s, err := r.store()
	if err != nil {
		return nil, err
	}
	var all []Decision
	seen := map[string]bool{}
	for _, shelf := range append([]shelf{s.withheld, s.accepted}, s.former...) {
		decisions, err := shelf.read()
		if err != nil {
			return nil, err
		}
		for _, d := range decisions {
			if !seen[d.Fingerprint] {
				seen[d.Fingerprint], d.Remote = true, r.key
				all = append(all, d)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Decision) int { return a.When.Compare(b.When) })
	return all, nil
}

// edit changes the decisions under a lock, and moves those under former keys to
// the shared one. It never replaces a file that it could not read.
func (r remote) edit(ctx context.Context, change func([]Decision) []Decision) error {
	s, err := r.store()
	if err != nil {
		return err
	}
	lock, err := lockFile(ctx, s.accepted.path(), 0o700)
	if err != nil {
		return err
	}
	defer lock.Close()
	decisions, err := r.decisions()
	if err != nil {
		return err
	}
	decisions = change(decisions)
	// Acceptances first: a withheld finding that is revoked must not uncover an old one.
	if err := s.accepted.write(decisions); err != nil {
		return err
	}
	for _, former := range s.former {
		if err := os.Remove(former.path()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return s.withheld.write(decisions)
}

// answers says what a person decided on each fingerprint.
type answers map[string]answer

type answer uint8

const (
	undecided answer = iota
	accepted
	fileWithheld
)

func answersOf(decisions []Decision) answers {
	all := make(answers, len(decisions))
	for _, d := range decisions {
		all[d.Fingerprint] = d.answer()
	}
	return all
}

func (d Decision) answer() answer {
	if d.Withhold {
		return fileWithheld
	}
	return accepted
}

func (r remote) answers() (answers, error) {
	decisions, err := r.decisions()
	return answersOf(decisions), err
}
