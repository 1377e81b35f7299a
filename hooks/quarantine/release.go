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
	// Remote is the URL without credentials, or the repository's path if it has no remote.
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

// Acceptance is a person's decision on findings that they were shown.
type Acceptance struct {
	// Shown is the marker, from [Verify], that the findings came from.
	Shown        *Marker
	Fingerprints []string
	Who, Why     string
}

// Accept stores releases and returns the new marker, which is released if no
// blocking finding is left. It scans nothing, and refuses with the cause [Stale]
// if the work tree is no longer the one shown. Only a person's decision may lead
// here: never offer it to an agent or call it from a hook.
func Accept(ctx context.Context, root string, acceptance Acceptance) (*Marker, error) {
	repo, remote, unlock, err := lockMirror(ctx, root)
	if err != nil {
		return nil, err
	}
	defer unlock()
	shown := acceptance.Shown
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
	releases, err := acceptance.releases()
	if err != nil {
		return nil, err
	}
	// Releases first: a marker can be rebuilt from them, and they from nothing.
	if err := editReleases(ctx, remote, func(stored []Release) []Release { return addNew(stored, releases) }); err != nil {
		return nil, err
	}
	if err := settleAndWrite(repo, marker, remote); err != nil {
		return nil, err
	}
	return marker, nil
}

func (a Acceptance) releases() ([]Release, error) {
	blocking := map[string]Finding{}
	for _, finding := range a.Shown.Blocking() {
		blocking[finding.Fingerprint] = finding
	}
	var releases []Release
	for _, fingerprint := range a.Fingerprints {
		finding, ok := blocking[fingerprint]
		if !ok {
			return nil, fmt.Errorf("no blocking finding has the fingerprint %s", quote.Line(fingerprint))
		}
		releases = append(releases, Release{
			Fingerprint: fingerprint, Rule: finding.Rule, Path: finding.Path,
			Commit: a.Shown.Commit, Who: a.Who, When: now(), Why: a.Why,
		})
	}
	return releases, nil
}

// addNew keeps the first record of each fingerprint.
func addNew(stored, releases []Release) []Release {
	known := fingerprintSet(stored)
	for _, release := range releases {
		if !known[release.Fingerprint] {
			known[release.Fingerprint] = true
			stored = append(stored, release)
		}
	}
	return stored
}

// Releases returns the releases of a mirror's remote, oldest first.
func Releases(root string) ([]Release, error) {
	repo, err := git.Open(root)
	if err != nil {
		return nil, err
	}
	_, remote, err := readConfig(repo)
	if err != nil {
		return nil, err
	}
	return readReleases(remote)
}

// Revoke withdraws releases of a mirror's remote. This mirror is quarantined at
// once if it holds one of the passages; other clones fail [Verify].
func Revoke(ctx context.Context, root string, fingerprints []string) error {
	repo, remote, unlock, err := lockMirror(ctx, root)
	if err != nil {
		return err
	}
	defer unlock()
	revoked := func(r Release) bool { return slices.Contains(fingerprints, r.Fingerprint) }
	stored, err := readReleases(remote)
	if err != nil {
		return err
	}
	// The marker first, so that a crash between the two writes fails closed.
	marker, err := read(repo)
	if err == nil && marker.State != Pending {
		marker.settle(fingerprintSet(slices.DeleteFunc(stored, revoked)))
		err = writeOrRemove(repo, marker)
	}
	if _, noMarker := errors.AsType[*NotClearedError](err); err != nil && !noMarker {
		return err
	}
	return editReleases(ctx, remote, func(stored []Release) []Release { return slices.DeleteFunc(stored, revoked) })
}

func lockMirror(ctx context.Context, root string) (repo *git.Repo, remote string, unlock func(), err error) {
	if repo, err = git.Open(root); err != nil {
		return nil, "", nil, err
	}
	if _, remote, err = readConfig(repo); err != nil {
		return nil, "", nil, err
	}
	lock, err := lockFile(ctx, markerPath(repo), 0o755)
	if err != nil {
		return nil, "", nil, err
	}
	return repo, remote, func() { _ = lock.Close() }, nil
}
