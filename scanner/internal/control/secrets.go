package control

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/scanner/internal/domain"
)

// secrets are variables that hold a credential for a known service.
type secrets []*secret

type secret struct {
	names wildcard.Set
	// printedBy is set instead of names for a secret that a command prints.
	printedBy shell.Patterns
	// owners matches the recipients that may have it, each with a dot before every word.
	owners wildcard.Set
	// services are the owners by name.
	services []string
}

func (c *compiler) secrets(patterns ruledef.Patterns) (all secrets) {
	for _, entry := range c.Entries(patterns) {
		names, owners, _ := strings.Cut(entry, " ")
		s := &secret{}
		if strings.Contains(names, ":") {
			s.printedBy = shell.NewPatterns(names)
		} else {
			s.names = wildcard.NewSet(names)
		}
		if owners != "" {
			s.owners, s.services = wildcard.NewSet("*.{"+owners+"}*"), strings.Split(owners, "|")
		}
		all = append(all, s)
	}
	return all
}

// namedIn returns the secrets that text expands, in any host's syntax. With bare set, a name by itself counts.
func (all secrets) namedIn(text string, bare bool) (named secrets) {
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && isNameByte(text[end]) {
			end++
		}
		name := text[start:end]
		expanded := start > 0 && strings.IndexByte("${:%.'\"", text[start-1]) >= 0 || bare && name == text
		if expanded && strings.Contains(name, "_") {
			name = strings.ToLower(name)
			for _, s := range all {
				if s.names.Match(name) && !slices.Contains(named, s) {
					named = append(named, s)
				}
			}
		}
		start = end
	}
	return named
}

func isNameByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// printedBy returns the secrets that a command prints.
func (all secrets) printedBy(c *shell.Command) (printed secrets) {
	for _, s := range all {
		if s.printedBy.Match(c) {
			printed = append(printed, s)
		}
	}
	return printed
}

var wordBreaks = strings.NewReplacer(" ", ".", "-", ".", "_", ".")

// foreignTo reports whether some recipient is not the owner of some secret.
func (all secrets) foreignTo(recipients []string) bool {
	return slices.ContainsFunc(all, func(s *secret) bool {
		return slices.ContainsFunc(recipients, func(recipient string) bool { return !s.owners.Match("." + wordBreaks.Replace(recipient)) })
	})
}

// leavesOwnDomain reports whether a host lies outside the domain of some secret's owner.
func (all secrets) leavesOwnDomain(homes *domain.Homes, host string) bool {
	return slices.ContainsFunc(all, func(s *secret) bool { return homes.Of(host, s.services) != domain.Owner })
}
