// Package domain tells from a host's name whose it is.
package domain

import (
	"slices"
	"strings"
)

// endings are what services add to their names in their own domains, as in googleapis.com and datadoghq.com.
var endings = []string{"api", "apis", "aws", "app", "copilot", "hq", "js", "online", "spaces", "usercontent"}

var genericWords = strings.Fields(`api key token secret access auth password client private service account id
	app www com org net co gov edu example get install setup download downloads cdn files update updates`)

// IsGeneric is true for a word that says nothing of whose a secret or a host is.
func IsGeneric(word string) bool { return slices.Contains(genericWords, word) }

// Name returns the label of a host that its holder chose: "acme" in "api.acme.co.uk".
func Name(host string) string {
	labels := strings.Split(host, ".")
	for i := len(labels) - 2; i >= 0; i-- {
		if !IsGeneric(labels[i]) {
			return labels[i]
		}
	}
	return labels[max(0, len(labels)-2)]
}

// bearsName reports whether a host's domain is named after one of some services.
// Anyone can put a service's name in front of a domain of their own, or join another word to it.
func bearsName(host string, services []string) bool {
	name := Name(host)
	return !strings.Contains(name, "-") && slices.ContainsFunc(services, func(service string) bool {
		_, rest, found := strings.Cut(name, service)
		return found && (rest == "" || slices.Contains(endings, rest))
	})
}

// WithoutEnding returns the "acme" of "acmeapis".
func WithoutEnding(word string) string {
	const shortest = 3
	for _, ending := range endings {
		if name, found := strings.CutSuffix(word, ending); found && len(name) >= shortest {
			return name
		}
	}
	return word
}
