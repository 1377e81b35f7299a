// Package hooks gates mirrors. [Gate] scans a work tree and writes its marker;
// [Install] makes git do so after every pull, checkout and rebase. Readers of the
// marker need only package quarantine.
package hooks

import (
	"context"
	"fmt"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/internal/worktree"
	"github.com/borrowscan/borrowscan/hooks/quarantine"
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
	results, err := worktree.Map(ctx, root, func(item worktree.Item) fileResult {
		if old, ok := previous.File(item.Path); ok && old.SHA256 == item.SHA256 && old.Link == (item.Kind == tree.Link) {
			return fileResult{old, previous.FindingsIn(item.Path)}
		}
		return scanItem(s, item)
	})
	if err != nil {
		return nil, err
	}
	files := make([]quarantine.File, len(results))
	var findings []quarantine.Finding
	for i, result := range results {
		files[i] = result.file
		for _, finding := range result.findings {
			finding.Allowed = finding.Severity == rules.Block && allowed.Match(finding.Path, false)
			findings = append(findings, finding)
		}
	}
	return update.Finish(digest, files, findings)
}

type fileResult struct {
	file     quarantine.File
	findings []quarantine.Finding
}

func scanItem(s *scanner.Scanner, item worktree.Item) fileResult {
	var scanned scanner.Result
	switch item.Kind {
	case tree.File:
		scanned = s.Scan(item.Path, item.Content)
	case tree.Link:
		scanned = s.ScanLink(item.Path, string(item.Content), strings.Count(item.Path, "/"))
	default:
		scanned.Skipped = "not a regular file"
	}
	result := fileResult{file: quarantine.File{
		Path: item.Path, SHA256: item.SHA256, Link: item.Kind == tree.Link,
		Skipped: scanned.Skipped, Incomplete: scanned.Incomplete,
	}}
	for _, f := range scanned.Findings {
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
