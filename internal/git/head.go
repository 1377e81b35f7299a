package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// Head returns the id of the commit that is checked out, or "" before the first
// commit. It runs git only for reftable and for chains of symbolic refs.
func (r *Repo) Head() (string, error) {
	value, err := readLine(filepath.Join(r.GitDir, "HEAD"))
	if err != nil {
		return "", err
	}
	// Under reftable, HEAD holds this placeholder.
	if ref, ok := strings.CutPrefix(value, "ref: "); ok && ref != "refs/heads/.invalid" && filepath.IsLocal(ref) {
		if value, err = r.readRef(ref); err == nil && value == "" {
			return "", nil
		}
	}
	if IsObjectID(value) {
		return value, nil
	}
	out, err := r.Run(context.Background(), "rev-parse", "--quiet", "--verify", "HEAD")
	if ExitCode(err) == 1 {
		if _, err = r.Run(context.Background(), "symbolic-ref", "HEAD"); err == nil {
			return "", nil
		}
	}
	if err != nil {
		return "", fmt.Errorf("cannot read HEAD of %s: %w", quote.Line(r.Root), err)
	}
	return strings.TrimSpace(string(out)), nil
}

// IsObjectID reports whether s is a full SHA-1 or SHA-256 id.
func IsObjectID(s string) bool {
	return (len(s) == 40 || len(s) == 64) && strings.Trim(s, "0123456789abcdef") == ""
}

// readRef returns a loose or packed ref's value, or "" if there is no such ref.
func (r *Repo) readRef(ref string) (string, error) {
	value, err := readLine(filepath.Join(r.CommonDir, ref))
	if err == nil && value == "" {
		return "", errors.New("empty ref")
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return value, err
	}
	packed, err := os.ReadFile(filepath.Join(r.CommonDir, "packed-refs"))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	for line := range strings.Lines(string(packed)) {
		if id, name, _ := strings.Cut(strings.TrimSpace(line), " "); name == ref {
			return id, nil
		}
	}
	return "", err
}
