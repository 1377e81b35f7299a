package quarantine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/borrowscan/borrowscan/internal/atomicfile"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/userdirs"
)

const releasesVersion = 1

// storedReleases is one remote's file. One file each keeps a sync of many
// mirrors linear, and keeps damage to one remote.
type storedReleases struct {
	Version  int       `json:"version"`
	Remote   string    `json:"remote"`
	Releases []Release `json:"releases"`
}

// remoteKey spells a remote one way, so that releases survive a new token and a new clone.
func remoteKey(repo *git.Repo, url string) string {
	if url == "" {
		return filepath.ToSlash(repo.CommonDir)
	}
	key := strings.TrimRight(git.StripCredentials(url), "/")
	if strings.HasPrefix(key, ".") {
		key = filepath.ToSlash(filepath.Join(repo.Root, key))
	}
	if path := strings.TrimPrefix(key, "file://"); strings.HasPrefix(path, "/") {
		return strings.TrimSuffix(path, "/.git")
	}
	return strings.TrimSuffix(key, ".git")
}

func releasesPath(remote string) (string, error) {
	data, err := userdirs.Data("borrowscan")
	return filepath.Join(data, "releases", Hash([]byte(remote))[:32]+".json"), err
}

func readReleases(remote string) ([]Release, error) {
	path, err := releasesPath(remote)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the releases: %w", err)
	}
	var stored storedReleases
	err = json.Unmarshal(textenc.Decode(content), &stored)
	if stored.Version > releasesVersion {
		return nil, fmt.Errorf("%s has format %d and this program reads format %d: upgrade borrowscan", path, stored.Version, releasesVersion)
	}
	if err == nil && (stored.Version != releasesVersion || stored.Releases == nil) {
		err = errors.New("its version or its releases are missing")
	}
	if err != nil {
		return nil, fmt.Errorf("the releases file %s is corrupt (%w); it was left as it is: mend it or move it away", path, err)
	}
	for i := range stored.Releases {
		stored.Releases[i].Remote = remote
	}
	return stored.Releases, nil
}

// editReleases changes a remote's releases under a lock. It never replaces a file that it could not read.
func editReleases(ctx context.Context, remote string, edit func([]Release) []Release) error {
	path, err := releasesPath(remote)
	if err != nil {
		return err
	}
	lock, err := lockFile(ctx, path, 0o700)
	if err != nil {
		return err
	}
	defer lock.Close()
	releases, err := readReleases(remote)
	if err != nil {
		return err
	}
	content, err := json.MarshalIndent(storedReleases{releasesVersion, remote, append([]Release{}, edit(releases)...)}, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(content, '\n'), 0o600)
}

func acceptedFingerprints(remote string) (map[string]bool, error) {
	releases, err := readReleases(remote)
	return fingerprintSet(releases), err
}

func fingerprintSet(releases []Release) map[string]bool {
	set := make(map[string]bool, len(releases))
	for _, release := range releases {
		set[release.Fingerprint] = true
	}
	return set
}
