package quarantine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
)

// Release records that a person accepted one passage of one remote. It outlives
// commits, rescans and clones, and covers no edit of the passage.
type Release struct {
	// Remote is the URL without credentials, or the repository's path if it has no
	// remote. The usual SSH addresses of a repository are given as its HTTPS one.
	Remote      string `json:"-"`
	Fingerprint string `json:"fingerprint"`
	Rule        string `json:"rule"`
	Path        string `json:"path"`
	// Commit is where the person saw the passage.
	Commit string    `json:"commit"`
	Who    string    `json:"who"`
	When   time.Time `json:"when"`
	Why    string    `json:"why"`
}

// Decision is a person's answer to one finding: a release, or with Withhold the opposite.
type Decision struct {
	Release
	// Withhold means that the finding does not quarantine the mirror, and that its
	// file is not served for as long as the finding is in it.
	Withhold bool
	// ImportedBy is whoever took the decision over from Who, or empty.
	ImportedBy string
	// Passage is the text that was shown, if it was kept: a stranger's, unescaped.
	Passage string
}

// Acceptance is a person's decision on findings that they were shown.
type Acceptance struct {
	// Shown is the marker, from [Verify], that the findings came from.
	Shown        *Marker
	Fingerprints []string
	Who, Why     string
}

// Accept is [Decide] for releases that share one person and one reason.
func Accept(ctx context.Context, root string, acceptance Acceptance) (*Marker, error) {
	decisions := make([]Decision, len(acceptance.Fingerprints))
	for i, fingerprint := range acceptance.Fingerprints {
		decisions[i].Release = Release{Fingerprint: fingerprint, Who: acceptance.Who, Why: acceptance.Why}
	}
	return Decide(ctx, root, acceptance.Shown, decisions)
}

// Decide stores decisions on findings of shown, a marker from [Verify], and returns
// the new marker. A blocking finding can be accepted or have its file withheld, and
// a withheld passage can be accepted. Each decision's rule, path and commit are
// taken from shown, and its time is now unless it has one.
//
// Decide scans nothing, and refuses with the cause [Stale] if the work tree is no
// longer the one shown. Only a person's decision may lead here: never offer it to
// an agent or call it from a hook.
func Decide(ctx context.Context, root string, shown *Marker, decisions []Decision) (*Marker, error) {
	repo, remote, unlock, err := lockMirror(ctx, root)
	if err != nil {
		return nil, err
	}
	defer unlock()
	marker, err := readCurrent(ctx, repo, "")
	if err != nil {
		return nil, err
	}
	if marker.Rules != shown.Rules {
		return nil, notCleared(Stale, "the rules have changed since the findings were shown")
	}
	if marker.Commit != shown.Commit || !slices.EqualFunc(marker.Files, shown.Files, File.sameContent) {
		return nil, notCleared(Stale, "the work tree has moved since the findings were shown")
	}
	if decisions, err = shown.bind(decisions); err != nil {
		return nil, err
	}
	// Decisions first: a marker can be rebuilt from them, and they from nothing.
	if err := remote.edit(ctx, func(stored []Decision) []Decision { return merge(stored, decisions) }); err != nil {
		return nil, err
	}
	if err := settleAndWrite(repo, marker, remote); err != nil {
		return nil, err
	}
	return marker, nil
}

// bind completes decisions from the findings that they answer.
func (m *Marker) bind(decisions []Decision) ([]Decision, error) {
	blocking, open := map[string]bool{}, map[string]Finding{}
	for _, finding := range m.Findings {
		if m.blocks(finding) {
			blocking[finding.Fingerprint] = true
		}
		if m.blocks(finding) || finding.Withhold {
			open[finding.Fingerprint] = finding
		}
	}
	bound := slices.Clone(decisions)
	for i := range bound {
		d := &bound[i]
		finding, ok := open[d.Fingerprint]
		if d.Withhold {
			ok = blocking[d.Fingerprint]
		}
		if !ok {
			return nil, fmt.Errorf("no blocking finding has the fingerprint %s", quote.Line(d.Fingerprint))
		}
		d.Rule, d.Path, d.Commit = finding.Rule, finding.Path, m.Commit
		if d.When.IsZero() {
			d.When = now()
		}
	}
	return bound, nil
}

// merge keeps the first record of each answer to a finding. Another answer replaces it.
func merge(stored, decisions []Decision) []Decision {
	latest := answersOf(decisions)
	stored = slices.DeleteFunc(stored, func(d Decision) bool {
		return latest[d.Fingerprint] != undecided && latest[d.Fingerprint] != d.answer()
	})
	known := answersOf(stored)
	for _, d := range decisions {
		if known[d.Fingerprint] == undecided {
			known[d.Fingerprint] = d.answer()
			stored = append(stored, d)
		}
	}
	return stored
}

// Decisions returns the name of a mirror's remote, as in [Release], and all
// decisions on it, oldest first.
func Decisions(root string) (remote string, decisions []Decision, err error) {
	repo, err := git.Open(root)
	if err != nil {
		return "", nil, err
	}
	_, r, err := readConfig(repo)
	if err != nil {
		return "", nil, err
	}
	decisions, err = r.decisions()
	return r.key, decisions, err
}

// Releases returns the releases of a mirror's remote, oldest first. A decision to withhold is none.
func Releases(root string) ([]Release, error) {
	_, decisions, err := Decisions(root)
	var releases []Release
	for _, d := range decisions {
		if !d.Withhold {
			releases = append(releases, d.Release)
		}
	}
	return releases, err
}

// Revoke withdraws decisions on a mirror's remote. If this mirror holds one of the
// passages, it is quarantined or the passage withheld at once; other clones fail [Verify].
func Revoke(ctx context.Context, root string, fingerprints []string) error {
	repo, remote, unlock, err := lockMirror(ctx, root)
	if err != nil {
		return err
	}
	defer unlock()
	withoutRevoked := func(stored []Decision) []Decision {
		return slices.DeleteFunc(stored, func(d Decision) bool { return slices.Contains(fingerprints, d.Fingerprint) })
	}
	stored, err := remote.decisions()
	if err != nil {
		return err
	}
	// The marker first, so that a crash between the two writes fails closed.
	marker, err := read(repo)
	if err == nil && marker.State != Pending {
		marker.settle(answersOf(withoutRevoked(stored)))
		marker.keepTime()
		err = writeOrRemove(repo, marker)
	}
	if _, noMarker := errors.AsType[*NotClearedError](err); err != nil && !noMarker {
		return err
	}
	return remote.edit(ctx, withoutRevoked)
}

func lockMirror(ctx context.Context, root string) (repo *git.Repo, r remote, unlock func(), err error) {
	if repo, err = git.Open(root); err != nil {
		return nil, r, nil, err
	}
	if _, r, err = readConfig(repo); err != nil {
		return nil, r, nil, err
	}
	lock, err := lockFile(ctx, markerPath(repo), 0o755)
	if err != nil {
		return nil, r, nil, err
	}
	return repo, r, func() { _ = lock.Close() }, nil
}
