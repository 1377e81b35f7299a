package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/git"
)

// Check is quarantine.CheckUnder for a configured remote. Any error means "not cleared".
func Check(cfg *config.Config, remote config.Remote, rulesDigest string) (*quarantine.Marker, error) {
	return checkWith(cfg, remote, func(dir string) (*quarantine.Marker, error) { return quarantine.CheckUnder(dir, rulesDigest) })
}

// Verify is quarantine.Verify for a configured remote. Any error means "not cleared".
func Verify(ctx context.Context, cfg *config.Config, remote config.Remote, rulesDigest string) (*quarantine.Marker, error) {
	return checkWith(cfg, remote, func(dir string) (*quarantine.Marker, error) { return quarantine.Verify(ctx, dir, rulesDigest) })
}

// StateOf is one word for what Check or Verify returned: a marker's state, the
// cause for which it is not cleared, or "error".
func StateOf(marker *quarantine.Marker, err error) string {
	if why, ok := errors.AsType[*quarantine.NotClearedError](err); ok {
		return string(why.Cause)
	} else if err != nil {
		return "error"
	}
	return string(marker.State)
}

// checkWith also refuses a verdict on another URL, or under other settings than the config now has.
func checkWith(cfg *config.Config, remote config.Remote, check func(dir string) (*quarantine.Marker, error)) (*quarantine.Marker, error) {
	dir := cfg.MirrorDir(remote)
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, &quarantine.NotClearedError{Cause: quarantine.Missing, Detail: "there is no mirror yet"}
	}
	repo, err := git.Open(dir)
	if err != nil {
		return nil, err
	}
	settings, err := repo.Config()
	if err != nil {
		return nil, err
	}
	if !remote.IsAt(settings.RemoteURL()) {
		return nil, &quarantine.NotClearedError{Cause: quarantine.Stale, Detail: "its folder is a clone of another URL"}
	}
	marker, err := check(dir)
	if marker != nil && !remote.HasSettings(marker.Settings.Trusted, marker.Settings.Allow) {
		return nil, &quarantine.NotClearedError{Cause: quarantine.Stale, Detail: "its trust or allow has changed since the scan"}
	}
	return marker, err
}

// Behind returns a test of whether the index lacks what a mirror's marker clears.
// An index that cannot be read lacks everything.
func Behind(ctx context.Context, cfg *config.Config) func(config.Remote, *quarantine.Marker) bool {
	known := map[bool]map[string]source{}
	for _, private := range []bool{false, true} {
		if store, err := openToRead(ctx, cfg, private); err == nil {
			known[private], _ = store.sources(ctx)
			_ = store.Close()
		}
	}
	return func(remote config.Remote, marker *quarantine.Marker) bool {
		return known[remote.Private][mirrorKey(remote)].digest != digestOf(clearedFiles(marker))
	}
}

// stampOf changes when the answer of Check may. It spares a search the reading of
// every marker just to name the mirrors that it left out. It never clears a hit.
func stampOf(cfg *config.Config, remote config.Remote, rulesDigest string) string {
	stamp := quarantine.Stamp(cfg.MirrorDir(remote), rulesDigest)
	if stamp == "" {
		return ""
	}
	return fmt.Sprintf("%s %t %q", stamp, remote.Trusted(), remote.Allow)
}

func clearedFiles(marker *quarantine.Marker) []file {
	var files []file
	for _, f := range marker.Files {
		if version, ok := clearedVersion(marker, f.Path); ok {
			files = append(files, file{f.Path, version})
		}
	}
	return files
}

// clearedVersion returns the version of a file that a marker lets us serve: its
// hash, and then the passages that are withheld, since a release changes only those.
func clearedVersion(marker *quarantine.Marker, path string) (version string, ok bool) {
	f, _ := marker.File(path)
	var withheld strings.Builder
	for _, finding := range marker.FindingsIn(path) {
		if finding.Withhold {
			fmt.Fprintf(&withheld, " %s:%d-%d", finding.Rule, finding.PassageLine, finding.PassageEndLine)
		}
	}
	return f.SHA256 + withheld.String(), marker.Clears(path, f.SHA256)
}
