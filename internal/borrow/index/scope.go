package index

import (
	"fmt"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/scanner"
)

// Scope is what the operator lets Search and Show reach, and by which rules.
type Scope struct {
	// Scanner holds the rules now in force. A mirror that others judged is not served.
	Scanner *scanner.Scanner
	// TrustedOnly keeps to the roots and the trusted remotes.
	TrustedOnly bool
	// Private adds the private remotes. Only a flag of the command line may set it.
	Private bool
}

// Reaches reports whether a remote lies in the scope.
func (s Scope) Reaches(remote config.Remote) bool {
	return !s.hides(remote) && (remote.Trusted() || !s.TrustedOnly)
}

func (s Scope) hides(remote config.Remote) bool { return remote.Private && !s.Private }

// find returns the source with a tag, if it lies in the scope.
func (s Scope) find(cfg *config.Config, tag string) (owner, error) {
	o, err := s.lookUp(cfg, tag)
	if o.remote != nil && !s.Reaches(*o.remote) {
		return owner{}, fmt.Errorf("%s is not trusted, and only trusted sources may be read", o.remote.Tag)
	}
	return o, err
}

// lookUp answers for a private remote as for one that does not exist.
func (s Scope) lookUp(cfg *config.Config, tag string) (owner, error) {
	if remote, ok := cfg.Remote(tag); ok && !s.hides(remote) {
		return owner{remote: &remote}, nil
	}
	for _, root := range cfg.Roots {
		if strings.EqualFold(root.Tag, tag) {
			return owner{root: &root}, nil
		}
	}
	return owner{}, fmt.Errorf("no source in this search has the tag %q", tag)
}
