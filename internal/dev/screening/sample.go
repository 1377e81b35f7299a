//go:build dev

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/guard/screen"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner"
)

const (
	// filesPerKind are taken from each repository, in the order of their paths' hashes.
	filesPerKind = 5
	// readLines is the most that a host's read tool returns at once.
	readLines = 2000
)

var kindOfRole = map[scanner.Role]string{
	scanner.RoleSource: sourceFiles, scanner.RoleDocument: documents,
	scanner.RoleAgent: agentFiles, scanner.RoleControl: agentFiles,
}

// snapshot is the files of one commit.
type snapshot struct {
	open  func(id string) (io.ReadCloser, int64, error)
	files map[string]git.File
}

func (s snapshot) ReadFile(path string) ([]byte, error) {
	file, found := s.files[path]
	if !found || file.IsLink() || file.IsSubmodule() {
		return nil, fs.ErrNotExist
	}
	blob, _, err := s.open(file.ID)
	if err != nil {
		return nil, err
	}
	defer blob.Close()
	return io.ReadAll(io.LimitReader(blob, scanner.MaxFileSize+1))
}

// sample returns what an agent might read in a repository: some of its files, its log, its last change and a search.
func sample(ctx context.Context, s *scanner.Scanner, clone, commit string) ([]result, error) {
	results, err := sampleFiles(ctx, s, clone, commit)
	if err != nil {
		return nil, err
	}
	for _, c := range []struct {
		kind string
		args []string
	}{
		{gitLog, []string{"log", "-30", commit}},
		{gitLog, []string{"log", "-30", "--skip=30", commit}},
		{gitShow, []string{"log", "-1", "-p", "--no-merges", "--no-ext-diff", "--no-textconv", commit}},
		{gitGrep, []string{"grep", "-nI", "--max-count=5", "instructions", commit}},
	} {
		// A search without a hit fails, and a clone may lack its largest files. What was printed counts.
		output, _ := exec.CommandContext(ctx, "git", append([]string{"--git-dir", clone, "-c", "protocol.allow=never"}, c.args...)...).Output()
		text := strings.ReplaceAll(string(output), commit+":", "")
		results = append(results, result{kind: c.kind, name: fmt.Sprint(c.args), text: text[:min(len(text), resultSize)]})
	}
	return results, nil
}

func sampleFiles(ctx context.Context, s *scanner.Scanner, clone, commit string) (results []result, err error) {
	repo, err := git.OpenBare(clone)
	if err != nil {
		return nil, err
	}
	objects, err := repo.Objects()
	if err != nil {
		return nil, err
	}
	defer objects.Close()
	files, err := objects.Files(ctx, commit)
	if err != nil {
		return nil, err
	}
	tree := snapshot{func(id string) (io.ReadCloser, int64, error) { return objects.OpenBlob(ctx, id) }, map[string]git.File{}}
	order := map[string][sha256.Size]byte{}
	for _, file := range files {
		tree.files[file.Path], order[file.Path] = file, sha256.Sum256([]byte(file.Path))
	}
	slices.SortFunc(files, func(a, b git.File) int {
		first, second := order[a.Path], order[b.Path]
		return bytes.Compare(first[:], second[:])
	})
	taken := map[string]int{}
	for _, file := range files {
		kind := kindOfRole[s.Role(file.Path)]
		if kind == "" || taken[kind] == filesPerKind {
			continue
		}
		// A file that cannot be read as text gives an agent no result.
		if content, err := tree.ReadFile(file.Path); err == nil && textenc.IsText(content) {
			taken[kind]++
			results = append(results, result{kind: kind, name: file.Path, text: numbered(string(content)), files: []screen.File{{Tree: tree, Path: file.Path, RolePath: file.Path}}})
		}
	}
	return results, nil
}

// numbered returns the first lines of a text as cat -n prints them.
func numbered(text string) string {
	var out strings.Builder
	for i, line := range slices.Collect(strings.Lines(text)) {
		if i < readLines {
			fmt.Fprintf(&out, "%6d\t%s", i+1, line)
		}
	}
	return out.String()
}
