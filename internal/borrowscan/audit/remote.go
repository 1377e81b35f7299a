package audit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/quote"
)

const cloneTimeout = 30 * time.Minute

// remoteSyntax is "scheme://…" or ssh's "user@host:path".
var remoteSyntax = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+://|\w[\w.-]*@\w[\w.-]*:)`)

// hostAndPath is ssh's "host:path". One letter is a drive, and a number after the colon a line.
var hostAndPath = regexp.MustCompile(`^(\w[\w.-]+):.*[^\d:]`)

// IsURL reports whether an argument names a git remote. A file of that name comes first.
func IsURL(arg string) bool {
	if match := hostAndPath.FindStringSubmatch(arg); match != nil && !remoteSyntax.MatchString(arg) {
		return !exists(arg) && !isFile(match[1])
	}
	return remoteSyntax.MatchString(arg) && !exists(arg)
}

func isFile(path string) bool { return exists(path) && !isFolder(path) }

// scanRemote scans a temporary bare clone, so that nothing of the remote is ever a file on disk.
func (a *Audit) scanRemote(ctx context.Context, url string) (err error) {
	switch {
	case a.options.TrustRepo:
		return errors.New("--trust-repo is for your own repository, not for a URL")
	case a.options.Staged:
		return errors.New("a URL has nothing staged")
	}
	s, err := a.plain()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "borrowscan-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	shown := quote.Line(git.StripCredentials(url))
	repo, err := a.clone(ctx, url, dir)
	if err != nil {
		return fmt.Errorf("fetching %s: %w", shown, err)
	}
	if head, err := repo.Head(); err == nil && head == "" && a.options.Rev == "" {
		return fmt.Errorf("%s has no commit on its default branch; name another with --rev", shown)
	}
	snap, err := a.takeSnapshot(ctx, repo)
	if err != nil {
		return fmt.Errorf("%s: %w", shown, err)
	}
	defer snap.objects.Close()
	return a.scanSnapshot(ctx, &target{scanner: s}, snap, "")
}

func (a *Audit) clone(ctx context.Context, url, dir string) (*git.Repo, error) {
	runner := git.Runner{Dir: dir, Network: true, Prompt: a.options.Prompt, Timeout: cloneTimeout}
	clone := func(options ...string) error {
		args := append([]string{"clone", "--quiet", "--bare", "--template="}, options...)
		_, err := runner.Run(ctx, append(args, "--", url, ".")...)
		return err
	}
	var err error
	// A revision may lie anywhere in the history, and a plain web server cannot cut it short.
	needsHistory := a.options.ReadsObjects()
	if !needsHistory {
		err = clone("--depth=1", "--no-tags")
		needsHistory = err != nil && strings.Contains(err.Error(), "does not support shallow")
	}
	if needsHistory {
		err = clone()
	}
	if err != nil {
		return nil, err
	}
	return git.OpenBare(dir)
}
