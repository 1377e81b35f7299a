package git

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// Commit is a commit's id and message. The message is a stranger's text.
type Commit struct{ ID, Message string }

// Branch returns where HEAD left a revision's history, and the commits that it has made since.
func (o *Objects) Branch(ctx context.Context, revision string) (mergeBase string, commits []Commit, err error) {
	// This also refuses a revision that could pass for a flag.
	if _, err := o.TreeOf(ctx, revision); err != nil {
		return "", nil, err
	}
	out, err := o.runner.Run(ctx, "merge-base", revision, "HEAD")
	if ExitCode(err) == 1 {
		return "", nil, fmt.Errorf("HEAD and '%s' have no commit in common; a shallow clone needs its history fetched", quote.Line(revision))
	} else if err != nil {
		return "", nil, err
	}
	mergeBase = strings.TrimSpace(string(out))
	// Git ends a message at a NUL, so that none can pose as the next record.
	if out, err = o.runner.Run(ctx, "rev-list", "--encoding=UTF-8", "--format=%x00%H%x00%B%x00", "HEAD", "^"+revision, "--"); err != nil {
		return "", nil, err
	}
	for fields := strings.Split(string(out), "\x00"); len(fields) > 3; fields = fields[3:] {
		if !IsObjectID(fields[1]) {
			return "", nil, errors.New("git rev-list: unexpected output")
		}
		commits = append(commits, Commit{fields[1], fields[2]})
	}
	return mergeBase, commits, nil
}
