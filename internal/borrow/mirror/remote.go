package mirror

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/git"
)

const (
	// DefaultTimeout is how long a remote may stay silent.
	DefaultTimeout = 20 * time.Second
	// transferFactor is how many time-outs a whole transfer, or a person at a prompt, may take.
	transferFactor  = 30
	maxBranchLength = 200
)

// Network says how to talk to remotes.
type Network struct {
	Timeout time.Duration
	// Prompt lets git ask for credentials.
	Prompt bool
}

// runner returns git with the network on. It alone has the URL's credentials: the mirror's config has none.
func (n Network) runner(dir string, remote config.Remote) git.Runner {
	silence := strconv.Itoa(max(1, int(n.Timeout.Seconds())))
	r := offline(dir)
	r.Network, r.Prompt, r.Remote, r.Timeout = true, n.Prompt, remote.URL, n.Timeout*transferFactor
	r.Config = []string{"http.lowSpeedLimit=1", "http.lowSpeedTime=" + silence}
	return r
}

// offline returns git for the mirror at dir. A broken mirror must not be taken for part of a repository above it.
func offline(dir string) git.Runner {
	return git.Runner{Dir: dir, Env: []string{"GIT_DIR=" + filepath.Join(dir, ".git"), "GIT_WORK_TREE=" + dir}}
}

// target is what a mirror should hold.
type target struct {
	// ref is a full name, "HEAD" if the remote's is detached, or a commit's id.
	ref    string
	commit string
}

func (t target) branch() (string, bool) { return strings.CutPrefix(t.ref, "refs/heads/") }

// shortRef is the name as people write it.
func (t target) shortRef() string {
	return strings.TrimPrefix(strings.TrimPrefix(t.ref, "refs/heads/"), "refs/tags/")
}

// Reach reports why a remote cannot be mirrored, if it cannot.
func (f *Folder) Reach(ctx context.Context, network Network, remote config.Remote) error {
	_, err := f.probe(ctx, network, remote)
	return err
}

// probe asks a remote where its ref points, with one call.
func (f *Folder) probe(ctx context.Context, network Network, remote config.Remote) (target, error) {
	if git.IsObjectID(remote.Ref) {
		return target{remote.Ref, remote.Ref}, nil
	}
	args, names := []string{"ls-remote", "--symref"}, []string{remote.Ref}
	switch {
	case remote.Ref == "":
		names = []string{"HEAD"}
	case remote.Ref != "HEAD" && !strings.HasPrefix(remote.Ref, "refs/"):
		args, names = append(args, "--heads", "--tags"), []string{"refs/heads/" + remote.Ref, "refs/tags/" + remote.Ref}
	}
	args = append(args, "--", remote.PublicURL())
	for _, name := range names {
		args = append(args, name, name+"^{}")
	}
	r := network.runner(filepath.Dir(f.lock.Path()), remote)
	if r.Config = nil; !network.Prompt {
		r.Timeout = network.Timeout
	}
	out, err := r.Run(ctx, args...)
	if err != nil {
		return target{}, err
	}
	if t, ok := findTarget(string(out), names); ok {
		return t, nil
	}
	if names[0] == "HEAD" {
		return target{}, errors.New("the remote is empty, or has no default branch: name one with ref")
	}
	return target{}, fmt.Errorf("the remote has no branch or tag %q", remote.Ref)
}

// isPlainBranch keeps a stranger's branch name from acting as an option or a refspec.
func isPlainBranch(ref string) bool {
	name, ok := strings.CutPrefix(ref, "refs/heads/")
	odd := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && !strings.ContainsRune("_./+#=-", r) }
	return ok && name != "" && len(name) <= maxBranchLength && name[0] != '-' && name != "HEAD" && !strings.ContainsFunc(name, odd)
}

// findTarget matches names exactly: a remote that is a clone also lists refs/remotes/origin/HEAD.
func findTarget(listing string, names []string) (target, bool) {
	commits, symbolic := map[string]string{}, map[string]string{}
	for line := range strings.Lines(listing) {
		value, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if ref, ok := strings.CutPrefix(value, "ref: "); ok && isPlainBranch(ref) {
			symbolic[name] = ref
		} else if git.IsObjectID(value) {
			commits[name] = value
		}
	}
	for _, name := range names {
		t := target{name, commits[name]}
		if peeled, ok := commits[name+"^{}"]; ok {
			t.commit = peeled
		}
		if branch, ok := symbolic[name]; ok {
			t.ref = branch
		}
		if t.commit != "" {
			return t, true
		}
	}
	return target{}, false
}

// NeedsCredentials reports whether a person at a prompt might get past an error.
func NeedsCredentials(err error) bool { return git.NeedsCredentials(err) }
