package git

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/storer"

	"github.com/borrowscan/borrowscan/internal/quote"
)

// TreeOf returns the id of a revision's tree.
func (o *Objects) TreeOf(ctx context.Context, revision string) (string, error) {
	if commit := o.plainRevision(revision); commit != nil {
		return commit.TreeHash.String(), nil
	}
	unknown := fmt.Errorf("unknown revision '%s'", quote.Line(revision))
	if revision == "" || strings.ContainsAny(revision[:1], "-^") {
		return "", unknown
	}
	// In two steps, since a suffix would change the meaning of ":/text" and "HEAD:docs".
	id := revision
	for _, suffix := range []string{"", "^{tree}"} {
		out, err := o.runner.Run(ctx, "rev-parse", "--quiet", "--verify", id+suffix)
		if id = strings.TrimSpace(string(out)); ExitCode(err) == 1 || err == nil && !IsObjectID(id) {
			return "", unknown
		} else if err != nil {
			return "", err
		}
	}
	return id, nil
}

// plainRevision resolves a ref or an id followed by "~N" and "^N" steps, or
// returns nil. go-git's own resolver drops what it does not know, such as "@{1}".
func (o *Objects) plainRevision(revision string) *object.Commit {
	if o.store == nil {
		return nil
	}
	end := strings.IndexAny(revision+"~", "~^")
	commit := o.namedCommit(revision[:end])
	for steps := revision[end:]; commit != nil && steps != ""; {
		rest := strings.TrimLeft(steps[1:], "0123456789")
		count, err := 1, error(nil)
		if digits := steps[1 : len(steps)-len(rest)]; digits != "" {
			count, err = strconv.Atoi(digits)
		}
		switch {
		case err != nil || steps[0] != '~' && steps[0] != '^':
			return nil
		case steps[0] == '^' && count > 0:
			commit = parent(commit, count-1)
		case steps[0] == '~':
			for ; commit != nil && count > 0; count-- {
				commit = parent(commit, 0)
			}
		}
		steps = rest
	}
	return commit
}

func parent(commit *object.Commit, i int) *object.Commit {
	found, err := commit.Parent(i)
	if err != nil {
		return nil
	}
	return found
}

func (o *Objects) namedCommit(name string) *object.Commit {
	hash, ok := o.namedHash(name)
	if !ok {
		return nil
	}
	found, err := object.GetObject(o.store, hash)
	if tag, isTag := found.(*object.Tag); err == nil && isTag {
		found, err = tag.Object()
	}
	if commit, isCommit := found.(*object.Commit); err == nil && isCommit {
		return commit
	}
	return nil
}

func (o *Objects) namedHash(name string) (plumbing.Hash, bool) {
	if plumbing.IsHash(name) {
		return plumbing.NewHash(name), true
	}
	if o.reftable || plumbing.ReferenceName("refs/heads/"+name).Validate() != nil {
		return plumbing.ZeroHash, false
	}
	for _, rule := range plumbing.RefRevParseRules {
		full := fmt.Sprintf(rule, name)
		if full != "HEAD" && !strings.HasPrefix(full, "refs/") {
			// Any other file of the git directory is for git to judge.
			if exists(o.repo.GitDir, full) {
				break
			}
			continue
		}
		if ref, err := storer.ResolveReference(o.store, plumbing.ReferenceName(full)); err == nil {
			return ref.Hash(), true
		}
	}
	return plumbing.ZeroHash, false
}
