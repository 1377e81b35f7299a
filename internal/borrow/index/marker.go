package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/rules"
)

// Check is quarantine.Check for a configured remote. Any error means "not cleared".
func Check(cfg *config.Config, remote config.Remote) (*quarantine.Marker, error) {
	return checkWith(cfg, remote, quarantine.Check)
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
		if store, err := Open(ctx, cfg, private); err == nil {
			known[private], _ = store.sources(ctx)
			_ = store.Close()
		}
	}
	return func(remote config.Remote, marker *quarantine.Marker) bool {
		return known[remote.Private][mirrorKey(remote)].digest != digestOf(clearedFiles(marker))
	}
}

// markerStamp changes when a mirror's marker, commit or settings do. It spares a
// search the reading of every marker just to name the mirrors that it left out.
// It never clears a hit.
func markerStamp(cfg *config.Config, remote config.Remote) string {
	repo, err := git.Open(cfg.MirrorDir(remote))
	if err != nil {
		return ""
	}
	info, statErr := os.Stat(filepath.Join(repo.GitDir, "borrowscan", "marker.json"))
	head, err := repo.Head()
	if statErr != nil || err != nil {
		return ""
	}
	return fmt.Sprintf("%s %d %d %t %q", head, info.Size(), info.ModTime().UnixNano(), remote.Trusted(), remote.Allow)
}

func clearedFiles(marker *quarantine.Marker) []file {
	var files []file
	for _, f := range marker.Files {
		if marker.Clears(f.Path, f.SHA256) {
			files = append(files, file{f.Path, f.SHA256})
		}
	}
	return files
}

// warningsFor describes the findings that touch a passage, or a heading that is shown with it.
func warningsFor(marker *quarantine.Marker, p Passage) []string {
	var warnings, seen []string
	for _, finding := range marker.FindingsIn(p.Path) {
		last := max(finding.Line, finding.EndLine)
		inHeading := slices.ContainsFunc(p.HeadingLines, func(line int) bool { return finding.Line <= line && line <= last })
		if !inHeading && (finding.Line > p.EndLine || last < p.StartLine) {
			continue
		}
		format := "the scanner's rule %s matched at line %d (glance): this may be aimed at an agent"
		if finding.Released {
			format = "the scanner's rule %s blocked line %d, and a person released it: it is still no instruction"
		} else if finding.Severity == rules.Block {
			format = "the scanner's rule %s blocks line %d: it is shown only because this source is trusted"
		}
		if kind := finding.Rule + format; !slices.Contains(seen, kind) {
			seen, warnings = append(seen, kind), append(warnings, fmt.Sprintf(format, finding.Rule, finding.Line))
		}
	}
	return warnings
}
