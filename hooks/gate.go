// Package hooks gates mirrors. [Gate] scans a work tree and writes its marker;
// [Install] makes git do so after every pull, checkout and rebase. Readers of the
// marker need only package quarantine.
package hooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/internal/worktree"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/certified"
	"github.com/borrowscan/borrowscan/internal/ignore"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// Gate scans the work tree that begins at root and writes its marker. It reuses
// the last marker's results for content that has not changed, and may be called
// for many mirrors at once with one scanner.
//
// A quarantine is not an error: see the marker's State. After an error the mirror is not cleared.
func Gate(ctx context.Context, root string, s *scanner.Scanner) (*quarantine.Marker, error) {
	update, err := quarantine.Begin(ctx, root)
	if err != nil {
		return nil, err
	}
	defer update.Close()
	allowed, err := ignore.New(update.Settings.Allow)
	if err != nil {
		return nil, fmt.Errorf("git config borrowscan.allow: %w", err)
	}
	digest, previous := s.Rules().Digest(), update.Previous
	if previous == nil || !previous.JudgedUnder(digest) {
		previous = &quarantine.Marker{}
	}
	results, err := scanAlone(ctx, root, s, previous)
	if err != nil {
		return nil, err
	}
	if err := scanWithNeighbours(ctx, root, s, previous, results); err != nil {
		return nil, err
	}
	var findings []quarantine.Finding
	for _, result := range results {
		for _, finding := range result.findings {
			finding.Allowed, finding.Excluded = finding.Severity == rules.Block && allowed.Match(finding.Path, false), false
			findings = append(findings, finding)
		}
	}
	return update.Finish(digest, filesOf(results), findings)
}

type fileResult struct {
	file     quarantine.File
	findings []quarantine.Finding
	// consulted are the paths that a new scan asked about. A reused result has only its filter.
	consulted []string
}

func filesOf(results []fileResult) []quarantine.File {
	files := make([]quarantine.File, len(results))
	for i, result := range results {
		files[i] = result.file
	}
	return files
}

// scanAlone hashes every entry, and scans those that are new or changed as if each stood alone.
func scanAlone(ctx context.Context, root string, s *scanner.Scanner, previous *quarantine.Marker) ([]fileResult, error) {
	return worktree.Map(ctx, root, func(item worktree.Item) fileResult {
		old, ok := previous.File(item.Path)
		if ok && old.SHA256 == item.SHA256 && old.Link == (item.Kind == tree.Link) {
			return fileResult{file: old, findings: previous.FindingsIn(item.Path)}
		}
		return scanItem(s, noNeighbours{}, item)
	})
}

// noNeighbours stands for the tree until all of it is hashed.
type noNeighbours struct{}

func (noNeighbours) ReadFile(string) ([]byte, error) { return nil, fs.ErrNotExist }

// scanWithNeighbours judges files again, against the hashed tree: each new one that
// asked for something that is there, and each reused one whose neighbours have changed.
func scanWithNeighbours(ctx context.Context, dir string, s *scanner.Scanner, previous *quarantine.Marker, results []fileResult) error {
	if !slices.ContainsFunc(results, func(r fileResult) bool { return r.file.Consults != "" }) {
		return nil
	}
	root, err := tree.Open(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	files := filesOf(results)
	neighbours, changed := certified.New(root, files), changesBetween(previous.Files, files)
	var entries []tree.Entry
	var targets []*fileResult
	for i, result := range results {
		isOutdated := len(result.consulted) == 0 && changed.touch(result.file.Consults)
		if isOutdated || slices.ContainsFunc(result.consulted, neighbours.MayHold) {
			entries, targets = append(entries, tree.Entry{Path: result.file.Path, Kind: tree.File}), append(targets, &results[i])
		}
	}
	failures := make([]error, len(entries))
	err = root.ReadEach(ctx, entries, func(i int, content []byte, err error) {
		item := worktree.Item{Entry: entries[i], Content: content, SHA256: targets[i].file.SHA256}
		if err == nil && !certified.Holds(targets[i].file, content) {
			err = certified.Changed(item.Path)
		}
		if failures[i] = err; err == nil {
			*targets[i] = scanItem(s, neighbours, item)
		}
	})
	return cmp.Or(err, errors.Join(failures...), neighbours.Err())
}

func scanItem(s *scanner.Scanner, neighbours scanner.Tree, item worktree.Item) fileResult {
	var scanned scanner.Result
	switch item.Kind {
	case tree.File:
		scanned = s.ScanIn(neighbours, item.Path, item.Path, item.Content)
		if scanned.Skipped == "" && scanner.IsContainer(item.Path, item.Content) {
			// Its lines are not those of its bytes, so no reader could take a passage out.
			scanned.Skipped = "an archive or document: scanned inside, never served"
		}
	case tree.Link:
		scanned = s.ScanLink(item.Path, string(item.Content), strings.Count(item.Path, "/"))
	default:
		scanned.Skipped = "not a regular file"
	}
	result := fileResult{consulted: scanned.Consulted, file: quarantine.File{
		Path: item.Path, SHA256: item.SHA256, Link: item.Kind == tree.Link,
		Skipped: scanned.Skipped, Incomplete: scanned.Incomplete, Consults: filterOf(scanned.Consulted...).String(),
	}}
	for _, f := range scanned.Findings {
		f.Withhold = f.Withhold && scanned.Skipped == ""
		result.findings = append(result.findings, markerFinding(item.Path, f))
	}
	return result
}

func markerFinding(path string, f scanner.Finding) quarantine.Finding {
	finding := quarantine.Finding{
		Rule: f.Rule, Severity: f.Severity, Path: path,
		Line: f.Line, Column: f.Column, EndLine: f.EndLine, Fingerprint: f.Fingerprint,
	}
	if f.Withhold {
		finding.Withhold = true
		finding.PassageLine = max(1, min(f.Line, f.Passage.StartLine))
		finding.PassageEndLine = max(f.Line, f.EndLine, f.Passage.EndLine)
	}
	return finding
}
