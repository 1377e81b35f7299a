package domain

import (
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// Standing is what a host is to the service that issued a secret.
type Standing uint8

const (
	// Stranger is a host with another name.
	Stranger Standing = iota
	// Namesake is a host that has the service's name and may be anyone's.
	Namesake
	// Owner is one of the service's own hosts.
	Owner
)

// Homes knows the domains of some services. Any other service is known by its name alone.
type Homes struct {
	domains func() map[string]wildcard.Set
	tenants func() wildcard.Set
}

// NewHomes compiles its lists when they are first needed, which in most scans is never.
func NewHomes(defs *ruledef.Definitions) *Homes {
	const anySubdomain = "{|*.}"
	return &Homes{
		domains: sync.OnceValue(func() map[string]wildcard.Set {
			domains := map[string]wildcard.Set{}
			for _, entry := range defs.Entries(ruledef.Patterns{"$service_domains"}) {
				service, patterns, _ := strings.Cut(entry, " ")
				domains[service] = defs.Wrapped(anySubdomain, ruledef.Patterns{patterns}, "")
			}
			return domains
		}),
		tenants: sync.OnceValue(func() wildcard.Set { return defs.Wrapped(anySubdomain, ruledef.Patterns{"$tenant_hosts"}, "") }),
	}
}

// Of returns a host's standing with a secret's owner, who may go by several names.
func (h *Homes) Of(host string, services []string) Standing {
	domains := h.domains()
	isAtHome := slices.ContainsFunc(services, func(service string) bool { return domains[service].Match(host) })
	isListed := slices.ContainsFunc(services, func(service string) bool { return !domains[service].Empty() })
	switch {
	case !isAtHome && !bearsName(host, services):
		return Stranger
	case isListed && !isAtHome, h.tenants().Match(host):
		return Namesake
	}
	return Owner
}
